// Flips each bit that crosses a link's wires with a chance of one in N, independently. +link_errors=N sets that, where
// 0 means never, and the default is 10,000. Bits that are set in `stuck_low` arrive as 0.
module nocgen_tb_link_noise #(
    parameter WIDTH = 8
) (
    input  wire             clk,
    input  wire [WIDTH-1:0] sent,
    output wire [WIDTH-1:0] received
);
  reg [WIDTH-1:0] flips = 0, next_flips, stuck_low = 0;
  reg [31:0] draw;
  integer one_in, seed, next = -1;

  // The clean bits before the next error.
  function integer gap(input [31:0] random);
    gap = one_in == 1 ? 0 : $rtoi($ln((random + 0.5) / 4294967296.0) / $ln(1.0 - 1.0 / one_in));
  endfunction

  initial begin
    if (!$value$plusargs("link_errors=%d", one_in)) one_in = 10000;
    if (!$value$plusargs("seed=%d", seed)) seed = 1;
  end

  assign received = (sent ^ flips) & ~stuck_low;
  always @(posedge clk) begin
    next_flips = 0;
    while (one_in > 0 && next < WIDTH) begin
      if (next >= 0) next_flips[next] = 1'b1;
      draw = $random + seed * 32'h9e3779b9;
      next = next + 1 + gap(draw);
    end
    if (one_in > 0) next = next - WIDTH;
    flips <= next_flips;
  end
endmodule
