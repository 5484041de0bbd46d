// One copy of the arbiter module, as a pointer or as the times at which the requesters were last served.
module arbiter_model #(parameter N = 2, parameter [8*16-1:0] KIND = "round-robin") (
    input wire clk, rst_n, tick, input wire [N-1:0] request, hold, input wire used, output wire [N-1:0] grant
);
  integer first, holder, now, winner, n, k;
  reg [N*32-1:0] served;
  reg expired, stays;

  always @(request, first, holder, served) begin
    winner = -1;
    for (k = N - 1; k >= 0; k = k - 1)
      if (KIND != "matrix") winner = request[(first+k)%N] ? (first + k) % N : winner;
      else if (request[k] && (winner < 0 || served[k*32+:32] < served[winner*32+:32])) winner = k;
    if (KIND == "matrix" && holder >= 0 && request[holder]) winner = holder;
  end
  assign grant = winner < 0 ? 0 : 1 << winner;

  always @(posedge clk)
    if (!rst_n) begin
      {first, holder, now, expired} <= {32'd0, -32'd1, 32'd0 + N, 1'b0};
      for (n = 0; n < N; n = n + 1) served[n*32+:32] <= n;
    end else begin
      expired <= tick || (expired && !used);
      if (|request) begin
        stays = !used || (hold[winner] && !expired);
        first <= stays ? winner : (winner + 1) % N;
        holder <= stays ? winner : -1;
        served[winner*32+:32] <= now;
        now <= now + 1;
      end
    end
endmodule
