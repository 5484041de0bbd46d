// A clock and its reset. The clock is tick itself, or with a HALF_PERIOD is divided from it.
module nocgen_tb_axi_clock #(
    parameter HALF_PERIOD = 0
) (
    input  wire tick,
    output wire clk,
    output wire rst_n
);
  // Over two cycles of the slowest clock.
  localparam RESET_TICKS = 32;

  integer ticks = 0;
  reg divided = 1'b0;
  reg released = 1'b0;

  always @(posedge tick) begin
    ticks <= ticks + 1;
    if (HALF_PERIOD > 0 && ticks % (HALF_PERIOD > 0 ? HALF_PERIOD : 1) == 0) divided <= !divided;
  end
  assign clk = HALF_PERIOD == 0 ? tick : divided;

  always @(posedge clk) released <= ticks >= RESET_TICKS;
  assign rst_n = released;
endmodule
