// The sender on a channel with ready and valid. It offers a word when it likes, and holds it until it is taken.
module nocgen_any_offer #(
    parameter WIDTH = 1  // bits of a word
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             may_start_i,
    input  wire [WIDTH-1:0] word_i,       // read when an offer starts
    output wire             valid_o,
    input  wire             ready_i,
    output wire [WIDTH-1:0] word_o
);
  reg held_q;
  reg [WIDTH-1:0] word_q;
  wire wants = $anyseq;

  assign {valid_o, word_o} = {held_q || (may_start_i && wants), held_q ? word_q : word_i};
  always @(posedge clk_i) {held_q, word_q} <= {rst_ni && valid_o && !ready_i, word_o};
endmodule
