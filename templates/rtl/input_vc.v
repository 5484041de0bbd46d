// Control of one input VC: what its oldest flit asks for, and the output VC that its
// packet holds from head to tail. Output VC v of output o has index o*VCS + v.
//
// A route is CHOICES pairs of a port mask and a VC mask, {vcs, ports}, the first lowest.
// A flit asks only when it can succeed. Such requests come and go, so an arbiter alone
// could pass over a head forever. A head that has to wait therefore claims its home VC:
// the highest VC at the lowest port of its first choice. Nobody else takes or claims
// that VC until all who claimed it together have been served.
module nocgen_input_vc #(
    parameter OUTPUTS = 5,
    parameter VCS = 2,
    parameter DEPTH = 4,
    parameter CHOICES = 1,
    parameter [OUTPUTS-1:0] REACHABLE = {OUTPUTS{1'b1}},
    parameter [0:0] ADAPTIVE = 1'b0,  // a route may name several ports
    parameter [0:0] CLAIMS = 1'b1,
    // When set, a packet hands its output VC to one right behind it with the same route,
    // unless that VC is claimed or shared. This hides a separate VC allocation stage.
    parameter [0:0] HAND_OVER = 1'b0,
    parameter [OUTPUTS*VCS-1:0] SHARED = {OUTPUTS * VCS{1'b0}}
) (
    input  wire                             clk_i,
    input  wire                             rst_ni,
    // The arriving flit.
    input  wire                             push_i,
    input  wire                             last_i,
    input  wire [CHOICES*(VCS+OUTPUTS)-1:0] route_i,
    // The state of the outputs.
    input  wire [OUTPUTS*VCS-1:0]           room_i,
    input  wire [OUTPUTS*VCS-1:0]           free_i,     // can be given to a new packet
    input  wire [OUTPUTS*VCS-1:0]           claimed_i,
    input  wire [OUTPUTS*OUTPUTS-1:0]       better_i,   // per output, those less congested
    output wire [OUTPUTS*VCS-1:0]           claim_o,    // from the next cycle on
    // The oldest flit's request.
    output wire                             request_o,
    output wire [OUTPUTS-1:0]               target_o,
    output wire [VCS-1:0]                   usable_o,
    output wire                             holding_o,  // its packet has an output VC
    output wire                             last_o,
    output wire                             release_o,  // it frees the output VC as it leaves
    // The allocators' answer.
    input  wire                             acquire_i,
    input  wire [VCS-1:0]                   acquired_vc_i,
    input  wire                             pop_i
);
  localparam CHOICE_WIDTH = VCS + OUTPUTS;
  localparam ROUTE_WIDTH = CHOICES * CHOICE_WIDTH;

  // The given VCs at each of the given ports.
  function [OUTPUTS*VCS-1:0] at_ports(input [OUTPUTS-1:0] ports, input [VCS-1:0] vcs);
    integer o;
    for (o = 0; o < OUTPUTS; o = o + 1)
      at_ports[o*VCS+:VCS] = vcs & {VCS{ports[o] && REACHABLE[o]}};
  endfunction

  function [OUTPUTS*VCS-1:0] allowed_by(input [ROUTE_WIDTH-1:0] choices);
    integer c;
    begin
      allowed_by = {OUTPUTS * VCS{1'b0}};
      for (c = 0; c < CHOICES; c = c + 1)
        allowed_by = allowed_by | at_ports(choices[c*CHOICE_WIDTH+:OUTPUTS],
                                           choices[c*CHOICE_WIDTH+OUTPUTS+:VCS]);
    end
  endfunction

  function [VCS-1:0] highest(input [VCS-1:0] vcs);
    integer v;
    begin
      highest = vcs;
      for (v = 1; v < VCS; v = v + 1) highest = highest & ~(vcs >> v);
    end
  endfunction

  wire valid, second_valid, unused_second_last;
  wire [ROUTE_WIDTH-1:0] route, second_route;

  nocgen_route_queue #(.DEPTH(DEPTH), .WIDTH(1 + ROUTE_WIDTH)) u_queue (
      .clk_i         (clk_i),
      .rst_ni        (rst_ni),
      .push_i        (push_i),
      .entry_i       ({last_i, route_i}),
      .pop_i         (pop_i),
      .front_valid_o (valid),
      .front_o       ({last_o, route}),
      .second_valid_o(second_valid),
      .second_o      ({unused_second_last, second_route})
  );

  reg holding_q, claiming_q;
  reg [VCS-1:0] held_vc_q;
  wire [OUTPUTS-1:0] held_port, home_port;

  wire [OUTPUTS*VCS-1:0] held = at_ports(held_port, held_vc_q);
  wire [OUTPUTS*VCS-1:0] home = at_ports(home_port, highest(route[OUTPUTS+:VCS]));
  wire [OUTPUTS*VCS-1:0] open = free_i & ~(claiming_q ? claimed_i & ~home : claimed_i);
  wire [OUTPUTS*VCS-1:0] usable = !valid    ? {OUTPUTS * VCS{1'b0}}
                                : holding_q ? held & room_i
                                            : allowed_by(route) & open;

  genvar p;
  generate
    if (ADAPTIVE) begin : g_adaptive
      reg  [OUTPUTS-1:0] held_port_q;
      wire [OUTPUTS-1:0] possible, unused_above;
      // The choice is made afresh each cycle, so a blocked head never commits to a port.
      for (p = 0; p < OUTPUTS; p = p + 1) begin : g_port
        assign possible[p] = |usable[p*VCS+:VCS];
        assign target_o[p] = possible[p] && !(|(possible & better_i[p*OUTPUTS+:OUTPUTS]));
      end
      nocgen_priority #(.N(OUTPUTS)) u_home (
          .request_i(route[OUTPUTS-1:0]),
          .first_o  (home_port),
          .above_o  (unused_above)
      );
      always @(posedge clk_i) if (!holding_q) held_port_q <= target_o;
      assign held_port = held_port_q;
    end else begin : g_fixed
      // Every flit of a packet has the same route, so the port needs no register.
      wire unused_congestion = |better_i;
      assign target_o  = route[OUTPUTS-1:0] & REACHABLE;
      assign home_port = target_o;
      assign held_port = target_o;
    end
  endgenerate

  nocgen_and_or_mux #(.N(OUTPUTS), .WIDTH(VCS)) u_usable (
      .select_i(ADAPTIVE ? target_o : {OUTPUTS{1'b1}}),
      .data_i  (usable),
      .data_o  (usable_o)
  );

  wire hand_over = HAND_OVER && second_valid && second_route == route
                && !(|(held & (claimed_i | SHARED)));
  wire claiming_d = CLAIMS && valid && !holding_q && !acquire_i
                 && (claiming_q || !(|(home & claimed_i)));

  assign request_o = |usable;
  assign holding_o = holding_q;
  assign release_o = last_o && !hand_over;
  assign claim_o   = claiming_d ? home : {OUTPUTS * VCS{1'b0}};

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      holding_q  <= 1'b0;
      claiming_q <= 1'b0;
    end else begin
      holding_q  <= (holding_q || acquire_i) && !(pop_i && release_o);
      claiming_q <= claiming_d;
    end
    if (!holding_q) held_vc_q <= VCS == 1 ? {VCS{1'b1}} : acquired_vc_i;
  end
endmodule
