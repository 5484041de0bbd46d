// Self-checking traffic for two planes. Packets must arrive intact, once and in order, and each must
// be acknowledged or declared lost. Only a packet that is declared lost may be missing or cut short,
// and only after a link has been cut. Each phase sends +packets=N packets from every endpoint, in
// rounds of at most 32. +seed=N varies the run. The last line printed starts with PASS or FAIL.
module nocgen_tb_planes #(
    parameter ENDPOINTS = 4,  // an endpoint counts once for each virtual network
    parameter IDS = ENDPOINTS,  // of one network
    parameter [ENDPOINTS-1:0] PRESENT = {ENDPOINTS{1'b1}},
    parameter ID_WIDTH = 2,
    parameter BEAT_WIDTH = 8,
    parameter LINKS = 1,  // that the bench can cut
    parameter INTERVAL = 32,
    parameter TIMEOUT = 256,
    parameter SILENCE = 32
) (
    input  wire                            clk,
    output reg                             rst_n,
    output reg  [ENDPOINTS-1:0]            s_valid,
    input  wire [ENDPOINTS-1:0]            s_ready,
    output reg  [ENDPOINTS-1:0]            s_last,
    output reg  [ENDPOINTS*BEAT_WIDTH-1:0] s_beat,
    output reg  [ENDPOINTS*ID_WIDTH-1:0]   s_dest,
    input  wire [ENDPOINTS-1:0]            m_valid,
    output reg  [ENDPOINTS-1:0]            m_ready,
    input  wire [ENDPOINTS-1:0]            m_last,
    input  wire [ENDPOINTS-1:0]            m_error,
    input  wire [ENDPOINTS*BEAT_WIDTH-1:0] m_beat,
    input  wire [ENDPOINTS*ID_WIDTH-1:0]   m_source,
    input  wire [ENDPOINTS-1:0]            bad_dest,
    input  wire [2*ENDPOINTS-1:0]          acknowledged,
    input  wire [2*ENDPOINTS-1:0]          lost,
    input  wire [2*ENDPOINTS*ID_WIDTH-1:0] settled_dest,
    output reg  [1:0]                      enable,
    input  wire [1:0]                      failed,
    input  wire [1:0]                      drained,
    input  wire [2*LINKS-1:0]              link_is_busy,  // plane 0's links, then plane 1's
    output reg  [2*LINKS-1:0]              link_is_cut
);
  localparam LIGHT = 0;  // senders pause within packets, and some name no endpoint
  localparam STALL = 1;  // a sink stops for longer than the timeout, which is no failure
  localparam RETIRE = 2;  // and the next: a plane is taken out of service under load
  localparam CUT = 4;  // and the next: a link of a plane dies under load, and is mended afterwards
  localparam HOTSPOT = 6;  // packets of one beat, all to one endpoint
  localparam OVERLOAD = 7;
  localparam LAST_PLANE = 8;  // a link of the only plane in service dies, and the other returns much later
  localparam CROWD = 9;  // and the rest, a sink each: its probes compete with acknowledgements on one plane
  localparam PHASES = CROWD + 4;
  localparam LONGEST_PACKET = 12;
  localparam ONSET = 12;  // the cycle of a round in which its trouble starts
  localparam STALL_CYCLES = ONSET + INTERVAL + TIMEOUT + 2 * SILENCE;
  localparam PATIENCE = 1000 + 6 * TIMEOUT + 2 * ENDPOINTS * INTERVAL + SILENCE;
  localparam BEAT_WORDS = (BEAT_WIDTH + 31) / 32;

  // Loop bounds are variables, so that no compiler unrolls the loops.
  integer endpoints, links, beat_words, quota, rounds_each;
  reg [31:0] seed, key, noise;
  integer round, phase, cycle, round_cycle, idle_cycles, unsent, unsettled, cut_cycle, failed_cycles;
  integer packets, beats, drops, losses, errors, failures, longest_outage;
  integer stalled_sink, on_plane[0:1];
  reg ended, has_resumed, is_closing;
  reg [1:0] was_drained;
  // By flow, at sender * ENDPOINTS + destination. The masks have a bit for each packet of the round.
  integer started[0:ENDPOINTS*ENDPOINTS-1];
  integer settled[0:ENDPOINTS*ENDPOINTS-1];
  reg [32:0] declared_lost[0:ENDPOINTS*ENDPOINTS-1];
  reg [32:0] cut_short[0:ENDPOINTS*ENDPOINTS-1];
  reg [32:0] candidates[0:ENDPOINTS*ENDPOINTS-1];  // narrow data cannot name the packet that arrives
  // By endpoint.
  integer begun[0:ENDPOINTS-1];
  integer send_dest[0:ENDPOINTS-1];
  integer send_beat[0:ENDPOINTS-1];
  reg [31:0] send_key[0:ENDPOINTS-1];
  integer drops_due[0:ENDPOINTS-1];
  integer receive_source[0:ENDPOINTS-1];
  integer receive_beat[0:ENDPOINTS-1];
  reg [ID_WIDTH+BEAT_WIDTH+1:0] stalled_beat[0:ENDPOINTS-1];
  reg [ENDPOINTS-1:0] is_sending, was_stalled;
  // The outputs for the next cycle.
  reg [ENDPOINTS-1:0] valid, last, ready;
  reg [ENDPOINTS*BEAT_WIDTH-1:0] beat;
  reg [ENDPOINTS*ID_WIDTH-1:0] dest;

  function [31:0] scramble(input [31:0] value);
    begin
      scramble = (value ^ (value >> 16)) * 32'h85ebca6b;
      scramble = (scramble ^ (scramble >> 13)) * 32'hc2b2ae35;
      scramble = scramble ^ (scramble >> 16);
    end
  endfunction

  function [31:0] packet_key(input integer flow, input integer number);
    packet_key = scramble(key + flow * 64 + number);
  endfunction

  // {last, payload}
  function [BEAT_WIDTH:0] content(input [31:0] packet, input integer index);
    integer word;
    reg [BEAT_WORDS*32-1:0] words;
    begin
      words = 0;
      for (word = 0; word < beat_words; word = word + 1) words[word*32+:32] = scramble(packet + index * BEAT_WORDS + word);
      content = {phase == HOTSPOT || phase >= CROWD || index == (packet >> 1) % LONGEST_PACKET, words[BEAT_WIDTH-1:0]};
    end
  endfunction

  function exists(input integer id);
    exists = id < IDS && PRESENT[id%IDS];
  endfunction

  function integer existing_from(input [31:0] id);
    begin
      existing_from = (id >> 1) % IDS;
      while (!exists(existing_from)) existing_from = (existing_from + 1) % IDS;
    end
  endfunction

  // The endpoint with this id in the virtual network of endpoint n.
  function integer peer(input integer n, input integer id);
    peer = n - n % IDS + id;
  endfunction

  function integer after(input integer id);
    after = existing_from(2 * (id + 1));
  endfunction

  function integer partner(input integer id);
    partner = after(id) == stalled_sink ? after(stalled_sink) : after(id);
  endfunction

  // The packets that may come next in a flow: the candidates, and any after a run of lost ones.
  function [32:0] skipping_losses(input integer flow);
    begin
      skipping_losses = candidates[flow];
      while (((skipping_losses & declared_lost[flow]) << 1 & ~skipping_losses) != 0)
        skipping_losses = skipping_losses | (skipping_losses & declared_lost[flow]) << 1;
    end
  endfunction

  task fail(input integer endpoint, input [8*72-1:0] reason);
    begin
      if (!ended) begin
        $display("FAIL packets=%0d cycle %0d, phase %0d, endpoint %0d: %0s", packets, cycle, phase, endpoint, reason);
        $stop;
      end
      ended = 1'b1;
    end
  endtask

  task begin_round;
    integer n;
    begin
      phase = round / rounds_each;
      key = scramble(scramble(seed) + round);
      stalled_sink = existing_from(phase >= CROWD ? 2 * (seed + phase) : key);
      {round_cycle, idle_cycles, is_closing, unsent, unsettled, cut_cycle, failed_cycles, has_resumed, was_drained} = 0;
      for (n = 0; n < endpoints * endpoints; n = n + 1) begin
        {started[n], settled[n], declared_lost[n], cut_short[n]} = 0;
        candidates[n] = 1;
      end
      for (n = 0; n < endpoints; n = n + 1) begin
        {begun[n], drops_due[n], receive_beat[n]} = 0;
        if (PRESENT[n]) unsent = unsent + quota;
      end
    end
  endtask

  task check_round;
    integer flow;
    begin
      for (flow = 0; flow < endpoints * endpoints; flow = flow + 1) begin
        if ((skipping_losses(flow) >> started[flow] & 1) == 0 || receive_beat[flow%ENDPOINTS] != 0)
          fail(flow % ENDPOINTS, "a packet is missing or unfinished, and its loss was silent");
        if (cut_short[flow] != 0 && (cut_short[flow] & declared_lost[flow]) == 0)
          fail(flow / ENDPOINTS, "a packet was cut short, and its sender was not told");
      end
    end
  endtask

  task settle(input integer n, input integer plane);
    integer lane, flow;
    begin
      lane = plane * ENDPOINTS + n;
      flow = n * ENDPOINTS + peer(n, {{32 - ID_WIDTH{1'b0}}, settled_dest[lane*ID_WIDTH+:ID_WIDTH]});
      if (settled[flow] == started[flow]) fail(n, "a packet was settled that was never sent");
      if (was_drained[plane]) fail(n, "a plane was used after it had drained");
      if (lost[lane]) begin
        if (link_is_cut[plane*LINKS+:LINKS] == 0) fail(n, "a packet was lost on a sound plane");
        if (enable == 2'b01 << plane) fail(n, "the last plane in service was given up");
        declared_lost[flow][settled[flow]] = 1'b1;
        losses = losses + 1;
      end else begin
        on_plane[plane] = on_plane[plane] + 1;
        if (declared_lost[flow] != 0 && !has_resumed && phase != LAST_PLANE && cycle - cut_cycle > longest_outage)
          longest_outage = cycle - cut_cycle;
        has_resumed = has_resumed || declared_lost[flow] != 0;
      end
      settled[flow] = settled[flow] + 1;
      unsettled = unsettled - 1;
      idle_cycles = 0;
    end
  endtask

  task send(input integer n);
    reg [31:0] shown_dest;
    integer flow;
    begin
      if (bad_dest[n]) begin
        if (drops_due[n] == 0) fail(n, "bad_dest pulsed for no packet");
        drops_due[n] = drops_due[n] - 1;
        unsettled = unsettled - 1;
        drops = drops + 1;
        idle_cycles = 0;
      end
      if (valid[n] && s_ready[n]) begin
        send_beat[n] = send_beat[n] + 1;
        {valid[n], is_sending[n]} = {1'b0, !last[n]};
        if (last[n]) unsent = unsent - 1;
      end
      if (!is_sending[n] && begun[n] < quota && (phase != LIGHT || noise[2:0] == 0)) begin
        send_dest[n] = phase == LIGHT ? (noise >> 8) % (1 << ID_WIDTH) : existing_from(phase == HOTSPOT ? key : noise >> 8);
        // The stalled sink gets too few packets to block the others' paths.
        if (phase >= CROWD) send_dest[n] = n % IDS == after(stalled_sink) && begun[n] < 2 ? stalled_sink : partner(n % IDS);
        send_key[n] = noise;
        if (exists(send_dest[n])) begin
          flow = n * ENDPOINTS + peer(n, send_dest[n]);
          send_key[n] = packet_key(flow, started[flow]);
          started[flow] = started[flow] + 1;
        end else drops_due[n] = drops_due[n] + 1;
        {is_sending[n], send_beat[n]} = {1'b1, 32'd0};
        begun[n] = begun[n] + 1;
        unsettled = unsettled + 1;
      end
      if (!valid[n]) begin
        valid[n] = is_sending[n] && (phase != LIGHT || noise[4:3] != 0);
        // Idle inputs are unknown, and tdest is noise after the first beat.
        shown_dest = !valid[n] ? 32'bx : send_beat[n] == 0 ? send_dest[n] : noise >> 8;
        dest[n*ID_WIDTH+:ID_WIDTH] = shown_dest[ID_WIDTH-1:0];
        {last[n], beat[n*BEAT_WIDTH+:BEAT_WIDTH]} = valid[n] ? content(send_key[n], send_beat[n]) : {BEAT_WIDTH + 1{1'bx}};
      end
    end
  endtask

  task check_beat(input integer n, input integer source, input is_error, input [BEAT_WIDTH:0] shown);
    integer flow, k;
    reg [32:0] left;
    begin
      flow = peer(n, source) * ENDPOINTS + n;
      if (!exists(source)) fail(n, "a packet came from no endpoint");
      if (receive_beat[n] != 0 && source != receive_source[n]) fail(n, "two packets are interleaved");
      left = receive_beat[n] == 0 ? skipping_losses(flow) & ~({33{1'b1}} << started[flow]) : candidates[flow];
      if (is_error) begin
        if (!shown[BEAT_WIDTH] || receive_beat[n] == 0) fail(n, "an error mark does not close a packet");
        cut_short[flow] = left;
        errors = errors + 1;
      end else begin
        for (k = 0; left >> k != 0; k = k + 1) if (left[k]) left[k] = shown == content(packet_key(flow, k), receive_beat[n]);
        if (shown[BEAT_WIDTH]) packets = packets + 1;
        beats = beats + 1;
      end
      if (left == 0) fail(n, "a beat is corrupt, missing, repeated or out of order");
      candidates[flow] = left << shown[BEAT_WIDTH];
      receive_source[n] = source;
      receive_beat[n] = shown[BEAT_WIDTH] ? 0 : receive_beat[n] + 1;
      idle_cycles = 0;
    end
  endtask

  task receive(input integer n);
    reg [ID_WIDTH+BEAT_WIDTH+1:0] shown;
    begin
      shown = {m_source[n*ID_WIDTH+:ID_WIDTH], m_error[n], m_last[n], m_beat[n*BEAT_WIDTH+:BEAT_WIDTH]};
      if (m_valid[n] && ^shown === 1'bx) fail(n, "a beat has unknown bits");
      else if (was_stalled[n] && (!m_valid[n] || shown != stalled_beat[n])) fail(n, "a stalled beat changed");
      else if (m_valid[n] && ready[n])
        check_beat(n, {{32 - ID_WIDTH{1'b0}}, shown[BEAT_WIDTH+2+:ID_WIDTH]}, m_error[n], shown[BEAT_WIDTH:0]);
      was_stalled[n] = m_valid[n] && !ready[n];
      stalled_beat[n] = shown;
      if (phase == STALL) ready[n] = n % IDS != stalled_sink || round_cycle < ONSET || round_cycle > STALL_CYCLES;
      else if (phase >= CROWD) ready[n] = n % IDS != stalled_sink || unsent == 0 || round_cycle > STALL_CYCLES;
      else ready[n] = phase >= HOTSPOT || noise[7:5] != 0;
    end
  endtask

  // Cuts a link of the plane just as it has carried a flit, so most often within a packet.
  task cut_a_link(input integer plane);
    integer k, link;
    begin
      for (k = 0; k < links && cut_cycle == 0; k = k + 1) begin
        link = plane * LINKS + ((key >> 1) + k) % LINKS;
        if (link_is_busy[link]) begin
          link_is_cut[link] <= 1'b1;
          cut_cycle = cycle;
        end
      end
    end
  endtask

  task run_cycle;
    integer n;
    begin
      if (^{s_ready, m_valid, bad_dest, acknowledged, lost, failed, drained} === 1'bx) fail(0, "an output is unknown");
      if (|((s_ready | m_valid | bad_dest) & ~PRESENT)) fail(0, "a removed endpoint is active");
      if (|(failed & ~{|link_is_cut[LINKS+:LINKS], |link_is_cut[0+:LINKS]})) fail(0, "a sound plane was declared failed");
      for (n = 0; n < endpoints; n = n + 1)
        if (PRESENT[n]) begin
          noise = scramble(noise + 1);
          if (acknowledged[n] || lost[n]) settle(n, 0);
          if (acknowledged[ENDPOINTS+n] || lost[ENDPOINTS+n]) settle(n, 1);
          receive(n);
          send(n);
        end
      if (round_cycle > 4) was_drained = was_drained | drained;
      round_cycle = round_cycle + 1;
      idle_cycles = idle_cycles + 1;
      if (phase / 2 == RETIRE / 2 && round_cycle == ONSET) enable[phase%2] <= 1'b0;
      if (phase / 2 == CUT / 2 && round_cycle >= ONSET) cut_a_link(phase % 2);
      if (phase >= CROWD && round_cycle == 1) enable[phase%2] <= 1'b0;
      if (phase == LAST_PLANE && !is_closing) begin
        if (failed[0]) failed_cycles = failed_cycles + 1;
        enable[1] <= failed_cycles > TIMEOUT + ONSET + ENDPOINTS;
        if (enable[1]) was_drained[1] = 1'b0;
        if (round_cycle >= ONSET) cut_a_link(0);
      end

      if (idle_cycles > PATIENCE) begin
        fail(0, "watchdog: packets are stuck, or a plane does not drain");
      end else if (unsent == 0 && unsettled == 0 && m_valid == 0 && round_cycle > ONSET + 4) begin
        // Both planes go out of service and back, which mends a failed one.
        if (!is_closing && (&enable || drained == ~enable)) begin
          if (failed != 0) failures = failures + 1;
          enable <= 2'b00;
          is_closing = 1'b1;
        end else if (is_closing && &drained && failed == 0) end_round;
      end
    end
  endtask

  task end_round;
    begin
      check_round;
      round = round + 1;
      if (round == PHASES * rounds_each && !ended) begin
        $display("PASS packets=%0d beats=%0d dropped=%0d cycles=%0d plane0=%0d plane1=%0d", packets, beats, drops, cycle,
                 on_plane[0], on_plane[1], " failures=%0d lost=%0d cut=%0d outage=%0d", failures, losses, errors, longest_outage);
        ended = 1'b1;
        $finish;
      end
      {enable, link_is_cut} <= {2'b11, {2 * LINKS{1'b0}}};
      begin_round;
    end
  endtask

  initial begin
    endpoints = ENDPOINTS;
    links = LINKS;
    beat_words = BEAT_WORDS;
    if (!$value$plusargs("packets=%d", quota)) quota = 32;
    if (!$value$plusargs("seed=%d", seed)) seed = 1;
    rounds_each = quota > 32 ? (quota + 31) / 32 : 1;
    quota = (quota + rounds_each - 1) / rounds_each;
    noise = seed;
    rst_n = 1'b0;
    {round, cycle, packets, beats, drops, losses, errors, failures, longest_outage, on_plane[0], on_plane[1]} = 0;
    {ended, is_sending, was_stalled, valid, ready} = 0;
    begin_round;
  end

  always @(posedge clk) begin
    if (cycle == 0) {enable, link_is_cut} <= {2'b11, {2 * LINKS{1'b0}}};
    if (cycle > 2 && !ended) run_cycle;
    rst_n <= cycle >= 2;
    cycle = cycle + 1;
    {s_valid, s_last, s_beat, s_dest, m_ready} <= {valid, last, beat, dest, ready};
  end
endmodule
