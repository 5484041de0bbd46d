// Makes an AXI transfer of each transfer of an AHB-Lite manager, whose data phase lasts until the answer has come.
// The HREADY that ends a transfer also takes the next, so close_i keeps it low: the last answer waits here meanwhile.
module nocgen_ahb_bridge #(
    parameter ADDRESS_WIDTH = 32,  // bits of an address; at least 12
    parameter SIZE = 2             // log2 of the bytes of the bus; 2 to 7
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire                     close_i,
    output reg                      drained_o,  // it is closed and idle, and the manager's signals may be unknown

    input  wire [1:0]               htrans_i,
    input  wire                     hwrite_i,
    input  wire [ADDRESS_WIDTH-1:0] haddr_i,
    input  wire [2:0]               hsize_i,
    input  wire [2:0]               hburst_i,
    input  wire [3:0]               hprot_i,
    input  wire [(8<<SIZE)-1:0]     hwdata_i,
    output reg                      hready_o,
    output reg                      hresp_o,
    output wire [(8<<SIZE)-1:0]     hrdata_o,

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
    output reg  [2:0]               awprot_o,
    output wire [(8<<SIZE)-1:0]     wdata_o,
    output wire [(1<<SIZE)-1:0]     wstrb_o
);
  localparam BYTES = 1 << SIZE;

  reg failed_q;
  wire idle, done, failed;
  wire starts = hready_o && htrans_i[1];
  wire has_failed = failed_q || failed;
  wire [5:0] unused_hints = {htrans_i[0], hburst_i, hprot_i[3:2]};

  assign wdata_o = hwdata_i;
  assign wstrb_o = ~({BYTES{1'b1}} << (8'd1 << awsize_o)) << awaddr_o[SIZE-1:0];

  // ERROR takes two cycles, of which only the second has HREADY.
  always @(posedge clk_i) begin
    if (!rst_ni) {hready_o, hresp_o} <= {!close_i, 1'b0};
    else if (hready_o) {hready_o, hresp_o} <= {!starts && !close_i, 1'b0};
    else if (hresp_o) hready_o <= 1'b1;
    else if ((idle || done) && !close_i) {hready_o, hresp_o} <= {!has_failed, has_failed};

    failed_q <= rst_ni && !hready_o && has_failed;
    drained_o <= !rst_ni || (close_i && idle && !hready_o && !hresp_o);
    if (starts) {awaddr_o, awsize_o, awprot_o} <= {haddr_i, hsize_i, !hprot_i[0], 1'b1, hprot_i[1]};
  end

  nocgen_single_transfer #(.SIZE(SIZE)) u_transfer (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .start_i  (starts),
      .write_i  (hwrite_i),
      .idle_o   (idle),
      .done_o   (done),
      .failed_o (failed),
      .data_o   (hrdata_o),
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
