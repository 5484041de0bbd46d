// Does for Icarus what main.cpp does for the other simulator.
module icarus_clock;
  reg clk = 1'b0;
  always #1 clk = !clk;
  `BENCH u_bench (.clk(clk));
endmodule
