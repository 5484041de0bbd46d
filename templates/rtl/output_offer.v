// What one output can do for each input VC in this cycle: carry its next flit, or give its head a VC.
// Combinational. The input_vcs module explains the slices, routes, claims and home VCs.
module nocgen_output_offer #(
    parameter N = 10,                         // input VCs, which are the bits of a slice
    parameter OUTPUTS = 5,                    // output ports
    parameter OUTPUT = 1,                     // this one's number
    parameter VCS = 2,                        // virtual channels of a port
    parameter NETWORKS = 1,                   // virtual networks; they divide the VCs evenly
    parameter [0:0] EJECTS = 1'b0,            // it faces an endpoint, and so ignores a route's VC masks
    parameter EJECTION_VCS = 1,               // an ejection port has this many of each network's VCs
    parameter CHOICES = 1,                    // pairs of a port mask and a VC mask in a route
    parameter [0:0] ADAPTIVE = 1'b0,          // a route may name several ports
    parameter [8*16-1:0] ROUTE_VCS = "some",  // what every route's VC mask holds: "one" VC, "all" or "some"
    parameter [VCS-1:0] SHARED = {VCS{1'b0}}  // the VCs that are given out only when empty
) (
    // A bit for each of the output's VCs; see the output_vcs module.
    input  wire [VCS-1:0]   room_i,
    input  wire [VCS-1:0]   empty_i,
    input  wire [VCS-1:0]   free_i,
    input  wire [VCS-1:0]   claimed_i,
    input  wire [VCS-1:0]   open_i,
    output wire [VCS-1:0]   claim_o,
    // Slices.
    input  wire [CHOICES*(VCS/NETWORKS+OUTPUTS)*N-1:0] route_i,
    input  wire [N-1:0]     routed_i,
    input  wire [N-1:0]     home_port_i,  // its home VC is at this output, if it is routed here
    input  wire [N-1:0]     held_port_i,  // likewise the VC that it holds
    input  wire [VCS*N-1:0] held_vc_i,
    input  wire [N-1:0]     claiming_i,
    output wire [N-1:0]     has_room_o,      // in the VC that it holds
    output wire [N-1:0]     has_offer_o,     // it could take a VC
    output wire [N-1:0]     has_reserved_o,  // the VC that it has claimed is free
    output wire [N-1:0]     home_claimed_o,
    output wire [N-1:0]     must_release_o,  // the VC that it holds may not be handed over
    output wire [VCS*N-1:0] offered_o        // a slice for each VC
);
  localparam NETWORK_VCS = VCS / NETWORKS;
  localparam CHOICE_WIDTH = NETWORK_VCS + OUTPUTS;
  localparam [N-1:0] FIRST_NETWORK = {N{1'b1}} >> (N - N / NETWORKS);
  // Of each network's VCs, those that this output has, and the highest of them.
  localparam [NETWORK_VCS-1:0] PRESENT = {NETWORK_VCS{1'b1}} >> (EJECTS ? NETWORK_VCS - EJECTION_VCS : 0);
  localparam [NETWORK_VCS-1:0] HOME = PRESENT & ~(PRESENT >> 1);

  wire [VCS*N-1:0] room_vcs, takeable_vcs, reserved_vcs, home_claimed_vcs, must_release_vcs;
  wire [VCS-1:0] next_vc;
  wire unused_other_ports = |route_i;

  genvar c, v;
  generate
    // Where every head may use every VC, the output chooses for them all. With no VC open,
    // only a claimer can ask, for its home VC.
    for (v = 0; v < VCS; v = v + NETWORK_VCS) begin : g_network
      nocgen_vc_choice #(.VCS(NETWORK_VCS)) u_next_vc (
          .usable_i(open_i[v+:NETWORK_VCS] & PRESENT | HOME),
          .empty_i (open_i[v+:NETWORK_VCS] & empty_i[v+:NETWORK_VCS]),
          .vc_o    (next_vc[v+:NETWORK_VCS])
      );
    end

    for (v = 0; v < VCS; v = v + 1) begin : g_vc
      localparam OWN = v % NETWORK_VCS;  // its number within its network
      localparam [N-1:0] SAME_NETWORK = FIRST_NETWORK << v / NETWORK_VCS * N / NETWORKS;
      localparam [N-1:0] EXISTS = SAME_NETWORK & {N{PRESENT[OWN]}};

      wire [CHOICES*N-1:0] allowed_by;
      wire [N-1:0] allowed;
      for (c = 0; c < CHOICES; c = c + 1) begin : g_choice
        wire [N-1:0] vc = EJECTS ? EXISTS : EXISTS & route_i[(c*CHOICE_WIDTH+OUTPUTS+OWN)*N+:N];
        assign allowed_by[c*N+:N] = ADAPTIVE ? vc & route_i[(c*CHOICE_WIDTH+OUTPUT)*N+:N] : vc;
      end
      nocgen_or_slices #(.N(CHOICES), .WIDTH(N)) u_allowed (.slices_i(allowed_by), .any_o(allowed));

      // Whether the route's first choice names this VC, and any above it.
      wire [N-1:0] named = route_i[(OUTPUTS+OWN)*N+:N];
      wire [N-1:0] named_above;
      if (OWN == NETWORK_VCS - 1) begin : g_top
        assign named_above = {N{1'b0}};
      end else begin : g_lower
        assign named_above = g_vc[v+1].named | g_vc[v+1].named_above;
      end

      wire [N-1:0] claimed = {N{claimed_i[v]}};
      wire [N-1:0] home = home_port_i & SAME_NETWORK & (EJECTS ? {N{HOME[OWN]}} : named & ~named_above);
      wire [N-1:0] held = held_port_i & EXISTS & held_vc_i[v*N+:N];
      wire [N-1:0] reserved = claiming_i & home & {N{free_i[v]}};
      wire [N-1:0] takeable = (allowed & {N{open_i[v]}}) | reserved;
      assign room_vcs[v*N+:N] = held & {N{room_i[v]}};
      assign reserved_vcs[v*N+:N] = reserved;
      assign takeable_vcs[v*N+:N] = takeable;
      assign offered_o[v*N+:N] = ROUTE_VCS == "one" ? allowed : ROUTE_VCS == "all" ? SAME_NETWORK & {N{next_vc[v]}} : takeable;
      assign home_claimed_vcs[v*N+:N] = home & claimed;
      assign must_release_vcs[v*N+:N] = held & (claimed | {N{SHARED[v]}});
      assign claim_o[v] = |(routed_i & home & claiming_i);
    end
  endgenerate

  nocgen_or_slices #(.N(VCS), .WIDTH(N)) u_has_room (.slices_i(room_vcs), .any_o(has_room_o));
  nocgen_or_slices #(.N(VCS), .WIDTH(N)) u_has_offer (.slices_i(takeable_vcs), .any_o(has_offer_o));
  nocgen_or_slices #(.N(VCS), .WIDTH(N)) u_has_reserved (.slices_i(reserved_vcs), .any_o(has_reserved_o));
  nocgen_or_slices #(.N(VCS), .WIDTH(N)) u_home_claimed (.slices_i(home_claimed_vcs), .any_o(home_claimed_o));
  nocgen_or_slices #(.N(VCS), .WIDTH(N)) u_must_release (.slices_i(must_release_vcs), .any_o(must_release_o));
endmodule
