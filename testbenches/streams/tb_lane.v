// One lane's sender and sink, at its own width and clock. A packet's destination, length and bits
// follow from the round, its sender and its number, so a sink knows all that it must get and needs
// no word from another clock. Data, tkeep and tuser are each one run of bits, cut into beats.
// In even rounds a sender joins its first packets into one that is too long, and they must arrive apart.
module nocgen_tb_lane #(
    parameter ID = 0,
    parameter NETWORK = 0,
    parameter ENDPOINTS = 4,
    parameter [ENDPOINTS-1:0] PRESENT = {ENDPOINTS{1'b1}},
    parameter PAIRS = 0,  // if any, only these talk
    parameter [(PAIRS > 0 ? PAIRS : 1)*32-1:0] PAIR_LIST = 0,  // each is {sender, receiver}, of 16 bits each
    parameter ID_WIDTH = 2,
    parameter DATA_WIDTH = 8,
    parameter KEEP_WIDTH = 0,
    parameter USER_WIDTH = 0,
    parameter GRAIN = 8,    // a packet's bits are a multiple of this
    parameter LONGEST = 8,  // in grains
    parameter [ENDPOINTS*32-1:0] CUTS = 0,  // by sender, the grains after which a packet is cut, or 0
    parameter [0:0] ORDERED = 1'b1,
    // A signal that is off keeps one bit, which is not checked.
    parameter KEEP_BITS = KEEP_WIDTH > 0 ? KEEP_WIDTH : 1,
    parameter USER_BITS = USER_WIDTH > 0 ? USER_WIDTH : 1
) (
    input  wire                  clk,
    input  wire                  rst_n,
    input  wire [31:0]           round,  // read during reset, as are the next two
    input  wire [31:0]           seed,
    input  wire [31:0]           quota,  // packets from each sender, at most 32
    output reg                   done,
    output reg  [31:0]           packets,
    output reg  [31:0]           beats,
    output reg                   s_tvalid,
    input  wire                  s_tready,
    output reg                   s_tlast,
    output reg  [DATA_WIDTH-1:0] s_tdata,
    output reg  [KEEP_BITS-1:0]  s_tkeep,
    output reg  [USER_BITS-1:0]  s_tuser,
    output reg  [ID_WIDTH-1:0]   s_tdest,
    input  wire                  m_tvalid,
    output reg                   m_tready,
    input  wire                  m_tlast,
    input  wire [DATA_WIDTH-1:0] m_tdata,
    input  wire [KEEP_BITS-1:0]  m_tkeep,
    input  wire [USER_BITS-1:0]  m_tuser,
    input  wire [ID_WIDTH-1:0]   m_tid
);
  localparam LIGHT = 0;  // both ends pause
  localparam OVERLOAD = 1;
  localparam HOLD_LAST = 2;  // a sink makes each last beat wait; the fourth kind is like the first
  localparam JOINED = 3;
  localparam BEAT_WIDTH = 1 + USER_BITS + KEEP_BITS + DATA_WIDTH;
  localparam RUN_WORDS = (DATA_WIDTH > USER_BITS ? DATA_WIDTH : USER_BITS) / 32 + 2;

  // Loop bounds are variables, so that no compiler unrolls the loops.
  integer endpoints, pairs, index, prepared, kind, due, sent, sent_beats, source, received_beats, waited;
  reg [31:0] key, noise;
  reg [31:0] pending[0:ENDPOINTS-1];  // by sender, the packets that have yet to arrive here
  reg [ENDPOINTS-1:0] reach[0:ENDPOINTS-1];  // by sender, the endpoints that it may send to
  reg [31:0] candidates;  // narrow data cannot name a packet, so each beat narrows this set
  reg was_stalled, was_running, is_ending;
  reg [ID_WIDTH+BEAT_WIDTH-1:0] stalled_beat;

  function [31:0] scramble(input [31:0] value);
    begin
      scramble = (value ^ (value >> 16)) * 32'h85ebca6b;
      scramble = (scramble ^ (scramble >> 13)) * 32'hc2b2ae35;
      scramble = scramble ^ (scramble >> 16);
    end
  endfunction

  function is_joined(input integer sender, input integer number);
    is_joined = CUTS[sender*32+:32] != 0 && kind % 2 == 0 && number < JOINED && number < quota;
  endfunction

  // {what picks its destination, its grains, what picks its bits}
  function [95:0] packet_key(input integer sender, input integer number);
    reg [31:0] name;
    begin
      name = scramble(key + sender * 32 + number);
      packet_key = {name, 32'd1 + (scramble(name) >> 1) % LONGEST, name};
      if (is_joined(sender, number)) packet_key[95:32] = {scramble(key + sender * 32), CUTS[sender*32+:32]};
    end
  endfunction

  function integer destination(input integer sender, input [95:0] packet);
    begin
      destination = (packet[95:64] >> 1) % ENDPOINTS;
      while (!reach[sender%ENDPOINTS][destination]) destination = (destination + 1) % ENDPOINTS;
    end
  endfunction

  // The bits of a packet that are left from the start of a beat.
  function integer bits_left(input [95:0] packet, input integer beat);
    bits_left = packet[63:32] * GRAIN - beat * DATA_WIDTH;
  endfunction

  // The part of an endless run of random bits that a beat of `width` of them holds.
  function [RUN_WORDS*32-1:0] run(input [31:0] name, input integer beat, input integer width);
    integer word;
    begin
      run = 0;
      for (word = 0; word * 32 < beat * width % 32 + width; word = word + 1)
        run[word*32+:32] = scramble(name + (beat * width / 32 + word) * 32'h9e3779b9);
      run = run >> beat * width % 32;
    end
  endfunction

  // {last, user, keep, data}. A quarter of the bytes are null. A packet ends with a byte that is kept,
  // or else with up to seven null ones and a bit of tuser.
  function [BEAT_WIDTH-1:0] content(input [95:0] packet, input integer beat);
    reg [RUN_WORDS*32-1:0] data, keep, user;
    integer left, nulls, user_left;
    begin
      left = bits_left(packet, beat);
      nulls = USER_WIDTH > 0 && KEEP_WIDTH > 0 && packet[4] ? 1 + (packet[31:0] >> 5) % 7 : 0;
      data = run(packet[31:0] + 1, beat, DATA_WIDTH);
      user = run(packet[31:0] + 2, beat, USER_WIDTH);
      keep = run(packet[31:0] + 3, beat, KEEP_WIDTH) | run(packet[31:0] + 4, beat, KEEP_WIDTH);
      if (left <= DATA_WIDTH) begin
        user_left = (left * USER_WIDTH + DATA_WIDTH - 1) / DATA_WIDTH;
        user[USER_BITS-1:0] = user[USER_BITS-1:0] & ~({USER_BITS{1'b1}} << user_left);
        if (nulls > 0) user[user_left-1] = 1'b1;
        else if (KEEP_WIDTH > 0) keep[left/8-1] = 1'b1;
      end
      keep[KEEP_BITS-1:0] = keep[KEEP_BITS-1:0] & ~({KEEP_BITS{1'b1}} << (left / 8 > nulls ? left / 8 - nulls : 0));
      content = {left <= DATA_WIDTH, user[USER_BITS-1:0], keep[KEEP_BITS-1:0], data[DATA_WIDTH-1:0]};
    end
  endfunction

  // Data count up to the packet's end.
  function fits(input [95:0] packet, input integer beat, input [BEAT_WIDTH-1:0] shown);
    integer left;
    reg [BEAT_WIDTH-1:0] counts;
    begin
      left = bits_left(packet, beat);
      if (left > DATA_WIDTH) left = DATA_WIDTH;
      counts = {1'b1, {USER_BITS{USER_WIDTH > 0}}, {KEEP_BITS{KEEP_WIDTH > 0}}, ~({DATA_WIDTH{1'b1}} << left)};
      fits = ((shown ^ content(packet, beat)) & counts) == 0;
    end
  endfunction

  task fail(input [8*72-1:0] reason);
    begin
      $display("FAIL packets=%0d round %0d, endpoint %0d, network %0d: %0s", packets, prepared, ID, NETWORK, reason);
      $stop;
    end
  endtask

  task prepare;
    integer sender, k;
    begin
      prepared = round;
      kind = round % 4;
      key = scramble(scramble(scramble(seed) + round) + NETWORK);
      noise = key + ID;
      {due, sent, sent_beats, received_beats, waited, was_stalled} = 0;
      for (sender = 0; sender < endpoints; sender = sender + 1) begin
        pending[sender] = 0;
        for (k = 0; k < quota; k = k + 1)
          if (|reach[sender])
            if (destination(sender, packet_key(sender, k)) == ID) begin
              pending[sender][k] = 1'b1;
              due = due + 1;
            end
      end
    end
  endtask

  task send;
    reg [31:0] dest;
    reg [BEAT_WIDTH-2:0] payload;
    begin
      if (s_tvalid) sent_beats = is_ending ? 0 : sent_beats + 1;
      if (s_tvalid && is_ending) sent = sent + 1;
      if (sent < quota && |reach[ID] && (kind == OVERLOAD || noise[1:0] != 0)) begin
        dest = sent_beats == 0 && (sent == 0 || !is_joined(ID, sent)) ? destination(ID, packet_key(ID, sent)) : noise >> 8;
        {s_tvalid, s_tdest} <= {1'b1, dest[ID_WIDTH-1:0]};
        {is_ending, payload} = content(packet_key(ID, sent), sent_beats);
        {s_tlast, s_tuser, s_tkeep, s_tdata} <= {is_ending && !is_joined(ID, sent + 1), payload};
      end else begin
        {s_tvalid, s_tdest, s_tlast, s_tuser, s_tkeep, s_tdata} <= {1'b0, {ID_WIDTH + BEAT_WIDTH{1'bx}}};
      end
    end
  endtask

  task check_beat(input integer sender, input [BEAT_WIDTH-1:0] shown);
    integer k;
    begin
      if (received_beats == 0) begin
        source = sender;
        candidates = sender < ENDPOINTS ? pending[sender] : 0;
        if (candidates == 0) fail("a packet arrived that was not sent here, or arrived twice");
        if (ORDERED) candidates = candidates & -candidates;
      end else if (sender != source) fail("two packets are interleaved");
      for (k = 0; candidates >> k != 0; k = k + 1)
        if (candidates[k]) candidates[k] = fits(packet_key(source, k), received_beats, shown);
      if (candidates == 0) fail("a beat is corrupt, missing, repeated or out of order");
      received_beats = m_tlast ? 0 : received_beats + 1;
      beats <= beats + 1;
      if (m_tlast) begin
        pending[source] = pending[source] & ~(candidates & -candidates);
        due = due - 1;
        packets <= packets + 1;
      end
    end
  endtask

  task receive;
    reg [ID_WIDTH+BEAT_WIDTH-1:0] shown;
    begin
      shown = {m_tid, m_tlast, USER_WIDTH > 0 ? m_tuser : {USER_BITS{1'b0}},
               KEEP_WIDTH > 0 ? m_tkeep : {KEEP_BITS{1'b0}}, m_tdata};
      if (^{m_tvalid, s_tready} === 1'bx || (m_tvalid && ^shown === 1'bx)) fail("an output is unknown");
      if (was_stalled && (!m_tvalid || shown != stalled_beat)) fail("a stalled beat changed");
      if (m_tvalid && m_tready) check_beat({{32 - ID_WIDTH{1'b0}}, m_tid}, shown[BEAT_WIDTH-1:0]);
      was_stalled = m_tvalid && !m_tready;
      stalled_beat = shown;
      waited = was_stalled ? waited + 1 : 0;
      case (kind)
        OVERLOAD:  m_tready <= 1'b1;
        HOLD_LAST: m_tready <= was_stalled && (!m_tlast || waited > noise[7:4]);
        default:   m_tready <= noise[3:2] != 0;
      endcase
    end
  endtask

  initial begin
    endpoints = ENDPOINTS;
    pairs = PAIRS;
    for (index = 0; index < endpoints; index = index + 1) reach[index] = PRESENT & {ENDPOINTS{PRESENT[index] && PAIRS == 0}};
    for (index = 0; index < pairs; index = index + 1)
      reach[{16'd0, PAIR_LIST[index*32+16+:16]}%ENDPOINTS][{16'd0, PAIR_LIST[index*32+:16]}%ENDPOINTS] = 1'b1;
    prepared = -1;
    {packets, beats, was_running} = 0;
  end

  always @(posedge clk) begin
    if (rst_n !== 1'b1) begin
      if (prepared != round) prepare;
      {s_tvalid, m_tready, done} <= 3'd0;
    end else if (was_running) begin
      noise = scramble(noise + 1);
      receive;
      if (!s_tvalid || s_tready) send;
      done <= due == 0;
    end
    was_running <= rst_n === 1'b1;
  end
endmodule
