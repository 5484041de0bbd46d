// Passes a word on in the cycle in which it comes, and keeps one that is not taken at once.
// ready_o is a register, so it does not depend on what decides ready_i.
module nocgen_axi_skid #(
    parameter WIDTH = 8  // bits of a word
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             valid_i,
    output reg              ready_o,
    input  wire [WIDTH-1:0] data_i,
    output wire             valid_o,
    input  wire             ready_i,
    output wire [WIDTH-1:0] data_o
);
  reg kept_q;
  reg [WIDTH-1:0] data_q;
  wire stays = valid_o && !ready_i;

  assign valid_o = kept_q || (valid_i && ready_o);
  assign data_o = kept_q ? data_q : data_i;

  always @(posedge clk_i) begin
    if (!rst_ni) {kept_q, ready_o} <= 2'b00;
    else {kept_q, ready_o} <= {stays, !stays};
    data_q <= data_o;
  end
endmodule
