// Puts the single beats of an AXI manager's model on pipelined Wishbone, and checks that each gets one answer.
// Idle signals are unknown.
module nocgen_tb_wb_front #(
    parameter NAME = "manager",
    parameter SIZE = 2,
    parameter ADDRESS_WIDTH = 32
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

    output wire                     cyc,
    output reg                      stb, we,
    output reg  [ADDRESS_WIDTH-1:0] adr,
    output reg  [(1<<SIZE)-1:0]     sel,
    output reg  [(8<<SIZE)-1:0]     datwr,
    input  wire                     stall, ack, err,
    input  wire [(8<<SIZE)-1:0]     datrd
);
  /* verilator lint_off WIDTH */
  localparam BYTES = 1 << SIZE;

  // Whether each request that was taken and has no answer yet is a write, the oldest lowest.
  reg [15:0] kinds;
  reg [3:0] owed;
  wire step = stb && !stall, ends = ack || err;
  wire [15:0] all_kinds = step ? kinds | we << owed : kinds;
  wire [BYTES-1:0] read_lanes = ~({BYTES{1'b1}} << (1 << arsize)) << araddr % BYTES;

  assign {wready, cyc} = {awready, stb || owed > 0};
  nocgen_tb_single_answers #(SIZE) u_answers (
      clk, rst_n, !stb || !stall, awvalid, wvalid, arvalid, bready, rready, awready, arready, bvalid, rvalid,
      ends, {all_kinds[0], err, datrd}, bresp, rresp, rdata
  );

  always @(posedge clk) begin
    if (!rst_n) begin
      {stb, kinds, owed} <= 0;
    end else begin
      if (^{stall, ack, err} === 1'bx || (ack && err) || (ends && !step && owed == 0)) begin
        $display("FAIL packets=%0d %0s: an answer is unknown, both ACK and ERR, or for no request", packets, NAME);
        $stop;
      end
      owed <= owed + step - ends;
      kinds <= all_kinds >> ends;
      if (!stb || !stall) begin
        {stb, we, adr, sel, datwr} <= {1'b0, {1 + ADDRESS_WIDTH + 9 * BYTES{1'bx}}};
        if (awready) {stb, we, adr, sel, datwr} <= {2'b11, awaddr >> SIZE << SIZE, wstrb, wdata};
        if (arready) {stb, we, adr, sel} <= {2'b10, araddr >> SIZE << SIZE, read_lanes};
      end
    end
  end
  /* verilator lint_on WIDTH */
endmodule
