// The benches of this folder run in Icarus. At each rising edge a bench steps its model of the module, then draws
// new inputs, and then compares the outputs with the model's.
`include "check.vh"

`define BELOW(bound) $unsigned({$random} % (bound))
`define ONE_IN(bound) (`BELOW(bound) == 0)

// Declares clk and rst_n. Each round starts with two cycles of reset, in the middle of whatever the last was doing.
`define ROUNDS(rounds, cycles) \
  reg clk = 1'b0; \
  integer cycle = 0; \
  wire rst_n = cycle % cycles >= 2; \
  always #5 clk = !clk; \
  always @(posedge clk) begin \
    cycle <= cycle + 1; \
    if (cycle == rounds * cycles) begin $display("PASS"); $finish; end \
  end
