// A group of checks, each of which fails when its bit is set. A simulation ends at the first.
// A proof finds the instance by its name, `u_<property>__<kind>`, and takes `failed` as its goal.
module nocgen_assertion #(
    parameter N = 1,
    parameter IS_COVER = 0  // the goal is one that a proof must be able to reach
) (
    input wire         clk_i,
    input wire         rst_ni,
    input wire [N-1:0] failed_i
);
`ifdef FORMAL
  // Proofs start after reset. Its term keeps a goal from being a constant, whose name Yosys would drop.
  (* keep *) wire failed = |failed_i || !rst_ni;
`else
  reg was_reset = 1'b0;
  always @(posedge clk_i)
    if (rst_ni === 1'b0) begin
      was_reset <= 1'b1;
    end else if (!IS_COVER && was_reset && |failed_i !== 1'b0) begin
      $display("FAIL packets=0 the assertion %m");
      $stop;
    end
`endif
endmodule
