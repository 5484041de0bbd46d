// One direction of a stream, from one width and clock to another. A beat is a number of pieces,
// and the narrower side's has one. The clocks are crossed at the wider width, so that the rate in
// pieces is that of the slower side. Without CROSSES, both clocks must be the same signal.
module nocgen_stream_converter #(
    parameter IN_PIECES = 1,        // pieces in a beat of the input
    parameter OUT_PIECES = 2,       // pieces in a beat of the output; this or IN_PIECES must be 1
    parameter PIECE_WIDTH = 8,      // bits of a piece, with its tkeep and tuser
    parameter KEEP_LOW = 7,         // where a piece's tkeep starts; its tuser is above that
    parameter KEEP_WIDTH = 1,       // bits of a piece's tkeep, which may be 0
    parameter TAG_WIDTH = 2,        // bits of tdest or tid
    parameter LONGEST = 0,          // a packet of more pieces must be cut between the input's beats; 0 for no limit
    parameter [0:0] CROSSES = 1'b1  // the two sides have different clocks
) (
    input  wire                              in_clk_i,
    input  wire                              in_rst_ni,
    input  wire                              valid_i,
    output wire                              ready_o,
    input  wire                              last_i,
    input  wire [TAG_WIDTH-1:0]              tag_i,
    input  wire [IN_PIECES*PIECE_WIDTH-1:0]  pieces_i,
    input  wire                              out_clk_i,
    input  wire                              out_rst_ni,
    output wire                              valid_o,
    input  wire                              ready_i,
    output wire                              last_o,
    output wire [TAG_WIDTH-1:0]              tag_o,
    output wire [OUT_PIECES*PIECE_WIDTH-1:0] pieces_o,
    output wire                              too_long_o
);
  generate
    if (IN_PIECES != 1 && OUT_PIECES != 1) begin : g_refuses_pieces
      IN_PIECES_or_OUT_PIECES_must_be_1 u_error ();
    end
  endgenerate

  localparam WIDE = IN_PIECES * OUT_PIECES * PIECE_WIDTH;
  localparam [PIECE_WIDTH-1:0] NOTHING = 0;
  // A piece with none of these is what an upsizer pads a last beat with, so nothing is lost by leaving it out.
  localparam [PIECE_WIDTH-1:0] MARKS = KEEP_WIDTH > 0 ? ~NOTHING << KEEP_LOW : NOTHING;

  wire near_valid, near_ready, near_last, far_valid, far_ready, far_last;
  wire [TAG_WIDTH-1:0] near_tag, far_tag;
  wire [WIDE-1:0] near, far;
  wire unused_without_a_crossing = &{1'b0, in_clk_i, in_rst_ni, out_clk_i, out_rst_ni};

  generate
    if (OUT_PIECES > 1) begin : g_upsizer
      nocgen_upsizer #(.PIECES(OUT_PIECES), .PIECE_WIDTH(PIECE_WIDTH), .TAG_WIDTH(TAG_WIDTH)) u_upsizer (
          .clk_i   (in_clk_i),
          .rst_ni  (in_rst_ni),
          .valid_i (valid_i),
          .ready_o (ready_o),
          .last_i  (last_i),
          .tag_i   (tag_i),
          .piece_i (pieces_i),
          .valid_o (near_valid),
          .ready_i (near_ready),
          .last_o  (near_last),
          .tag_o   (near_tag),
          .pieces_o(near)
      );
    end else begin : g_wide_input
      assign {near_valid, near_last, near_tag, near} = {valid_i, last_i, tag_i, pieces_i};
      assign ready_o = near_ready;
    end

    if (CROSSES) begin : g_crossing
      nocgen_async_fifo #(.WIDTH(1 + TAG_WIDTH + WIDE)) u_fifo (
          .write_clk_i (in_clk_i),
          .write_rst_ni(in_rst_ni),
          .valid_i     (near_valid),
          .ready_o     (near_ready),
          .data_i      ({near_last, near_tag, near}),
          .read_clk_i  (out_clk_i),
          .read_rst_ni (out_rst_ni),
          .valid_o     (far_valid),
          .ready_i     (far_ready),
          .data_o      ({far_last, far_tag, far})
      );
    end else begin : g_one_clock
      assign {far_valid, far_last, far_tag, far} = {near_valid, near_last, near_tag, near};
      assign near_ready = far_ready;
    end

    if (IN_PIECES > 1) begin : g_downsizer
      wire ready, last;
      wire [IN_PIECES-1:0] wanted;
      wire [PIECE_WIDTH-1:0] piece;
      nocgen_downsizer #(.PIECES(IN_PIECES), .PIECE_WIDTH(PIECE_WIDTH), .MARKS(MARKS)) u_downsizer (
          .clk_i   (out_clk_i),
          .rst_ni  (out_rst_ni),
          .valid_i (far_valid),
          .ready_o (far_ready),
          .last_i  (far_last),
          .pieces_i(far),
          .ready_i (ready),
          .last_o  (last),
          .wanted_o(wanted),
          .piece_o (piece)
      );
      if (LONGEST % IN_PIECES != 0) begin : g_limited
        nocgen_beat_limiter #(
            .PIECES(IN_PIECES), .LONGEST(LONGEST), .PIECE_WIDTH(PIECE_WIDTH), .TAG_WIDTH(TAG_WIDTH), .LOOKS_AHEAD(KEEP_WIDTH > 0)
        ) u_limiter (
            .clk_i(out_clk_i), .rst_ni(out_rst_ni),
            .valid_i(far_valid), .ready_o(ready), .last_i(last), .tag_i(far_tag), .piece_i(piece),
            .overflows_i(|(wanted >> LONGEST % IN_PIECES)),
            .valid_o(valid_o), .ready_i(ready_i), .last_o(last_o), .tag_o(tag_o), .piece_o(pieces_o), .too_long_o(too_long_o)
        );
      end else begin : g_unlimited
        wire unused_wanted = |wanted;
        assign {valid_o, last_o, tag_o, pieces_o, too_long_o} = {far_valid, last, far_tag, piece, 1'b0};
        assign ready = ready_i;
      end
    end else begin : g_wide_output
      assign {valid_o, last_o, tag_o, pieces_o, too_long_o} = {far_valid, far_last, far_tag, far, 1'b0};
      assign far_ready = ready_i;
    end
  endgenerate
endmodule
