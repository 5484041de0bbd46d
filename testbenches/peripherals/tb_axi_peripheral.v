// Registers on AXI, for bursts of one beat. AW and W are taken in either order, and the answer may come in the cycle of
// the last handshake. An idle channel's payload is unknown.
module nocgen_tb_axi_peripheral #(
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
    input  wire                     awvalid, wvalid, arvalid, bready, rready, wlast,
    output wire                     awready, wready, arready, bvalid, rvalid,
    input  wire [ADDRESS_WIDTH-1:0] awaddr, araddr,
    input  wire [7:0]               awlen, arlen,
    input  wire [2:0]               awsize, arsize, awprot, arprot,
    input  wire [(8<<SIZE)-1:0]     wdata,
    input  wire [(1<<SIZE)-1:0]     wstrb,
    output wire [1:0]               bresp, rresp,
    output wire [(8<<SIZE)-1:0]     rdata
);
  /* verilator lint_off WIDTH */
  localparam BYTES = 1 << SIZE;

  wire [3:0] willing;
  wire [63:0] write_address = awaddr, read_address = araddr;
  wire [77:0] aw = {awlen, awsize, awprot, write_address}, ar = {arlen, arsize, arprot, read_address};
  reg has_aw, has_w, owes, offers, owes_write;
  reg [77:0] kept_aw;
  reg [9*BYTES:0] kept_w;
  reg [8*BYTES:0] kept;
  wire [8*BYTES-1:0] data;
  wire fails;
  wire [2:0] changed;

  assign {awready, wready, arready} = willing[2:0] & {!has_aw, !has_w, !has_aw && !has_w && !awvalid && !wvalid} & {3{!owes}};
  wire addressed = has_aw || (awvalid && awready), supplied = has_w || (wvalid && wready);
  wire write = addressed && supplied;
  wire step = write || (arvalid && arready);
  wire [77:0] request = !write ? ar : has_aw ? kept_aw : aw;
  wire [9*BYTES:0] beat = has_w ? kept_w : {wlast, wstrb, wdata};
  wire [BYTES-1:0] lanes = ~({BYTES{1'b1}} << (1 << request[69:67])) << (request[6:0] >> request[69:67] << request[69:67]) % BYTES;
  wire [8*BYTES:0] answer = owes ? kept : {fails, data};
  wire answers = offers || ((step || owes) && willing[3]), is_write = owes ? owes_write : write;
  wire leaves = (bvalid && bready) || (rvalid && rready);

  assign {bvalid, rvalid} = {answers && is_write, answers && !is_write};
  assign bresp = bvalid ? {answer[8*BYTES], 1'b0} : 2'bxx;
  assign {rresp, rdata} = rvalid ? {answer[8*BYTES], 1'b0, answer[8*BYTES-1:0]} : {2 + 8 * BYTES{1'bx}};
  always @(posedge clk) begin
    {has_aw, has_w, owes, offers} <= rst_n ? {addressed && !write, supplied && !write, (step || owes) && !leaves, answers && !leaves} : 0;
    {kept_aw, kept_w, kept, owes_write} <= {has_aw ? kept_aw : aw, beat, answer, is_write};
  end

  wire [8*48-1:0] broken = |changed ? "a handshake is unknown, or a request changed"
                         : step && (request[77:70] > 0 || request[69:67] > SIZE) ? "a burst is too long or too wide"
                         : write && (!beat[9*BYTES] || beat[8*BYTES+:BYTES] & ~lanes) ? "WLAST is low, or a strobe lies outside its beat" : 0;

  nocgen_tb_axi_stable #(78) u_aw (clk, rst_n, awvalid, awready, aw, changed[0]);
  nocgen_tb_axi_stable #(1 + 9 * BYTES) u_w (clk, rst_n, wvalid, wready, {wlast, wstrb, wdata}, changed[1]);
  nocgen_tb_axi_stable #(78) u_ar (clk, rst_n, arvalid, arready, ar, changed[2]);
  nocgen_tb_registers #(NAME, INDEX, SIZE, 3'd7, 1'b0, PROMPT) u_registers (
      clk, rst_n, phase, packets, status, willing, broken, step, write, request[63:0], request[66:64],
      write ? beat[8*BYTES+:BYTES] : lanes, beat[8*BYTES-1:0], data, fails
  );
  /* verilator lint_on WIDTH */
endmodule
