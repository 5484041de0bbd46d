// Moves the bytes of a copy from the source's lanes to the destination's, and makes the strobes. Each beat is rotated,
// and a beat that leaves has its low lanes from the beat before. So the first beat to come may give none, and the last
// may give two. Lanes without a strobe are zero, so no byte from beside the source or from an earlier copy leaves.
// A completion takes the same way out, which saves a multiplexer on W.
module nocgen_dma_aligner #(
    parameter SIZE = 3  // log2 of the bytes of a beat; at least 2
) (
    input  wire                 clk_i,
    input  wire                 rst_ni,
    input  wire                 start_i,
    input  wire [SIZE-1:0]      source_first_i,       // the lanes of the first bytes, with start_i
    input  wire [SIZE-1:0]      destination_first_i,
    input  wire [SIZE-1:0]      source_last_i,        // those of the last bytes, steady from start_i on
    input  wire [SIZE-1:0]      destination_last_i,
    input  wire                 valid_i,
    input  wire                 is_last_i,
    input  wire [(8<<SIZE)-1:0] data_i,
    input  wire                 post_i,
    input  wire [SIZE-1:0]      completion_lane_i,    // a multiple of 4
    input  wire [31:0]          completion_i,         // in the cycle after post_i
    output reg                  valid_o,
    output wire [(8<<SIZE)-1:0] data_o,
    output reg  [(1<<SIZE)-1:0] strobes_o,
    output reg                  is_completion_o,
    output reg                  has_ended_o           // from the copy's last beat on
);
  localparam BYTES = 1 << SIZE, WIDTH = 8 * BYTES;
  localparam [BYTES-1:0] ALL = {BYTES{1'b1}}, WORD = ~(ALL << 4);

  reg skips_q, has_tail_q, flushes_q;
  reg [SIZE-1:0] shift_q, lowest_q;
  reg [BYTES-1:0] is_new_q;
  reg [WIDTH-1:0] new_q, old_q, rotated;
  wire steps = valid_i || flushes_q;
  wire gives = steps && !skips_q;
  wire ends = has_tail_q ? flushes_q : valid_i && is_last_i;

  integer level;
  always @* begin
    rotated = data_i;
    for (level = 0; level < SIZE; level = level + 1)
      if (shift_q[level]) rotated = rotated << (8 << level) | rotated >> WIDTH - (8 << level);
  end

  genvar lane;
  generate
    for (lane = 0; lane < BYTES; lane = lane + 1) begin : g_lane
      wire [7:0] copied = is_new_q[lane] ? new_q[8*lane+:8] : old_q[8*lane+:8];
      assign data_o[8*lane+:8] = !strobes_o[lane] ? 8'd0 : is_completion_o ? completion_i[8*(lane%4)+:8] : copied;
    end
  endgenerate

  always @(posedge clk_i) begin
    if (start_i) begin
      {skips_q, shift_q} <= {1'b0, destination_first_i} - {1'b0, source_first_i};
      {lowest_q, has_ended_o} <= {destination_first_i, 1'b0};
    end else begin
      if (steps) skips_q <= 1'b0;
      if (gives) lowest_q <= {SIZE{1'b0}};
      if (ends) has_ended_o <= 1'b1;
    end
    has_tail_q <= destination_last_i < source_last_i;
    is_new_q <= ALL << shift_q;
    if (steps) {old_q, new_q} <= {new_q, rotated};
    if (post_i) strobes_o <= WORD << (completion_lane_i >> 2 << 2);
    else strobes_o <= ALL << lowest_q & (ends ? ALL >> ~destination_last_i : ALL);
    if (!rst_ni) {flushes_q, valid_o, is_completion_o} <= 3'b000;
    else {flushes_q, valid_o, is_completion_o} <= {valid_i && is_last_i && has_tail_q, gives || post_i, post_i};
  end
endmodule
