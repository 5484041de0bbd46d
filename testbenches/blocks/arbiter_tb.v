// Arbiters grant exactly one request whenever there is one, and nobody waits beyond the bound.
`include "check.vh"

module arbiter_check #(
    parameter N = 4,
    parameter COPIES = 2,
    parameter [8*16-1:0] KIND = "round-robin",
    parameter TICK_BITS = 0
) (
    input wire clk,
    input wire rst_n
);
  reg [N*COPIES-1:0] request = 0;
  reg [COPIES-1:0] accept = 0, asked;
  reg [N*COPIES-1:0] hold = 0;
  integer cycle = 0;
  wire tick = cycle % (1 << TICK_BITS) == 0;
  wire [N*COPIES-1:0] grant;
  integer waited[0:N*COPIES-1];
  integer n, copy, grants;

  always @* begin : b_asked
    integer k;
    asked = 0;
    for (k = 0; k < N; k = k + 1) asked = asked | request[k*COPIES+:COPIES];
  end

  nocgen_arbiter #(.N(N), .COPIES(COPIES), .KIND(KIND)) u_arbiter (
      .clk_i(clk), .rst_ni(rst_n), .tick_i(tick), .request_i(request), .used_i(asked & accept), .hold_i(hold),
      .grant_o(grant)
  );

  always @(posedge clk) begin
    cycle <= cycle + 1;
    for (copy = 0; copy < COPIES; copy = copy + 1) begin
      grants = 0;
      for (n = copy; n < N * COPIES; n = n + COPIES) begin
        if (grant[n]) grants = grants + 1;
        if (!rst_n || !request[n] || (grant[n] && accept[copy])) waited[n] = 0;
        else if (accept[copy]) waited[n] = waited[n] + 1;
        `CHECK(waited[n] <= ((N - 1) << TICK_BITS) + 1, "a request was passed over too often")
        hold[n] <= ($random & 15) != 0;
        // A request stays until it is served, and usually comes straight back.
        if (!request[n] || (grant[n] && accept[copy])) request[n] <= ($random & 7) > copy;
      end
      if (rst_n) `CHECK(grants == (asked[copy] ? 1 : 0), "there is not exactly one grant")
      accept[copy] <= ($random & 3) != 0;
    end
    if (rst_n) `CHECK((grant & ~request) == 0, "a grant was not requested")
  end
endmodule

module arbiter_tb (input wire clk);
  `RUN_FOR(3000)
  genvar n;
  generate
    for (n = 1; n <= 7; n = n + 2) begin : g_size
      arbiter_check #(.N(n), .KIND("round-robin"), .TICK_BITS(0)) u_round_robin (clk, rst_n);
      arbiter_check #(.N(n + 1), .KIND("round-robin"), .TICK_BITS(2)) u_round_robin_bursts (clk, rst_n);
      arbiter_check #(.N(n + 1), .KIND("matrix"), .TICK_BITS(0)) u_matrix (clk, rst_n);
      arbiter_check #(.N(n), .KIND("matrix"), .TICK_BITS(3)) u_matrix_bursts (clk, rst_n);
    end
  endgenerate
endmodule
