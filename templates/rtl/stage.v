// A register in a channel with ready and valid. It moves a word a cycle, because ready_o follows ready_i at once.
module nocgen_stage #(
    parameter WIDTH = 8  // bits of a word
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             valid_i,
    output wire             ready_o,
    input  wire [WIDTH-1:0] data_i,
    output reg              valid_o,
    input  wire             ready_i,
    output reg  [WIDTH-1:0] data_o
);
  assign ready_o = !valid_o || ready_i;

  always @(posedge clk_i) begin
    if (!rst_ni) valid_o <= 1'b0;
    else if (ready_o) valid_o <= valid_i;
    if (ready_o) data_o <= data_i;
  end
endmodule
