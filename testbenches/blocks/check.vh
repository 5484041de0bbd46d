// Ends the run with a failure unless the condition is known to hold.
`define CHECK(condition, reason) \
  if ((condition) !== 1'b1) begin $display("FAIL %m: %0s", reason); $stop; end

// Declares rst_n, and passes after the given number of cycles.
`define RUN_FOR(cycles) \
  integer cycle = 0; \
  wire rst_n = cycle >= 2; \
  always @(posedge clk) begin \
    cycle <= cycle + 1; \
    if (cycle == cycles) begin $display("PASS"); $finish; end \
  end
