// Round-robin arbiter. The grant is combinational.
// After a used grant the search starts just above the winner, or at the winner
// if it holds. Requester 0 is first after reset.
module nocgen_round_robin_arbiter #(
    parameter N = 4
) (
    input  wire         clk_i,
    input  wire         rst_ni,
    input  wire [N-1:0] request_i,
    input  wire         used_i,  // the grant was used; never set without a request
    input  wire         hold_i,  // the winner stays first
    output wire [N-1:0] grant_o
);
  reg  [N-1:0] ahead_q;  // requesters searched before the search wraps around
  wire [N-1:0] request_ahead = request_i & ahead_q;
  wire [N-1:0] first_ahead, above_ahead, first_wrapped, above_wrapped;

  nocgen_priority #(.N(N)) u_ahead (
      .request_i(request_ahead),
      .first_o  (first_ahead),
      .above_o  (above_ahead)
  );
  nocgen_priority #(.N(N)) u_wrapped (
      .request_i(request_i),
      .first_o  (first_wrapped),
      .above_o  (above_wrapped)
  );

  assign grant_o = |request_ahead ? first_ahead : first_wrapped;

  always @(posedge clk_i) begin
    if (!rst_ni) ahead_q <= {N{1'b0}};
    else if (used_i)
      ahead_q <= (|request_ahead ? above_ahead : above_wrapped) | (grant_o & {N{hold_i}});
  end
endmodule
