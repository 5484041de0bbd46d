// A router's monitor and the AXI4-Lite port, each with random words on its ring, cycle by cycle.
`include "unit.vh"

module monitor_check #(parameter INPUTS = 3, OUTPUTS = 2, COUNTERS = 1, LIMIT = 4, SKIP = 0) (input wire clk, rst_n);
  localparam N = 2 * INPUTS, PLACES = N + 2, ID = 3;
  localparam [11:0] HOMES = {6'd0, 6'd1};
  // So many inputs are pruned between the first two, and so many outputs before the first.
  localparam [INPUTS*6-1:0] INPUT_SKIPS = {INPUTS{SKIP[5:0]}} << 6;
  reg [OUTPUTS-1:0] flit, flit_q;
  reg [N-1:0] valid, pop;
  reg [1:0] others;
  reg [PLACES-1:0] waiting;
  reg [INPUTS-1:0] stalled, popped;
  reg alarm, clear, freeze, busy, answered, own_alarm;
  reg [7:0] culprit;
  reg [31:0] word;
  reg [32:0] answer;
  reg [44:0] expected;
  wire [44:0] ring;
  integer flits[0:OUTPUTS-1], stalls[0:INPUTS-1], waits[0:PLACES-1], since_fired, fired_at, port, out, n;

  nocgen_monitor #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(2), .OTHERS(2), .ROUTER_WIDTH(2), .COUNTERS(COUNTERS),
      .WATCHDOG_CYCLES(LIMIT), .INPUT_SKIPS(INPUT_SKIPS), .OUTPUT_SKIPS({OUTPUTS{SKIP[5:0]}})
  ) u_monitor (clk, rst_n, ID[1:0], flit, valid, pop, others, HOMES, {alarm, culprit, clear, freeze, busy, answered,
      word}, ring);

  function integer home(input integer place);
    home = place < N ? place % INPUTS : HOMES[(place-N)*6+:6];
  endfunction

  always @(posedge clk) begin
    {port, answer} = {26'd0, word[7:2], answered, word};
    out = port < SKIP ? OUTPUTS : port - SKIP;
    if (port > 0) port = port > SKIP ? port - SKIP : INPUTS;
    if (busy && !answered && word[10:8] == ID + 1) begin
      if (word[1:0] == 0 && COUNTERS && out < OUTPUTS) answer = {1'b1, flits[out]};
      if (word[1:0] == 1 && COUNTERS && port < INPUTS) answer = {1'b1, stalls[port]};
      if (word[1:0] == 2 && LIMIT > 0 && port < INPUTS) begin
        answer = 33'd1 << 32;
        for (n = 0; n < PLACES; n = n + 1) if (home(n) == port && waits[n] > answer[31:0]) answer[31:0] = waits[n];
      end
    end
    own_alarm = since_fired > ID;
    expected = {rst_n && !clear && (alarm || own_alarm), alarm ? culprit : {ID[1:0], fired_at[5:0] + (fired_at > 0 ? SKIP[5:0] : 6'd0)},
                {clear, freeze, busy} & {3{rst_n}}, answer};

    if (since_fired == 0) fired_at = INPUTS;
    for (n = 0; n < PLACES; n = n + 1) begin
      if (LIMIT > 0 && since_fired == 0 && waits[n] == LIMIT && home(n) < fired_at) fired_at = home(n);
      waits[n] = !rst_n || clear || !waiting[n] ? 0 : waits[n] + (waits[n] < LIMIT);
    end
    since_fired = !rst_n || clear ? 0 : since_fired + (fired_at < INPUTS);
    for (n = 0; n < OUTPUTS; n = n + 1) flits[n] = !rst_n || clear ? 0 : flits[n] + (flit_q[n] && !freeze);
    for (n = 0; n < INPUTS; n = n + 1) stalls[n] = !rst_n || clear ? 0 : stalls[n] + (stalled[n] && !freeze);
    {flit_q, waiting, stalled, popped} = rst_n ? {flit, others, valid & ~pop, {INPUTS{1'b0}},
        pop[0+:INPUTS] | pop[INPUTS+:INPUTS]} : 0;
    for (n = 0; n < PLACES; n = n + 1) if (waiting[n] && !popped[home(n)]) stalled[home(n)] = 1'b1;

    #1 `CHECK({ring[44], ring[35:33]} == {expected[44], expected[35:33]}, "the ring's flags are wrong")
    if (expected[44]) `CHECK(ring[43:36] == expected[43:36], "the wrong router or port is blamed")
    if (expected[33]) `CHECK(ring[32:0] == expected[32:0], "the wrong answer is given")
    {flit, others, culprit} = $random;
    {valid, pop} = {$random | $random, {N{1'b0}}};
    pop = valid & $random & $random;
    {alarm, clear, freeze, busy, answered, word} = {`ONE_IN(8), `ONE_IN(25), `ONE_IN(4), !`ONE_IN(8), `ONE_IN(8), $random};
    if (!`ONE_IN(6)) word[10:2] = (ID + 1) << 6 | `BELOW(4 + SKIP);
  end
endmodule

module monitor_port_check (input wire clk, rst_n);
  localparam IDLE = 0, TAKING = 1, CIRCLING = 2, ANSWERING = 3;
  reg awvalid, wvalid, arvalid, bready, rready, alarm, cleared, returned, answered;
  reg writes, clears, frozen, starts, fired;
  reg [12:0] awaddr, araddr;
  reg [31:0] wdata, word, culprit_word;
  reg [3:0] wstrb;
  reg [7:0] culprit;
  reg [32:0] carried;  // {answered, word}
  wire awready, wready, bvalid, arready, rvalid, alarm_o;
  wire [1:0] bresp, rresp;
  wire [31:0] rdata;
  wire [44:0] ring;
  integer state, cycles;

  nocgen_monitor_port #(3, 2) u_port (
      clk, rst_n, awvalid, awready, awaddr, wvalid, wready, wdata, wstrb, bvalid, bready, bresp, arvalid, arready,
      araddr, rvalid,
      rready, rdata, rresp, alarm_o, ring, {alarm, culprit, cleared, 1'b0, returned, answered, word}
  );

  always @(posedge clk) begin
    starts = state == TAKING;
    if (starts && writes) carried = {awaddr < 4, 32'd0};
    else if (starts && araddr >= 16) carried = araddr / 4;
    else if (starts) carried = {1'b1, araddr < 4 ? {31'd0, frozen} : araddr < 8 ? culprit_word : araddr < 12 ? cycles
        : 32'd3};
    cycles = clears ? 0 : cycles + !frozen;
    clears = 1'b0;
    if (starts && writes && awaddr < 4 && wstrb[0]) {clears, frozen} = wdata[1:0];
    if (alarm && !fired) culprit_word = 1 << 31 | culprit[7:6] << 8 | culprit[5:0];
    if (cleared) culprit_word = 0;
    case (state)
      IDLE: if (arvalid || (awvalid && wvalid)) {state, writes} = {TAKING[1:0], arvalid && awvalid && wvalid ? !writes
          : !arvalid};
      TAKING: state = CIRCLING;
      CIRCLING: if (returned) {state, carried} = {ANSWERING[1:0], answered ? {1'b1, word} : 33'd0};
      ANSWERING: if (writes ? bready : rready) state = IDLE;
    endcase
    if (!rst_n) {state, cycles, writes, clears, frozen, starts, culprit_word, carried} = 0;
    fired = culprit_word[31];

    #1 {awvalid, wvalid} = $random | $random;
    {arvalid, bready, rready, returned, answered, wstrb, culprit} = $random;
    {wdata, word, alarm, cleared} = {$random, $random, `ONE_IN(10), `ONE_IN(20)};
    awaddr = `ONE_IN(3) ? 4 << `BELOW(11) : `BELOW(4);
    araddr = `BELOW(16) | (`ONE_IN(3) ? 16 << `BELOW(9) : 0);
    #1 `CHECK({awready, wready, arready} == (state != TAKING ? 0 : writes ? 3'b110 : 3'b001), "the wrong access is taken")
    `CHECK({bvalid, rvalid, alarm_o} == {state != ANSWERING ? 2'b00 : {writes, !writes}, fired},
           "the wrong output is raised")
    `CHECK(ring[44:33] == {clears, frozen, starts} && (!starts || ring[32:0] == carried),
           "the ring is told the wrong thing")
    if (bvalid) `CHECK(bresp == {!carried[32], 1'b0}, "a write's response is wrong")
    if (rvalid) `CHECK({rresp, rdata} == {!carried[32], 1'b0, carried[31:0]}, "a read's response is wrong")
  end
endmodule

// Four rings that return together, two cycles before the joined one. Router 2 is on another die.
module monitor_join_check #(parameter COUNTERS = 1, WATCHDOG = 1) (input wire clk, rst_n);
  localparam [20:0] INPUTS = {7'd0, 7'd3, 7'd1}, OUTPUTS = {7'd0, 7'd2, 7'd3};
  reg [32:0] asked = 0;
  reg [179:0] rings = 0;
  reg [44:0] one, joined, late, expected;
  reg exists;
  wire [44:0] ring;
  integer age = 0, router, n;

  nocgen_monitor_join #(4, 3, 2, INPUTS, OUTPUTS, COUNTERS, WATCHDOG) u_join (clk, rst_n, {12'd0, asked}, rings, ring);

  always @(posedge clk) begin
    joined = {1'b0, 8'hff, 36'd0};
    for (n = 0; n < 4; n = n + 1) begin
      one = rings[n*45+:45];
      if (one[44] && one[43:36] <= joined[43:36]) joined[44:36] = one[44:36];
      joined[35:33] = joined[35:33] | one[35:33];
      if (one[32]) joined[31:0] = asked[1:0] != 2 ? joined[31:0] + one[31:0] : one[31:0] > joined[31:0] ? one[31:0] : joined[31:0];
    end
    {expected, late} = rst_n ? {late, joined} : 0;
    router = asked[10:8] - 1;
    exists = router >= 0 && router < 3 && (asked[1:0] == 0 ? COUNTERS && asked[7:2] < OUTPUTS[router*7+:7]
        : asked[7:2] < INPUTS[router*7+:7] && (asked[1:0] == 1 ? COUNTERS : asked[1:0] == 2 && WATCHDOG));
    expected[32:0] = asked[32] ? asked : {exists, expected[31:0]};
    age = age + 1;

    #1 `CHECK({ring[44], ring[35:33]} == {expected[44], expected[35:33]}, "the joined ring's flags are wrong")
    if (expected[44]) `CHECK(ring[43:36] == expected[43:36], "the wrong network's alarm is given")
    if (expected[33] && age >= 2) `CHECK(ring[32:0] == expected[32:0], "the joined answer is wrong")
    if (age == 2) begin
      {age, asked} = {32'd0, `ONE_IN(6), $random};
      if (!`ONE_IN(8)) asked[10:2] = `BELOW(4) << 6 | `BELOW(4);
    end
    for (n = 0; n < 4; n = n + 1) begin
      one = {$random, $random};
      rings[n*45+:45] = {one[44:36], `ONE_IN(5), `ONE_IN(5), one[33:0]};
    end
  end
endmodule

module feeder_check (input wire clk, rst_n);
  reg send;
  wire [5:0] input_o;
  integer winner, latest;

  nocgen_feeder #(.INPUTS(3), .SPEEDUP(2)) u_feeder (clk, rst_n, send, 6'd1 << winner, input_o);

  always @(posedge clk) begin
    latest = !rst_n ? 0 : send ? winner % 3 : latest;
    #1 {send, winner} = {`ONE_IN(2), `BELOW(6)};
    `CHECK(input_o == latest, "the wrong input answers for a sink")
  end
endmodule

// A flit is due two cycles after it is sent, and at most four of a VC are on their way.
module link_watch_check (input wire clk, rst_n);
  reg [1:0] sent, arrived;
  reg [3:0] flying;
  wire [1:0] waits_o;
  integer away[0:1], due[0:1], v;

  nocgen_link_watch #(.VCS(2), .DELAY(2), .DEPTH(4)) u_watch (clk, rst_n, sent, arrived, waits_o);

  always @(posedge clk) begin
    flying = rst_n ? {flying[1:0], sent} : 0;
    for (v = 0; v < 2; v = v + 1) {away[v], due[v]} = rst_n ? {away[v] + sent[v] - arrived[v], due[v] + flying[2+v] - arrived[v]} : 0;
    #1 for (v = 0; v < 2; v = v + 1) {sent[v], arrived[v]} = {away[v] < 4 && `ONE_IN(2 + 2 * v), due[v] > 0 && `ONE_IN(3)};
    #1 `CHECK(waits_o == ({due[1] > 0, due[0] > 0} & ~arrived), "a late flit is misreported")
  end
endmodule

module monitor_ring_tb;
  `ROUNDS(10, 70)
  monitor_check #(3, 2, 1, 4) u_both (clk, rst_n);
  monitor_check #(2, 3, 1, 0) u_counters (clk, rst_n);
  monitor_check #(2, 2, 0, 7) u_watchdog (clk, rst_n);
  monitor_port_check u_port (clk, rst_n);
  monitor_check #(3, 2, 1, 4, 2) u_pruned (clk, rst_n);
  monitor_join_check #(1, 1) u_join (clk, rst_n);
  monitor_join_check #(1, 0) u_join_counters (clk, rst_n);
  monitor_join_check #(0, 1) u_join_watchdog (clk, rst_n);
  feeder_check u_feeder (clk, rst_n);
  link_watch_check u_link_watch (clk, rst_n);
endmodule
