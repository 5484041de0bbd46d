// The parts between a stream and a router, cycle by cycle: injector, packet limiter, random bits and ejector.
`include "unit.vh"

module injector_check (input wire clk, rst_n);
  reg valid, last, deliverable, grant, full, mid_packet, keeps, dropped, ready, held_last;
  reg [7:0] beat, held_beat;
  reg [3:0] header, held_header;
  reg [2:0] vcs, credit, allowed, usable, empty, sent;
  wire ready_o, started_o, dropped_o, request_o, last_o;
  wire [2:0] valid_o;
  wire [3:0] header_o;
  wire [7:0] beat_o;
  integer flits[0:2], v;

  nocgen_injector #(.VCS(3), .DEPTH(2), .HEADER_WIDTH(4), .BEAT_WIDTH(8)) u_injector (
      clk, rst_n, valid, ready_o, last, beat, header, vcs, deliverable, started_o, dropped_o, request_o, grant, valid_o,
      last_o,
      header_o, beat_o, credit
  );

  always @(posedge clk) begin
    for (v = 0; v < 3; v = v + 1) flits[v] = rst_n ? flits[v] + sent[v] - credit[v] : 0;
    if (|sent) {full, allowed} = {1'b0, sent};
    dropped = valid && ready && !mid_packet && !deliverable;
    if (valid && ready && !mid_packet) {held_header, allowed, keeps} = {header, vcs, deliverable};
    if (valid && ready) {full, mid_packet, held_last, held_beat} = {keeps, !last, last, beat};
    if (!rst_n) {full, mid_packet, dropped} = 0;
    #1 {last, beat, header} = $random;
    {valid, grant, deliverable} = $random | $random;
    vcs = 1 + `BELOW(7);
    for (v = 0; v < 3; v = v + 1)
      {credit[v], usable[v], empty[v]} = {flits[v] > 0 && `ONE_IN(3), full && allowed[v] && flits[v] < 2, flits[v] == 0};
    sent = !grant ? 0 : |(usable & empty) ? usable & empty : usable;
    sent = sent & -sent;
    ready = rst_n && !dropped && (!full || |sent);
    #1 `CHECK({ready_o, started_o, dropped_o} == {ready, valid && ready && !mid_packet, dropped},
              "the stream's side is wrong")
    `CHECK({request_o, valid_o} == {|usable, sent}, "the wrong VC is taken")
    if (|sent) `CHECK({last_o, header_o, beat_o} == {held_last, held_header, held_beat}, "a flit is wrong")
  end
endmodule

module limiter_check #(parameter LONGEST = 1) (input wire clk, rst_n);
  reg send, last, too_long;
  wire last_o, too_long_o;
  integer flits;  // of the sender's packet

  nocgen_packet_limiter #(LONGEST) u_limiter (clk, rst_n, send, last, last_o, too_long_o);

  always @(posedge clk) begin
    too_long = rst_n && send && !last && flits + 1 == LONGEST;
    flits = !rst_n || (send && last) ? 0 : flits + send;
    #1 {send, last} = {!`ONE_IN(4), `ONE_IN(6)};
    #1 `CHECK({last_o, too_long_o} == {last || (flits + 1) % LONGEST == 0, too_long}, "a packet is cut in the wrong place")
  end
endmodule

// From a seed of 1, Marsaglia's xorshift32 gives these. The second word has another seed, so it differs.
module random_check (input wire clk, rst_n);
  localparam [127:0] SEQUENCE = {32'd2647435461, 32'd67634689, 32'd270369, 32'd1};
  reg next;
  wire [63:0] random;
  wire [32:0] fewer;
  integer draws;

  nocgen_random #(64) u_random (clk, rst_n, 32'd1, next, random);
  nocgen_random #(33) u_fewer (clk, rst_n, 32'd1, next, fewer);

  always @(posedge clk) begin
    draws = rst_n ? draws + next : 0;
    #1 next = $random;
    if (draws < 4) `CHECK(random[31:0] == SEQUENCE[32*draws+:32], "the sequence is wrong")
    if (draws == 0) `CHECK(random[32], "a generator may start at zero")
    `CHECK(random[63:32] != random[31:0] && fewer == random[32:0], "the upper word is wrong")
  end
endmodule

module ejector_check (input wire clk, rst_n);
  reg [2:0] push, credit;
  reg [8:0] flit;
  reg [17:0] queue[0:2];  // the oldest lowest
  reg ready, valid;
  wire [2:0] credit_o, waits_o;
  wire [8:0] flit_o;
  wire valid_o;
  integer held[0:2], shown, next, v;

  nocgen_ejector #(.VCS(3), .DEPTH(2), .BEAT_WIDTH(8)) u_ejector (
      clk, rst_n, push, flit[8], flit[7:0], credit_o, waits_o, valid_o, ready, flit_o[8], flit_o[7:0]
  );

  always @(posedge clk) begin
    credit = valid && ready ? 1 << shown : 0;
    if (valid && ready && queue[shown][8]) shown = -1;
    for (v = 0; v < 3; v = v + 1) begin
      if (credit[v]) {held[v], queue[v]} = {held[v] - 32'd1, queue[v] >> 9};
      if (push[v]) queue[v][9*held[v]+:9] = flit;
      held[v] = rst_n ? held[v] + push[v] : 0;
    end
    if (!rst_n) {credit, next, shown} = {35'd0, -32'd1};
    for (v = 0; v < 3 && held[next] == 0; v = v + 1) next = (next + 1) % 3;
    if (shown < 0 && held[next] > 0) {shown, next} = {next, (next + 32'd1) % 32'd3};
    valid = shown >= 0 && held[shown] > 0;
    #1 {flit, ready, v} = {$random, !`ONE_IN(3), `BELOW(3)};
    push = held[v] < 2 && !`ONE_IN(4) ? 1 << v : 0;
    #1 `CHECK({valid_o, flit_o, credit_o} == {valid, valid ? queue[shown][8:0] : 9'd0, credit}, "the wrong flit is shown")
    for (v = 0; v < 3; v = v + 1) `CHECK(waits_o[v] == (held[v] > 0 && !(ready && shown == v)), "a wait is misreported")
  end
endmodule

module endpoint_tb;
  `ROUNDS(20, 50)
  injector_check u_injector (clk, rst_n);
  limiter_check #(1) u_single_flits (clk, rst_n);
  limiter_check #(2) u_pairs (clk, rst_n);
  limiter_check #(5) u_fives (clk, rst_n);
  random_check u_random (clk, rst_n);
  ejector_check u_ejector (clk, rst_n);
endmodule
