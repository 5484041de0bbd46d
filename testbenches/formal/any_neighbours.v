// Every behaviour that the link protocol allows a router's neighbours.
// These are all the assumptions of a router's proofs:
//
//   a link carries a flit on at most one VC, and only with a credit, or unless told to stop
//   a flit's route is one that the routing could give, and the same all through its packet
//   a credit is only returned for a flit that was sent, and for a shared buffer one at a time
module nocgen_any_neighbours #(
    parameter INPUTS = 5,
    parameter OUTPUTS = 5,
    parameter VCS = 2,
    parameter NETWORKS = 1,
    parameter DEPTH = 4,
    parameter [INPUTS*16-1:0] IN_DEPTHS = 0,
    parameter [OUTPUTS*16-1:0] OUT_DEPTHS = 0,
    parameter [8*16-1:0] FLOW = "credit",
    parameter [INPUTS*16-1:0] STOP_DELAYS = 0,  // for on-off, the cycles for which flits still arrive
    parameter INJECTION_PORTS = 0,
    parameter EJECTION_PORTS = 0,
    parameter NETWORK_VCS = VCS / NETWORKS,
    parameter [OUTPUTS*INPUTS-1:0] TURNS = {OUTPUTS * INPUTS{1'b1}},
    parameter CHOICES = 1,
    parameter ROUTE_WIDTH = CHOICES * (NETWORK_VCS + OUTPUTS),
    parameter [ROUTE_WIDTH-1:0] CONSTANT = 0,  // the bits of a route that never change
    parameter [ROUTE_WIDTH-1:0] CONSTANT_VALUES = 0,
    parameter [8*16-1:0] ROUTE_VCS = "some",
    parameter [0:0] ADAPTIVE = 1'b0
) (
    input  wire                          clk_i,
    input  wire                          rst_ni,
    output wire [INPUTS-1:0]             in_last_o,
    output wire [INPUTS*VCS-1:0]         in_valid_o,
    output wire [INPUTS*ROUTE_WIDTH-1:0] in_route_o,
    input  wire [INPUTS*VCS-1:0]         in_credit_i,
    input  wire [OUTPUTS*VCS-1:0]        out_valid_i,
    output wire [OUTPUTS*VCS-1:0]        out_credit_o
);
  function [ROUTE_WIDTH-1:0] nearest_route(input [ROUTE_WIDTH-1:0] any, input integer port);
    integer c, o;
    reg [OUTPUTS-1:0] ports;
    reg [NETWORK_VCS-1:0] vcs;
    for (c = 0; c < ROUTE_WIDTH; c = c + NETWORK_VCS + OUTPUTS) begin
      {vcs, ports} = ((any & ~CONSTANT) | CONSTANT_VALUES) >> c;
      for (o = 0; o < OUTPUTS; o = o + 1) ports[o] = ports[o] && TURNS[o*INPUTS+port];
      nearest_route[c+:NETWORK_VCS+OUTPUTS] = {ROUTE_VCS == "one" ? vcs & -vcs : vcs, ADAPTIVE ? ports : ports & -ports};
    end
  endfunction

  wire [INPUTS*VCS-1:0] any_valid = $anyseq;
  wire [INPUTS*ROUTE_WIDTH-1:0] any_route = $anyseq;
  wire [OUTPUTS*VCS-1:0] any_credit = $anyseq;
  assign in_last_o = $anyseq;

  genvar i, v;
  generate
    for (i = 0; i < INPUTS; i = i + 1) begin : g_sender
      wire [ROUTE_WIDTH-1:0] new_route = nearest_route(any_route[i*ROUTE_WIDTH+:ROUTE_WIDTH], i);
      wire is_routed = |new_route[0+:OUTPUTS] && |new_route[OUTPUTS+:NETWORK_VCS];
      wire [VCS-1:0] vc = any_valid[i*VCS+:VCS] & -any_valid[i*VCS+:VCS];
      wire [VCS*ROUTE_WIDTH-1:0] routes;
      wire [VCS-1:0] is_blocked;
      nocgen_link_model #(
          .VCS(VCS), .DEPTH(IN_DEPTHS == 0 ? DEPTH : IN_DEPTHS[i*16+:16]), .FLOW(i < INJECTION_PORTS ? "credit" : FLOW),
          .DELAY(STOP_DELAYS[i*16+:16])
      ) u_link (
          .clk_i(clk_i), .rst_ni(rst_ni), .send_i(in_valid_o[i*VCS+:VCS]), .credit_i(in_credit_i[i*VCS+:VCS]),
          .is_blocked_o(is_blocked), .lacks_packet_o(), .all_credited_o()
      );
      for (v = 0; v < VCS; v = v + 1) begin : g_vc
        reg mid_packet_q;
        reg [ROUTE_WIDTH-1:0] route_q;
        wire sends = rst_ni && vc[v] && !is_blocked[v] && (mid_packet_q || is_routed);
        always @(posedge clk_i) begin
          mid_packet_q <= rst_ni && (sends ? !in_last_o[i] : mid_packet_q);
          if (!mid_packet_q) route_q <= new_route;
        end
        assign in_valid_o[i*VCS+v] = sends;
        assign routes[v*ROUTE_WIDTH+:ROUTE_WIDTH] = mid_packet_q ? route_q : new_route;
      end
      wire [ROUTE_WIDTH-1:0] route;
      nocgen_and_or_mux #(.N(VCS), .WIDTH(ROUTE_WIDTH)) u_route (.select_i(vc), .data_i(routes), .data_o(route));
      assign in_route_o[i*ROUTE_WIDTH+:ROUTE_WIDTH] = (route & ~CONSTANT) | CONSTANT_VALUES;
    end

    for (i = 0; i < OUTPUTS; i = i + 1) begin : g_receiver
      localparam [8*16-1:0] KIND = i < EJECTION_PORTS ? "credit" : FLOW;
      wire [VCS-1:0] owes_nothing;
      wire [VCS-1:0] any = any_credit[i*VCS+:VCS];
      nocgen_link_model #(.VCS(VCS), .DEPTH(OUT_DEPTHS == 0 ? DEPTH : OUT_DEPTHS[i*16+:16])) u_owed (
          .clk_i(clk_i), .rst_ni(rst_ni), .send_i(out_valid_i[i*VCS+:VCS]), .credit_i(out_credit_o[i*VCS+:VCS]),
          .is_blocked_o(), .lacks_packet_o(), .all_credited_o(owes_nothing)
      );
      assign out_credit_o[i*VCS+:VCS] = KIND == "on-off" ? any : ~owes_nothing & (KIND == "shared" ? any & -any : any);
    end
  endgenerate
endmodule
