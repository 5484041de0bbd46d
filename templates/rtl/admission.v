// Holds back the heads that may not start yet. VC v of input i is bit v*INPUTS + i.
//
// With STORES, a head waits until its tail has arrived. A head that enters a ring waits for room
// for two packets, so that one place in the ring always stays free. Such a head may not claim a
// VC either: that would stop the packets in the ring, which alone can make the room.
module nocgen_admission #(
    parameter INPUTS = 5,           // input ports
    parameter OUTPUTS = 5,          // output ports
    parameter VCS = 2,              // virtual channels of a port
    parameter DEPTH = 4,            // the most flits that a VC holds
    parameter [0:0] STORES = 1'b1,  // a head waits until its tail has arrived
    parameter [OUTPUTS*INPUTS-1:0] ENTERS = 0,  // the turns into a ring, at bit o*INPUTS + i
    parameter N = VCS * INPUTS      // input VCs; follows from the others
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire [N-1:0]           tail_arrives_i,
    input  wire [N-1:0]           tail_leaves_i,
    input  wire [OUTPUTS*N-1:0]   target_i,
    input  wire [OUTPUTS*VCS-1:0] spare_i,  // around a ring a packet keeps the number of its VC
    output wire [N-1:0]           may_start_o,
    output wire [N-1:0]           may_claim_o
);
  wire [N-1:0] has_no_tail, enters, must_wait, unused_room, unused_next_room, unused_next_empty;
  wire [OUTPUTS*N-1:0] enters_at, must_wait_at;

  nocgen_credit_counter #(.N(N), .DEPTH(DEPTH)) u_tails (
      .clk_i(clk_i), .rst_ni(rst_ni), .spend_i(tail_arrives_i), .refund_i(tail_leaves_i),
      .room_o(unused_room), .empty_o(has_no_tail), .next_room_o(unused_next_room), .next_empty_o(unused_next_empty)
  );

  genvar o, v;
  generate
    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      for (v = 0; v < VCS; v = v + 1) begin : g_vc
        wire [INPUTS-1:0] entering = target_i[o*N+v*INPUTS+:INPUTS] & ENTERS[o*INPUTS+:INPUTS];
        assign enters_at[o*N+v*INPUTS+:INPUTS] = entering;
        assign must_wait_at[o*N+v*INPUTS+:INPUTS] = entering & {INPUTS{!spare_i[o*VCS+v]}};
      end
    end
  endgenerate
  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_enters (.slices_i(enters_at), .any_o(enters));
  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_must_wait (.slices_i(must_wait_at), .any_o(must_wait));

  wire [N-1:0] is_partial = has_no_tail & {N{STORES}};
  assign may_start_o = ~is_partial & ~must_wait;
  assign may_claim_o = ~is_partial & ~enters;
endmodule
