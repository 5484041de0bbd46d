// Each input VC against a queue of routes: what it asks for, which VC it holds, claims and hands over, and when.
// The outputs' state is random. Output 0 ejects, and input 1 has no turn to output 1.
`include "unit.vh"

module input_vcs_check #(
    parameter VCS = 2, NETWORKS = 1, EJECTION_VCS = 1, ADAPTIVE = 0, SPEEDUP = 1, CLAIMS = 1, HAND_OVER = 0,
    parameter [8*16-1:0] ROUTE_VCS = "some"
) (input wire clk, rst_n);
  localparam N = 2 * VCS, OWN = VCS / NETWORKS, CHOICES = 1 + ADAPTIVE, CHOICE = 3 + OWN, ROUTE = CHOICES * CHOICE;
  localparam ENTRY = 1 + ROUTE, PORTS = 2 * SPEEDUP;
  localparam [5:0] TURNS = 6'b11_01_11;
  localparam [31:0] DEPTHS = {16'd4, 16'd2}, MARKS = {16'd3, 16'd0};
  localparam [3*VCS-1:0] SHARED = 1 << 2 * VCS;

  reg [N-1:0] push, may_claim, acquire, pop, popped, holding, claiming, refused, asks, releases, mid_packet;
  reg [1:0] last;
  reg [2*ROUTE-1:0] route_slices;
  reg [3*VCS-1:0] room, empty, free, claimed, open, claims;
  reg [8:0] better;
  reg [VCS*PORTS-1:0] acquired_vc;
  reg [PORTS-1:0] served;
  reg [4*ENTRY-1:0] queue[0:N-1];  // of {last, route}, the oldest lowest
  reg [ROUTE-1:0] arriving[0:N-1], route;
  reg [VCS-1:0] usable, takeable, offered;
  reg [2:0] ports, may_ask;
  wire [3*VCS-1:0] claim_o;
  wire [N-1:0] claiming_o, valid_o, request_o, holding_o, last_o, release_o, crowded_o, popped_o;
  wire [ROUTE*N-1:0] route_o;
  wire [3*N-1:0] target_o, held_port_o;
  wire [VCS*N-1:0] usable_o;
  integer held[0:N-1], port[0:N-1], vc[0:N-1], wanted[0:N-1], given[0:N-1], home[0:N-1], rank[0:2];
  integer n, o, v, base, target;

  nocgen_input_vcs #(
      .INPUTS(2), .OUTPUTS(3), .VCS(VCS), .NETWORKS(NETWORKS), .DEPTH(4), .DEPTHS(DEPTHS), .MARKS(MARKS), .TURNS(TURNS),
      .EJECTION_VCS(EJECTION_VCS), .CHOICES(CHOICES), .ADAPTIVE(ADAPTIVE), .ROUTE_VCS(ROUTE_VCS), .SPEEDUP(SPEEDUP),
      .CLAIMS(CLAIMS), .HAND_OVER(HAND_OVER), .SHARED(SHARED)
  ) u_vcs (
      .clk_i(clk), .rst_ni(rst_n), .push_i(push), .last_i(last), .route_i(route_slices), .room_i(room), .empty_i(empty),
      .free_i(free), .claimed_i(claimed), .open_i(open), .better_i(better), .may_claim_i(may_claim), .claim_o(claim_o),
      .claiming_o(claiming_o), .valid_o(valid_o), .route_o(route_o), .request_o(request_o), .target_o(target_o),
      .usable_o(usable_o), .holding_o(holding_o), .held_port_o(held_port_o), .last_o(last_o), .release_o(release_o),
      .acquire_i(acquire), .acquired_vc_i(acquired_vc), .pop_i(pop), .crowded_o(crowded_o), .popped_o(popped_o)
  );

  function [CHOICE-1:0] random_choice(input integer source);
    begin
      random_choice = 0;
      while (random_choice[2:0] == 0) random_choice[2:0] = (ADAPTIVE ? $random : 1 << `BELOW(3)) & {1'b1,
          TURNS[2+source], 1'b1};
      random_choice[3+:OWN] = ROUTE_VCS == "one" ? 1 << `BELOW(OWN) : ROUTE_VCS == "all" ? -1 : 1 + `BELOW((1 << OWN) - 1);
    end
  endfunction

  // The VCs that `route` allows at an output.
  function [VCS-1:0] allowed(input integer at);
    integer c;
    begin
      allowed = 0;
      for (c = 0; c < ROUTE; c = c + CHOICE)
        if (route[c+at]) allowed = allowed | (at == 0 ? (1 << EJECTION_VCS) - 1 : route[c+3+:OWN]) << base;
    end
  endfunction

  function [VCS-1:0] can_take(input integer at);
    can_take = (allowed(at) & open[at*VCS+:VCS]) | (claiming[n] && free[home[n]] && home[n] / VCS == at) << home[n] % VCS;
  endfunction

  task step;
    for (n = 0; n < N; n = n + 1) begin
      refused[n] = asks[n] && !holding[n] && !acquire[n];
      if (CLAIMS && may_claim[n] && held[n] > 0 && !holding[n] && !claimed[home[n]]) claiming[n] = 1'b1;
      if (!holding[n]) {port[n], vc[n]} = {wanted[n], given[n]};
      if (acquire[n]) {holding[n], claiming[n]} = 2'b10;
      if (pop[n]) {holding[n], held[n], queue[n]} = {!releases[n], held[n] - 32'd1, queue[n] >> ENTRY};
      if (push[n]) {queue[n][ENTRY*held[n]+:ENTRY], mid_packet[n]} = {last[n%2], arriving[n], !last[n%2]};
      {held[n], popped[n]} = {held[n] + push[n], pop[n]};
      if (!rst_n) {held[n], popped[n], holding[n], claiming[n], refused[n], mid_packet[n]} = 0;
    end
  endtask

  task draw;
    begin
      {room, free} = $random | $random;
      {claimed, may_claim} = $random & $random;
      {empty, open, last, push} = {$random, $random} << N;
      open = open & free & ~claimed;
      for (o = 0; o < 3; o = o + 1) rank[o] = 3 * `BELOW(8) + o;
      for (o = 0; o < 9; o = o + 1) better[o] = rank[o%3] < rank[o/3];
      for (o = 0; o < 2; o = o + 1) begin
        n = 2 * `BELOW(VCS) + o;
        push[n] = held[n] < DEPTHS[o*16+:16];
        if (!mid_packet[n] && (^arriving[n] === 1'bx || `ONE_IN(2))) arriving[n] = {random_choice(o), random_choice(o)};
        for (v = 0; v < ROUTE; v = v + 1) route_slices[2*v+o] = arriving[n][v];
      end
    end
  endtask

  task check_oldest_flit;
    begin
      route = queue[n][ROUTE-1:0];
      base = n / 2 / OWN * OWN;
      for (o = 2; o >= 0; o = o - 1) if (route[o]) home[n] = o * VCS + base;
      for (v = 0; v < OWN; v = v + 1) if (home[n] < VCS ? v < EJECTION_VCS : route[3+v]) target = v;
      home[n] = home[n] + target;
      if (claiming[n]) claims[home[n]] = 1'b1;
      `CHECK(last_o[n] == queue[n][ROUTE], "a tail is misplaced")
      for (v = 3; v < ROUTE; v = v + 1) `CHECK(route_o[v*N+n] == route[v], "a route changed")

      may_ask = ADAPTIVE && refused[n] ? 1 << port[n] : 3'b111;
      target = -1;
      for (o = 0; o < 3; o = o + 1)
        if (holding[n] ? o == port[n] && room[o*VCS+vc[n]] : may_ask[o] && can_take(o) != 0)
          if (target < 0 || rank[o] < rank[target]) target = o;
      if (claiming[n] && free[home[n]] && may_ask[home[n]/VCS]) target = home[n] / VCS;
      {asks[n], wanted[n]} = {target >= 0, target};

      releases[n] = queue[n][ROUTE];
      if (holding[n]) begin
        `CHECK({held_port_o[2*N+n], held_port_o[N+n], held_port_o[n]} == 1 << port[n], "the wrong port is held")
        o = port[n] * VCS + vc[n];
        if (HAND_OVER && held[n] > 1 && queue[n][ENTRY+:ROUTE] == route && !claimed[o] && !SHARED[o]) releases[n] = 1'b0;
      end
      if (holding[n] || !HAND_OVER) `CHECK(release_o[n] == releases[n], "a VC is released or handed over wrongly")
    end
  endtask

  task check_request;
    begin
      `CHECK({target_o[2*N+n], target_o[N+n], target_o[n]} == 1 << target, "the wrong port is asked for")
      takeable = allowed(target) & open[target*VCS+:VCS];
      if (|(takeable & empty[target*VCS+:VCS])) takeable = takeable & empty[target*VCS+:VCS];
      offered = holding[n] ? 1 << vc[n] : ROUTE_VCS == "one" ? allowed(target)
              : ROUTE_VCS == "all" && takeable != 0 ? takeable & -takeable : can_take(target);
      for (v = 0; v < VCS; v = v + 1) usable[v] = usable_o[v*N+n];
      `CHECK(usable == offered, "the wrong VCs are usable")
      if (!served[n%PORTS] && `ONE_IN(2)) begin
        given[n] = `BELOW(VCS);
        while (!offered[given[n]]) given[n] = `BELOW(VCS);
        {served[n%PORTS], acquired_vc[given[n]*PORTS+n%PORTS]} = 2'b11;
        {acquire[n], pop[n]} = HAND_OVER ? {!holding[n], holding[n]} : 2'b11;
      end
    end
  endtask

  always @(posedge clk) begin
    step;
    #1 draw;
    #1 {asks, claims, served, acquire, pop, acquired_vc} = 0;
    for (n = 0; n < N; n = n + 1) begin
      `CHECK({valid_o[n], crowded_o[n]} == {held[n] > 0, n % 2 == 1 && held[n] >= 3}, "the flits are miscounted")
      if (held[n] > 0) check_oldest_flit;
      if (asks[n]) check_request;
    end
    `CHECK({request_o, claim_o} == {asks, claims}, "the wrong VCs ask or are claimed")
    `CHECK({holding_o, claiming_o, popped_o} == {holding, claiming, popped}, "a VC's state is wrong")
  end
endmodule

module input_vcs_tb;
  `ROUNDS(2, 90)
  input_vcs_check #(.VCS(3), .EJECTION_VCS(2), .ADAPTIVE(1)) u_adaptive (clk, rst_n);
  input_vcs_check #(.VCS(2), .ADAPTIVE(1), .HAND_OVER(1)) u_adaptive_classic (clk, rst_n);
  input_vcs_check #(.VCS(4), .NETWORKS(2), .EJECTION_VCS(2), .ROUTE_VCS("all"), .HAND_OVER(1)) u_any_vc (clk, rst_n);
  input_vcs_check #(.VCS(2), .ROUTE_VCS("one"), .HAND_OVER(1)) u_one_vc (clk, rst_n);
  input_vcs_check #(.VCS(4), .NETWORKS(2), .SPEEDUP(2)) u_some_vcs (clk, rst_n);
  input_vcs_check #(.VCS(2), .NETWORKS(2), .CLAIMS(0)) u_no_choice (clk, rst_n);
endmodule
