// A cut-through router without VCs, whose packets may deadlock and are then set going again. A hop takes two cycles.
//
//   spin           the packets of a ring of waits all move in the same cycle, each into the place that the next leaves
//   static-bubble  one of them moves into a spare buffer, and the others follow one by one
//   drain          at the end of each round, the oldest packet of every link's buffer moves on along a fixed tour
//
// Port n owns slice n of each vector, and a flit is {last, header, beat}. The header's highest bits are the scheme's:
// a wire of its own for probes, or for a drain, how often the packet has been moved. When that count is full, the packet
// keeps to the tour, which passes every router. On a link, ready returns the credit for a packet.
// Every output depends on registers only.
module nocgen_recovery_core #(
    parameter INPUTS = 3,                       // input ports; at least 1
    parameter OUTPUTS = 3,                      // output ports; at least 1
    parameter INJECTION_PORTS = 1,              // the lowest inputs, which come from endpoints
    parameter EJECTION_PORTS = 1,               // the lowest outputs, which lead to endpoints
    parameter HEADER_WIDTH = 4,                 // bits of a flit's routing header, with the scheme's
    parameter OWN_WIDTH = 1,                    // the scheme's bits
    parameter BEAT_WIDTH = 8,                   // bits of a beat: the sender's id and the payload
    parameter [OUTPUTS*INPUTS-1:0] TURNS = ~0,  // bit o*INPUTS + i: input i reaches output o
    parameter LONGEST = 4,                      // flits of a packet
    parameter PACKETS = 1,                      // in each input's buffer
    parameter [8*16-1:0] SCHEME = "static-bubble",  // one of the three above
    parameter SPARES = 1,                       // 1 if it has a static bubble's spare buffer, or else 0
    parameter WATCH = 16,                       // cycles of a round, see recovery_round.v
    parameter CHECK = 8,                        // at least the network's links; for a drain, more than LONGEST
    parameter [8*16-1:0] STORAGE = "auto"       // a kind of memory that reads combinationally
) (
    input  wire                                           clk_i,
    input  wire                                           rst_ni,
    input  wire [INPUTS*OUTPUTS-1:0]                      tour_i,  // for a drain, each link input's output
    input  wire [INPUTS-1:0]                              in_valid_i,
    output wire [INPUTS-1:0]                              in_ready_o,
    input  wire [INPUTS*OUTPUTS-1:0]                      in_route_i,
    input  wire [INPUTS*(1+HEADER_WIDTH+BEAT_WIDTH)-1:0]  in_flit_i,
    output wire [OUTPUTS-1:0]                             out_valid_o,
    input  wire [OUTPUTS-1:0]                             out_ready_i,
    output wire [OUTPUTS*(1+HEADER_WIDTH+BEAT_WIDTH)-1:0] out_flit_o,
    output wire [INPUTS-1:0]                              holds_o,  // for a monitor: a packet waits or leaves,
    output wire [OUTPUTS*INPUTS-1:0]                      takes_o   // and a flit takes this turn
);
  generate
    if (SCHEME != "spin" && SCHEME != "static-bubble" && SCHEME != "drain") begin : g_refuses_scheme
      SCHEME_is_unknown u_error ();
    end
  endgenerate

  localparam FLIT_WIDTH = 1 + HEADER_WIDTH + BEAT_WIDTH;
  localparam OWN_LOW = FLIT_WIDTH - 1 - OWN_WIDTH;
  // The spare buffer is the switch's highest input, and its highest output.
  localparam N = INPUTS + SPARES, M = OUTPUTS + SPARES;
  localparam [INPUTS-1:0] LINKS_IN = {INPUTS{1'b1}} << INJECTION_PORTS;
  localparam [OUTPUTS-1:0] LINKS_OUT = {OUTPUTS{1'b1}} << EJECTION_PORTS;
  localparam RECEIVER_PACKETS = 2;

  // What the scheme decides. `found` inputs are in a ring of waits, and `forced` ones move whether or not there is a credit.
  wire [N*M-1:0] wishes;
  wire [INPUTS*OUTPUTS-1:0] arriving_routes;
  wire [INPUTS*OWN_WIDTH-1:0] own_bits;
  wire [INPUTS-1:0] found, forced;
  wire [OUTPUTS-1:0] probes, spare_route;

  wire [N*OUTPUTS-1:0] routes;
  wire [N*FLIT_WIDTH-1:0] stored, flits;
  wire [M*FLIT_WIDTH-1:0] switched;
  wire [M*N-1:0] asks, grants, owners;
  wire [N-1:0] granted, sends, ends, readies;
  wire [M-1:0] is_open, is_stuck, credits;
  wire rests, checks, acts;
  wire unused_in_part = &{1'b0, tour_i, found, rests, is_stuck, probes, spare_route, switched, stored, LINKS_IN, LINKS_OUT};

  assign in_ready_o = readies[INPUTS-1:0];
  nocgen_recovery_round #(.REST(LONGEST + 2), .WATCH(WATCH), .CHECK(CHECK)) u_round (
      .clk_i   (clk_i),
      .rst_ni  (rst_ni),
      .rests_o (rests),
      .checks_o(checks),
      .acts_o  (acts)
  );

  genvar i, o;
  generate
    for (i = 0; i < N; i = i + 1) begin : g_input
      wire [FLIT_WIDTH-1:0] arriving;
      wire [OUTPUTS-1:0] route;
      wire [M-1:0] choice, granted_by, unused_above;
      wire valid, is_forced, unused_any;
      assign granted[i] = |granted_by;
      for (o = 0; o < M; o = o + 1) begin : g_turn
        assign {asks[o*N+i], granted_by[o]} = {choice[o], grants[o*N+i]};
      end

      if (i < INPUTS) begin : g_port
        assign {valid, is_forced, route} = {in_valid_i[i], forced[i], arriving_routes[i*OUTPUTS+:OUTPUTS]};
        assign arriving = in_flit_i[i*FLIT_WIDTH+:FLIT_WIDTH];
        assign flits[i*FLIT_WIDTH+:FLIT_WIDTH] = {stored[(i+1)*FLIT_WIDTH-1], own_bits[i*OWN_WIDTH+:OWN_WIDTH], stored[i*FLIT_WIDTH+:OWN_LOW]};
        assign holds_o[i] = sends[i] || |routes[i*OUTPUTS+:OUTPUTS];
      end else begin : g_spare
        assign {valid, is_forced, route} = {|owners[OUTPUTS*N+:N], 1'b0, spare_route};
        assign {arriving, flits[i*FLIT_WIDTH+:FLIT_WIDTH]} = {switched[OUTPUTS*FLIT_WIDTH+:FLIT_WIDTH], stored[i*FLIT_WIDTH+:FLIT_WIDTH]};
        assign credits[OUTPUTS] = readies[i];
      end

      nocgen_recovery_buffer #(
          .PACKETS(i < INPUTS ? PACKETS : 1),
          .LONGEST(LONGEST),
          .OUTPUTS(OUTPUTS),
          .WIDTH  (FLIT_WIDTH),
          .IS_LINK(i < INJECTION_PORTS ? 0 : 1),
          .STORAGE(STORAGE)
      ) u_input (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .valid_i  (valid),
          .ready_o  (readies[i]),
          .route_i  (route),
          .flit_i   (arriving),
          .route_o  (routes[i*OUTPUTS+:OUTPUTS]),
          .granted_i(granted[i]),
          .sends_o  (sends[i]),
          .ends_o   (ends[i]),
          .flit_o   (stored[i*FLIT_WIDTH+:FLIT_WIDTH])
      );
      nocgen_priority #(.N(M)) u_choice (
          .request_i(wishes[i*M+:M] & (is_open | {M{is_forced}}) & {M{ends[i] || !sends[i]}}),
          .first_o  (choice),
          .above_o  (unused_above),
          .any_o    (unused_any)
      );
    end

    for (o = 0; o < M; o = o + 1) begin : g_output
      localparam [INPUTS:0] REACH = o < OUTPUTS ? {o >= EJECTION_PORTS, TURNS[o%OUTPUTS*INPUTS+:INPUTS]} : {1'b0, LINKS_IN};
      wire [FLIT_WIDTH-1:0] flit;
      assign switched[o*FLIT_WIDTH+:FLIT_WIDTH] = flit;
      nocgen_recovery_output #(
          .N        (N),
          .CONNECTED(REACH[N-1:0]),
          .WIDTH    (FLIT_WIDTH),
          .PLACES   (o < EJECTION_PORTS ? RECEIVER_PACKETS : o < OUTPUTS ? PACKETS : 1)
      ) u_output (
          .clk_i     (clk_i),
          .rst_ni    (rst_ni),
          .asks_i    (asks[o*N+:N]),
          .grants_o  (grants[o*N+:N]),
          .ends_i    (ends),
          .credit_i  (credits[o]),
          .is_open_o (is_open[o]),
          .is_stuck_o(is_stuck[o]),
          .owner_o   (owners[o*N+:N]),
          .flits_i   (flits),
          .flit_o    (flit)
      );

      if (o < EJECTION_PORTS) begin : g_receiver
        wire [BEAT_WIDTH:0] shown;
        wire unused_crowded;
        assign credits[o] = out_valid_o[o] && out_ready_i[o] && shown[BEAT_WIDTH];
        assign out_flit_o[o*FLIT_WIDTH+:FLIT_WIDTH] = {shown[BEAT_WIDTH], {HEADER_WIDTH{1'b0}}, shown[0+:BEAT_WIDTH]};
        assign takes_o[o*INPUTS+:INPUTS] = owners[o*N+:INPUTS];
        nocgen_sink_queue #(.DEPTH(RECEIVER_PACKETS * LONGEST), .WIDTH(1 + BEAT_WIDTH), .STORAGE(STORAGE)) u_ejector (
            .clk_i       (clk_i),
            .rst_ni      (rst_ni),
            .push_i      (|owners[o*N+:N]),
            .flit_i      ({flit[FLIT_WIDTH-1], flit[0+:BEAT_WIDTH]}),
            .is_crowded_o(unused_crowded),
            .valid_o     (out_valid_o[o]),
            .ready_i     (out_ready_i[o]),
            .flit_o      (shown)
        );
      end else if (o < OUTPUTS) begin : g_link
        wire [OWN_WIDTH-1:0] own = SCHEME == "drain" ? flit[OWN_LOW+:OWN_WIDTH] : {OWN_WIDTH{probes[o]}};
        assign {out_valid_o[o], credits[o]} = {|owners[o*N+:N], out_ready_i[o]};
        assign out_flit_o[o*FLIT_WIDTH+:FLIT_WIDTH] = {flit[FLIT_WIDTH-1], own, flit[0+:OWN_LOW]};
        // A flit that goes into the spare buffer has left its input for the output that it claims.
        assign takes_o[o*INPUTS+:INPUTS] = owners[o*N+:INPUTS] | (owners[(M-1)*N+:INPUTS] & {INPUTS{spare_route[o]}});
      end
    end

    if (SCHEME == "drain") begin : g_drain
      assign {forced, found, probes, spare_route} = {{INPUTS{acts}}, {INPUTS + 2 * OUTPUTS{1'b0}}};
      for (i = 0; i < INPUTS; i = i + 1) begin : g_port
        reg was_forced_q;
        wire [OUTPUTS-1:0] tour = tour_i[i*OUTPUTS+:OUTPUTS], route = routes[i*OUTPUTS+:OUTPUTS], minimal = in_route_i[i*OUTPUTS+:OUTPUTS];
        wire [OWN_WIDTH-1:0] moves = stored[i*FLIT_WIDTH+OWN_LOW+:OWN_WIDTH];
        wire keeps_to_tour = LINKS_IN[i] && &in_flit_i[i*FLIT_WIDTH+OWN_LOW+:OWN_WIDTH] && |(minimal & LINKS_OUT);
        assign arriving_routes[i*OUTPUTS+:OUTPUTS] = keeps_to_tour ? tour : minimal;
        // Only the links stand still. A packet that could not leave then might come back at that time in every round.
        assign wishes[i*M+:M] = acts ? tour & {M{|route}} : route & ~(LINKS_OUT & {M{checks}});
        assign own_bits[i*OWN_WIDTH+:OWN_WIDTH] = was_forced_q && !(&moves) ? moves + 1'b1 : moves;
        always @(posedge clk_i) if (granted[i]) was_forced_q <= acts;
      end
    end else begin : g_detection
      wire [INPUTS*OUTPUTS-1:0] named;
      wire [INPUTS-1:0] probed, is_frozen, members;
      wire [OUTPUTS-1:0] claimed;
      assign found = is_frozen & {INPUTS{acts}};
      assign {arriving_routes, own_bits} = {in_route_i, {INPUTS * OWN_WIDTH{1'b0}}};
      nocgen_recovery_probes #(.INPUTS(INPUTS), .OUTPUTS(OUTPUTS)) u_probes (
          .clk_i      (clk_i),
          .rst_ni     (rst_ni),
          .rests_i    (rests),
          .checks_i   (checks),
          .routes_i   (routes[0+:INPUTS*OUTPUTS]),
          .is_still_i (LINKS_IN & ~(sends[INPUTS-1:0] | granted[INPUTS-1:0] | members)),
          .is_stuck_i (LINKS_OUT & is_stuck[OUTPUTS-1:0]),
          .probes_i   (probed),
          .probes_o   (probes),
          .named_o    (named),
          .is_frozen_o(is_frozen)
      );
      for (i = 0; i < INPUTS; i = i + 1) begin : g_port
        wire [OUTPUTS:0] in_ring = {members[i], named[i*OUTPUTS+:OUTPUTS]};
        wire [OUTPUTS:0] usual = {1'b0, routes[i*OUTPUTS+:OUTPUTS] & ~claimed & {OUTPUTS{!is_frozen[i]}}};
        wire unused_without_spare = &{1'b0, in_ring[OUTPUTS], usual[OUTPUTS]};
        assign probed[i] = in_flit_i[i*FLIT_WIDTH+OWN_LOW];
        assign wishes[i*M+:M] = forced[i] || members[i] ? in_ring[M-1:0] : usual[M-1:0];
      end

      if (SCHEME == "spin") begin : g_spin
        assign {forced, members, claimed, spare_route} = {found, {INPUTS + 2 * OUTPUTS{1'b0}}};
      end else begin : g_bubble
        assign forced = {INPUTS{1'b0}};
        nocgen_recovery_claims #(.INPUTS(INPUTS), .OUTPUTS(OUTPUTS)) u_claims (
            .clk_i          (clk_i),
            .rst_ni         (rst_ni),
            .found_i        (found),
            .named_i        (named),
            .granted_i      (granted[INPUTS-1:0]),
            .spared_i       (grants[(M-1)*N+:INPUTS] & {INPUTS{SPARES > 0}}),
            .spare_granted_i(SPARES > 0 && granted[N-1]),
            .members_o      (members),
            .spare_route_o  (spare_route),
            .claimed_o      (claimed)
        );
        if (SPARES > 0) begin : g_spare
          assign wishes[INPUTS*M+:M] = {1'b0, routes[INPUTS*OUTPUTS+:OUTPUTS]};
        end
      end
    end
  endgenerate
endmodule
