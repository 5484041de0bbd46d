// Cuts a packet of over LONGEST pieces between two of its sender's beats, where the fabric would cut
// within one. The rest follows with the same tag.
//
// With LOOKS_AHEAD a last beat may be partly filled, and so still fit. The final piece of the last
// whole beat that fits then waits here, until the next beat shows whether it ends the packet.
module nocgen_beat_limiter #(
    parameter PIECES = 2,               // narrow beats in a wide one; at least 2
    parameter LONGEST = 3,              // the most pieces in a packet; above PIECES, and no multiple of it
    parameter PIECE_WIDTH = 8,          // bits of a narrow beat, with its tkeep and tuser
    parameter TAG_WIDTH = 2,            // bits of tdest or tid
    parameter [0:0] LOOKS_AHEAD = 1'b1  // a last beat may be partly filled
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire                   valid_i,
    output wire                   ready_o,
    input  wire                   last_i,
    input  wire                   overflows_i,  // the beat on show has over LONGEST % PIECES pieces to send
    input  wire [TAG_WIDTH-1:0]   tag_i,
    input  wire [PIECE_WIDTH-1:0] piece_i,
    output wire                   valid_o,
    input  wire                   ready_i,
    output wire                   last_o,
    output wire [TAG_WIDTH-1:0]   tag_o,
    output wire [PIECE_WIDTH-1:0] piece_o,
    output wire                   too_long_o  // a one-cycle pulse for each packet that is cut
);
  generate
    if (LONGEST < PIECES || LONGEST % PIECES == 0) begin : g_refuses_longest
      LONGEST_must_be_above_PIECES_and_no_multiple u_error ();
    end
  endgenerate

  localparam COUNT_WIDTH = $clog2(LONGEST);
  localparam [31:0] LAST_WHOLE = LONGEST - LONGEST % PIECES - 1;

  reg [COUNT_WIDTH-1:0] sent_q;
  reg mid_packet_q, holding_q, was_cut_q, too_long_q;
  reg [TAG_WIDTH-1:0] tag_q;
  reg [PIECE_WIDTH-1:0] piece_q;

  wire is_at_limit = sent_q == LAST_WHOLE[COUNT_WIDTH-1:0];
  wire is_held = LOOKS_AHEAD && holding_q;
  wire holds = LOOKS_AHEAD && is_at_limit && !is_held && !last_i;
  wire cuts = is_held ? overflows_i : is_at_limit && !last_i;
  wire take = valid_i && ready_o;
  wire send = valid_o && ready_i;

  assign ready_o = holds || (ready_i && !is_held);
  assign valid_o = valid_i && !holds;
  assign last_o = cuts || (last_i && !is_held);
  assign tag_o = mid_packet_q ? tag_q : tag_i;
  assign piece_o = is_held ? piece_q : piece_i;
  assign too_long_o = too_long_q;

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      sent_q <= {COUNT_WIDTH{1'b0}};
      {mid_packet_q, holding_q, was_cut_q} <= 3'd0;
    end else begin
      if (send) sent_q <= last_o ? {COUNT_WIDTH{1'b0}} : sent_q + 1'b1;
      if (send && last_o) was_cut_q <= cuts;
      if (take) mid_packet_q <= !last_i;
      if (valid_i) holding_q <= holds || (holding_q && !ready_i);
    end
    too_long_q <= rst_ni && send && cuts && !was_cut_q;
    tag_q <= tag_o;
    if (!holding_q) piece_q <= piece_i;
  end
endmodule
