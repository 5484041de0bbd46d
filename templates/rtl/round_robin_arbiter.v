// LANES round-robin arbiters. Request r of a lane is bit r*LANES + lane.
// The grant is combinational. After a used grant the search starts just above the winner,
// or at the winner if it holds. Requester 0 is first after reset.
module nocgen_round_robin_arbiter #(
    parameter N = 4,
    parameter LANES = 1
) (
    input  wire               clk_i,
    input  wire               rst_ni,
    input  wire [N*LANES-1:0] request_i,
    input  wire [LANES-1:0]   used_i,  // the grant was used; never set without a request
    input  wire [LANES-1:0]   hold_i,  // the winner stays first
    output wire [N*LANES-1:0] grant_o
);
  reg  [N*LANES-1:0] ahead_q;  // requesters searched before the search wraps around
  wire [N*LANES-1:0] first_ahead, above_ahead, first_wrapped, above_wrapped;
  wire [LANES-1:0] any_ahead, unused_any;

  nocgen_priority #(.N(N), .LANES(LANES)) u_ahead (
      .request_i(request_i & ahead_q),
      .first_o  (first_ahead),
      .above_o  (above_ahead),
      .any_o    (any_ahead)
  );
  nocgen_priority #(.N(N), .LANES(LANES)) u_wrapped (
      .request_i(request_i),
      .first_o  (first_wrapped),
      .above_o  (above_wrapped),
      .any_o    (unused_any)
  );

  wire [N*LANES-1:0] wraps = {N{~any_ahead}};
  wire [N*LANES-1:0] used = {N{used_i}};
  wire [N*LANES-1:0] ahead_d = above_ahead | (above_wrapped & wraps) | (grant_o & {N{hold_i}});
  assign grant_o = first_ahead | (first_wrapped & wraps);

  always @(posedge clk_i) begin
    if (!rst_ni) ahead_q <= {N{{LANES{1'b0}}}};
    else ahead_q <= (ahead_d & used) | (ahead_q & ~used);
  end
endmodule
