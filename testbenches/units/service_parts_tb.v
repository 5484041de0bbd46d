// The parts that give quality of service, against plain counts and lists.
`include "unit.vh"

module rank_arbiter_check #(parameter N = 3, PATIENCE = 2) (input wire clk, rst_n);
  reg take = 0, overdue;
  reg [N-1:0] asks = 0, served, foremost;
  reg [2*N-1:0] ranks;
  wire [N-1:0] foremost_o;
  wire [1:0] rank_o, index_o;
  wire is_overdue_o;
  integer k, highest, chosen, watched, passed, waits[0:N-1];

  nocgen_rank_arbiter #(N, 2, 2, PATIENCE) u_arbiter (clk, rst_n, asks, ranks, foremost_o, rank_o, is_overdue_o, index_o, take);

  always @(posedge clk) begin
    if (take) begin
      if ((foremost & ~served) == 0) served = served & ~foremost;
      served[chosen] = 1;
      passed = asks[watched] && chosen != watched ? passed + 1 : 0;
      if (passed == 0) watched = (watched + 1) % N;
      while (!asks[watched]) watched = (watched + 1) % N;
      for (k = 0; k < N; k = k + 1) waits[k] = asks[k] && k != chosen ? waits[k] + 1 : 0;
    end
    if (!rst_n) {served, watched, passed} = 0;
    if (!rst_n) for (k = 0; k < N; k = k + 1) waits[k] = 0;
    #1 if (take) asks[chosen] = 0;
    for (k = 0; k < N; k = k + 1) if (!asks[k]) {asks[k], ranks[2*k+:2]} = {!`ONE_IN(4), `ONE_IN(3) ? 2'd1 : k[1:0]};
    highest = 0;
    for (k = 0; k < N; k = k + 1) if (asks[k] && ranks[2*k+:2] > highest) highest = ranks[2*k+:2];
    overdue = asks[watched] && passed == PATIENCE;
    for (k = 0; k < N; k = k + 1) foremost[k] = overdue ? k == watched : asks[k] && ranks[2*k+:2] == highest;
    for (k = N - 1; k >= 0; k = k - 1) if (foremost[k] && (!served[k] || (foremost & ~served) == 0)) chosen = k;
    take = asks != 0 && !`ONE_IN(4);
    #1 `CHECK({foremost_o, rank_o, is_overdue_o} == {foremost, highest[1:0], overdue}, "the wrong inputs are foremost")
    if (asks != 0) `CHECK(index_o == chosen, "the wrong input is chosen")
    for (k = 0; k < N; k = k + 1) `CHECK(waits[k] < N * (PATIENCE + 1), "an input starves")
  end
endmodule

module axi_budget_check #(parameter MOST = 4, SPARE = 1, ROOM = 6, LONGEST = 2) (input wire clk, rst_n);
  reg add = 0, ends = 0;
  reg [7:0] len, lens[0:7];
  wire has_room_o, has_share_o;
  integer head, tail, beats;

  nocgen_axi_budget #(MOST, SPARE, ROOM, LONGEST) u_budget (clk, rst_n, has_room_o, has_share_o, add, len, ends);

  always @(posedge clk) begin
    if (add) lens[tail%8] = len;
    if (add) {tail, beats} = {tail + 32'd1, beats + len + 32'd1};
    if (ends) {beats, head} = {beats - lens[head%8] - 32'd1, head + 32'd1};
    if (!rst_n) {head, tail, beats} = 0;
    #1 len = `BELOW(1 << LONGEST);
    {add, ends} = {tail - head < MOST && !`ONE_IN(3), tail > head && `ONE_IN(2)};
    `CHECK({has_room_o, has_share_o} == {tail - head < MOST, tail - head < MOST - SPARE && (ROOM == 0 || beats < ROOM)}, "a budget is wrong")
  end
endmodule

module axi_gate_check (input wire clk, rst_n);
  reg may_start, valid = 0, last, ready, open;
  wire starts_o, ready_o, valid_o;

  nocgen_axi_gate u_gate (clk, rst_n, may_start, starts_o, valid, ready_o, last, valid_o, ready);

  always @(posedge clk) begin
    if (valid && (open || may_start)) open = !(ready && last);
    if (!rst_n) open = 0;
    #1 {may_start, valid, last, ready} = $random;
    #1 `CHECK({starts_o, valid_o} == {valid && may_start && !open, valid && (open || may_start)}, "a packet starts at the wrong time")
    `CHECK(ready_o == (!valid || (valid_o && ready)), "a flit is taken at the wrong time")
  end
endmodule

module axi_limiter_check (input wire clk, rst_n);
  reg [7:0] rate;
  reg [1:0] starts = 0;
  reg [15:0] lens;
  reg [5:0] sizes;
  wire may_start_o;
  integer level;

  nocgen_axi_limiter #(3, 4) u_limiter (clk, rst_n, rate, may_start_o, starts, lens, sizes);

  always @(posedge clk) begin
    if (level < 128) level = level + rate;
    if (starts[0]) level = level - (lens[7:0] + 1 << sizes[2:0] + 3);
    if (starts[1]) level = level - (lens[15:8] + 1 << sizes[5:3] + 3);
    if (!rst_n) level = 0;
    #1 if (!rst_n) rate = 1 + `BELOW(255) >> `BELOW(4) | 3;
    {lens, sizes} = {$random & 16'h0303, `ONE_IN(2) ? 6'o21 : 6'o02};
    starts = level >= 0 && `ONE_IN(3) ? $random : 0;
    `CHECK(may_start_o == level >= 0, "the bucket's level is wrong")
  end
endmodule

module axi_response_rank_check (input wire clk, rst_n);
  reg valid = 0;
  reg [1:0] requester, manager, rank, latest;
  wire [1:0] rank_o;

  nocgen_axi_response_rank #(3, 2, 2, 6'b10_11_01, 3'b010) u_rank (clk, rst_n, valid, requester, rank, manager, rank_o);

  always @(posedge clk) begin
    if (valid && requester == 1) latest = rank;
    if (!rst_n) latest = 0;
    #1 {valid, rank} = $random;
    requester = `BELOW(3);
    manager = `BELOW(3);
    #1 `CHECK(rank_o == (manager == 1 ? latest : manager / 2 + 1), "a response has the wrong rank")
  end
endmodule

// A request is {rank, serial number, length}, and its queue has its rank. A beat counts within its queue.
module axi_inbox_check #(parameter QUEUES = 2, BEAT_WIDTH = 4) (input wire clk, rst_n);
  localparam OUTSTANDING = 4, ROOM = 5;
  reg valid = 0, queue, ready, answered = 0, serving, served, goes, chosen;
  reg [6:0] request, shown, requests[0:15];
  reg [1:0] count, shown_count, lens[0:7];
  reg [3:0] beat;
  reg [10:0] flit;
  wire ready_o, valid_o, last_o;
  wire [6+BEAT_WIDTH:0] flit_o;
  wire last = BEAT_WIDTH == 0 || count == request[1:0];
  integer q, heads[0:1], tails[0:1], beats_in[0:1], beats_out[0:1], oldest, newest, inside_beats, ended;

  nocgen_axi_inbox #(QUEUES, {32'd2, 32'd3}, {32'd3, 32'd6}, 7, BEAT_WIDTH, 1, 1, 0, 2, OUTSTANDING, ROOM) u_inbox (
      clk, rst_n, valid, ready_o, queue ? 2'b10 : 2'b01, last, flit[10-:7+BEAT_WIDTH], valid_o, ready, last_o, flit_o, answered
  );

  // When a lower rank is overdue is left to the arbiter's own check.
  wire picks = u_inbox.chosen;
  wire is_overdue;
  reg pushes, steps, ends;

  always @(posedge clk) begin
    if (answered) {inside_beats, oldest} = {inside_beats - lens[oldest%8] - 32'd1, oldest + 32'd1};
    if (steps) {beats_out[served], shown_count} = {beats_out[served] + 32'd1, ends ? 2'd0 : shown_count + 2'd1};
    if (ends) {serving, ended} = {1'b0, ended + 32'd1};
    if (goes) begin
      {serving, served, shown, heads[chosen]} = {1'b1, chosen, requests[8*chosen+heads[chosen]%8], heads[chosen] + 32'd1};
      lens[newest%8] = shown[1:0];
      {newest, inside_beats} = {newest + 32'd1, inside_beats + shown[1:0] + 32'd1};
    end
    if (pushes && count == 0) requests[8*queue+tails[queue]%8] = request;
    if (pushes && count == 0) tails[queue] = tails[queue] + 1;
    if (pushes) beats_in[queue] = beats_in[queue] + 1;
    if (!rst_n) {serving, served, shown_count, oldest, newest, inside_beats, ended} = 0;
    if (!rst_n) for (q = 0; q < 2; q = q + 1) {heads[q], tails[q], beats_in[q], beats_out[q]} = 0;
    count = !rst_n || (pushes && last) ? 0 : count + pushes;

    #1 if (count == 0) {queue, request[5:0]} = {QUEUES > 1 && `ONE_IN(2), 6'd0} | `BELOW(64);
    {request[6], beat} = {queue, beats_in[queue][3:0]};
    {flit, valid, ready, answered} = {request, beat, !`ONE_IN(4), !`ONE_IN(3), ended > oldest && `ONE_IN(3)};
    pushes = valid && (count > 0 || tails[queue] - heads[queue] < 3 - queue)
             && (BEAT_WIDTH == 0 || beats_in[queue] - beats_out[queue] < 6 - 3 * queue);
    #1 `CHECK(ready_o == (pushes || !valid), "a flit is taken at the wrong time")
    `CHECK(valid_o == (serving && (BEAT_WIDTH == 0 || beats_in[served] > beats_out[served])), "a flit is shown at the wrong time")
    if (valid_o) `CHECK(flit_o == {shown, beats_out[served][3:0]} >> 4 - BEAT_WIDTH, "the wrong flit is shown")
    if (valid_o) `CHECK(last_o == (BEAT_WIDTH == 0 || shown_count == shown[1:0]), "a packet ends at the wrong time")
    {steps, ends, chosen} = {valid_o && ready, valid_o && ready && last_o, picks};
    goes = tails[0] + tails[1] > heads[0] + heads[1] && (!serving || ends)
           && (QUEUES == 1 || newest - oldest < OUTSTANDING && (chosen || is_overdue || newest - oldest < 3 && inside_beats < ROOM));
    if (QUEUES > 1 && goes) `CHECK(tails[chosen] > heads[chosen], "an empty queue is served")
    if (QUEUES > 1 && tails[1] > heads[1]) `CHECK(chosen || is_overdue, "the lower rank goes first")
  end

  generate
    if (QUEUES > 1) assign is_overdue = u_inbox.g_ranked.u_arbiter.is_overdue_o;
  endgenerate
endmodule

module service_parts_tb;
  `ROUNDS(8, 200)
  rank_arbiter_check #(3, 2) u_arbiter (clk, rst_n);
  rank_arbiter_check #(4, 5) u_patient_arbiter (clk, rst_n);
  axi_budget_check #(4, 1, 6, 2) u_budget (clk, rst_n);
  axi_budget_check #(3, 0, 0, 2) u_counted_budget (clk, rst_n);
  axi_budget_check #(5, 0, 3, 0) u_single_budget (clk, rst_n);
  axi_gate_check u_gate (clk, rst_n);
  axi_limiter_check u_limiter (clk, rst_n);
  axi_response_rank_check u_response_rank (clk, rst_n);
  axi_inbox_check #(2, 4) u_ranked_writes (clk, rst_n);
  axi_inbox_check #(2, 0) u_ranked_reads (clk, rst_n);
  axi_inbox_check #(1, 4) u_writes (clk, rst_n);
endmodule
