// Whether a count is above a burst's length less one, and so enough for all its beats. Combinational.
// It is written as gates, because a comparator would become a carry chain, which is larger and slower at this size.
module nocgen_axi_exceeds #(
    parameter WIDTH = 6  // bits of the count
) (
    input  wire [WIDTH-1:0] count_i,
    input  wire [7:0]       len_i,  // fits WIDTH bits
    output reg              is_enough_o
);
  wire [WIDTH+7:0] len = {{WIDTH{1'b0}}, len_i};
  wire [WIDTH+7:0] unused_len = len;

  // Neighbouring groups of bits are joined in a tree, and the higher decides unless it is level.
  reg [WIDTH-1:0] is_above, is_level;
  integer span, n;
  always @* begin
    {is_above, is_level} = {count_i & ~len[WIDTH-1:0], count_i ~^ len[WIDTH-1:0]};
    for (span = 1; span < WIDTH; span = 2 * span) begin
      for (n = span; n < WIDTH; n = n + 2 * span) begin
        is_above[n-span] = is_above[n] || (is_level[n] && is_above[n-span]);
        is_level[n-span] = is_level[n] && is_level[n-span];
      end
    end
    is_enough_o = is_above[0];
  end
endmodule
