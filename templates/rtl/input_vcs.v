// Control of all the input VCs: what the oldest flit of each asks for, and whether its packet
// holds an output VC or has claimed one.
//
// The logic is written in bit slices. A slice has one bit for each of the N input VCs, so one
// operation serves them all. With 3 inputs and 2 VCs, and so N = 6:
//
//                      VC 1        VC 0
//       input        2  1  0     2  1  0
//       a slice    [ 5  4  3  |  2  1  0 ]       VC v of input i is bit v*INPUTS + i
//
// A field of several bits is a slice for each bit. So is a fact about each output, or each VC there:
//
//       target_o   [ slice of output 2 | slice of output 1 | slice of output 0 ]
//
// The outputs' own state is not sliced: VC v of output o is bit o*VCS + v.
//
// A route is CHOICES pairs of a port mask and a VC mask, {vcs, ports}, the first lowest.
// The VCs are divided evenly among the virtual networks, and the mask is of those in the flit's own.
// A flit asks only when it can succeed. Such requests come and go, so an arbiter alone
// could pass over a head forever. A head that is waiting when may_claim_i comes therefore claims
// its home VC: the highest VC at the lowest port of its first choice. Two cycles on, nobody else
// takes or claims that VC until all who claimed it together have been served.
module nocgen_input_vcs #(
    parameter INPUTS = 5,                     // input ports
    parameter OUTPUTS = 5,                    // output ports
    parameter VCS = 2,                        // virtual channels of a port
    parameter NETWORKS = 1,                   // virtual networks; they divide the VCs evenly
    parameter DEPTH = 4,                      // the most flits that a VC holds
    parameter [INPUTS*16-1:0] DEPTHS = {INPUTS{16'd0}},  // each port's depth, in 16 bits; 0 if all are DEPTH
    parameter [INPUTS*16-1:0] MARKS = {INPUTS{16'd0}},  // by input, the flits from which on crowded_o is set; 0 for never
    parameter [OUTPUTS*INPUTS-1:0] TURNS = {OUTPUTS{{INPUTS{1'b1}}}},  // the crosspoints that exist, at bit o*INPUTS + i
    parameter EJECTION_PORTS = 1,             // the lowest outputs, which face endpoints
    parameter EJECTION_VCS = 1,               // an ejection port has this many of each network's VCs
    parameter CHOICES = 1,                    // pairs of a port mask and a VC mask in a route
    parameter [CHOICES*(VCS/NETWORKS+OUTPUTS)-1:0] CONSTANT = 0,  // the bits that are alike in every route, and are not stored
    parameter [CHOICES*(VCS/NETWORKS+OUTPUTS)-1:0] CONSTANT_VALUES = 0,  // the values of the CONSTANT bits
    parameter [0:0] ADAPTIVE = 1'b0,          // a route may name several ports
    parameter [8*16-1:0] ROUTE_VCS = "some",  // what every route's VC mask holds: "one" VC, "all" or "some"
    parameter SPEEDUP = 1,                    // switch inputs per port; it divides VCS
    parameter [0:0] CLAIMS = 1'b1,            // waiting heads claim VCs
    // When set, a packet hands its output VC to one right behind it with the same route,
    // unless that VC is claimed or shared. This hides a separate VC allocation stage.
    parameter [0:0] HAND_OVER = 1'b0,
    parameter [OUTPUTS*VCS-1:0] SHARED = {OUTPUTS * VCS{1'b0}},  // the output VCs that are given out only when empty
    parameter N = VCS * INPUTS                // input VCs; follows from the others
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
  localparam ROUTE_WIDTH = CHOICES * (VCS / NETWORKS + OUTPUTS);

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

  reg  [N-1:0] holding_q, claiming_q;
  wire [N-1:0] seeking = valid_o & ~holding_q;
  wire [N-1:0] home_is_claimed, must_release, can_send, can_start;
  // A slice for each output.
  wire [OUTPUTS*N-1:0] first_choice, routed, may_ask, held_port, home_port;
  wire [OUTPUTS*N-1:0] has_room, has_offer, has_reserved, home_claimed_at, must_release_at;
  wire [OUTPUTS*N-1:0] can_send_at = routed & has_room, can_start_at = may_ask & has_offer;
  // A slice for each VC, and for each VC of each output.
  wire [VCS*N-1:0] held_vc;
  wire [OUTPUTS*VCS*N-1:0] offered;

  genvar o;
  generate
    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      localparam [N-1:0] REACHES = {VCS{TURNS[o*INPUTS+:INPUTS]}};
      assign first_choice[o*N+:N] = route[o*N+:N] & REACHES;
      // With one port to a route, `routed` alone says which. It is applied last, which is faster.
      assign routed[o*N+:N] = ADAPTIVE ? REACHES : first_choice[o*N+:N];

      nocgen_output_offer #(
          .N(N), .OUTPUTS(OUTPUTS), .OUTPUT(o), .VCS(VCS), .NETWORKS(NETWORKS), .EJECTS(o < EJECTION_PORTS),
          .EJECTION_VCS(EJECTION_VCS), .CHOICES(CHOICES), .ADAPTIVE(ADAPTIVE), .ROUTE_VCS(ROUTE_VCS), .SHARED(SHARED[o*VCS+:VCS])
      ) u_offer (
          .room_i        (room_i[o*VCS+:VCS]),
          .empty_i       (empty_i[o*VCS+:VCS]),
          .free_i        (free_i[o*VCS+:VCS]),
          .claimed_i     (claimed_i[o*VCS+:VCS]),
          .open_i        (open_i[o*VCS+:VCS]),
          .claim_o       (claim_o[o*VCS+:VCS]),
          .route_i       (route),
          .routed_i      (routed[o*N+:N]),
          .home_port_i   (home_port[o*N+:N]),
          .held_port_i   (held_port[o*N+:N]),
          .held_vc_i     (held_vc),
          .claiming_i    (claiming_q),
          .has_room_o    (has_room[o*N+:N]),
          .has_offer_o   (has_offer[o*N+:N]),
          .has_reserved_o(has_reserved[o*N+:N]),
          .home_claimed_o(home_claimed_at[o*N+:N]),
          .must_release_o(must_release_at[o*N+:N]),
          .offered_o     (offered[o*VCS*N+:VCS*N])
      );
    end

    if (ADAPTIVE) begin : g_adaptive
      nocgen_port_choice #(.N(N), .OUTPUTS(OUTPUTS)) u_ports (
          .clk_i         (clk_i),
          .rst_ni        (rst_ni),
          .better_i      (better_i),
          .holding_i     (holding_q),
          .refused_i     (seeking & can_start & ~acquire_i),
          .reaches_i     (routed),
          .first_choice_i(first_choice),
          .can_send_i    (can_send_at),
          .can_start_i   (can_start_at),
          .has_reserved_i(has_reserved),
          .may_ask_o     (may_ask),
          .target_o      (target_o),
          .held_port_o   (held_port),
          .home_port_o   (home_port)
      );
    end else begin : g_fixed
      // Every flit of a packet has the same route, so the port needs no register.
      wire unused_choices = &{1'b0, better_i, has_reserved};
      assign {target_o, may_ask} = {2{first_choice}};
      assign {held_port, home_port} = {2 * OUTPUTS{{N{1'b1}}}};
    end
  endgenerate

  nocgen_held_vcs #(
      .N(N), .OUTPUTS(OUTPUTS), .VCS(VCS), .NETWORKS(NETWORKS), .PORTS(SPEEDUP * INPUTS), .IS_GIVEN(ROUTE_VCS == "some")
  ) u_vcs (
      .clk_i    (clk_i),
      .holding_i(holding_q),
      .target_i (target_o),
      .offered_i(offered),
      .given_i  (acquired_vc_i),
      .held_o   (held_vc),
      .usable_o (usable_o)
  );

  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_can_send (.slices_i(can_send_at), .any_o(can_send));
  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_can_start (.slices_i(can_start_at), .any_o(can_start));
  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_home_is_claimed (.slices_i(routed & home_claimed_at), .any_o(home_is_claimed));
  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_must_release (.slices_i(routed & must_release_at), .any_o(must_release));

  wire [N-1:0] hands_over = {N{HAND_OVER}} & repeats & ~must_release;
  assign request_o = (valid_o & holding_q & can_send) | (seeking & can_start);
  assign route_o = route;
  assign holding_o = holding_q;
  assign held_port_o = routed & held_port;
  assign claiming_o = claiming_q;
  assign release_o = last_o & ~hands_over;

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      holding_q  <= {N{1'b0}};
      claiming_q <= {N{1'b0}};
    end else begin
      holding_q  <= (holding_q | acquire_i) & ~(pop_i & release_o);
      claiming_q <= {N{CLAIMS}} & (claiming_q | (may_claim_i & seeking & ~home_is_claimed)) & ~acquire_i;
    end
  end
endmodule
