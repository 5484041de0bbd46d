// Registers on APB, with wait states. PREADY is random outside an access, and PRDATA and PSLVERR are unknown.
module nocgen_tb_apb_peripheral #(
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
    input  wire                     psel, penable, pwrite,
    input  wire [ADDRESS_WIDTH-1:0] paddr,
    input  wire [2:0]               pprot,
    input  wire [(1<<SIZE)-1:0]     pstrb,
    input  wire [(8<<SIZE)-1:0]     pwdata,
    output wire                     pready, pslverr,
    output wire [(8<<SIZE)-1:0]     prdata
);
  /* verilator lint_off WIDTH */
  localparam BYTES = 1 << SIZE;

  wire [3:0] willing;
  wire [63:0] address = paddr;
  wire [8*BYTES-1:0] data;
  wire fails, changed;
  wire step = psel && penable && pready;
  reg goes_on;
  always @(posedge clk) goes_on <= rst_n && psel && !step;

  assign pready = willing[0];
  assign {pslverr, prdata} = step ? {fails, data} : {1 + 8 * BYTES{1'bx}};
  wire [8*48-1:0] broken = changed ? "a transfer changed before PREADY"
                         : penable !== goes_on ? "PENABLE does not follow one cycle of setup"
                         : psel && (address % BYTES || (!pwrite && pstrb)) ? "PADDR is unaligned, or a read has strobes" : 0;

  nocgen_tb_axi_stable #(68 + 9 * BYTES) u_stable (clk, rst_n, psel, step, {pwrite, address, pprot, pstrb, pwdata}, changed);
  nocgen_tb_registers #(NAME, INDEX, SIZE, 3'd7, 1'b0, PROMPT) u_registers (
      clk, rst_n, phase, packets, status, willing, broken, step, pwrite, address, pprot, pwrite ? pstrb : {BYTES{1'b1}},
      pwdata, data, fails
  );
  /* verilator lint_on WIDTH */
endmodule
