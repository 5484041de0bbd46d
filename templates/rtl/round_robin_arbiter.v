// Copies of a round-robin arbiter. Request r of a copy is bit r*COPIES + copy.
// The grant is combinational. After a used grant the search starts just above the winner,
// or at the winner if it holds. Requester 0 is first after reset.
module nocgen_round_robin_arbiter #(
    parameter N = 4,      // requesters; at least 2
    parameter COPIES = 1  // independent copies that work side by side
) (
    input  wire                clk_i,
    input  wire                rst_ni,
    input  wire [N*COPIES-1:0] request_i,
    input  wire [COPIES-1:0]   used_i,  // the grant was used; never set without a request
    input  wire [N*COPIES-1:0] hold_i,  // this requester stays first if it wins
    output wire [N*COPIES-1:0] grant_o
);
  generate
    if (N < 2) begin : g_refuses_n
      N_must_be_at_least_2 u_error ();
    end
  endgenerate

  // Comparing every pair takes two levels of logic, but its size grows with the square.
  localparam MOST_PAIRWISE = 6;

  // The requesters that are searched before the search wraps around. The highest always is:
  // a search that starts above it is the same as one that starts at 0.
  reg  [(N-1)*COPIES-1:0] ahead_q;
  wire [N*COPIES-1:0] ahead = {{COPIES{1'b1}}, ahead_q};
  wire [N*COPIES-1:0] unused_first, above_winner;
  wire [COPIES-1:0] unused_any;

  genvar d;
  generate
    if (N <= MOST_PAIRWISE) begin : g_pairwise
      for (d = 1; d < N; d = d + 1) begin : g_distance
        // Set at the lower of two requesters that are d apart.
        wire [N*COPIES-1:0] upper_first = (ahead >> d * COPIES) & ~ahead;
        wire [N*COPIES-1:0] by_this = ((request_i >> d * COPIES) & upper_first) | ((request_i & ~upper_first) << d * COPIES);
        wire [N*COPIES-1:0] beaten;
        if (d == 1) begin : g_first
          assign beaten = by_this;
        end else begin : g_next
          assign beaten = g_distance[d-1].beaten | by_this;
        end
      end
      assign grant_o = request_i & ~g_distance[N-1].beaten;
    end else begin : g_searched
      wire [N*COPIES-1:0] first_ahead, first_wrapped, unused_above_ahead, unused_above_wrapped;
      wire [COPIES-1:0] any_ahead, unused_any_wrapped;
      nocgen_priority #(.N(N), .COPIES(COPIES)) u_ahead (
          .request_i(request_i & ahead),
          .first_o  (first_ahead),
          .above_o  (unused_above_ahead),
          .any_o    (any_ahead)
      );
      nocgen_priority #(.N(N), .COPIES(COPIES)) u_wrapped (
          .request_i(request_i),
          .first_o  (first_wrapped),
          .above_o  (unused_above_wrapped),
          .any_o    (unused_any_wrapped)
      );
      assign grant_o = first_ahead | (first_wrapped & {N{~any_ahead}});
    end
  endgenerate

  nocgen_priority #(.N(N), .COPIES(COPIES)) u_winner (
      .request_i(grant_o),
      .first_o  (unused_first),
      .above_o  (above_winner),
      .any_o    (unused_any)
  );

  wire [N*COPIES-1:0] yields = grant_o & ~hold_i;
  wire [(N-1)*COPIES-1:0] used = {N - 1{used_i}};
  wire [(N-1)*COPIES-1:0] ahead_d = above_winner[0+:(N-1)*COPIES] | (grant_o[0+:(N-1)*COPIES] & hold_i[0+:(N-1)*COPIES])
                                   | {N - 1{yields[(N-1)*COPIES+:COPIES]}};
  wire unused_slices = &{1'b0, above_winner, yields};

  always @(posedge clk_i) begin
    if (!rst_ni) ahead_q <= {N - 1{{COPIES{1'b1}}}};
    else ahead_q <= (ahead_d & used) | (ahead_q & ~used);
  end
endmodule
