// Self-checking traffic for the collective lanes, which runs beside the unicast traffic.
// A script of steps is drawn as it goes: multicasts, reductions, barriers and bad packets, for groups that overlap.
// Each endpoint does its part of each step in turn. Senders and receivers nap at random.
// While `freeze` is set, one receiver and one contributor stop altogether, which unicast must not notice.
module nocgen_tb_collectives #(
    parameter ENDPOINTS = 4,
    parameter GROUPS = 1,
    parameter [GROUPS*ENDPOINTS-1:0] MEMBERS = {GROUPS * ENDPOINTS{1'b1}},
    parameter [0:0] MULTICAST = 1'b1,
    parameter [0:0] REDUCTION = 1'b1,
    parameter ID_WIDTH = 2,
    parameter GROUP_WIDTH = 1,
    parameter DATA_WIDTH = 32,
    parameter [0:0] LATE_FLAGS = 1'b0,  // bad_collective comes through a FIFO between clocks
    parameter PATIENCE = 1000  // cycles without a beat before the watchdog fires
) (
    input  wire                             clk,
    input  wire                             rst_n,
    input  wire                             freeze,
    input  wire                             finish,  // draw no more steps
    output reg                              done,
    output reg  [ENDPOINTS-1:0]             s_tvalid,
    input  wire [ENDPOINTS-1:0]             s_tready,
    output reg  [ENDPOINTS-1:0]             s_tlast,
    output reg  [ENDPOINTS*DATA_WIDTH-1:0]  s_tdata,
    output reg  [ENDPOINTS*GROUP_WIDTH-1:0] s_tdest,
    output reg  [ENDPOINTS*6-1:0]           s_tuser,
    input  wire [ENDPOINTS-1:0]             m_tvalid,
    output reg  [ENDPOINTS-1:0]             m_tready,
    input  wire [ENDPOINTS-1:0]             m_tlast,
    input  wire [ENDPOINTS*DATA_WIDTH-1:0]  m_tdata,
    input  wire [ENDPOINTS*GROUP_WIDTH-1:0] m_tdest,
    input  wire [ENDPOINTS*6-1:0]           m_tuser,
    input  wire [ENDPOINTS*ID_WIDTH-1:0]    m_tid,
    input  wire [ENDPOINTS-1:0]             bad_collective
);
  localparam COPY = 0, ADD = 1, MIN = 2, MAX = 3, UMIN = 4, UMAX = 5, AND = 6, OR = 7, XOR = 8;
  localparam FP32 = 9, BF16 = 10, BARRIER = 11;
  localparam WINDOW = 8;  // steps under way
  localparam LONGEST = 48;  // beats, far more than the buffers of a branch hold
  localparam LONGEST_NAP = 80;
  localparam FEWEST_STEPS = 12;  // since the last reset
  localparam WORDS = (DATA_WIDTH + 63) / 64;
  localparam LABEL_WIDTH = ID_WIDTH + GROUP_WIDTH + 6;

  // Loop bounds are variables, so that no compiler unrolls the loops.
  integer endpoints, words, oldest, drawn, idle_cycles, cycle;
  integer multicasts, reductions, barriers, drops, flags_owed;
  reg [31:0] seed, random_state;

  // By step, modulo WINDOW. A label is {tid, tdest, tuser}.
  reg [LABEL_WIDTH-1:0] label[0:WINDOW-1];
  reg [ENDPOINTS-1:0] senders[0:WINDOW-1];  // that have not finished
  reg [ENDPOINTS-1:0] absent[0:WINDOW-1];  // that have not begun
  reg [ENDPOINTS-1:0] receivers[0:WINDOW-1];  // that have not finished
  reg [WINDOW-1:0] is_bad;
  integer length[0:WINDOW-1];
  integer quitter[0:WINDOW-1];  // a contributor that sends one beat only
  reg [DATA_WIDTH-1:0] expected[0:WINDOW*LONGEST-1];
  // By endpoint.
  integer send_step[0:ENDPOINTS-1], send_beat[0:ENDPOINTS-1], send_nap[0:ENDPOINTS-1], drops_due[0:ENDPOINTS-1];
  integer receive_slot[0:ENDPOINTS-1], receive_beat[0:ENDPOINTS-1], receive_nap[0:ENDPOINTS-1];
  reg [LABEL_WIDTH+DATA_WIDTH+1:0] stalled[0:ENDPOINTS-1];

  function [31:0] mixed(input [31:0] value);
    begin
      mixed = (value ^ (value >> 15)) * 32'h2c1b3c6d;
      mixed = (mixed ^ (mixed >> 12)) * 32'h297a2d39;
      mixed = mixed ^ (mixed >> 15);
    end
  endfunction

  // A number below `bound`. Each use between two changes of random_state has its own `salt`.
  function integer pick(input integer salt, input integer bound);
    pick = (mixed(random_state + salt) >> 1) % bound;
  endfunction

  function integer member_from(input integer group, input integer id);
    begin
      member_from = id % ENDPOINTS;
      while (!MEMBERS[group*ENDPOINTS+member_from]) member_from = (member_from + 1) % ENDPOINTS;
    end
  endfunction

  // The FP32 bits of a count up to 256, which BF16 holds too.
  function [31:0] float_of(input [31:0] count);
    integer power;
    begin
      for (power = 0; count >> power > 1; power = power + 1) float_of = 0;
      float_of = count == 0 ? 0 : (126 + power << 23) + (count << 23 - power);
    end
  endfunction

  // Floating-point lanes hold counts until they are sent or compared, so their sums are exact in any order.
  function [DATA_WIDTH-1:0] encoded(input [3:0] code, input [WORDS*64-1:0] beat);
    integer low;
    reg [31:0] lane;
    begin
      for (low = 0; low < words * 64 && (code == FP32 || code == BF16); low = low + 32) begin
        lane = beat[low+:32];
        beat[low+:32] = float_of(lane >> 16) | (code == BF16 ? float_of(lane & 32'hffff) >> 16 : 0);
      end
      encoded = beat[DATA_WIDTH-1:0];
    end
  endfunction

  function [WORDS*64-1:0] term(input integer step, input integer n, input integer beat);
    integer low;
    reg [3:0] code;
    reg [31:0] mask;
    begin
      code = label[step%WINDOW][3:0];
      mask = code != FP32 && code != BF16 ? ~0 : n < 256 ? 32'h00010001 : 0;
      term = 0;
      for (low = 0; low < words * 64; low = low + 32)
        term[low+:32] = mask & mixed(mixed(mixed(seed + step) + n) + beat * WORDS * 64 + low);
    end
  endfunction

  function [WORDS*64-1:0] combined(input [5:0] operation, input [WORDS*64-1:0] a, input [WORDS*64-1:0] b);
    integer low, bits;
    reg [3:0] code;
    reg [63:0] x, y, mask, sign;
    begin
      code = operation[3:0];
      bits = code > UMAX ? 64 : 8 << operation[5:4];
      mask = ~(~64'd0 << bits);
      sign = code == MIN || code == MAX ? 64'd1 << bits - 1 : 0;
      combined = 0;
      for (low = 0; low < words * 64; low = low + bits) begin
        x = a[low/64*64+:64] >> low % 64 & mask;
        y = b[low/64*64+:64] >> low % 64 & mask;
        case (code)
          MIN, UMIN: x = (x ^ sign) < (y ^ sign) ? x : y;
          MAX, UMAX: x = (x ^ sign) < (y ^ sign) ? y : x;
          AND:       x = x & y;
          OR:        x = x | y;
          XOR:       x = x ^ y;
          default:   x = x + y & mask;
        endcase
        combined[low/64*64+:64] = combined[low/64*64+:64] | x << low % 64;
      end
    end
  endfunction

  task fail(input integer endpoint, input [8*72-1:0] reason);
    begin
      $display("FAIL packets=0 cycle %0d, collective lane of endpoint %0d: %0s", cycle, endpoint, reason);
      $stop;
    end
  endtask

  task draw_step;
    integer slot, group, code, lanes, sender, beat, n;
    reg [WORDS*64-1:0] sum;
    begin
      random_state = random_state + 32'h9e3779b9;
      slot = drawn % WINDOW;
      group = pick(1, GROUPS);
      sender = member_from(0, pick(2, ENDPOINTS));
      code = !REDUCTION || (MULTICAST && pick(3, 2) == 0) ? COPY : pick(4, 6) == 0 ? BARRIER : 1 + pick(5, BF16);
      lanes = code >= ADD && code <= UMAX ? pick(6, DATA_WIDTH % 64 == 0 ? 4 : 3) : 0;
      is_bad[slot] = pick(7, 10) == 0;
      if (is_bad[slot]) begin
        if (GROUPS < 1 << GROUP_WIDTH && pick(8, 2) == 0) group = GROUPS;
        else if (!REDUCTION || !MEMBERS[group*ENDPOINTS+sender]) code = ADD;
        else code = MULTICAST ? BARRIER + 1 + pick(9, 4) : COPY;
      end
      label[slot] = {code == COPY ? sender[ID_WIDTH-1:0] : {ID_WIDTH{1'b0}}, group[GROUP_WIDTH-1:0], lanes[1:0], code[3:0]};
      receivers[slot] = is_bad[slot] ? 0 : MEMBERS[group*ENDPOINTS+:ENDPOINTS];
      senders[slot] = code == COPY || is_bad[slot] ? 1 << sender : receivers[slot];
      absent[slot] = senders[slot];
      length[slot] = code == BARRIER ? 1 : code == COPY && pick(10, 3) == 0 ? LONGEST - pick(11, 16) : 1 + pick(11, 8);
      quitter[slot] = (senders[slot] & senders[slot] - 1) != 0 && pick(12, 4) == 0 ? sender : -1;
      for (beat = 0; beat < length[slot]; beat = beat + 1) begin
        sender = -1;
        for (n = 0; n < endpoints; n = n + 1)
          if (senders[slot][n] && (beat == 0 || n != quitter[slot])) begin
            if (sender < 0) sum = term(drawn, n, beat);
            else sum = combined(label[slot][5:0], sum, term(drawn, n, beat));
            sender = n;
          end
        expected[slot*LONGEST+beat] = code == BARRIER ? 0 : encoded(code[3:0], sum);
      end
      drawn = drawn + 1;
    end
  endtask

  task send(input integer n);
    integer slot, noise;
    reg is_offering;
    begin
      slot = send_step[n] % WINDOW;
      is_offering = s_tvalid[n] && !s_tready[n];
      if (bad_collective[n]) begin
        if (drops_due[n] == 0) fail(n, "bad_collective pulsed for no packet");
        drops_due[n] = drops_due[n] - 1;
        drops = drops + 1;
        flags_owed = flags_owed - 1;
      end else if (drops_due[n] != 0 && !LATE_FLAGS) fail(n, "a bad packet was not flagged");
      if (s_tvalid[n] && s_tready[n]) begin
        if (send_beat[n] == 0 && is_bad[slot]) begin
          drops_due[n] = drops_due[n] + 1;
          flags_owed = flags_owed + 1;
        end
        send_beat[n] = s_tlast[n] ? 0 : send_beat[n] + 1;
        absent[slot][n] = 1'b0;
        senders[slot][n] = !s_tlast[n];
        idle_cycles = 0;
      end
      while (send_step[n] < drawn && !senders[send_step[n]%WINDOW][n]) send_step[n] = send_step[n] + 1;
      slot = send_step[n] % WINDOW;
      send_nap[n] = send_nap[n] > 0 ? send_nap[n] - 1 : pick(1, 64 * ENDPOINTS) == 0 ? pick(2, LONGEST_NAP) : 0;
      if (!is_offering) begin
        is_offering = send_step[n] < drawn && send_nap[n] == 0 && pick(3, 16) != 0 && !(freeze && n == member_from(0, 1));
        s_tvalid[n] <= is_offering;
        // Idle inputs are unknown, and tdest and tuser are noise after the first beat.
        noise = pick(4, 1 << 16);
        {s_tdest[n*GROUP_WIDTH+:GROUP_WIDTH], s_tuser[n*6+:6]} <=
            !is_offering ? {GROUP_WIDTH + 6{1'bx}} : send_beat[n] == 0 ? label[slot][GROUP_WIDTH+5:0] : noise[GROUP_WIDTH+5:0];
        s_tlast[n] <= is_offering ? n == quitter[slot] || send_beat[n] + 1 == length[slot] : 1'bx;
        if (is_offering) s_tdata[n*DATA_WIDTH+:DATA_WIDTH] <= encoded(label[slot][3:0], term(send_step[n], n, send_beat[n]));
        else s_tdata[n*DATA_WIDTH+:DATA_WIDTH] <= {DATA_WIDTH{1'bx}};
      end
    end
  endtask

  // A sender's multicasts keep their order, and so do a group's results.
  function is_same_stream(input [LABEL_WIDTH-1:0] a, input [LABEL_WIDTH-1:0] b);
    if (a[3:0] == COPY) is_same_stream = b[3:0] == COPY && a[GROUP_WIDTH+6+:ID_WIDTH] == b[GROUP_WIDTH+6+:ID_WIDTH];
    else is_same_stream = b[3:0] != COPY && a[6+:GROUP_WIDTH] == b[6+:GROUP_WIDTH];
  endfunction

  task check_beat(input integer n, input [LABEL_WIDTH-1:0] shown_label, input is_last, input [DATA_WIDTH-1:0] data);
    integer step, slot;
    begin
      slot = receive_beat[n] == 0 ? -1 : receive_slot[n];
      for (step = oldest; step < drawn && slot < 0; step = step + 1)
        if (receivers[step%WINDOW][n] && is_same_stream(shown_label, label[step%WINDOW])) slot = step % WINDOW;
      if (slot < 0) fail(n, "a packet arrived that is not for this endpoint, or arrived twice");
      else if (shown_label != label[slot]) fail(n, "packets are interleaved or out of order");
      else if (absent[slot] != 0) fail(n, "a result came before all had contributed");
      else if (data != expected[slot*LONGEST+receive_beat[n]] || is_last != (receive_beat[n] + 1 == length[slot]))
        fail(n, "a beat is wrong, missing or repeated");
      else receivers[slot][n] = !is_last;
      receive_slot[n] = slot;
      receive_beat[n] = is_last ? 0 : receive_beat[n] + 1;
      idle_cycles = 0;
    end
  endtask

  task receive(input integer n);
    reg [LABEL_WIDTH+DATA_WIDTH+1:0] shown;
    begin
      shown = {m_tid[n*ID_WIDTH+:ID_WIDTH], m_tdest[n*GROUP_WIDTH+:GROUP_WIDTH], m_tuser[n*6+:6],
               m_tdata[n*DATA_WIDTH+:DATA_WIDTH], m_tlast[n], m_tvalid[n]};
      if (^{shown, s_tready[n], bad_collective[n]} === 1'bx) fail(n, "an output has unknown bits");
      else if (stalled[n][0] && shown != stalled[n]) fail(n, "a stalled beat changed");
      else if (m_tvalid[n] && m_tready[n]) check_beat(n, shown[DATA_WIDTH+2+:LABEL_WIDTH], shown[1], shown[2+:DATA_WIDTH]);
      stalled[n] = m_tready[n] ? 0 : shown;
      receive_nap[n] = receive_nap[n] > 0 ? receive_nap[n] - 1 : pick(5, 64 * ENDPOINTS) == 0 ? pick(6, LONGEST_NAP) : 0;
      // Odd endpoints wait for valid before they are ready.
      m_tready[n] <= receive_nap[n] == 0 && (n % 2 == 0 || m_tvalid[n]) && !(freeze && n == member_from(0, 0));
    end
  endtask

  task run_cycle;
    integer n;
    begin
      if (drawn < oldest + WINDOW && (!finish || drawn < FEWEST_STEPS)) draw_step;
      for (n = 0; n < endpoints; n = n + 1)
        if (MEMBERS[n]) begin
          random_state = random_state + 32'h9e3779b9;
          receive(n);
          send(n);
        end
      if (oldest < drawn && (senders[oldest%WINDOW] | receivers[oldest%WINDOW]) == 0) begin
        if (!is_bad[oldest%WINDOW])
          case (label[oldest%WINDOW][3:0])
            COPY:    multicasts = multicasts + 1;
            BARRIER: barriers = barriers + 1;
            default: reductions = reductions + 1;
          endcase
        oldest = oldest + 1;
      end
      idle_cycles = freeze || oldest == drawn && flags_owed == 0 ? 0 : idle_cycles + 1;
      if (idle_cycles > PATIENCE) fail(0, "watchdog: collectives are stuck (deadlock or loss)");
      if (finish && oldest == drawn && flags_owed == 0 && !done) begin
        $display("collectives: multicasts=%0d reductions=%0d barriers=%0d refused=%0d", multicasts, reductions, barriers, drops);
        done <= 1'b1;
      end
    end
  endtask

  task restart;
    integer n;
    begin
      {oldest, drawn, idle_cycles, flags_owed} = 0;
      {s_tvalid, m_tready, done} <= 0;
      for (n = 0; n < endpoints; n = n + 1) begin
        {send_step[n], send_beat[n], send_nap[n], drops_due[n], receive_beat[n], receive_nap[n]} = 0;
        stalled[n] = 0;
      end
    end
  endtask

  reg has_been_reset = 1'b0;

  initial begin
    endpoints = ENDPOINTS;
    words = WORDS;
    if (!$value$plusargs("seed=%d", seed)) seed = 1;
    random_state = mixed(seed);
    {cycle, multicasts, reductions, barriers, drops} = 0;
  end

  always @(posedge clk) begin
    if (has_been_reset && rst_n) run_cycle;
    else restart;
    if (!rst_n) has_been_reset <= 1'b1;
    cycle = cycle + 1;
  end
endmodule
