// Tells when a sender withdraws or changes a word that has not been taken.
module nocgen_steady_offer #(
    parameter WIDTH = 1  // bits of a word
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             valid_i,
    input  wire             ready_i,
    input  wire [WIDTH-1:0] word_i,
    output wire             is_broken_o
);
  reg held_q;
  reg [WIDTH-1:0] word_q;

  assign is_broken_o = held_q && (!valid_i || word_i !== word_q);
  always @(posedge clk_i) {held_q, word_q} <= {rst_ni && valid_i && !ready_i, word_i};
endmodule
