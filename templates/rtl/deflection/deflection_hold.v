// Tells every router of a ring that one of them asks. Bit 0 gathers the requests on the way from the first router to the
// last, and bit 1 spreads the result on a second lap. Neither goes round again, so a request ends when it is withdrawn.
module nocgen_deflection_hold (
    input  wire       clk_i,
    input  wire       rst_ni,
    input  wire       is_first_i,
    input  wire       asks_i,
    input  wire [1:0] hold_i,  // from the router before
    output reg  [1:0] hold_o
);
  always @(posedge clk_i) begin
    if (!rst_ni) hold_o <= 2'b00;
    else hold_o <= is_first_i ? {hold_i[0], asks_i} : {hold_i[1], hold_i[0] || asks_i};
  end
endmodule
