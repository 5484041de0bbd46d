// The credit counter's flags follow a plain count.
`include "check.vh"

module credit_check #(
    parameter DEPTH = 4
) (
    input wire clk,
    input wire rst_n
);
  reg [1:0] spend = 0, refund = 0;
  wire [1:0] room, empty;
  integer free[0:1];
  integer n;

  nocgen_credit_counter #(.N(2), .DEPTH(DEPTH)) u_counter (
      .clk_i(clk), .rst_ni(rst_n), .spend_i(spend), .refund_i(refund), .room_o(room), .empty_o(empty),
      .next_room_o(), .next_empty_o()
  );

  always @(posedge clk)
    for (n = 0; n < 2; n = n + 1) begin
      if (!rst_n) free[n] = DEPTH;
      else `CHECK({room[n], empty[n]} == {free[n] > 0, free[n] == DEPTH}, "the flags disagree with the count")
      free[n] = free[n] + (refund[n] ? 1 : 0) - (spend[n] ? 1 : 0);
      spend[n]  <= rst_n && free[n] > 0 && ($random & 1) == 1;
      refund[n] <= free[n] < DEPTH && ($random & 1) == 1;
    end
endmodule

module credit_tb (input wire clk);
  `RUN_FOR(2000)
  credit_check #(1) u_one (clk, rst_n);
  credit_check #(2) u_two (clk, rst_n);
  credit_check #(7) u_seven (clk, rst_n);
endmodule
