// Checks that none of N requests is refused without a break for more than MOST_TICKS ticks.
module nocgen_tick_bound #(
    parameter N = 2,
    parameter MOST_TICKS = 4
) (
    input wire         clk_i,
    input wire         rst_ni,
    input wire         tick_i,
    input wire [N-1:0] refused_i
);
  genvar n;
  generate
    for (n = 0; n < N; n = n + 1) begin : g_request
      reg [MOST_TICKS:0] ticks_q;  // a thermometer code, which a proof finds easiest
      always @(posedge clk_i) begin
        if (!rst_ni || !refused_i[n]) ticks_q <= 0;
        else if (tick_i) ticks_q <= ~(~ticks_q << 1);
      end
      nocgen_assertion u_switch_wait__local (clk_i, rst_ni, ticks_q[MOST_TICKS]);
    end
  endgenerate
endmodule
