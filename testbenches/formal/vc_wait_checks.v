// Checks that a head's wait for a VC is bounded in packets. It claims its home VC at the first
// chance, or finds it claimed. While that VC is claimed, each other input VC ends two packets on it
// at most. In a router that needs no claims, that holds from when the head arrives, or was last
// held back for its tail or a bubble.
/* verilator lint_off WIDTH */  // checks compare and count with unsized numbers
module nocgen_vc_wait_checks #(
    parameter N = 10,
    parameter EXITS = 10,  // the VCs of all outputs
    parameter [0:0] CLAIMS = 1'b1,
    parameter [0:0] BY_AGE = 1'b0  // a head may claim once it is overdue, and not at each tick
) (
    input wire               clk_i,
    input wire               rst_ni,
    input wire [N-1:0]       seeking_i,
    input wire [N-1:0]       withdrawn_i,
    input wire [N*EXITS-1:0] asks_i,    // the VCs of the output that each input VC asks for
    input wire [EXITS-1:0]   starts_i,  // a packet's first flit is sent
    input wire [N-1:0]       last_i,
    input wire [N-1:0]       may_claim_i,
    input wire [N-1:0]       claiming_i,
    input wire [N*EXITS-1:0] homes_i,
    input wire [N*EXITS-1:0] holds_i,
    input wire [N*EXITS-1:0] sends_i,
    input wire [N-1:0]       pop_i,
    input wire [EXITS-1:0]   claims_i,
    input wire [EXITS-1:0]   claimed_i
);
  // One rival is watched at a time: any in a proof, and each in turn in a simulation.
  localparam INDEX_WIDTH = $clog2(N + 1);
  reg [INDEX_WIDTH-1:0] rival_q;
`ifdef FORMAL
  wire changes_rival = 1'b0;
  always @(posedge clk_i) rival_q <= rival_q;
`else
  reg [9:0] cycle_q;
  wire changes_rival = &cycle_q;
  always @(posedge clk_i) begin
    cycle_q <= rst_ni ? cycle_q + 1'b1 : 0;
    if (!rst_ni || changes_rival) rival_q <= rst_ni ? (rival_q + 1) % N : 0;
  end
`endif

  wire [N-1:0] rival = 1'b1 << rival_q;
  wire [EXITS-1:0] rival_ends, rival_holds, rival_claims;
  nocgen_and_or_mux #(.N(N), .WIDTH(EXITS)) u_ends (.select_i(rival & last_i), .data_i(sends_i), .data_o(rival_ends));
  nocgen_and_or_mux #(.N(N), .WIDTH(EXITS)) u_holds (.select_i(rival), .data_i(holds_i), .data_o(rival_holds));
  nocgen_and_or_mux #(.N(N), .WIDTH(EXITS)) u_claims (.select_i(rival & claiming_i), .data_i(homes_i), .data_o(rival_claims));

  genvar n;
  generate
    for (n = 0; n < N; n = n + 1) begin : g_head
      wire [EXITS-1:0] home = homes_i[n*EXITS+:EXITS];
      wire is_claimed = |(home & claimed_i);
      wire waits = rst_ni && seeking_i[n] && !pop_i[n];
      reg must_claim_q, was_claiming_q;
      reg [1:0] packets_q;
      always @(posedge clk_i) begin
        must_claim_q <= waits && may_claim_i[n] && !is_claimed;
        was_claiming_q <= waits && claiming_i[n];
        if (!waits || changes_rival || (BY_AGE && !may_claim_i[n]) || (!CLAIMS && withdrawn_i[n])) packets_q <= 0;
        else if ((is_claimed || !CLAIMS) && |(home & rival_ends)) packets_q <= packets_q + 1'b1;
      end

      if (CLAIMS) begin : g_by_claims
        wire [2:0] at_most = packets_q + (is_claimed && |(home & (rival_holds | rival_claims)));
        nocgen_assertion #(3) u_vc_wait__joint (clk_i, rst_ni, {3{seeking_i[n]}} & {
            packets_q > 2, (must_claim_q || was_claiming_q) && !claiming_i[n], was_claiming_q && !is_claimed
        });
        nocgen_assertion #(3) u_state__joint (clk_i, rst_ni, {3{seeking_i[n]}} & {
            at_most > (claiming_i[n] && is_claimed ? 2 : 1),
            packets_q != 0 && !claiming_i[n] && !is_claimed && |(home & claims_i),
            packets_q != 0 && BY_AGE && !may_claim_i[n]
        });
      end else begin : g_by_arbiter
        wire misses_a_turn = seeking_i[n] && !withdrawn_i[n] && |(home & starts_i & ~asks_i[n*EXITS+:EXITS]);
`ifdef FORMAL
        // The allocator's own proof does the counting; see the turn_checks module.
        nocgen_assertion u_vc_wait__joint (clk_i, rst_ni, misses_a_turn);
`else
        nocgen_assertion u_vc_wait__joint (clk_i, rst_ni, misses_a_turn || packets_q > 2);
`endif
      end
    end
  endgenerate
endmodule
/* verilator lint_on WIDTH */
