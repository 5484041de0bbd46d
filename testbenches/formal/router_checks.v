// What a router must do, given that its neighbours keep to the link protocol.
// A `local` check is proved by itself. So is a `fifo` check, but with `any_pick`, `any_pop` and `any_send`
// in place of the allocator, which makes it small. The `joint` checks are proved together by induction,
// from the others; those of the property `state` only serve that.
// VC v of input i is bit v*INPUTS + i inside the router, and VC v of output o is exit o*VCS + v.
/* verilator lint_off WIDTH */  // checks compare and count with unsized numbers
module nocgen_router_checks #(
    parameter INPUTS = 5,
    parameter OUTPUTS = 5,
    parameter VCS = 2,
    parameter DEPTH = 4,
    parameter WIDTH = 8,
    parameter AGE_WIDTH = 0,
    parameter [OUTPUTS*INPUTS-1:0] TURNS = {OUTPUTS * INPUTS{1'b1}},
    parameter EJECTION_PORTS = 1,
    parameter EJECTION_VCS = 1,
    parameter CHOICES = 1,
    parameter [8*16-1:0] ROUTE_VCS = "some",
    parameter [0:0] ADAPTIVE = 1'b0,
    parameter [OUTPUTS*VCS-1:0] SHARED = 0,
    parameter SPEEDUP = 1,
    parameter [0:0] CLAIMS = 1'b1,
    parameter [0:0] CLASSIC = 1'b0,
    parameter [8*16-1:0] ALLOCATOR = "input-first",
    parameter STAGES = 1,
    parameter NETWORKS = 1,
    parameter [INPUTS*16-1:0] IN_DEPTHS = 0,
    parameter [OUTPUTS*16-1:0] OUT_DEPTHS = 0,
    parameter [8*16-1:0] FLOW = "credit",
    parameter PACKET = 1,
    parameter INJECTION_PORTS = 1,
    parameter NETWORK_VCS = VCS / NETWORKS,
    parameter N = VCS * INPUTS,
    parameter EXITS = OUTPUTS * VCS,
    parameter PORTS = SPEEDUP * INPUTS,
    parameter ROUTE_WIDTH = CHOICES * (NETWORK_VCS + OUTPUTS),
    parameter DATA_WIDTH = WIDTH - AGE_WIDTH
) (
    input wire                          clk_i,
    input wire                          rst_ni,
    // The router's ports.
    input wire [N-1:0]                  in_valid_i,
    input wire [INPUTS-1:0]             in_last_i,
    input wire [INPUTS*ROUTE_WIDTH-1:0] in_route_i,
    input wire [INPUTS*DATA_WIDTH-1:0]  in_data_i,
    input wire [N-1:0]                  in_credit_i,
    input wire [EXITS-1:0]              out_valid_i,
    input wire [OUTPUTS-1:0]            out_last_i,
    input wire [OUTPUTS*WIDTH-1:0]      out_flit_i,
    input wire [EXITS-1:0]              out_credit_i,
    // Its input VCs.
    input wire [N-1:0]                  valid_i,
    input wire [N-1:0]                  last_i,
    input wire [ROUTE_WIDTH*N-1:0]      route_i,
    input wire [PORTS*DATA_WIDTH-1:0]   read_i,
    input wire [N-1:0]                  holding_i,
    input wire [OUTPUTS*N-1:0]          held_port_i,
    input wire [VCS*N-1:0]              usable_i,
    input wire [N-1:0]                  may_claim_i,
    input wire [N-1:0]                  claiming_i,
    // Its output VCs.
    input wire [EXITS-1:0]              claims_i,
    input wire [EXITS-1:0]              claimed_i,
    input wire [EXITS-1:0]              owned_i,
    input wire [EXITS-1:0]              room_i,
    input wire [EXITS-1:0]              empty_i,
    input wire [EXITS-1:0]              free_i,
    input wire [EXITS-1:0]              open_i,
    // Its switch allocation.
    input wire                          tick_i,
    input wire [N-1:0]                  withdrawn_i,  // by the request filter
    input wire [N-1:0]                  request_i,
    input wire [OUTPUTS*N-1:0]          target_i,
    input wire [N-1:0]                  release_i,
    input wire [N-1:0]                  pick_i,
    input wire [N-1:0]                  pop_i,
    input wire [OUTPUTS*PORTS-1:0]      grant_i,
    input wire [EXITS-1:0]              send_i,
    // Its VC allocation, which only the classic pipeline does apart.
    input wire [N-1:0]                  vc_pick_i,
    input wire [OUTPUTS*PORTS-1:0]      vc_grant_i
);
  function several(input [N+EXITS-1:0] bits);
    integer k;
    reg seen;
    begin
      {seen, several} = 2'b00;
      for (k = 0; k < N + EXITS; k = k + 1) {seen, several} = {seen | bits[k], several | (seen & bits[k])};
    end
  endfunction

  function several_outputs(input [OUTPUTS*PORTS-1:0] grants, input integer port);
    integer o;
    reg [OUTPUTS-1:0] outputs;
    begin
      for (o = 0; o < OUTPUTS; o = o + 1) outputs[o] = grants[o*PORTS+port];
      several_outputs = several(outputs);
    end
  endfunction

  function [EXITS-1:0] exits_of(input [OUTPUTS-1:0] ports, input [VCS-1:0] vcs);
    integer o;
    for (o = 0; o < OUTPUTS; o = o + 1) exits_of[o*VCS+:VCS] = vcs & {VCS{ports[o]}};
  endfunction

  // An ejection port ignores a route's VCs.
  localparam [OUTPUTS-1:0] EJECTS = ~({OUTPUTS{1'b1}} << EJECTION_PORTS);
  localparam [VCS-1:0] EJECTS_ON = ~({VCS{1'b1}} << EJECTION_VCS);
  function [EXITS-1:0] allowed_by(input [ROUTE_WIDTH-1:0] route, input integer first_vc);
    integer c;
    begin
      allowed_by = 0;
      for (c = 0; c < ROUTE_WIDTH; c = c + NETWORK_VCS + OUTPUTS)
        allowed_by = allowed_by | exits_of(route[c+:OUTPUTS] & EJECTS, EJECTS_ON << first_vc)
                     | exits_of(route[c+:OUTPUTS] & ~EJECTS, route[c+OUTPUTS+:NETWORK_VCS] << first_vc);
    end
  endfunction

  // The highest VC at the lowest port of a route's first choice.
  function [EXITS-1:0] home_of(input [ROUTE_WIDTH-1:0] route, input integer first_vc);
    integer v;
    reg [OUTPUTS-1:0] port;
    reg [VCS-1:0] vcs, highest;
    begin
      port = route[0+:OUTPUTS] & -route[0+:OUTPUTS];
      vcs = |(port & EJECTS) ? EJECTS_ON : route[OUTPUTS+:NETWORK_VCS];
      for (v = 0; v < VCS; v = v + 1) highest[v] = vcs[v] && vcs >> v + 1 == 0;
      home_of = exits_of(port, highest << first_vc);
    end
  endfunction

  wire [N-1:0] any_pick, any_pop, is_full, ends_long_packet, loses;
  wire [EXITS-1:0] is_blocked, lacks_packet, all_credited, starts;
  reg  [OUTPUTS-1:0] was_misused_q;  // an output has sent what it may not, so its credits mean nothing
  wire [N*(1+DATA_WIDTH)-1:0] oldest;
  // For each input VC, the exits that it sends on now, holds, is in the middle of a packet on, would claim, and asks for.
  wire [N*EXITS-1:0] sends, holds, owns, homes, asked;

  genvar n, o, v, b;
  generate
    for (n = 0; n < N; n = n + 1) begin : g_input_vc
      localparam INPUT = n % INPUTS, AT_PORT = INPUT * VCS + n / INPUTS, FIRST_VC = n / INPUTS / NETWORK_VCS * NETWORK_VCS;
      wire [ROUTE_WIDTH-1:0] route, packet_route;
      wire [OUTPUTS-1:0] granted, wanted, held_port;
      wire [VCS-1:0] held_vc;
      wire mid_packet;
      for (b = 0; b < ROUTE_WIDTH; b = b + 1) begin : g_route
        localparam PLACE = b % (NETWORK_VCS + OUTPUTS);
        assign route[b] = route_i[b*N+n] && (PLACE >= OUTPUTS || TURNS[PLACE%OUTPUTS*INPUTS+INPUT]);
      end
      for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
        assign {granted[o], wanted[o], held_port[o]} = {pop_i[n] && grant_i[o*PORTS+n%PORTS], target_i[o*N+n], held_port_i[o*N+n]};
      end
      for (v = 0; v < VCS; v = v + 1) begin : g_vc
        assign held_vc[v] = usable_i[v*N+n];
      end

      nocgen_input_vc_checks #(
          .OUTPUTS(OUTPUTS), .VCS(NETWORK_VCS), .DEPTH(IN_DEPTHS == 0 ? DEPTH : IN_DEPTHS[INPUT*16+:16]),
          .CREDITS(FLOW != "on-off" || INPUT < INJECTION_PORTS), .WIDTH(DATA_WIDTH), .ROUTE_WIDTH(ROUTE_WIDTH),
          .ONE_PORT(!ADAPTIVE), .ONE_VC(ROUTE_VCS == "one" && EJECTION_PORTS < OUTPUTS), .STAGES(STAGES)
      ) u_fifo (
          .clk_i(clk_i), .rst_ni(rst_ni), .push_i(in_valid_i[AT_PORT]), .in_last_i(in_last_i[INPUT]),
          .in_route_i(in_route_i[INPUT*ROUTE_WIDTH+:ROUTE_WIDTH]), .in_data_i(in_data_i[INPUT*DATA_WIDTH+:DATA_WIDTH]),
          .credit_i(in_credit_i[AT_PORT]), .valid_i(valid_i[n]), .last_i(last_i[n]), .route_i(route),
          .release_i(release_i[n]), .pop_i(pop_i[n]), .read_i(read_i[n%PORTS*DATA_WIDTH+:DATA_WIDTH]),
          .data_o(oldest[n*(1+DATA_WIDTH)+:DATA_WIDTH]), .mid_packet_o(mid_packet), .packet_route_o(packet_route),
          .is_full_o(is_full[n])
      );

      reg [OUTPUTS-1:0] port_q, refused_at_q;
      reg [EXITS-1:0] owns_q;
      wire [EXITS-1:0] sent_on = send_i & exits_of(granted, {VCS{1'b1}});
      wire [EXITS-1:0] held = exits_of(port_q, held_vc) & {EXITS{holding_i[n]}};
      wire asks = request_i[n] && (holding_i[n] || !CLASSIC);
      always @(posedge clk_i) begin
        if (!holding_i[n]) port_q <= wanted;
        refused_at_q <= rst_ni && asks && !pop_i[n] ? wanted : 0;
        if (!rst_ni) owns_q <= 0;
        else if (pop_i[n]) owns_q <= last_i[n] ? 0 : sent_on;
      end
      assign {sends[n*EXITS+:EXITS], holds[n*EXITS+:EXITS], owns[n*EXITS+:EXITS]} = {sent_on, held, owns_q};
      assign homes[n*EXITS+:EXITS] = home_of(route, FIRST_VC);
      assign asked[n*EXITS+:EXITS] = exits_of(wanted, {VCS{asks}});
      assign oldest[n*(1+DATA_WIDTH)+DATA_WIDTH] = last_i[n];
      assign ends_long_packet[n] = pop_i[n] && mid_packet && last_i[n];
      assign loses[n] = asks && !pop_i[n];

      nocgen_assertion u_grants__joint (clk_i, rst_ni, pop_i[n] && (!asks || granted == 0 || granted != wanted || several(granted)));
      nocgen_assertion u_ownership__joint (clk_i, rst_ni, pop_i[n] && mid_packet && sent_on != owns_q);
      nocgen_assertion u_delivery__joint (clk_i, rst_ni, pop_i[n] && (sent_on & allowed_by(route, FIRST_VC)) == 0);
      // A flit with a VC and a credit asks. Requests are as the allocator's own proof assumes.
      nocgen_assertion #(2) u_switch_wait__joint (clk_i, rst_ni, {
          valid_i[n] && |(held & ~is_blocked) && !asks && !withdrawn_i[n],
          asks && (wanted == 0 || several(wanted) || (refused_at_q != 0 && wanted != refused_at_q))
      });
      nocgen_assertion #(6) u_state__joint (clk_i, rst_ni, {
          holding_i[n] && (several(held) || (held & allowed_by(packet_route, FIRST_VC)) == 0),
          holding_i[n] && (ADAPTIVE || valid_i[n]) && held_port != port_q,
          holding_i[n] && !mid_packet && (!CLASSIC || !valid_i[n] || route != packet_route || |(held & SHARED & ~empty_i)),
          mid_packet ? !holding_i[n] || owns_q != held : owns_q != 0,
          claiming_i[n] && (!CLAIMS || holding_i[n] || !valid_i[n]),
          several(refused_at_q)
      });
    end

    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      wire [PORTS-1:0] grant = grant_i[o*PORTS+:PORTS];
      wire [N-1:0] winners = pop_i & {N / PORTS{grant}};
      wire [VCS-1:0] send = send_i[o*VCS+:VCS];
      wire [VCS-1:0] expected_valid;
      wire [DATA_WIDTH:0] leaving, expected;
      nocgen_and_or_mux #(.N(N), .WIDTH(1 + DATA_WIDTH)) u_leaving (.select_i(winners), .data_i(oldest), .data_o(leaving));
      nocgen_pipe #(.STAGES(STAGES + CLASSIC), .CONTROL_WIDTH(VCS), .DATA_WIDTH(1 + DATA_WIDTH)) u_expected (
          .clk_i(clk_i), .rst_ni(rst_ni), .control_i(send), .data_i(leaving), .control_o(expected_valid), .data_o(expected)
      );
      nocgen_link_model #(
          .VCS(VCS), .DEPTH(OUT_DEPTHS == 0 ? DEPTH : OUT_DEPTHS[o*16+:16]), .FLOW(EJECTS[o] ? "credit" : FLOW),
          .PACKET(EJECTS[o] ? 1 : PACKET)
      ) u_link (
          .clk_i(clk_i), .rst_ni(rst_ni), .send_i(send), .credit_i(out_credit_i[o*VCS+:VCS]), .is_blocked_o(is_blocked[o*VCS+:VCS]),
          .lacks_packet_o(lacks_packet[o*VCS+:VCS]), .all_credited_o(all_credited[o*VCS+:VCS])
      );
      nocgen_assertion u_grants__local (clk_i, rst_ni, several(grant) || several(winners) || |winners != |grant
          || (CLASSIC && several(vc_grant_i[o*PORTS+:PORTS])));
      always @(posedge clk_i) was_misused_q[o] <= rst_ni && (was_misused_q[o] || several(send) || |(send & is_blocked[o*VCS+:VCS]));
      nocgen_assertion u_state__joint (clk_i, rst_ni, was_misused_q[o]);
      nocgen_assertion u_grants__joint (clk_i, rst_ni, several(send) || |send != |grant);
      nocgen_assertion u_delivery__joint (clk_i, rst_ni, out_valid_i[o*VCS+:VCS] != expected_valid
          || (|expected_valid && {out_last_i[o], out_flit_i[o*WIDTH+:DATA_WIDTH]} !== expected));
    end

    for (b = 0; b < PORTS; b = b + 1) begin : g_switch_input
      wire [PORTS-1:0] port = 1'b1 << b;
      wire [N-1:0] its_vcs = {N / PORTS{port}};
      nocgen_assertion u_grants__local (clk_i, rst_ni,
          several(pick_i & its_vcs) || |(its_vcs & ((pick_i & ~valid_i) | (pop_i & ~pick_i)))
          || (CLASSIC && (several(vc_pick_i & its_vcs) || several_outputs(vc_grant_i, b))));
`ifdef FORMAL
      wire [N-1:0] any_vcs = $anyseq, any_wins = $anyseq;
      wire [N-1:0] candidates = any_vcs & valid_i & its_vcs;
      for (n = b; n < N; n = n + PORTS) begin : g_vc
        assign any_pick[n] = candidates[n] && candidates >> n + 1 == 0;
        assign any_pop[n] = any_pick[n] && any_wins[n];
      end
`endif
    end

    for (v = 0; v < EXITS; v = v + 1) begin : g_exit
      wire [N-1:0] senders, holders, owners;
      for (n = 0; n < N; n = n + 1) begin : g_source
        assign {senders[n], holders[n], owners[n]} = {sends[n*EXITS+v], holds[n*EXITS+v], owns[n*EXITS+v]};
      end
      assign starts[v] = send_i[v] && owners == 0;
      nocgen_assertion u_credits__fifo (clk_i, rst_ni, !was_misused_q[v/VCS] && (room_i[v] == is_blocked[v]
          || empty_i[v] != all_credited[v] || (free_i[v] && (lacks_packet[v] || !room_i[v]))));
      nocgen_assertion u_buffers__joint (clk_i, rst_ni, send_i[v] && is_blocked[v]);
      // A shared VC must also be empty when a packet starts on it.
      nocgen_assertion u_ownership__joint (clk_i, rst_ni,
          |owners ? |(senders & ~owners) : send_i[v] && SHARED[v] && !all_credited[v]);
      nocgen_assertion #(3) u_state__joint (clk_i, rst_ni, {
          several(holders) || owned_i[v] != |holders, open_i[v] && (!free_i[v] || claimed_i[v]), empty_i[v] && !room_i[v]
      });
    end
  endgenerate

  nocgen_vc_wait_checks #(.N(N), .EXITS(EXITS), .CLAIMS(CLAIMS), .BY_AGE(AGE_WIDTH > 0)) u_vc_waits (
      .clk_i(clk_i), .rst_ni(rst_ni), .seeking_i(valid_i & ~holding_i), .last_i(last_i), .may_claim_i(may_claim_i),
      .claiming_i(claiming_i), .homes_i(homes), .holds_i(holds), .sends_i(sends), .pop_i(pop_i), .claims_i(claims_i),
      .claimed_i(claimed_i), .withdrawn_i(withdrawn_i), .asks_i(asked), .starts_i(starts)
  );

`ifdef FORMAL
  wire any_tick = $anyseq;  // takes the timer's place, so that the proofs hold for any period
  wire [EXITS-1:0] any_send = $anyseq;
`else
  // The allocator has a proof of its own.
  nocgen_switch_wait_checks #(.INPUTS(PORTS), .OUTPUTS(OUTPUTS), .VCS(N / PORTS), .ALLOCATOR(ALLOCATOR)) u_switch_waits (
      .clk_i(clk_i), .rst_ni(rst_ni), .tick_i(tick_i), .refused_i(loses)
  );
`endif

  // Cases that the assumptions must leave possible.
  nocgen_assertion #(.IS_COVER(1)) u_packet_of_several_flits__cover (clk_i, rst_ni, |ends_long_packet);
  nocgen_assertion #(.IS_COVER(1)) u_full_buffer__cover (clk_i, rst_ni, |is_full);
  nocgen_assertion #(.IS_COVER(1)) u_no_credit__cover (clk_i, rst_ni, |is_blocked);
  nocgen_assertion #(.IS_COVER(1)) u_lost_arbitration__cover (clk_i, rst_ni, |loses);
endmodule
/* verilator lint_on WIDTH */
