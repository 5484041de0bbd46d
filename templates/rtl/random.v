// Pseudo-random bits, from as many 32-bit xorshift generators as WIDTH needs.
// Reset loads the seed, so every run draws the same sequence.
module nocgen_random #(
    parameter WIDTH = 8  // bits of each draw
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire [31:0]      seed_i,  // odd
    input  wire             next_i,
    output wire [WIDTH-1:0] random_o
);
  localparam WORDS = (WIDTH + 31) / 32;

  wire [WORDS*32-1:0] words;
  wire unused_spare_bits = |words;
  assign random_o = words[WIDTH-1:0];

  genvar w;
  generate
    for (w = 0; w < WORDS; w = w + 1) begin : g_word
      // Even, so that no generator starts at zero.
      localparam [31:0] OFFSET = w * 32'h9e3779b8;
      reg  [31:0] state_q;
      wire [31:0] first = state_q ^ (state_q << 13);
      wire [31:0] second = first ^ (first >> 17);
      always @(posedge clk_i) begin
        if (!rst_ni) state_q <= seed_i ^ OFFSET;
        else if (next_i) state_q <= second ^ (second << 5);
      end
      assign words[w*32+:32] = state_q;
    end
  endgenerate
endmodule
