// The parts of the elastic router, cycle by cycle. The designs' benches cover the core's options.
`include "unit.vh"

module elastic_input_check #(parameter DEPTH = 2, CREDITS = 0) (input wire clk, rst_n);
  reg valid, push, pop, ready;
  reg [10:0] word, words[0:7];  // each {route, flit}
  wire ready_o, arrives_o, valid_o;
  wire [2:0] next_route_o;
  wire [7:0] flit_o;
  integer head, tail;

  nocgen_elastic_input #(DEPTH, 8, 3, CREDITS) u_input (
      clk, rst_n, valid, ready_o, word[10:8], word[7:0], arrives_o, next_route_o, valid_o, pop, flit_o
  );

  always @(posedge clk) begin
    {head, tail} = {head + pop, tail + push};
    ready = CREDITS ? pop : tail - head < DEPTH;
    if (!rst_n) {head, tail, ready} = 0;
    #1 word = $random;
    valid = !`ONE_IN(3) && (!CREDITS || tail - head < DEPTH);
    {push, pop} = {valid && (CREDITS != 0 || ready), tail > head && `ONE_IN(2)};
    words[tail%8] = word;
    #1 `CHECK({ready_o, arrives_o, valid_o} == {ready, push, tail > head}, "a handshake is wrong")
    `CHECK(next_route_o == (tail + push > head + pop ? words[(head+pop)%8][10:8] : 3'd0), "the next route is wrong")
    if (valid_o) `CHECK(flit_o == words[head%8][7:0], "the wrong flit is at the front")
  end
endmodule

module elastic_output_check #(
    parameter N = 3, SINGLE_FLITS = 0, WEIGHT_WIDTH = 0, REGISTERED = 0, CREDITS = 0, CROSSBAR = "mux"
) (input wire clk, rst_n);
  reg ready, shown, in_packet, switches, may_send, offered, full;
  reg [N-1:0] asks = 0, takes = 0;
  reg [N*WEIGHT_WIDTH:0] weights;
  reg [8*N-1:0] flits, fresh;
  reg [7:0] flit, held;
  wire [N-1:0] takes_o;
  wire is_idle_o, valid_o;
  wire [7:0] flit_o;
  integer owner, packets, spent, k;

  nocgen_elastic_output #(N, 8, SINGLE_FLITS, WEIGHT_WIDTH, 0, 1, REGISTERED, CREDITS, CROSSBAR) u_output (
      clk, rst_n, asks, weights, 1'b0, flits, takes_o, is_idle_o, valid_o, ready, flit_o
  );

  function has_turn_left(input integer source);
    has_turn_left = packets <= (weights >> source * WEIGHT_WIDTH) % (1 << WEIGHT_WIDTH);
  endfunction

  always @(posedge clk) begin
    spent = spent + (offered && may_send) - ready;
    {full, held} = switches ? {1'b1, flit} : {full && !may_send, held};
    if (switches) in_packet = !(SINGLE_FLITS || flit[7]);
    packets = packets + (switches && !in_packet);
    if (in_packet || (shown && asks[owner] && (!switches || has_turn_left(owner)))) shown = asks[owner];
    else {shown, packets} = {|asks, 32'd0};
    if (shown && !in_packet && packets == 0 && (switches || is_idle_o)) begin
      owner = (owner + 1) % N;
      while (!asks[owner]) owner = (owner + 1) % N;
    end
    if (!shown && !in_packet) owner = N - 1;
    if (!rst_n) {shown, in_packet, full, owner, packets, spent} = 0;

    #1 fresh = {$random, $random};
    if (!rst_n) {weights, flits} = {$random, fresh};
    for (k = 0; k < N; k = k + 1) if (takes[k]) flits[8*k+:8] = fresh[8*k+:8];
    ready = !`ONE_IN(3) && (CREDITS == 0 || (spent > 0 && `ONE_IN(2)));
    may_send = CREDITS > 0 ? spent < CREDITS : ready;
    {offered, switches} = REGISTERED ? {full, shown && (may_send || !full)} : {shown, shown && may_send};
    flit = flits[8*owner+:8];
    takes = switches << owner;
    asks = (asks & ~takes) | (`ONE_IN(3) ? 0 : $random | $random);
    #1 `CHECK({takes_o, is_idle_o} == {takes, !shown}, "the wrong input has the turn")
    `CHECK(valid_o == (offered && (CREDITS == 0 || may_send)), "a flit leaves at the wrong time")
    if (valid_o) `CHECK(flit_o == (REGISTERED ? held : flit), "the wrong flit leaves")
  end
endmodule

module elastic_choice_check (input wire clk, rst_n);
  reg arrives, last, in_packet;
  reg [3:0] allowed, idle, route;
  wire [3:0] route_o;
  integer k;

  nocgen_elastic_choice #(4) u_choice (clk, rst_n, arrives, last, allowed, idle, route_o);

  always @(posedge clk) begin
    in_packet = rst_n && (arrives ? !last : in_packet);
    #1 {arrives, last, allowed, idle} = $random;
    if (!in_packet) route = 0;
    for (k = 0; k < 8; k = k + 1) if (!in_packet && route == 0) route[k%4] = allowed[k%4] && (k >= 4 || idle[k]);
    #1 `CHECK(route_o == route, "the wrong output is chosen")
  end
endmodule

module elastic_injector_check (input wire clk, rst_n);
  reg valid, last, deliverable, link_ready, in_packet, keeps, dropped, takes;
  reg [3:0] header, kept_header;
  wire ready_o, started_o, dropped_o, link_valid_o;
  wire [3:0] header_o;

  nocgen_elastic_injector #(4) u_injector (
      clk, rst_n, valid, ready_o, last, header, deliverable, started_o, dropped_o, link_valid_o, link_ready, header_o
  );

  always @(posedge clk) begin
    dropped = rst_n && takes && !in_packet && !keeps;
    in_packet = rst_n && (takes ? !last : in_packet);
    #1 {last, header} = $random;
    {valid, deliverable, link_ready} = $random | $random;
    if (!in_packet) {keeps, kept_header} = {deliverable, header};
    takes = valid && link_ready && !dropped;
    #1 `CHECK({ready_o, link_valid_o} == {link_ready && !dropped, valid && keeps && !dropped}, "a handshake is wrong")
    `CHECK({started_o, dropped_o} == {takes && !in_packet, dropped}, "a packet is misreported")
    if (link_valid_o) `CHECK(header_o == kept_header, "a beat has the wrong header")
  end
endmodule

// Input 0 reaches output 0, input 1 reaches outputs 0 and 1, and outputs 2 and 3 have no turn. Output 0 ejects.
module elastic_core_check (input wire clk, rst_n);
  reg [1:0] valid;
  reg [3:0] ready;
  reg [7:0] routes;
  reg [25:0] flits;
  reg [16:0] words[0:7], front;  // four for each input, each {route, flit}
  wire [1:0] ready_o, holds_o;
  wire [3:0] valid_o;
  wire [7:0] takes_o;
  wire [51:0] flits_o;
  integer heads[0:1], tails[0:1], i, o;

  nocgen_elastic_core #(.INPUTS(2), .OUTPUTS(4), .TURNS(8'b00_00_10_11), .SINGLE_FLITS(1)) u_core (
      clk, rst_n, 1'b0, valid, ready_o, routes, flits, valid_o, ready, flits_o, holds_o, takes_o
  );

  always @(posedge clk) begin
    for (i = 0; i < 2; i = i + 1) begin
      words[4*i+tails[i]%4] = {routes[4*i+:4], flits[13*i+:13]};
      heads[i] = rst_n ? heads[i] + (takes_o[i] || takes_o[2+i]) : 0;
      tails[i] = rst_n ? tails[i] + (valid[i] && ready_o[i]) : 0;
    end
    #1 {valid, ready, flits} = $random;
    routes = {`ONE_IN(2) ? 4'b0010 : 4'b0001, 4'b0001};
    #1 `CHECK({valid_o[3:2], takes_o[7:4], takes_o[2]} == 0, "a turn that is not there is taken")
    for (o = 0; o < 2; o = o + 1) `CHECK(takes_o[2*o] + takes_o[2*o+1] + 0 == (valid_o[o] && ready[o]), "a flit is not one input's")
    for (i = 0; i < 2; i = i + 1) begin
      front = words[4*i+heads[i]%4];
      `CHECK(holds_o[i] == tails[i] > heads[i] && !(holds_o[i] && front[16:13] & ~valid_o), "an output idles")
      if (takes_o[i]) `CHECK({front[13], flits_o[12:0]} == {6'b11_0000, front[7:0]}, "the wrong flit is ejected")
      if (takes_o[2+i]) `CHECK({front[14], flits_o[25:13]} == {2'b11, front[11:0]}, "the wrong flit goes on")
    end
  end
endmodule

module elastic_parts_tb;
  `ROUNDS(12, 60)
  elastic_input_check #(1, 0) u_one_flit (clk, rst_n);
  elastic_input_check #(2, 0) u_two_flits (clk, rst_n);
  elastic_input_check #(3, 0) u_three_flits (clk, rst_n);
  elastic_input_check #(4, 0) u_four_flits (clk, rst_n);
  elastic_input_check #(2, 1) u_two_credits (clk, rst_n);
  elastic_input_check #(5, 1) u_five_credits (clk, rst_n);
  elastic_output_check #(.N(1)) u_lone (clk, rst_n);
  elastic_output_check #(.N(3), .WEIGHT_WIDTH(2)) u_weighted (clk, rst_n);
  elastic_output_check #(.N(5), .REGISTERED(1), .CREDITS(2), .CROSSBAR("matrix")) u_credited (clk, rst_n);
  elastic_output_check #(.N(2), .SINGLE_FLITS(1), .WEIGHT_WIDTH(1), .CREDITS(1)) u_single_flits (clk, rst_n);
  elastic_choice_check u_choice (clk, rst_n);
  elastic_core_check u_core (clk, rst_n);
  elastic_injector_check u_injector (clk, rst_n);
endmodule
