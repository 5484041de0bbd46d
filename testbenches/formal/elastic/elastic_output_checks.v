// Checks one output of an elastic router, given the flit that should be at the front of each input.
/* verilator lint_off WIDTH */  // checks compare and count with unsized numbers
module nocgen_elastic_output_checks #(
    parameter INPUTS = 3,               // of the router
    parameter [INPUTS-1:0] SOURCES = ~0,  // those that reach this output
    parameter WIDTH = 8,                // bits of a flit, whose highest ends its packet
    parameter BEAT_WIDTH = 4,           // the lowest of them, which an endpoint gets
    parameter [0:0] EJECTS = 1'b0,      // it leads to an endpoint
    parameter CREDITS = 0,              // or 0 for ready and valid
    parameter [0:0] REGISTERED = 1'b0,  // flits pass a register
    parameter WEIGHT_WIDTH = 0,         // bits of each weight
    parameter integer WEIGHT_BITS = 0,  // those of them that count
    parameter RANK_WIDTH = 0,           // bits of a flit's rank, if it has one
    parameter PATIENCE = 14             // the turns for which a lower rank is passed over
) (
    input  wire                         clk_i,
    input  wire                         rst_ni,
    input  wire [INPUTS*WEIGHT_WIDTH:0] weights_i,
    input  wire [INPUTS*WIDTH-1:0]      fronts_i,
    input  wire [INPUTS-1:0]            wants_i,
    input  wire [INPUTS-1:0]            takes_i,
    input  wire                         valid_i,
    input  wire                         ready_i,
    input  wire [WIDTH-1:0]             flit_i,
    output wire                         in_packet_o
);
  localparam [WIDTH-1:0] KEPT = EJECTS ? {1'b1, {WIDTH - 1{1'b0}}} | {BEAT_WIDTH{1'b1}} : {WIDTH{1'b1}};

  reg [WIDTH-1:0] taken;
  reg [WEIGHT_BITS:0] weight;
  integer n, k;
  always @* begin
    {taken, weight} = 0;
    for (n = 0; n < INPUTS; n = n + 1) begin
      taken = taken | (fronts_i[n*WIDTH+:WIDTH] & {WIDTH{takes_i[n]}});
      for (k = 0; k < WEIGHT_BITS; k = k + 1) weight[k] = weight[k] || (takes_i[n] && weights_i[n*WEIGHT_WIDTH+k]);
    end
  end

  reg [INPUTS-1:0] owner_q;
  reg [WIDTH-1:0] held_flit_q;
  reg holds_q;
  wire lacks_credit, is_unsteady;
  wire takes = |takes_i, ends = takes && taken[WIDTH-1];
  wire may_send = CREDITS > 0 ? !lacks_credit : ready_i;
  wire sends = valid_i && (CREDITS > 0 || ready_i);
  wire is_wanted = |(in_packet_o ? wants_i & owner_q : wants_i);
  wire has_flit = REGISTERED ? holds_q : is_wanted;

  assign in_packet_o = owner_q != 0;
  always @(posedge clk_i) begin
    if (!rst_ni) owner_q <= 0;
    else if (takes) owner_q <= ends ? 0 : takes_i;
    holds_q <= REGISTERED && rst_ni && (takes || (holds_q && !sends));
    if (takes) held_flit_q <= taken;
  end

  nocgen_assertion #(2) u_grants__shared (clk_i, rst_ni, {|(takes_i & (takes_i - 1'b1)), |(takes_i & ~wants_i)});
  nocgen_assertion u_ownership__shared (clk_i, rst_ni, takes && in_packet_o && takes_i != owner_q);
  nocgen_assertion #(2) u_delivery__shared (clk_i, rst_ni, {
      REGISTERED ? (holds_q ? takes && !sends : sends) : sends != takes,
      sends && (flit_i & KEPT) !== ((REGISTERED ? held_flit_q : taken) & KEPT)
  });
  // No cycle is lost.
  nocgen_assertion #(2) u_switch_wait__shared (clk_i, rst_ni, {
      is_wanted && (may_send || (REGISTERED && !holds_q)) && !takes, has_flit && may_send && !sends
  });

  // A turn is the packets that one input ends in a row. While another waits, they are at most its weight.
  reg [INPUTS-1:0] previous_q;
  reg [WEIGHT_BITS:0] packets_q;
  wire [WEIGHT_BITS:0] earlier_packets = takes_i == previous_q ? packets_q : 0;
  wire beats_another = ends && |(wants_i & ~takes_i);
  always @(posedge clk_i) begin
    if (!rst_ni) {previous_q, packets_q} <= 0;
    else if (ends) {previous_q, packets_q} <= {takes_i, beats_another ? earlier_packets + 1'b1 : {WEIGHT_BITS + 1{1'b0}}};
  end

  // With ranks there is a bound in place of the round.
  localparam MOST_PASSED = INPUTS * (PATIENCE + 1) << WEIGHT_BITS;
  wire [INPUTS-1:0] is_lapped, starves;
  genvar i;
  generate
    for (i = 0; i < INPUTS; i = i + 1) begin : g_input
      reg [INPUTS-1:0] rivals_q;  // that have had a turn while this input waits
      always @(posedge clk_i) rivals_q <= !rst_ni || !wants_i[i] || takes_i[i] ? 0 : rivals_q | (takes_i & {INPUTS{ends}});
      assign is_lapped[i] = ends && takes_i != previous_q && |(takes_i & rivals_q);
      if (RANK_WIDTH > 0) begin : g_ranked
        reg [$clog2(MOST_PASSED+2)-1:0] passed_q;
        always @(posedge clk_i) passed_q <= !rst_ni || !wants_i[i] || takes_i[i] ? 0 : passed_q + ends;
        assign starves[i] = passed_q > MOST_PASSED;
      end else begin : g_unranked
        assign starves[i] = 1'b0;
      end
    end

    if ((SOURCES & (SOURCES - 1'b1)) != 0) begin : g_contested
      wire is_unfair = |is_lapped || (ends && earlier_packets > weight);
      nocgen_assertion u_switch_wait__shared (clk_i, rst_ni, RANK_WIDTH > 0 ? |starves : is_unfair);
      nocgen_assertion #(.IS_COVER(1)) u_lost_arbitration__cover (clk_i, rst_ni, beats_another);
    end

    if (CREDITS > 0) begin : g_credits
      nocgen_shadow_fifo #(.DEPTH(CREDITS)) u_uncredited (
          .clk_i(clk_i), .rst_ni(rst_ni), .push_i(valid_i), .entry_i(1'b0), .pop_i(ready_i), .oldest_o(), .is_empty_o(),
          .is_full_o(lacks_credit)
      );
      nocgen_assertion u_credits__shared (clk_i, rst_ni, has_flit ? valid_i == lacks_credit : valid_i);
      if (SOURCES != 0) begin : g_used
        nocgen_assertion #(.IS_COVER(1)) u_lack_of_credits__cover (clk_i, rst_ni, has_flit && lacks_credit);
      end
    end else begin : g_handshake
      assign lacks_credit = 1'b0;
    end

    if (EJECTS && SOURCES != 0) begin : g_receiver
      nocgen_steady_offer #(.WIDTH(WIDTH)) u_steady (clk_i, rst_ni, valid_i, ready_i, flit_i, is_unsteady);
      nocgen_assertion #(2) u_receiver_port__shared (clk_i, rst_ni, {is_unsteady, valid_i != has_flit});
      nocgen_assertion #(.IS_COVER(1)) u_stalled_receiver__cover (clk_i, rst_ni, valid_i && !ready_i);
    end
  endgenerate
endmodule
/* verilator lint_on WIDTH */
