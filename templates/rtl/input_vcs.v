// Control of all the input VCs: what the oldest flit of each asks for, and the output VC
// that its packet holds from head to tail. A slice has N bits, one for each input VC: VC v
// of input i is bit v*INPUTS + i. Output VC v of output o has index o*VCS + v.
//
// A route is CHOICES pairs of a port mask and a VC mask, {vcs, ports}, the first lowest.
// The VCs are divided evenly among the virtual networks, and the mask is of those in the flit's own.
// A flit asks only when it can succeed. Such requests come and go, so an arbiter alone
// could pass over a head forever. A head that is waiting when may_claim_i comes therefore claims
// its home VC: the highest VC at the lowest port of its first choice. Two cycles on, nobody else
// takes or claims that VC until all who claimed it together have been served.
module nocgen_input_vcs #(
    parameter INPUTS = 5,
    parameter OUTPUTS = 5,
    parameter VCS = 2,
    parameter NETWORKS = 1,
    parameter DEPTH = 4,
    parameter [INPUTS*16-1:0] DEPTHS = {INPUTS{16'd0}},  // by input; see the route_queue module
    parameter [INPUTS*16-1:0] MARKS = {INPUTS{16'd0}},
    parameter [OUTPUTS*INPUTS-1:0] TURNS = {OUTPUTS{{INPUTS{1'b1}}}},
    parameter EJECTION_PORTS = 1,  // the lowest outputs; they ignore a route's VC masks
    parameter EJECTION_VCS = 1,    // and use this many of each network's lowest VCs
    parameter CHOICES = 1,
    parameter [CHOICES*(VCS/NETWORKS+OUTPUTS)-1:0] CONSTANT = 0,  // bits that are alike in every route
    parameter [CHOICES*(VCS/NETWORKS+OUTPUTS)-1:0] CONSTANT_VALUES = 0,
    parameter [0:0] ADAPTIVE = 1'b0,  // a route may name several ports
    // What a route's VC mask holds. With "one" or "all", usable_o names a single VC, so the
    // allocator need not choose; with "some", it names each that is free.
    parameter [8*16-1:0] ROUTE_VCS = "some",
    parameter SPEEDUP = 1,
    parameter [0:0] CLAIMS = 1'b1,
    // When set, a packet hands its output VC to one right behind it with the same route,
    // unless that VC is claimed or shared. This hides a separate VC allocation stage.
    parameter [0:0] HAND_OVER = 1'b0,
    parameter [OUTPUTS*VCS-1:0] SHARED = {OUTPUTS * VCS{1'b0}},
    parameter N = VCS * INPUTS
) (
    input  wire                                    clk_i,
    input  wire                                    rst_ni,
    // The arriving flits. Each bit of their routes is a slice with a bit for each input.
    input  wire [N-1:0]                            push_i,
    input  wire [INPUTS-1:0]                       last_i,
    input  wire [CHOICES*(VCS/NETWORKS+OUTPUTS)*INPUTS-1:0] route_i,
    // The state of the outputs.
    input  wire [OUTPUTS*VCS-1:0]                  room_i,
    input  wire [OUTPUTS*VCS-1:0]                  empty_i,
    input  wire [OUTPUTS*VCS-1:0]                  free_i,     // can be given to a new packet
    input  wire [OUTPUTS*VCS-1:0]                  claimed_i,
    input  wire [OUTPUTS*VCS-1:0]                  open_i,     // can be given to one that has no claim
    input  wire [OUTPUTS*OUTPUTS-1:0]              better_i,   // per output, those less congested
    input  wire [N-1:0]                            may_claim_i,  // if it is a head that has to wait
    output wire [OUTPUTS*VCS-1:0]                  claim_o,    // from the next cycle on
    output wire [N-1:0]                            claiming_o,
    // The oldest flits, and their requests.
    output wire [N-1:0]                            valid_o,
    output wire [CHOICES*(VCS/NETWORKS+OUTPUTS)*N-1:0]      route_o,
    output wire [N-1:0]                            request_o,
    output wire [OUTPUTS*N-1:0]                    target_o,   // a slice for each output
    output wire [VCS*N-1:0]                        usable_o,   // a slice for each VC there
    output wire [N-1:0]                            holding_o,  // the packet has an output VC
    output wire [OUTPUTS*N-1:0]                    held_port_o,  // at this output, if it has a flit
    output wire [N-1:0]                            last_o,
    output wire [N-1:0]                            release_o,  // it frees the output VC as it leaves
    // The allocators' answers.
    input  wire [N-1:0]                            acquire_i,
    input  wire [VCS*SPEEDUP*INPUTS-1:0]           acquired_vc_i,  // a slice for each VC
    input  wire [N-1:0]                            pop_i,
    output wire [N-1:0]                            crowded_o,
    output wire [N-1:0]                            popped_o  // pop_i, a cycle later
);
  localparam SWITCH_INPUTS = SPEEDUP * INPUTS;
  localparam NETWORK_VCS = VCS / NETWORKS;
  localparam CHOICE_WIDTH = NETWORK_VCS + OUTPUTS;
  localparam [N-1:0] FIRST_NETWORK = {N{1'b1}} >> (N - N / NETWORKS);
  localparam ROUTE_WIDTH = CHOICES * CHOICE_WIDTH;

  wire [N-1:0] repeats;
  wire [ROUTE_WIDTH*N-1:0] route;

  nocgen_route_store #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .DEPTH(DEPTH), .DEPTHS(DEPTHS), .MARKS(MARKS), .TURNS(TURNS),
      .ROUTE_WIDTH(ROUTE_WIDTH), .CONSTANT(CONSTANT), .CONSTANT_VALUES(CONSTANT_VALUES), .ONE_PORT(!ADAPTIVE)
  ) u_routes (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .push_i   (push_i),
      .last_i   (last_i),
      .route_i  (route_i),
      .pop_i    (pop_i),
      .popped_o (popped_o),
      .crowded_o(crowded_o),
      .valid_o  (valid_o),
      .last_o   (last_o),
      .route_o  (route),
      .repeats_o(repeats)
  );

  reg  [N-1:0] holding_q, claiming_q, refused_q;
  wire [N-1:0] seeking = valid_o & ~holding_q;
  wire [N-1:0] home_is_claimed, must_release, can_send, can_start, settles;
  // A slice for each output.
  wire [OUTPUTS*N-1:0] can_send_at, can_start_at, possible, settles_at, home_claimed_at, must_release_at;
  wire [OUTPUTS*VCS*N-1:0] offered_lanes;  // a slice for each output VC

  genvar c, o, v;
  generate
    for (v = 0; v < VCS; v = v + 1) begin : g_vc
      localparam [N-1:0] SAME_NETWORK = FIRST_NETWORK << v / NETWORK_VCS * N / NETWORKS;
      reg  [N-1:0] held_q;
      wire [N-1:0] given = {VCS / SPEEDUP{acquired_vc_i[v*SWITCH_INPUTS+:SWITCH_INPUTS]}};
      wire [N-1:0] offered;
      wire [N-1:0] acquired = ROUTE_VCS == "some" ? given : offered;
      always @(posedge clk_i) held_q <= (held_q & holding_q) | (acquired & ~holding_q);
      wire [N-1:0] held = NETWORK_VCS == 1 ? SAME_NETWORK : SAME_NETWORK & held_q;

      wire [N-1:0] named = route[(OUTPUTS+v%NETWORK_VCS)*N+:N];
      wire [N-1:0] named_above;
      if ((v + 1) % NETWORK_VCS == 0) begin : g_top
        assign named_above = {N{1'b0}};
      end else begin : g_lower
        assign named_above = g_vc[v+1].named | g_vc[v+1].named_above;
      end

      wire [OUTPUTS*N-1:0] offered_at;
      for (o = 0; o < OUTPUTS; o = o + 1) begin : g_at
        assign offered_at[o*N+:N] = offered_lanes[(o*VCS+v)*N+:N] & target_o[o*N+:N];
      end
      nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_offered (.slices_i(offered_at), .any_o(offered));
      assign usable_o[v*N+:N] = NETWORK_VCS == 1 ? SAME_NETWORK : (held & holding_q) | (offered & ~holding_q);
    end

    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      localparam [N-1:0] REACHES = {VCS{TURNS[o*INPUTS+:INPUTS]}};
      localparam [0:0] EJECTS = o < EJECTION_PORTS;
      wire [N-1:0] first_choice = route[o*N+:N] & REACHES;
      // With one port to a route, `routed` alone says which. It is applied last, which is faster.
      wire [N-1:0] routed = ADAPTIVE ? REACHES : first_choice;
      wire [N-1:0] target, may_ask, held_port, home_port, has_room, has_offer, has_reserved, home_claimed, must_release_here;
      wire [VCS*N-1:0] room_vcs, takeable_vcs, offered_vcs, reserved_vcs, home_claimed_vcs, must_release_vcs;

      // Where every head may use every VC, the output chooses for them all. With no VC open,
      // only a claimer can ask, for its home VC.
      localparam [NETWORK_VCS-1:0] PRESENT = {NETWORK_VCS{1'b1}} >> (EJECTS ? NETWORK_VCS - EJECTION_VCS : 0);
      localparam [NETWORK_VCS-1:0] HOME = PRESENT & ~(PRESENT >> 1);
      wire [VCS-1:0] next_vc;
      for (v = 0; v < VCS; v = v + NETWORK_VCS) begin : g_network
        nocgen_vc_choice #(.VCS(NETWORK_VCS)) u_next_vc (
            .usable_i(open_i[o*VCS+v+:NETWORK_VCS] & PRESENT | HOME),
            .empty_i (open_i[o*VCS+v+:NETWORK_VCS] & empty_i[o*VCS+v+:NETWORK_VCS]),
            .vc_o    (next_vc[v+:NETWORK_VCS])
        );
      end

      if (ADAPTIVE) begin : g_adaptive
        // A blocked head never commits to a port. One that asked in vain stays with its port or else
        // pauses for a cycle, so that it cannot keep its input's turn by moving from port to port.
        reg  [N-1:0] held_q;
        wire [N-1:0] has_better, chose_lower;
        nocgen_and_or_mux #(.N(OUTPUTS), .WIDTH(N)) u_better (
            .select_i(better_i[o*OUTPUTS+:OUTPUTS]),
            .data_i  (possible),
            .data_o  (has_better)
        );
        if (o == 0) begin : g_lowest
          assign chose_lower = {N{1'b0}};
        end else begin : g_higher
          assign chose_lower = g_output[o-1].first_choice | g_output[o-1].g_adaptive.chose_lower;
        end
        always @(posedge clk_i) held_q <= (held_q & holding_q) | (target & ~holding_q);
        // A claimer whose home VC is free settles on it, since only a steady request is sure to win.
        assign target = (possible[o*N+:N] & ~has_better & ~settles) | settles_at[o*N+:N];
        assign may_ask = REACHES & (held_q | ~refused_q);
        assign held_port = held_q;
        assign home_port = first_choice & ~chose_lower;
      end else begin : g_fixed
        // Every flit of a packet has the same route, so the port needs no register.
        wire unused_choices = &{1'b0, better_i[o*OUTPUTS+:OUTPUTS], possible[o*N+:N], settles, refused_q};
        assign target = first_choice;
        assign may_ask = first_choice;
        assign held_port = {N{1'b1}};
        assign home_port = {N{1'b1}};
      end

      for (v = 0; v < VCS; v = v + 1) begin : g_lane
        localparam INDEX = o * VCS + v;
        localparam [N-1:0] SAME_NETWORK = FIRST_NETWORK << v / NETWORK_VCS * N / NETWORKS;
        localparam [N-1:0] EXISTS = SAME_NETWORK & {N{PRESENT[v%NETWORK_VCS]}};
        wire [CHOICES*N-1:0] allowed_by;
        for (c = 0; c < CHOICES; c = c + 1) begin : g_choice
          wire [N-1:0] vc = EJECTS ? EXISTS : EXISTS & route[(c*CHOICE_WIDTH+OUTPUTS+v%NETWORK_VCS)*N+:N];
          assign allowed_by[c*N+:N] = ADAPTIVE ? vc & route[(c*CHOICE_WIDTH+o)*N+:N] : vc;
        end
        wire [N-1:0] allowed;
        nocgen_or_slices #(.N(CHOICES), .WIDTH(N)) u_allowed (.slices_i(allowed_by), .any_o(allowed));

        wire [N-1:0] claimed = {N{claimed_i[INDEX]}};
        wire [N-1:0] home = home_port & SAME_NETWORK & (EJECTS ? {N{HOME[v%NETWORK_VCS]}} : g_vc[v].named & ~g_vc[v].named_above);
        wire [N-1:0] held = held_port & EXISTS & g_vc[v].held;
        assign room_vcs[v*N+:N] = held & {N{room_i[INDEX]}};
        wire [N-1:0] reserved = claiming_q & home & {N{free_i[INDEX]}};
        wire [N-1:0] takeable = (allowed & {N{open_i[INDEX]}}) | reserved;
        assign reserved_vcs[v*N+:N] = reserved;
        assign takeable_vcs[v*N+:N] = takeable;
        assign offered_vcs[v*N+:N] = ROUTE_VCS == "one" ? allowed : ROUTE_VCS == "all" ? SAME_NETWORK & {N{next_vc[v]}} : takeable;
        assign home_claimed_vcs[v*N+:N] = home & claimed;
        assign must_release_vcs[v*N+:N] = held & (claimed | {N{SHARED[INDEX]}});
        assign claim_o[INDEX] = |(routed & home & claiming_q);
      end

      nocgen_or_slices #(.N(VCS), .WIDTH(N)) u_has_room (.slices_i(room_vcs), .any_o(has_room));
      nocgen_or_slices #(.N(VCS), .WIDTH(N)) u_has_offer (.slices_i(takeable_vcs), .any_o(has_offer));
      nocgen_or_slices #(.N(VCS), .WIDTH(N)) u_home_claimed (.slices_i(home_claimed_vcs), .any_o(home_claimed));
      nocgen_or_slices #(.N(VCS), .WIDTH(N)) u_must_release (.slices_i(must_release_vcs), .any_o(must_release_here));
      nocgen_or_slices #(.N(VCS), .WIDTH(N)) u_has_reserved (.slices_i(reserved_vcs), .any_o(has_reserved));
      assign settles_at[o*N+:N] = may_ask & has_reserved;
      assign can_send_at[o*N+:N] = routed & has_room;
      assign can_start_at[o*N+:N] = may_ask & has_offer;
      assign possible[o*N+:N] = (can_send_at[o*N+:N] & holding_q) | (can_start_at[o*N+:N] & ~holding_q);
      assign home_claimed_at[o*N+:N] = routed & home_claimed;
      assign must_release_at[o*N+:N] = routed & must_release_here;
      assign held_port_o[o*N+:N] = routed & held_port;
      assign target_o[o*N+:N] = target;
      assign offered_lanes[o*VCS*N+:VCS*N] = offered_vcs;
    end
  endgenerate

  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_settles (.slices_i(settles_at), .any_o(settles));
  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_can_send (.slices_i(can_send_at), .any_o(can_send));
  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_can_start (.slices_i(can_start_at), .any_o(can_start));
  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_home_is_claimed (.slices_i(home_claimed_at), .any_o(home_is_claimed));
  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_must_release (.slices_i(must_release_at), .any_o(must_release));

  wire [N-1:0] hands_over = {N{HAND_OVER}} & repeats & ~must_release;
  assign request_o = (valid_o & holding_q & can_send) | (seeking & can_start);
  assign route_o = route;
  assign holding_o = holding_q;
  assign claiming_o = claiming_q;
  assign release_o = last_o & ~hands_over;

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      holding_q  <= {N{1'b0}};
      claiming_q <= {N{1'b0}};
      refused_q  <= {N{1'b0}};
    end else begin
      holding_q  <= (holding_q | acquire_i) & ~(pop_i & release_o);
      claiming_q <= {N{CLAIMS}} & (claiming_q | (may_claim_i & seeking & ~home_is_claimed)) & ~acquire_i;
      refused_q  <= seeking & can_start & ~acquire_i;
    end
  end
endmodule
