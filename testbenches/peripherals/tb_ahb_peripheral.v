// Registers on AHB-Lite, with wait states and the two cycles of ERROR. HRDATA is unknown until a read ends well.
module nocgen_tb_ahb_peripheral #(
    parameter NAME = "peripheral",
    parameter INDEX = 0,
    parameter SIZE = 2,
    parameter ADDRESS_WIDTH = 12,
    parameter PROMPT = 0
) (
    input  wire                     clk,
    input  wire                     rst_n,
    input  wire [1:0]               phase,
    input  wire [31:0]              packets,
    output wire [191:0]             status,
    input  wire                     hsel, hwrite, hmastlock,
    input  wire [1:0]               htrans,
    input  wire [ADDRESS_WIDTH-1:0] haddr,
    input  wire [2:0]               hsize, hburst,
    input  wire [3:0]               hprot,
    input  wire [(8<<SIZE)-1:0]     hwdata,
    output wire                     hready, hresp,
    output wire [(8<<SIZE)-1:0]     hrdata
);
  /* verilator lint_off WIDTH */
  localparam BYTES = 1 << SIZE;

  wire [3:0] willing;
  wire [8*BYTES-1:0] data;
  wire fails, changed;
  // The transfer that is in its data phase.
  reg busy, write, erred;
  reg [63:0] address;
  reg [2:0] prot;
  reg [BYTES-1:0] lanes;
  always @(posedge clk) begin
    erred <= rst_n && hresp && !hready;
    if (!rst_n || hready) busy <= rst_n && hsel && htrans[1];
    if (hready) {write, prot} <= {hwrite, !hprot[0], 1'b0, hprot[1]};
    if (hready) address <= haddr;
    if (hready) lanes <= ~({BYTES{1'b1}} << (1 << hsize)) << haddr % BYTES;
  end

  assign hready = !busy || erred || (willing[0] && !fails);
  assign hresp = busy && (erred || (willing[0] && fails));
  assign hrdata = busy && hready && !hresp && !write ? data : {8 * BYTES{1'bx}};
  wire [8*48-1:0] broken = changed ? "HWDATA changed in a data phase"
                         : {htrans[0], hburst, hmastlock} !== 0 || ^{hsel, htrans} === 1'bx ? "a transfer is not a plain single one"
                         : htrans[1] && (!hsel || hsize > SIZE || haddr % (1 << hsize)) ? "a transfer is unselected, too wide or unaligned" : 0;

  nocgen_tb_axi_stable #(8 * BYTES) u_stable (clk, rst_n, busy && write, hready, hwdata, changed);
  nocgen_tb_registers #(NAME, INDEX, SIZE, 3'd5, 1'b1, PROMPT) u_registers (
      clk, rst_n, phase, packets, status, willing, broken, busy && hready, write, address, prot, lanes, hwdata, data, fails
  );
  /* verilator lint_on WIDTH */
endmodule
