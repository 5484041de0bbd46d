// The data path of the DMA engine: read bursts, the aligner, the buffer and write bursts. A beat of R counts towards a
// write only after stop_i has had time to rise, so no data that was read in error is ever written.
module nocgen_dma_mover #(
    parameter ADDRESS_WIDTH = 32,  // bits of an address; 13 to 64
    parameter SIZE = 3,            // log2 of the bytes of a beat; at least 2
    parameter LONGEST = 4,         // log2 of the beats of the longest burst; up to 8, and up to 12 - SIZE
    parameter OUTSTANDING = 4,     // reads in flight, and writes
    parameter BUFFER = 6           // log2 of the beats that it has room for; at least LONGEST + 2
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire [3:0]               load_i,      // the low and the high word of the source, then of the destination
    input  wire [ADDRESS_WIDTH-1:0] source_i,
    input  wire [ADDRESS_WIDTH-1:0] destination_i,
    input  wire [ADDRESS_WIDTH-1:0] source_last_i,// these two are steady from start_i on
    input  wire [ADDRESS_WIDTH-1:0] destination_last_i,
    input  wire                     start_i,
    input  wire                     stop_i,      // no more bursts start; from the cycle after a failed beat of R
    output wire                     is_quiet_o,  // no burst is in flight, and none will start
    input  wire                     clear_i,     // once it is quiet, before each completion
    input  wire                     post_i,      // sends a completion on W; its AW and B are not handled here
    input  wire [SIZE-1:0]          completion_lane_i,
    input  wire [31:0]              completion_i,// in the cycle after post_i
    output wire                     arvalid_o,
    input  wire                     arready_i,
    output wire [ADDRESS_WIDTH-1:0] araddr_o,
    output wire [7:0]               arlen_o,
    input  wire                     rvalid_i,
    input  wire                     rlast_i,
    input  wire [(8<<SIZE)-1:0]     rdata_i,
    output wire                     awvalid_o,
    input  wire                     awready_i,
    output wire [ADDRESS_WIDTH-1:0] awaddr_o,
    output wire [7:0]               awlen_o,
    output wire                     wvalid_o,
    input  wire                     wready_i,
    output wire [(8<<SIZE)-1:0]     wdata_o,
    output wire [(1<<SIZE)-1:0]     wstrb_o,
    output wire                     wlast_o,
    input  wire                     bvalid_i
);
  // One slot is kept for the beat that the aligner may add.
  localparam FREE_SLOTS = (1 << BUFFER) - 1;

  wire frees, awaits_last, push, is_completion, has_ended, commits, unused_reads, unused_awaits;
  wire [1:0] is_quiet;
  wire [LONGEST-1:0] read_len, write_len;
  wire [(8<<SIZE)-1:0] data;
  wire [(1<<SIZE)-1:0] strobes;
  wire [LONGEST-1:0] unused_read_zeros, unused_write_zeros;

  assign is_quiet_o = &is_quiet;
  assign {unused_read_zeros, arlen_o, unused_write_zeros, awlen_o} = {8'd0, read_len, 8'd0, write_len};

  nocgen_dma_bursts #(
      .ADDRESS_WIDTH(ADDRESS_WIDTH),
      .SIZE(SIZE),
      .LONGEST(LONGEST),
      .OUTSTANDING(OUTSTANDING),
      .CREDIT_WIDTH(BUFFER),
      .CREDITS(FREE_SLOTS)
  ) u_reads (
      .clk_i        (clk_i),
      .rst_ni       (rst_ni),
      .load_i       (load_i[1:0]),
      .first_i      (source_i),
      .last_i       (source_last_i),
      .start_i      (start_i),
      .stop_i       (stop_i),
      .credit_i     (frees),
      .has_all_i    (1'b0),
      .commits_o    (unused_reads),
      .valid_o      (arvalid_o),
      .ready_i      (arready_i),
      .address_o    (araddr_o),
      .len_o        (read_len),
      .answered_i   (rvalid_i && rlast_i),
      .awaits_last_o(awaits_last),
      .is_quiet_o   (is_quiet[0])
  );

  nocgen_dma_aligner #(.SIZE(SIZE)) u_aligner (
      .clk_i              (clk_i),
      .rst_ni             (rst_ni),
      .start_i            (start_i),
      .source_first_i     (araddr_o[SIZE-1:0]),
      .destination_first_i(awaddr_o[SIZE-1:0]),
      .source_last_i      (source_last_i[SIZE-1:0]),
      .destination_last_i (destination_last_i[SIZE-1:0]),
      .valid_i            (rvalid_i),
      .is_last_i          (rlast_i && awaits_last),
      .data_i             (rdata_i),
      .post_i             (post_i),
      .completion_lane_i  (completion_lane_i),
      .completion_i       (completion_i),
      .valid_o            (push),
      .data_o             (data),
      .strobes_o          (strobes),
      .is_completion_o    (is_completion),
      .has_ended_o        (has_ended)
  );

  nocgen_dma_buffer #(.WIDTH(9 << SIZE), .LONGEST(LONGEST), .BUFFER(BUFFER)) u_buffer (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .clear_i  (clear_i),
      .start_i  (start_i),
      .beat_i   (awaddr_o[SIZE+:LONGEST]),
      .push_i   (push),
      .data_i   ({strobes, data}),
      .release_i(commits || is_completion),
      .len_i    (is_completion ? {LONGEST{1'b0}} : write_len),
      .frees_o  (frees),
      .valid_o  (wvalid_o),
      .ready_i  (wready_i),
      .data_o   ({wstrb_o, wdata_o}),
      .last_o   (wlast_o)
  );

  nocgen_dma_bursts #(
      .ADDRESS_WIDTH(ADDRESS_WIDTH),
      .SIZE(SIZE),
      .LONGEST(LONGEST),
      .OUTSTANDING(OUTSTANDING),
      .CREDIT_WIDTH(BUFFER),
      .CREDITS(0)
  ) u_writes (
      .clk_i        (clk_i),
      .rst_ni       (rst_ni),
      .load_i       (load_i[3:2]),
      .first_i      (destination_i),
      .last_i       (destination_last_i),
      .start_i      (start_i),
      .stop_i       (stop_i),
      .credit_i     (push),
      .has_all_i    (has_ended),
      .commits_o    (commits),
      .valid_o      (awvalid_o),
      .ready_i      (awready_i),
      .address_o    (awaddr_o),
      .len_o        (write_len),
      .answered_i   (bvalid_i),
      .awaits_last_o(unused_awaits),
      .is_quiet_o   (is_quiet[1])
  );
endmodule
