// Every behaviour that the link protocol allows a router's neighbours.
// These are all the assumptions of a router's proofs:
//
//   a link carries a flit on at most one VC, and only with a credit
//   a flit's route is one that the routing could give, and the same all through its packet
//   a credit is only returned for a flit that was sent
module nocgen_any_neighbours #(
    parameter INPUTS = 5,
    parameter OUTPUTS = 5,
    parameter VCS = 2,
    parameter DEPTH = 4,
    parameter [OUTPUTS*INPUTS-1:0] TURNS = {OUTPUTS * INPUTS{1'b1}},
    parameter CHOICES = 1,
    parameter ROUTE_WIDTH = CHOICES * (VCS + OUTPUTS),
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
    reg [VCS-1:0] vcs;
    for (c = 0; c < ROUTE_WIDTH; c = c + VCS + OUTPUTS) begin
      {vcs, ports} = ((any & ~CONSTANT) | CONSTANT_VALUES) >> c;
      for (o = 0; o < OUTPUTS; o = o + 1) ports[o] = ports[o] && TURNS[o*INPUTS+port];
      nearest_route[c+:VCS+OUTPUTS] = {ROUTE_VCS == "one" ? vcs & -vcs : vcs, ADAPTIVE ? ports : ports & -ports};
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
      wire is_routed = |new_route[0+:OUTPUTS] && |new_route[OUTPUTS+:VCS];
      wire [VCS-1:0] vc = any_valid[i*VCS+:VCS] & -any_valid[i*VCS+:VCS];
      wire [VCS*ROUTE_WIDTH-1:0] routes;
      for (v = 0; v < VCS; v = v + 1) begin : g_vc
        reg mid_packet_q;
        reg [ROUTE_WIDTH-1:0] route_q;
        wire has_no_credit;
        wire sends = rst_ni && vc[v] && !has_no_credit && (mid_packet_q || is_routed);
        always @(posedge clk_i) begin
          mid_packet_q <= rst_ni && (sends ? !in_last_o[i] : mid_packet_q);
          if (!mid_packet_q) route_q <= new_route;
        end
        nocgen_shadow_fifo #(.DEPTH(DEPTH)) u_uncredited (
            .clk_i(clk_i), .rst_ni(rst_ni), .push_i(sends), .entry_i(1'b0), .pop_i(in_credit_i[i*VCS+v]),
            .oldest_o(), .is_empty_o(), .is_full_o(has_no_credit)
        );
        assign in_valid_o[i*VCS+v] = sends;
        assign routes[v*ROUTE_WIDTH+:ROUTE_WIDTH] = mid_packet_q ? route_q : new_route;
      end
      wire [ROUTE_WIDTH-1:0] route;
      nocgen_and_or_mux #(.N(VCS), .WIDTH(ROUTE_WIDTH)) u_route (.select_i(vc), .data_i(routes), .data_o(route));
      assign in_route_o[i*ROUTE_WIDTH+:ROUTE_WIDTH] = (route & ~CONSTANT) | CONSTANT_VALUES;
    end

    for (v = 0; v < OUTPUTS * VCS; v = v + 1) begin : g_receiver
      wire owes_nothing;
      nocgen_shadow_fifo #(.DEPTH(DEPTH)) u_owed (
          .clk_i(clk_i), .rst_ni(rst_ni), .push_i(out_valid_i[v]), .entry_i(1'b0), .pop_i(out_credit_o[v]),
          .oldest_o(), .is_empty_o(owes_nothing), .is_full_o()
      );
      assign out_credit_o[v] = any_credit[v] && !owes_nothing;
    end
  endgenerate
endmodule
