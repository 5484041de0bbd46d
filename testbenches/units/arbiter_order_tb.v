// Each kind of arbiter serves in its own order, and a winner holds until a tick.
`include "unit.vh"
`include "arbiter_model.vh"

module arbiter_order_check #(parameter N = 2, parameter [8*16-1:0] KIND = "") (input wire clk, rst_n);
  reg [2*N-1:0] request, hold;
  reg [1:0] accept;
  reg tick;
  wire [2*N-1:0] grant, expected;
  wire [1:0] used;

  nocgen_arbiter #(.N(N), .COPIES(2), .KIND(KIND)) u_arbiter (clk, rst_n, tick, request, used, hold, grant);
  for (genvar copy = 0; copy < 2; copy = copy + 1) begin
    wire [N-1:0] asks, holds, wins;
    for (genvar n = 0; n < N; n = n + 1) assign {asks[n], holds[n], expected[2*n+copy]} = {request[2*n+copy],
        hold[2*n+copy], wins[n]};
    assign used[copy] = accept[copy] && |asks;
    arbiter_model #(N, KIND) u_model (clk, rst_n, tick, asks, holds, used[copy], wins);
  end

  always @(posedge clk) begin
    #1 request = `ONE_IN(3) ? $random & $random : $random | $random;
    {hold, accept, tick} = {$random, `ONE_IN(4) ? 2'b01 : `ONE_IN(4) ? 2'b10 : 2'b11, `ONE_IN(6)};
    #1 `CHECK(grant == expected, "the wrong request wins")
  end
endmodule

module arbiter_order_tb;
  `ROUNDS(8, 40)
  arbiter_order_check #(1, "round-robin") u_alone (clk, rst_n);
  arbiter_order_check #(2, "round-robin") u_two (clk, rst_n);
  arbiter_order_check #(5, "round-robin") u_pairwise (clk, rst_n);
  arbiter_order_check #(9, "round-robin") u_searched (clk, rst_n);
  arbiter_order_check #(4, "matrix") u_matrix (clk, rst_n);
endmodule
