// Puts the single beats of an AXI manager's model on AHB-Lite, with the next address during a data phase, and checks
// the timing of the answers. Idle signals are unknown.
module nocgen_tb_ahb_front #(
    parameter NAME = "manager",
    parameter SIZE = 2,
    parameter ADDRESS_WIDTH = 32,
    parameter DETACHABLE = 0  // then HREADY may be low on an idle bus
) (
    input  wire                     clk,
    input  wire                     rst_n,
    input  wire [31:0]              packets,
    input  wire                     awvalid, wvalid, arvalid, bready, rready,
    output wire                     awready, wready, arready, bvalid, rvalid,
    input  wire [ADDRESS_WIDTH-1:0] awaddr, araddr,
    input  wire [2:0]               awsize, arsize, awprot, arprot,
    input  wire [(8<<SIZE)-1:0]     wdata,
    input  wire [(1<<SIZE)-1:0]     wstrb,
    output wire [1:0]               bresp, rresp,
    output wire [(8<<SIZE)-1:0]     rdata,

    output reg  [1:0]               htrans,
    output reg                      hwrite,
    output reg  [ADDRESS_WIDTH-1:0] haddr,
    output reg  [2:0]               hsize,
    output wire [2:0]               hburst,
    output reg  [3:0]               hprot,
    output reg  [(8<<SIZE)-1:0]     hwdata,
    input  wire                     hready, hresp,
    input  wire [(8<<SIZE)-1:0]     hrdata
);
  /* verilator lint_off WIDTH */
  reg busy, write, erred;
  reg [(8<<SIZE)-1:0] next_data;
  wire [2:0] prot = awready ? awprot : arprot;

  assign {wready, hburst} = {awready, 3'd0};
  nocgen_tb_single_answers #(SIZE) u_answers (
      clk, rst_n, hready || !htrans[1], awvalid, wvalid, arvalid, bready, rready, awready, arready, bvalid, rvalid,
      busy && hready, {write, hresp, hrdata}, bresp, rresp, rdata
  );

  always @(posedge clk) begin
    erred <= rst_n && hresp && !hready;
    if (!rst_n) begin
      {htrans, busy} <= 0;
    end else begin
      if (^{hready, hresp} === 1'bx || (!busy && (hresp || (!hready && !DETACHABLE))) || erred != (hready && hresp)) begin
        $display("FAIL packets=%0d %0s: an idle bus waits, or ERROR does not take two cycles", packets, NAME);
        $stop;
      end
      if (hready) {busy, write, hwdata} <= {htrans[1], hwrite, next_data};
      if (hready || !htrans[1]) begin
        {htrans, hwrite, haddr, hsize, hprot, next_data} <= {2'd0, {ADDRESS_WIDTH + 8 + (8 << SIZE){1'bx}}};
        if (awready || arready) {htrans, hwrite, hprot} <= {2'd2, awready, 2'd0, prot[0], !prot[2]};
        if (awready) {haddr, hsize, next_data} <= {awaddr, awsize, wdata};
        if (arready) {haddr, hsize} <= {araddr, arsize};
      end
    end
  end
  /* verilator lint_on WIDTH */
endmodule
