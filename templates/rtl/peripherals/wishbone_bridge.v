// Makes an AXI transfer of each request of a Wishbone manager. STALL is low only in the cycle of the answer, so classic
// and pipelined managers both work. The transfer is the smallest aligned one that covers SEL, or the whole word if SEL
// is zero. The answer to a request that the manager has withdrawn is dropped.
module nocgen_wishbone_bridge #(
    parameter ADDRESS_WIDTH = 32,  // bits of an address; at least 12
    parameter SIZE = 2             // log2 of the bytes of the bus; 2 or 3
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire                     close_i,
    output reg                      drained_o,  // it is closed and idle, and the manager's signals may be unknown

    input  wire                     cyc_i,
    input  wire                     stb_i,
    input  wire                     we_i,
    input  wire [ADDRESS_WIDTH-1:0] adr_i,
    input  wire [(1<<SIZE)-1:0]     sel_i,
    input  wire [(8<<SIZE)-1:0]     datwr_i,
    output wire                     stall_o,
    output reg                      ack_o,
    output reg                      err_o,
    output wire [(8<<SIZE)-1:0]     datrd_o,

    output wire                     awvalid_o,
    input  wire                     awready_i,
    output wire                     wvalid_o,
    input  wire                     wready_i,
    input  wire                     bvalid_i,
    input  wire [1:0]               bresp_i,
    output wire                     arvalid_o,
    input  wire                     arready_i,
    input  wire                     rvalid_i,
    input  wire [1:0]               rresp_i,
    input  wire [(8<<SIZE)-1:0]     rdata_i,

    // AR has the same as AW. Every burst is one beat, and BREADY and RREADY are always high.
    output reg  [ADDRESS_WIDTH-1:0] awaddr_o,
    output reg  [2:0]               awsize_o,
    output wire [2:0]               awprot_o,
    output reg  [(8<<SIZE)-1:0]     wdata_o,
    output reg  [(1<<SIZE)-1:0]     wstrb_o
);
  generate
    if (SIZE < 2 || SIZE > 3) begin : g_refuses_size
      SIZE_must_be_2_or_3 u_error ();
    end
  endgenerate

  localparam BYTES = 1 << SIZE;
  localparam [31:0] FULL = SIZE;

  reg [SIZE-1:0] offset;
  reg [2:0] size;
  integer tried, lane;
  always @* begin
    {offset, size} = {{SIZE{1'b0}}, FULL[2:0]};
    for (tried = SIZE - 1; tried >= 0; tried = tried - 1)
      for (lane = 0; lane < BYTES; lane = lane + (1 << tried))
        if (|sel_i && (sel_i & ~(~({BYTES{1'b1}} << (1 << tried)) << lane)) == {BYTES{1'b0}})
          {offset, size} = {lane[SIZE-1:0], tried[2:0]};
  end

  reg wanted_q;
  wire idle, done, failed;
  wire asks = cyc_i && stb_i;
  wire starts = asks && idle && stall_o && !close_i;
  wire [SIZE-1:0] unused_offset = adr_i[SIZE-1:0];

  assign stall_o = !ack_o && !err_o;
  assign awprot_o = 3'b010;

  always @(posedge clk_i) begin
    drained_o <= !rst_ni || (close_i && idle);
    wanted_q <= starts || (wanted_q && asks);
    {ack_o, err_o} <= {!failed, failed} & {2{rst_ni && done && wanted_q && asks}};
    if (starts) {awaddr_o, awsize_o, wdata_o, wstrb_o} <= {adr_i[ADDRESS_WIDTH-1:SIZE], offset, size, datwr_i, sel_i};
  end

  nocgen_single_transfer #(.SIZE(SIZE)) u_transfer (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .start_i  (starts),
      .write_i  (we_i),
      .idle_o   (idle),
      .done_o   (done),
      .failed_o (failed),
      .data_o   (datrd_o),
      .awvalid_o(awvalid_o),
      .awready_i(awready_i),
      .wvalid_o (wvalid_o),
      .wready_i (wready_i),
      .bvalid_i (bvalid_i),
      .bresp_i  (bresp_i),
      .arvalid_o(arvalid_o),
      .arready_i(arready_i),
      .rvalid_i (rvalid_i),
      .rresp_i  (rresp_i),
      .rdata_i  (rdata_i)
  );
endmodule
