// Chooses, a cycle ahead, the input whose front flit an output shows. The choice is therefore a register.
// Inputs take turns in round-robin order. A turn lasts for as many packets as the input's weight, or until
// the input has nothing for this output. A packet is never interrupted. When nobody asks, the round starts afresh.
// With ranks, the inputs whose flits have the highest rank go first; see rank_arbiter.v.
module nocgen_elastic_arbiter #(
    parameter N = 4,                 // inputs; at least 1
    parameter INDEX_WIDTH = 2,       // bits of an input's number; at least 1
    parameter WEIGHT_WIDTH = 0,      // bits of a weight; with 0, every turn is one packet
    parameter RANK_WIDTH = 0,        // bits of a rank, if flits have one
    parameter PATIENCE = 14          // the turns for which a lower rank is passed over
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire [N-1:0]              asks_i,     // the inputs whose front flit is for this output in the next cycle
    input  wire [N*WEIGHT_WIDTH:0]   weights_i,  // each input's, less one; the highest bit is spare
    input  wire [N*RANK_WIDTH:0]     ranks_i,    // of those flits; the highest bit is spare
    output wire                      valid_o,
    input  wire                      ready_i,
    input  wire                      last_i,     // the flit on show ends its packet
    output wire [INDEX_WIDTH-1:0]    index_o,
    output wire [INDEX_WIDTH-1:0]    next_index_o
);
  generate
    if (N < 1 || N > 1 << INDEX_WIDTH) begin : g_refuses_n
      N_must_be_1_to_what_INDEX_WIDTH_holds u_error ();
    end
  endgenerate

  reg valid_q, in_packet_q;
  reg [INDEX_WIDTH-1:0] index_q;
  wire has_weight_left;
  wire unused_in_part = &{1'b0, weights_i, ranks_i, PATIENCE[0]};

  wire [INDEX_WIDTH-1:0] successor;
  wire asks_again, may_go_on;
  nocgen_index_mux #(.N(N), .INDEX_WIDTH(INDEX_WIDTH), .WIDTH(1)) u_asks_again (.index_i(index_q), .data_i(asks_i), .data_o(asks_again));

  wire sent = valid_q && ready_i;
  wire in_packet = sent ? !last_i : in_packet_q;
  wire is_bound = in_packet || (valid_q && !ready_i);
  wire keeps_turn = is_bound || (sent && has_weight_left && may_go_on);

  assign {valid_o, index_o} = {valid_q, index_q};
  assign next_index_o = keeps_turn ? index_q : successor;

  always @(posedge clk_i) begin
    if (!rst_ni) {valid_q, index_q} <= {1 + INDEX_WIDTH{1'b0}};
    else {valid_q, index_q} <= {in_packet ? asks_again : |asks_i, next_index_o};
    // With an enable, synthesis sees that this stays low when every packet is one flit.
    if (!rst_ni) in_packet_q <= 1'b0;
    else if (sent) in_packet_q <= !last_i;
  end

  generate
    if (RANK_WIDTH > 0) begin : g_ranked
      wire [N-1:0] foremost;
      wire [RANK_WIDTH-1:0] rank;
      reg [RANK_WIDTH-1:0] rank_q;
      wire unused_overdue, is_foremost;
      // A turn that a high rank has won is not passed on to the packets behind it.
      assign may_go_on = is_foremost && rank == rank_q;
      always @(posedge clk_i) if (!keeps_turn) rank_q <= rank;
      nocgen_index_mux #(.N(N), .INDEX_WIDTH(INDEX_WIDTH), .WIDTH(1)) u_is_foremost (.index_i(index_q), .data_i(foremost), .data_o(is_foremost));
      nocgen_rank_arbiter #(.N(N), .INDEX_WIDTH(INDEX_WIDTH), .RANK_WIDTH(RANK_WIDTH), .PATIENCE(PATIENCE)) u_successor (
          .clk_i       (clk_i),
          .rst_ni      (rst_ni),
          .asks_i      (asks_i),
          .ranks_i     (ranks_i[N*RANK_WIDTH-1:0]),
          .foremost_o  (foremost),
          .rank_o      (rank),
          .is_overdue_o(unused_overdue),
          .index_o     (successor),
          .take_i      (!keeps_turn && |asks_i)
      );
    end else begin : g_in_turn
      assign may_go_on = asks_again;
      nocgen_ring_search #(.N(N), .INDEX_WIDTH(INDEX_WIDTH), .AFTER(1'b1)) u_successor (.bits_i(asks_i), .from_i(index_q), .index_o(successor));
    end

    if (WEIGHT_WIDTH > 0) begin : g_weighted
      wire [WEIGHT_WIDTH-1:0] packets, weight;
      nocgen_index_mux #(.N(N), .INDEX_WIDTH(INDEX_WIDTH), .WIDTH(WEIGHT_WIDTH)) u_weight (
          .index_i(index_q),
          .data_i (weights_i[N*WEIGHT_WIDTH-1:0]),
          .data_o (weight)
      );
      assign has_weight_left = packets != weight;
      nocgen_ring_index #(.SLOTS(1 << WEIGHT_WIDTH), .WIDTH(WEIGHT_WIDTH)) u_packets (
          .clk_i  (clk_i),
          .rst_ni (rst_ni && keeps_turn),
          .step_i (sent && last_i),
          .index_o(packets)
      );
    end else begin : g_equal
      assign has_weight_left = 1'b0;
    end
  endgenerate
endmodule
