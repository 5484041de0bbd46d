// Fixed priority: picks the lowest set bit.
// Combinational, with logarithmic depth and no carry chain.
module nocgen_priority #(
    parameter N = 4
) (
    input  wire [N-1:0] request_i,
    output wire [N-1:0] first_o,  // the lowest request alone
    output wire [N-1:0] above_o   // every position above it
);
  function [N-1:0] spread_up(input [N-1:0] bits);
    integer step;
    begin
      spread_up = bits;
      for (step = 1; step < N; step = step * 2) spread_up = spread_up | (spread_up << step);
    end
  endfunction

  assign above_o = spread_up(request_i) << 1;
  assign first_o = request_i & ~above_o;
endmodule
