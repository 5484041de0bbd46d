// Control of all the input VCs: what the oldest flit of each asks for, and the output VC
// that its packet holds from head to tail. A slice has N bits, one for each input VC: VC v
// of input i is bit v*INPUTS + i. Output VC v of output o has index o*VCS + v.
//
// A route is CHOICES pairs of a port mask and a VC mask, {vcs, ports}, the first lowest.
// A flit asks only when it can succeed. Such requests come and go, so an arbiter alone
// could pass over a head forever. A head that has to wait therefore claims its home VC:
// the highest VC at the lowest port of its first choice. Nobody else takes or claims
// that VC until all who claimed it together have been served.
module nocgen_input_vcs #(
    parameter INPUTS = 5,
    parameter OUTPUTS = 5,
    parameter VCS = 2,
    parameter DEPTH = 4,
    parameter [OUTPUTS*INPUTS-1:0] TURNS = {OUTPUTS{{INPUTS{1'b1}}}},
    parameter EJECTION_PORTS = 1,  // the lowest outputs; they ignore a route's VC masks
    parameter EJECTION_VCS = 1,    // and use this many of their lowest VCs
    parameter CHOICES = 1,
    parameter [CHOICES*(VCS+OUTPUTS)-1:0] CONSTANT = 0,  // bits that are alike in every route
    parameter [0:0] ADAPTIVE = 1'b0,  // a route may name several ports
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
    input  wire [CHOICES*(VCS+OUTPUTS)*INPUTS-1:0] route_i,
    // The state of the outputs.
    input  wire [OUTPUTS*VCS-1:0]                  room_i,
    input  wire [OUTPUTS*VCS-1:0]                  free_i,     // can be given to a new packet
    input  wire [OUTPUTS*VCS-1:0]                  claimed_i,
    input  wire [OUTPUTS*OUTPUTS-1:0]              better_i,   // per output, those less congested
    output wire [OUTPUTS*VCS-1:0]                  claim_o,    // from the next cycle on
    // The oldest flits' requests.
    output wire [N-1:0]                            request_o,
    output wire [OUTPUTS*N-1:0]                    target_o,   // a slice for each output
    output wire [VCS*N-1:0]                        usable_o,   // a slice for each VC there
    output wire [N-1:0]                            holding_o,  // the packet has an output VC
    output wire [N-1:0]                            last_o,
    output wire [N-1:0]                            release_o,  // it frees the output VC as it leaves
    // The allocators' answers.
    input  wire [N-1:0]                            acquire_i,
    input  wire [VCS*INPUTS-1:0]                   acquired_vc_i,
    input  wire [N-1:0]                            pop_i
);
  localparam CHOICE_WIDTH = VCS + OUTPUTS;
  localparam ROUTE_WIDTH = CHOICES * CHOICE_WIDTH;

  wire [N-1:0] valid, second_valid, unused_second_last;
  wire [ROUTE_WIDTH*N-1:0] arriving, route, second_route, route_changes;

  nocgen_route_queue #(.N(N), .DEPTH(DEPTH), .WIDTH(1 + ROUTE_WIDTH), .CONSTANT({1'b0, CONSTANT})) u_queue (
      .clk_i         (clk_i),
      .rst_ni        (rst_ni),
      .push_i        (push_i),
      .entry_i       ({{VCS{last_i}}, arriving}),
      .pop_i         (pop_i),
      .front_valid_o (valid),
      .front_o       ({last_o, route}),
      .second_valid_o(second_valid),
      .second_o      ({unused_second_last, second_route})
  );

  reg  [N-1:0] holding_q, claiming_q;
  wire [N-1:0] sending = valid & holding_q;
  wire [N-1:0] seeking = valid & ~holding_q;
  wire [N-1:0] claiming_d, home_is_claimed, must_release, route_differs;
  // A slice for each output.
  wire [OUTPUTS*N-1:0] possible, home_claimed_at, must_release_at;
  wire [OUTPUTS*VCS*N-1:0] usable_lanes;  // a slice for each output VC

  genvar b, c, o, v;
  generate
    for (b = 0; b < ROUTE_WIDTH; b = b + 1) begin : g_route_bit
      assign arriving[b*N+:N] = {VCS{route_i[b*INPUTS+:INPUTS]}};
      assign route_changes[b*N+:N] = route[b*N+:N] ^ second_route[b*N+:N];
    end

    for (v = 0; v < VCS; v = v + 1) begin : g_vc
      reg  [N-1:0] held_q;
      wire [N-1:0] acquired = {VCS{acquired_vc_i[v*INPUTS+:INPUTS]}};
      always @(posedge clk_i) held_q <= (held_q & holding_q) | (acquired & ~holding_q);

      wire [N-1:0] named = route[(OUTPUTS+v)*N+:N];
      wire [N-1:0] named_above;
      if (v == VCS - 1) begin : g_top
        assign named_above = {N{1'b0}};
      end else begin : g_lower
        assign named_above = g_vc[v+1].named | g_vc[v+1].named_above;
      end

      wire [OUTPUTS*N-1:0] usable_at;
      for (o = 0; o < OUTPUTS; o = o + 1) begin : g_at
        assign usable_at[o*N+:N] = usable_lanes[(o*VCS+v)*N+:N] & (ADAPTIVE ? target_o[o*N+:N] : {N{1'b1}});
      end
      nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_usable (
          .slices_i(usable_at),
          .any_o   (usable_o[v*N+:N])
      );
    end

    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      localparam [N-1:0] REACHES = {VCS{TURNS[o*INPUTS+:INPUTS]}};
      localparam [0:0] EJECTS = o < EJECTION_PORTS;
      wire [N-1:0] first_choice = route[o*N+:N] & REACHES;
      wire [N-1:0] target, held_port, home_port;
      wire [VCS*N-1:0] usable_vcs, home_claimed_vcs, must_release_vcs;

      if (ADAPTIVE) begin : g_adaptive
        // The choice is made afresh each cycle, so a blocked head never commits to a port.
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
        assign target = possible[o*N+:N] & ~has_better;
        assign held_port = held_q & REACHES;
        assign home_port = first_choice & ~chose_lower;
      end else begin : g_fixed
        // Every flit of a packet has the same route, so the port needs no register.
        wire unused_congestion = |better_i[o*OUTPUTS+:OUTPUTS];
        assign target = first_choice;
        assign held_port = first_choice;
        assign home_port = first_choice;
      end

      for (v = 0; v < VCS; v = v + 1) begin : g_lane
        localparam INDEX = o * VCS + v;
        localparam [N-1:0] EXISTS = {N{!EJECTS || v < EJECTION_VCS}};
        wire [CHOICES*N-1:0] allowed_by;
        for (c = 0; c < CHOICES; c = c + 1) begin : g_choice
          wire [N-1:0] vc = EJECTS ? EXISTS : route[(c*CHOICE_WIDTH+OUTPUTS+v)*N+:N];
          assign allowed_by[c*N+:N] = route[(c*CHOICE_WIDTH+o)*N+:N] & REACHES & vc;
        end
        wire [N-1:0] allowed;
        nocgen_or_slices #(.N(CHOICES), .WIDTH(N)) u_allowed (
            .slices_i(allowed_by),
            .any_o   (allowed)
        );

        wire [N-1:0] claimed = {N{claimed_i[INDEX]}};
        wire [N-1:0] home = home_port & (EJECTS ? {N{v == EJECTION_VCS - 1}} : g_vc[v].named & ~g_vc[v].named_above);
        wire [N-1:0] held = held_port & EXISTS & (VCS == 1 ? {N{1'b1}} : g_vc[v].held_q);
        wire [N-1:0] open = {N{free_i[INDEX]}} & (~claimed | (claiming_q & home));
        wire [N-1:0] usable = (sending & held & {N{room_i[INDEX]}}) | (seeking & allowed & open);
        assign usable_vcs[v*N+:N] = usable;
        assign home_claimed_vcs[v*N+:N] = home & claimed;
        assign must_release_vcs[v*N+:N] = held & (claimed | {N{SHARED[INDEX]}});
        assign claim_o[INDEX] = |(claiming_d & home);
      end

      nocgen_or_slices #(.N(VCS), .WIDTH(N)) u_possible (
          .slices_i(usable_vcs),
          .any_o   (possible[o*N+:N])
      );
      nocgen_or_slices #(.N(VCS), .WIDTH(N)) u_home_claimed (
          .slices_i(home_claimed_vcs),
          .any_o   (home_claimed_at[o*N+:N])
      );
      nocgen_or_slices #(.N(VCS), .WIDTH(N)) u_must_release (
          .slices_i(must_release_vcs),
          .any_o   (must_release_at[o*N+:N])
      );
      assign target_o[o*N+:N] = target;
      assign usable_lanes[o*VCS*N+:VCS*N] = usable_vcs;
    end
  endgenerate

  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_request (
      .slices_i(possible),
      .any_o   (request_o)
  );
  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_home_is_claimed (
      .slices_i(home_claimed_at),
      .any_o   (home_is_claimed)
  );
  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_must_release (
      .slices_i(must_release_at),
      .any_o   (must_release)
  );
  nocgen_or_slices #(.N(ROUTE_WIDTH), .WIDTH(N)) u_route_differs (
      .slices_i(route_changes),
      .any_o   (route_differs)
  );

  wire [N-1:0] hands_over = {N{HAND_OVER}} & second_valid & ~route_differs & ~must_release;
  assign claiming_d = {N{CLAIMS}} & seeking & ~acquire_i & (claiming_q | ~home_is_claimed);
  assign holding_o = holding_q;
  assign release_o = last_o & ~hands_over;

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      holding_q  <= {N{1'b0}};
      claiming_q <= {N{1'b0}};
    end else begin
      holding_q  <= (holding_q | acquire_i) & ~(pop_i & release_o);
      claiming_q <= claiming_d;
    end
  end
endmodule
