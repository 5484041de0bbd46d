// The parts that contain a bad endpoint, against plain counts and lists.
`include "unit.vh"

// The subordinate does anything at all, answers that it does not owe included. Its ID is the low bit of a key.
module axi_fence_check #(parameter WRITES = 1, TIMEOUT = 5) (input wire clk, rst_n);
  localparam ENTRIES = 3;
  reg cut = 0, holds, clears, paused, valid = 0, data_valid, data_last, ready, far_ready, far_data_ready, far_valid, sluggish;
  reg [1:0] key, len, far_key;
  reg [3:0] address, rest, data, far_answer;
  wire idle_o, late_o, expires_o, ready_o, data_ready_o, valid_o, last_o, far_valid_o, far_data_valid_o, far_last_o, far_ready_o;
  wire [1:0] key_o, far_key_o;
  wire [3:0] owed_o, answer_o, far_address_o, far_rest_o, far_data_o;
  wire [7:0] far_len_o;

  nocgen_axi_fence #(WRITES, ENTRIES, 2, 1, 2, 4, 4, 4, 4, TIMEOUT) u_fence (
      clk, rst_n, cut, holds, clears, idle_o, late_o, paused, expires_o, owed_o,
      valid, ready_o, key, address, {6'd0, len}, rest, data_valid, data_last, data_ready_o, data, valid_o, ready, key_o, last_o, answer_o,
      far_valid_o, far_ready, far_key_o, far_address_o, far_len_o, far_rest_o, far_data_valid_o, far_last_o, far_data_ready, far_data_o,
      far_valid, far_ready_o, far_key, far_answer
  );

  reg in_burst, shows, shows_data, starts, takes_data, ends, answers, restarts, owes;
  reg [11:0] shown;
  reg [4:0] shown_data;
  reg [ENTRIES-1:0] pending;
  reg [7:0] debts[0:ENTRIES-1];  // each {key, address, the beats that are left less one}
  integer next, oldest, k, waited;

  always @(posedge clk) begin
    waited = restarts ? 0 : waited + !paused;
    if (answers) {pending[oldest], debts[oldest][1:0]} = {debts[oldest][1:0] != 0, debts[oldest][1:0] - 2'd1};
    if (ends) {pending[next], debts[next]} = {1'b1, key, address, WRITES ? 2'd0 : len};
    next = (next + ends) % ENTRIES;
    if (!shows || far_ready) {shows, shown} = {starts && !cut, key, address, len, rest};
    if (!shows_data || far_data_ready) {shows_data, shown_data} = {WRITES && takes_data && data_valid && !cut, data_last, data};
    in_burst = (in_burst || starts) && !ends;
    if (clears || !rst_n) {shows, shows_data} = 0;
    if (!rst_n) {in_burst, pending, next, waited} = 0;

    #1 if (`ONE_IN(30) || !rst_n) sluggish = `ONE_IN(2);
    cut = rst_n && (cut ? !`ONE_IN(10) : `ONE_IN(60) || (TIMEOUT > 0 && waited > TIMEOUT));
    {holds, clears, paused, ready} = {`ONE_IN(8), cut && `ONE_IN(4), `ONE_IN(6), !`ONE_IN(4)};
    if (!in_burst) {valid, key, len, address, rest} = $random;
    {data, far_ready, far_data_ready, far_key, far_answer} = $random;
    {data_valid, data_last, far_valid} = {!WRITES || !`ONE_IN(4), !WRITES || `ONE_IN(3), sluggish ? `ONE_IN(12) : `ONE_IN(2)};

    owes = 0;
    for (k = next + ENTRIES - 1; k >= next; k = k - 1)
      if (pending[k%ENTRIES] && (cut || debts[k%ENTRIES][6] == far_key[0])) {owes, oldest} = {1'b1, k % ENTRIES};
    starts = valid && !in_burst && !holds && !pending[next] && (cut || !shows || far_ready);
    takes_data = (in_burst || starts) && (cut || !shows_data || far_data_ready);
    {ends, answers} = {takes_data && data_valid && data_last, owes && (cut || far_valid) && ready};
    restarts = cut || (pending == 0 && (!in_burst || (shows_data && far_data_ready))) || answers;
    #1 `CHECK({ready_o, data_ready_o, far_ready_o} == {ends, takes_data, cut || ready}, "a READY is wrong")
    `CHECK({far_valid_o, far_data_valid_o, valid_o} == {shows, shows_data, owes && (cut || far_valid)}, "a VALID is wrong")
    if (shows) `CHECK({far_key_o, far_address_o, far_len_o, far_rest_o} == {shown[11:6], 6'd0, shown[5:0]}, "the wrong request is shown")
    if (shows_data) `CHECK({far_last_o, far_data_o} == shown_data, "the wrong data is shown")
    if (valid_o) `CHECK({key_o, answer_o} == (cut ? {debts[oldest][7:6], 4'd2} : {far_key, far_answer}), "the wrong answer is given")
    if (valid_o) `CHECK({owed_o, last_o} == {debts[oldest][5:2], debts[oldest][1:0] == 0}, "the wrong request is answered")
    `CHECK({idle_o, late_o} == {pending == 0 && !in_burst, (valid_o && !ready) || (in_burst && !shows_data)}, "the state is told wrongly")
    `CHECK(expires_o == (TIMEOUT > 0 && waited == TIMEOUT && !restarts && !paused), "the timeout comes at the wrong time")
  end
endmodule

module axi_fence_control_check (input wire clk, rst_n);
  reg close = 0, idle, expires = 0, cut, timed_out;
  wire cut_o, timed_out_o, holds_o, clears_o;

  nocgen_axi_fence_control u_control (clk, rst_n, close, idle, expires, cut_o, timed_out_o, holds_o, clears_o);

  always @(posedge clk) begin
    if (expires) {cut, timed_out} = 2'b11;
    else if (timed_out) timed_out = !close;
    else if (idle) cut = close;
    if (!rst_n) {cut, timed_out} = 0;
    #1 {close, idle, expires} = {close ^ `ONE_IN(6), `ONE_IN(2), !cut && `ONE_IN(8)};
    #1 `CHECK({cut_o, timed_out_o, holds_o, clears_o} == {cut, timed_out, cut != close && !timed_out, cut && close}, "the cut is wrong")
  end
endmodule

module axi_manager_fence_check (input wire clk, rst_n);
  reg close = 0, last, drained;
  reg [7:0] len;
  reg [2:0] valid = 0, ready, open;
  reg [1:0] answer_valid = 0, answer_ready;
  wire drained_o;
  wire [2:0] ready_o, valid_o;
  wire [1:0] answer_ready_o;
  integer owed, reads, writes;

  nocgen_axi_manager_fence u_fence (clk, rst_n, close, drained_o, len, last, valid, ready_o, valid_o, ready, answer_valid, answer_ready, answer_ready_o);

  always @(posedge clk) begin
    drained = close && {owed, reads, writes} == 0;
    if (valid[0] && ready[0] && open[0]) {owed, writes} = {owed + len + 32'd1, writes + 32'd1};
    owed = owed - (valid[1] && ready[1] && open[1]);
    reads = reads + (valid[2] && ready[2] && open[2]) - (answer_valid[1] && answer_ready[1] && last);
    writes = writes - (answer_valid[0] && answer_ready[0]);
    if (!rst_n) {drained, owed, reads, writes} = {1'b1, 96'd0};
    #1 {valid, ready, answer_ready, last} = $random;
    {close, len, answer_valid} = {close ^ `ONE_IN(close ? 40 : 8), 6'd0, `ONE_IN(2) ? 2'd0 : 2'd2, reads > 0, writes > 0};
    open = close ? {1'b0, owed > 0, owed < 0} : 3'b111;
    #1 `CHECK({valid_o, ready_o} == {valid & open, ready & open}, "the wrong channels are open")
    `CHECK({drained_o, answer_ready_o} == {drained, close && drained ? 2'd0 : answer_ready}, "it is drained at the wrong time")
  end
endmodule

// The fence follows close_o after a while. The endpoint's own clock is slower, and its reset comes while it is out.
module axi_detacher_check #(parameter CROSSES = 1, FENCE_THERE = 1) (input wire clk, rst_n);
  reg slow_clk = 0, port_rst_n = 0, detach = 0, drained = 1, was_asked, was_detached, has_flushed;
  wire detached_o, close_o, rst_no, port_rst_no;
  wire port_clk = CROSSES ? slow_clk : clk, fence_clk = FENCE_THERE ? port_clk : clk;
  integer waited, age, resets;

  nocgen_axi_detacher #(CROSSES, FENCE_THERE) u_detacher (clk, rst_n, port_clk, port_rst_n, detach, detached_o, close_o, drained, rst_no, port_rst_no);

  always @(negedge clk) slow_clk <= !slow_clk || !rst_n;
  always @(posedge clk) if (!rst_n) slow_clk <= 0;
  always @(posedge fence_clk) if (!rst_n) drained <= FENCE_THERE; else if (!close_o || `ONE_IN(3)) drained <= close_o;
  always @(posedge port_clk) if (!port_rst_no) has_flushed <= 1;

  always @(posedge clk) begin
    {waited, age} = rst_n ? {detach == detached_o ? 32'd0 : waited + 32'd1, age + 32'd1} : 0;
    if (age > 2) begin
      `CHECK(waited < 80, "detached_o does not follow")
      if (detached_o && !was_detached) `CHECK(was_asked && drained && !rst_no, "it is out before it is drained")
      if (!detached_o && was_detached) `CHECK(!was_asked && !drained && !close_o && rst_no && port_rst_no && has_flushed, "it is in too early")
      if (detached_o && detach) `CHECK(close_o && !rst_no, "it is open while it is out")
      if (!detached_o) `CHECK(rst_no, "its crossing is reset while it is in")
    end
    if (!detached_o) has_flushed <= 0;
    {was_asked, was_detached} = {detach, detached_o};
    resets = !rst_n ? 0 : CROSSES && detach && detached_o && `ONE_IN(6) ? 12 : resets - (resets > 0);
    #1 port_rst_n = rst_n && resets == 0;
    if (!rst_n) detach = `ONE_IN(3);
    else if (age > 10 && detach == detached_o && `ONE_IN(6)) detach = !detach;
  end
endmodule

module error_log_check (input wire clk, rst_n);
  reg [151:0] errors = 0;
  reg [75:0] picked, kept;
  reg [44:0] asked = 0, ring;
  reg [31:0] word;
  reg recorded, is_asked;
  wire [75:0] picked_o;
  wire [44:0] ring_o;
  wire irq_o;

  nocgen_axi_error_pick #(2, 76) u_pick (clk, rst_n, errors, picked_o);
  nocgen_error_log #(2) u_log (clk, rst_n, picked_o, irq_o, asked, ring, ring_o);

  always @(posedge clk) begin
    if (!recorded || asked[35]) {recorded, kept} = {picked[2:0] != 0, picked};
    picked = errors[2:0] != 0 ? errors[75:0] : errors[151:76];
    if (!rst_n) {recorded, picked[2:0]} = 0;
    #1 {errors, ring} = {$random, $random, $random, $random, $random, $random, $random};
    if (!`ONE_IN(5)) errors[2:0] = 0;
    if (!`ONE_IN(5)) errors[78:76] = 0;
    asked = {`ONE_IN(8), 2'd0, `ONE_IN(6), 32'd0} | `BELOW(9) | `ONE_IN(8) << `BELOW(32);
    is_asked = asked[32:0] >= 4 && asked[32:0] <= 6;
    word = !recorded ? 0 : asked[1:0] == 0 ? 1 << 31 | kept[11:4] << 8 | kept[3] << 4 | kept[2:0] : kept >> 32 * asked[1:0] - 20;
    #1 `CHECK(irq_o == recorded && picked_o[2:0] == picked[2:0], "an error is recorded at the wrong time")
    `CHECK(ring_o == (is_asked ? {ring[44:33], 1'b1, word} : ring), "a register of the log is wrong")
  end
endmodule

module containment_parts_tb;
  `ROUNDS(10, 300)
  axi_fence_check #(1, 5) u_writes (clk, rst_n);
  axi_fence_check #(0, 8) u_reads (clk, rst_n);
  axi_fence_check #(0, 0) u_patient_reads (clk, rst_n);
  axi_fence_control_check u_control (clk, rst_n);
  axi_manager_fence_check u_manager (clk, rst_n);
  axi_detacher_check #(1, 1) u_far_manager (clk, rst_n);
  axi_detacher_check #(1, 0) u_far_subordinate (clk, rst_n);
  axi_detacher_check #(0, 1) u_near (clk, rst_n);
  error_log_check u_log (clk, rst_n);
endmodule
