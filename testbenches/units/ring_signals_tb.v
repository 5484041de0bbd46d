// What routers pass round a ring beside the flits: a starving sender's hold, and the probes that find a deadlock.
`include "unit.vh"

// A request takes two laps at most to reach every router, and so does its end.
module deflection_hold_check (input wire clk, rst_n);
  localparam N = 3;
  reg [N-1:0] asks = 0;
  wire [2*N-1:0] holds;
  integer steady = 0;

  genvar n;
  for (n = 0; n < N; n = n + 1) begin : g_router
    nocgen_deflection_hold u_hold (clk, rst_n, n == 0, asks[n], holds[(n+N-1)%N*2+:2], holds[2*n+:2]);
    always @(posedge clk) if (rst_n && steady >= 2 * N) `CHECK(holds[2*n+1] == |asks, "a router is held wrongly")
  end

  always @(posedge clk) begin
    #1 if (!rst_n) {asks, steady} = 2 * N;
    else if (`ONE_IN(12)) {asks, steady} = {`ONE_IN(2) ? 3'd1 << `BELOW(N) : 3'd0, 32'd0};
    else steady = steady + 1;
  end
endmodule

module recovery_probes_check (input wire clk, rst_n, input wire [31:0] cycle);
  reg [5:0] routes = 0;
  reg [2:0] is_stuck = 0, first, expected;
  reg [1:0] is_still = 0, probed = 0, is_suspect;
  wire [5:0] named;
  wire [2:0] probes;
  wire [1:0] is_frozen;
  wire rests = cycle % 5 == 0, checks = cycle % 5 > 2;
  integer i;

  nocgen_recovery_probes #(2, 3) u_probes (clk, rst_n, rests, checks, routes, is_still, is_stuck, probed, probes, named, is_frozen);

  always @(negedge clk) begin
    {routes, is_stuck, is_still, probed} = $random | $random;
    #1 expected = 0;
    for (i = 0; i < 2; i = i + 1) begin
      first = routes[3*i+:3] & -routes[3*i+:3];
      if (rst_n) `CHECK(named[3*i+:3] == first && is_frozen[i] == (is_suspect[i] && checks), "an input is frozen wrongly")
      if (is_suspect[i] && checks) expected = expected | first;
    end
    if (rst_n) `CHECK(probes == expected, "a probe takes the wrong link")
  end

  always @(posedge clk)
    for (i = 0; i < 2; i = i + 1)
      is_suspect[i] <= !rst_n || rests || is_suspect[i] && (checks ? probed[i] : is_still[i] && |(named[3*i+:3] & is_stuck));
endmodule

module ring_signals_tb;
  `ROUNDS(4, 200)
  deflection_hold_check u_hold (clk, rst_n);
  recovery_probes_check u_probes (clk, rst_n, cycle);
endmodule
