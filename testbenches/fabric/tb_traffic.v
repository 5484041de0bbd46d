// Self-checking traffic for a stream fabric. Every beat must arrive exactly once, intact,
// at the right endpoint and in order, and a stalled beat must not change.
// Each phase below sends +packets=N packets from every endpoint and then drains.
// +seed=N varies the run. The last line printed starts with PASS or FAIL.
module nocgen_tb_traffic #(
    parameter ENDPOINTS = 4,
    parameter [ENDPOINTS-1:0] PRESENT = {ENDPOINTS{1'b1}},
    parameter PAIRS = 0,  // if any, only these talk, and any other destination is a bad one
    parameter [(PAIRS > 0 ? PAIRS : 1)*32-1:0] PAIR_LIST = 0,  // each is {sender, receiver}, of 16 bits each
    parameter NETWORKS = 1,  // network k of endpoint n is lane k*ENDPOINTS + n
    parameter ID_WIDTH = 2,
    parameter DATA_WIDTH = 8,
    parameter KEEP_WIDTH = 0,
    parameter USER_WIDTH = 0,
    parameter [0:0] ORDERED = 1'b1,
    parameter [0:0] ENDS_RUN = 1'b1,  // otherwise it only sets `ended`
    parameter LONGEST_PACKET = 24,
    parameter MAX_PACKET = 0,  // if any, longer packets must arrive in pieces of this length
    parameter RESET_CYCLES = 2,
    parameter QUIET_CYCLES = 40,  // after a drain, for a stray beat to show
    parameter PATIENCE = 1000,  // cycles without a delivery before the watchdog fires
    // A signal that is off keeps one bit, which stays zero.
    parameter KEEP_BITS = KEEP_WIDTH > 0 ? KEEP_WIDTH : 1,
    parameter USER_BITS = USER_WIDTH > 0 ? USER_WIDTH : 1,
    parameter LANES = NETWORKS * ENDPOINTS
) (
    input  wire                        clk,
    output reg                         rst_n,
    output reg  [LANES-1:0]            s_tvalid,
    input  wire [LANES-1:0]            s_tready,
    output reg  [LANES-1:0]            s_tlast,
    output reg  [LANES*DATA_WIDTH-1:0] s_tdata,
    output reg  [LANES*KEEP_BITS-1:0]  s_tkeep,
    output reg  [LANES*USER_BITS-1:0]  s_tuser,
    output reg  [LANES*ID_WIDTH-1:0]   s_tdest,
    input  wire [LANES-1:0]            m_tvalid,
    output reg  [LANES-1:0]            m_tready,
    input  wire [LANES-1:0]            m_tlast,
    input  wire [LANES*DATA_WIDTH-1:0] m_tdata,
    input  wire [LANES*KEEP_BITS-1:0]  m_tkeep,
    input  wire [LANES*USER_BITS-1:0]  m_tuser,
    input  wire [LANES*ID_WIDTH-1:0]   m_tid,
    input  wire [LANES-1:0]            bad_dest,
    input  wire [LANES-1:0]            too_long
);
  localparam LIGHT = 0;  // senders pause within packets, and some name no endpoint
  localparam OVERLOAD = 1;  // everyone sends all the time
  localparam CONTEND = 2;  // packets of one and two flits, back to back, to two endpoints
  localparam SHIFT = 3;  // long packets that circle; sinks wait for valid before they are ready
  localparam STALL = 4;  // sinks stop for long stretches
  localparam RESET = 5;  // overload, cut short by a reset
  localparam SWEEP = 6;  // each sender goes through the endpoints in turn
  localparam BLOCK = 7;  // for each network in turn: its sinks stop until the others have drained
  localparam LAST_PHASE = NETWORKS > 1 ? SWEEP + NETWORKS : SWEEP;
  localparam LONGEST_STALL = 200;
  localparam WINDOW = 64;  // packets in flight from one sender
  localparam BEAT_WIDTH = DATA_WIDTH + KEEP_BITS + USER_BITS;
  localparam BEAT_WORDS = (BEAT_WIDTH + 31) / 32;

  // Loop bounds are variables, so that no compiler unrolls the loops.
  integer lanes, pairs, index, window, beat_words, packets_each;
  reg [31:0] seed, random_state;
  integer phase, cycle, phase_cycle, reset_cycles, idle_cycles, quiet_cycles;
  integer unsent, unblocked, in_flight, serials, packets, beats, drops;
  reg ended;

  // The scoreboard: WINDOW slots for each sender. A free slot has length 0.
  integer slot_length[0:LANES*WINDOW-1];
  integer slot_dest[0:LANES*WINDOW-1];
  integer slot_serial[0:LANES*WINDOW-1];
  reg [ENDPOINTS-1:0] reach[0:ENDPOINTS-1];  // by endpoint, those that it may send to
  // By sender.
  integer started[0:LANES-1];
  integer send_slot[0:LANES-1];
  integer send_dest[0:LANES-1];
  integer send_serial[0:LANES-1];
  integer send_length[0:LANES-1];
  integer send_beat[0:LANES-1];
  integer drops_due[0:LANES-1];
  integer flags_due[0:LANES-1];
  reg [LANES-1:0] continues, continued;  // a piece of an over-long packet follows this one, or came before it
  // By receiver. Narrow data cannot name a packet, so each beat narrows a set of candidates.
  reg [WINDOW-1:0] candidates[0:LANES-1];
  integer receive_source[0:LANES-1];
  integer receive_beat[0:LANES-1];
  integer stall_cycles[0:LANES-1];
  reg [LANES-1:0] was_stalled;
  reg [ID_WIDTH+BEAT_WIDTH:0] stalled_beat[0:LANES-1];
  // The outputs for the next cycle.
  reg [LANES-1:0] valid, last, ready;
  reg [LANES*DATA_WIDTH-1:0] data;
  reg [LANES*KEEP_BITS-1:0] keep;
  reg [LANES*USER_BITS-1:0] user;
  reg [LANES*ID_WIDTH-1:0] dest;

  function [31:0] scramble(input [31:0] value);
    begin
      scramble = (value ^ (value >> 16)) * 32'h85ebca6b;
      scramble = (scramble ^ (scramble >> 13)) * 32'hc2b2ae35;
      scramble = scramble ^ (scramble >> 16);
    end
  endfunction

  // A number from 0 to bound - 1. Each use within a cycle and an endpoint has its own `salt`.
  function integer draw(input integer salt, input integer bound);
    draw = (scramble(random_state + salt) >> 1) % bound;
  endfunction

  // The {user, keep, data} of one beat of a packet.
  function [BEAT_WIDTH-1:0] payload(input integer serial, input integer beat);
    integer word;
    reg [BEAT_WORDS*32-1:0] words;
    begin
      words = 0;
      for (word = 0; word < beat_words; word = word + 1)
        words[word*32+:32] = scramble(scramble(seed + serial) + beat * BEAT_WORDS + word);
      payload = words[BEAT_WIDTH-1:0];
      if (KEEP_WIDTH == 0) payload[DATA_WIDTH] = 1'b0;
      if (USER_WIDTH == 0) payload[BEAT_WIDTH-1] = 1'b0;
    end
  endfunction

  function exists(input integer id);
    exists = id < ENDPOINTS && PRESENT[id%ENDPOINTS];
  endfunction

  function reaches(input integer lane, input integer id);
    reaches = id < ENDPOINTS && reach[lane%ENDPOINTS][id%ENDPOINTS];
  endfunction

  function sends(input integer lane);
    sends = |reach[lane%ENDPOINTS];
  endfunction

  function is_blocked(input integer lane);
    is_blocked = phase == BLOCK + lane / ENDPOINTS;
  endfunction

  function integer reached_from(input integer lane, input integer id);
    begin
      reached_from = id % ENDPOINTS;
      while (!reaches(lane, reached_from)) reached_from = (reached_from + 1) % ENDPOINTS;
    end
  endfunction

  // The oldest of a sender's packets in `slots`, which must not be empty.
  function integer oldest(input integer source, input [WINDOW-1:0] slots);
    integer k;
    begin
      oldest = -1;
      for (k = 0; k < window; k = k + 1)
        if (slots[k])
          if (oldest < 0 || slot_serial[source*WINDOW+k] < slot_serial[source*WINDOW+oldest]) oldest = k;
    end
  endfunction

  task fail(input integer endpoint, input [8*72-1:0] reason);
    begin
      if (!ended) begin
        $display("FAIL packets=%0d cycle %0d, phase %0d, endpoint %0d: %0s",
                 packets, cycle, phase, endpoint, reason);
        $stop;
      end
      ended = 1'b1;
    end
  endtask

  task begin_phase(input integer next);
    integer n;
    begin
      phase = next;
      {phase_cycle, quiet_cycles, unsent, unblocked} = 0;
      for (n = 0; n < lanes; n = n + 1) begin
        started[n] = 0;
        if (sends(n)) unsent = unsent + packets_each;
        if (sends(n) && !is_blocked(n)) unblocked = unblocked + packets_each;
      end
    end
  endtask

  task begin_reset;
    integer n;
    begin
      reset_cycles = RESET_CYCLES;
      {in_flight, idle_cycles} = 0;
      {valid, ready, was_stalled, continues} = 0;
      for (n = 0; n < lanes * window; n = n + 1) slot_length[n] = 0;
      for (n = 0; n < lanes; n = n + 1) begin
        send_slot[n] = 0;
        send_length[n] = 0;
        drops_due[n] = 0;
        flags_due[n] = 0;
        receive_beat[n] = 0;
        stall_cycles[n] = 0;
      end
    end
  endtask

  task start_packet(input integer n);
    begin
      continued[n] = continues[n];
      if (!continued[n]) case (phase)
        LIGHT:   send_dest[n] = draw(1, 1 << ID_WIDTH);
        CONTEND: send_dest[n] = reached_from(n, scramble(seed + started[n] / 8) % ENDPOINTS + draw(1, 2));
        SHIFT:   send_dest[n] = reached_from(n, n + (ENDPOINTS - 1) / 2 + started[n] / 4);
        SWEEP:   send_dest[n] = reached_from(n, n + started[n]);
        default: send_dest[n] = reached_from(n, draw(1, ENDPOINTS));
      endcase
      case (phase)
        CONTEND, SWEEP: send_length[n] = 1 + draw(2, 2);
        SHIFT:          send_length[n] = LONGEST_PACKET - draw(2, LONGEST_PACKET / 2);
        default:        send_length[n] = 1 + draw(2, 6);
      endcase
      send_serial[n] = serials;
      send_beat[n] = 0;
      serials = serials + 1;
      started[n] = started[n] + 1;
      in_flight = in_flight + 1;
      continues[n] = 1'b0;
      if (MAX_PACKET > 0 && send_length[n] >= MAX_PACKET) begin
        send_length[n] = MAX_PACKET;
        continues[n] = reaches(n, send_dest[n]) && started[n] < packets_each && draw(9, 3) == 0;
      end
      if (continues[n] && !continued[n]) begin
        flags_due[n] = flags_due[n] + 1;
        in_flight = in_flight + 1;
      end
    end
  endtask

  task beat_was_taken(input integer n);
    begin
      valid[n] = 1'b0;
      if (send_beat[n] == 0 && !reaches(n, send_dest[n])) drops_due[n] = drops_due[n] + 1;
      else if (send_beat[n] == 0) begin
        slot_length[n*WINDOW+send_slot[n]] = send_length[n];
        slot_dest[n*WINDOW+send_slot[n]] = send_dest[n];
        slot_serial[n*WINDOW+send_slot[n]] = send_serial[n];
      end
      send_beat[n] = send_beat[n] + 1;
      if (send_beat[n] == send_length[n]) begin
        send_length[n] = 0;
        unsent = unsent - 1;
      end
    end
  endtask

  task send(input integer n);
    reg [31:0] shown_dest;
    reg [BEAT_WIDTH-1:0] beat;
    begin
      if (bad_dest[n]) begin
        if (drops_due[n] == 0) fail(n, "bad_dest pulsed for no packet");
        drops_due[n] = drops_due[n] - 1;
        in_flight = in_flight - 1;
        drops = drops + 1;
        idle_cycles = 0;
      end
      if (too_long[n]) begin
        if (flags_due[n] == 0) fail(n, "too_long pulsed for no packet");
        flags_due[n] = flags_due[n] - 1;
        in_flight = in_flight - 1;
      end
      if (valid[n] && s_tready[n]) beat_was_taken(n);
      if (send_length[n] == 0 && started[n] < packets_each && (phase != LIGHT || draw(3, 8) == 0)) begin
        send_slot[n] = (send_slot[n] + 1) % WINDOW;
        if (slot_length[n*WINDOW+send_slot[n]] == 0) start_packet(n);
      end
      if (!valid[n]) begin
        valid[n] = send_length[n] != 0 && (phase != LIGHT && phase != STALL || draw(4, 4) != 0);
        // Idle inputs are unknown, and tdest is noise after the first beat.
        shown_dest = !valid[n] ? 32'bx : send_beat[n] == 0 && !continued[n] ? send_dest[n] : draw(5, 1 << ID_WIDTH);
        beat = valid[n] ? payload(send_serial[n], send_beat[n]) : {BEAT_WIDTH{1'bx}};
        last[n] = valid[n] ? send_beat[n] + 1 == send_length[n] && !continues[n] : 1'bx;
        dest[n*ID_WIDTH+:ID_WIDTH] = shown_dest[ID_WIDTH-1:0];
        data[n*DATA_WIDTH+:DATA_WIDTH] = beat[DATA_WIDTH-1:0];
        keep[n*KEEP_BITS+:KEEP_BITS] = beat[DATA_WIDTH+:KEEP_BITS];
        user[n*USER_BITS+:USER_BITS] = beat[BEAT_WIDTH-1-:USER_BITS];
      end
    end
  endtask

  task check_beat(input integer n, input integer id, input is_last, input [BEAT_WIDTH-1:0] beat);
    integer k, slot, source;
    reg [WINDOW-1:0] slots;
    begin
      source = n - n % ENDPOINTS + id;
      slots = candidates[n];
      if (receive_beat[n] == 0) begin
        receive_source[n] = source;
        slots = 0;
        if (exists(id))
          for (k = 0; k < window; k = k + 1)
            if (slot_length[source*WINDOW+k] != 0) slots[k] = slot_dest[source*WINDOW+k] == n % ENDPOINTS;
        if (slots == 0) fail(n, "a packet arrived that was not sent here, or arrived twice");
        else if (ORDERED) slots = {{WINDOW - 1{1'b0}}, 1'b1} << oldest(source, slots);
      end else if (source != receive_source[n]) fail(n, "two packets are interleaved");
      for (k = 0; k < window && slots >> k != 0; k = k + 1)
        if (slots[k]) begin
          slot = source * WINDOW + k;
          slots[k] = beat === payload(slot_serial[slot], receive_beat[n])
                  && is_last === (receive_beat[n] + 1 == slot_length[slot]);
        end
      if (slots == 0) fail(n, "a beat is corrupt, missing, repeated or out of order");
      candidates[n] = slots;
      receive_beat[n] = is_last ? 0 : receive_beat[n] + 1;
      beats = beats + 1;
      idle_cycles = 0;
      if (is_last && !ended) begin
        slot_length[source*WINDOW+oldest(source, slots)] = 0;
        in_flight = in_flight - 1;
        packets = packets + 1;
        if (!is_blocked(n)) unblocked = unblocked - 1;
      end
    end
  endtask

  task receive(input integer n);
    reg [ID_WIDTH+BEAT_WIDTH:0] shown;
    begin
      if (was_stalled[n] && !m_tvalid[n]) fail(n, "tvalid fell before the beat was taken");
      if (m_tvalid[n]) begin
        shown = {m_tid[n*ID_WIDTH+:ID_WIDTH], m_tlast[n], m_tuser[n*USER_BITS+:USER_BITS],
                 m_tkeep[n*KEEP_BITS+:KEEP_BITS], m_tdata[n*DATA_WIDTH+:DATA_WIDTH]};
        if (^shown === 1'bx) fail(n, "a beat has unknown bits");
        else if (was_stalled[n] && shown != stalled_beat[n]) fail(n, "a stalled beat changed");
        else if (ready[n])
          check_beat(n, {{32 - ID_WIDTH{1'b0}}, shown[BEAT_WIDTH+1+:ID_WIDTH]}, shown[BEAT_WIDTH],
                     shown[BEAT_WIDTH-1:0]);
        stalled_beat[n] = shown;
      end
      was_stalled[n] = m_tvalid[n] && !ready[n];
      if (stall_cycles[n] > 0) stall_cycles[n] = stall_cycles[n] - 1;
      else if (phase == STALL && draw(6, 48) == 0) stall_cycles[n] = draw(7, LONGEST_STALL);
      case (phase)
        LIGHT, RESET: ready[n] = draw(8, 4) != 0;
        SHIFT:        ready[n] = m_tvalid[n] && !(ready[n] && m_tlast[n]);
        default:      ready[n] = stall_cycles[n] == 0 && !(is_blocked(n) && unblocked > 0);
      endcase
    end
  endtask

  task run_cycle;
    integer n;
    begin
      if (^{s_tready, m_tvalid, bad_dest, too_long} === 1'bx) fail(0, "a handshake signal is unknown somewhere");
      if (|((s_tready | m_tvalid | bad_dest) & ~{NETWORKS{PRESENT}})) fail(0, "a removed endpoint is active");
      for (n = 0; n < lanes; n = n + 1)
        if (PRESENT[n%ENDPOINTS]) begin
          random_state = random_state + 32'h9e3779b9;
          receive(n);
          if (sends(n)) send(n);
          else if (s_tready[n] || bad_dest[n]) fail(n, "a sender that is not built is active");
        end
      phase_cycle = phase_cycle + 1;
      idle_cycles = in_flight == 0 ? 0 : idle_cycles + 1;
      if (unsent == 0 && in_flight == 0) quiet_cycles = quiet_cycles + 1;

      if (idle_cycles > PATIENCE && !ended) begin
        $display("FAIL packets=%0d cycle %0d, phase %0d: watchdog: %0d packets are stuck (deadlock or loss)",
                 packets, cycle, phase, in_flight);
        ended = 1'b1;
        $stop;
      end else if (phase == RESET && phase_cycle > packets_each) begin
        begin_reset;
        begin_phase(SWEEP);
      end else if (quiet_cycles == QUIET_CYCLES && phase != LAST_PHASE) begin
        begin_phase(phase + 1);
      end else if (quiet_cycles == QUIET_CYCLES && !ended) begin
        if (ENDS_RUN) $display("PASS packets=%0d beats=%0d dropped=%0d cycles=%0d", packets, beats, drops, cycle);
        ended = 1'b1;
        if (ENDS_RUN) $finish;
      end
    end
  endtask

  initial begin
    lanes = LANES;
    pairs = PAIRS;
    for (index = 0; index < lanes / NETWORKS; index = index + 1) reach[index] = PRESENT & {ENDPOINTS{PRESENT[index] && PAIRS == 0}};
    for (index = 0; index < pairs; index = index + 1)
      reach[{16'd0, PAIR_LIST[index*32+16+:16]}%ENDPOINTS][{16'd0, PAIR_LIST[index*32+:16]}%ENDPOINTS] = 1'b1;
    window = WINDOW;
    beat_words = BEAT_WORDS;
    if (!$value$plusargs("packets=%d", packets_each)) packets_each = 32;
    if (!$value$plusargs("seed=%d", seed)) seed = 1;
    seed = scramble(seed);
    random_state = seed;
    {cycle, serials, packets, beats, drops, ended} = 0;
    begin_reset;
    begin_phase(LIGHT);
  end

  always @(posedge clk) begin
    // The fabric's outputs count only once it has seen the reset come and go.
    if (reset_cycles == 0 && rst_n && !ended) run_cycle;
    rst_n <= reset_cycles == 0;
    if (reset_cycles > 0) reset_cycles = reset_cycles - 1;
    cycle = cycle + 1;
    s_tvalid <= valid;
    s_tlast <= last;
    s_tdata <= data;
    s_tkeep <= keep;
    s_tuser <= user;
    s_tdest <= dest;
    m_tready <= ready;
  end
endmodule
