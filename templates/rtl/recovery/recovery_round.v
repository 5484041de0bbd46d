// The phases of a round of recovery. Every router counts them from reset, so all agree on the cycle in which to act.
module nocgen_recovery_round #(
    parameter REST = 6,    // cycles in which the last round's moves end; at least 1
    parameter WATCH = 16,  // then so many of usual work; at least 1
    parameter CHECK = 8    // and so many to prepare, before the one in which to act; at least 1
) (
    input  wire clk_i,
    input  wire rst_ni,
    output wire rests_o,
    output wire checks_o,  // also while it acts
    output wire acts_o
);
  localparam WIDTH = $clog2(REST + WATCH + CHECK + 1);
  localparam [31:0] LAST_REST = REST - 1, LAST_WATCH = LAST_REST + WATCH, LAST_CHECK = LAST_WATCH + CHECK;

  reg [WIDTH-1:0] cycle_q;
  reg rests_q, checks_q, acts_q;

  assign {rests_o, checks_o, acts_o} = {rests_q, checks_q, acts_q};
  always @(posedge clk_i) begin
    if (!rst_ni || acts_q) begin
      {cycle_q, rests_q, checks_q, acts_q} <= {{WIDTH{1'b0}}, 3'b100};
    end else begin
      cycle_q <= cycle_q + 1'b1;
      rests_q <= rests_q && cycle_q != LAST_REST[WIDTH-1:0];
      checks_q <= checks_q || cycle_q == LAST_WATCH[WIDTH-1:0];
      acts_q <= cycle_q == LAST_CHECK[WIDTH-1:0];
    end
  end
endmodule
