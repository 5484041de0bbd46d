// A segment's gate, crossing and fences, before three members that answer late or never and are detached at random.
// It runs with one clock, and with a members' clock that changes speed, stops, and is reset while all are detached.
`include "unit.vh"

module segment_faults_tb;
  `ROUNDS(4, 2500)
  segment_faults_case #(0) u_direct (clk, rst_n, cycle);
  segment_faults_case #(1) u_crossed (clk, rst_n, cycle);
endmodule

module segment_faults_case #(parameter CROSSES = 0) (input wire clk, input wire rst_n, input wire [31:0] cycle);
  // The third member has no timeout, so it always answers in the end.
  localparam [17:0] TIMEOUTS = {6'd0, 6'd45, 6'd30};

  reg own_clk = 1'b0;
  always #(cycle % 1000 < 500 ? 2 : 7) own_clk = !own_clk && (cycle % 500 < 100 || cycle % 500 > 170);
  wire bus_clk = CROSSES ? own_clk : clk;

  reg valid = 1'b0, mapped, allowed;
  reg [1:0] member = 2'd0;
  reg [7:0] tag = 8'd0;
  reg [2:0] detach = 3'd0, busy, late;
  wire [2:0] detached, driver_rst_n, cause;
  wire [1:0] resp;
  wire done, free, start, cancel, answered, bus_start;
  wire [9:0] request, answer;
  wire powers_down = CROSSES && cycle % 1250 >= 850 && cycle % 1250 < 1050;
  wire bus_rst_n = rst_n && !(powers_down && &detach && &detached);
  reg [1:0] chosen;
  reg [7:0] tags[0:2];
  integer waits[0:2];
  wire bus_answered = busy[chosen] && waits[chosen] == 0;
  wire [9:0] bus_answer = bus_answered ? {tags[chosen][0], 1'b0, tags[chosen]} : 10'bx;

  nocgen_segment_gate #(3, 2, 6, TIMEOUTS) u_gate (
      clk, rst_n, valid, mapped, allowed, member, detached, done, resp, cause, free, start, cancel, answered, answer[9:8]
  );
  genvar g;
  generate
    if (CROSSES) begin : g_crossing
      nocgen_segment_crossing #(10, 10, 1'b1) u_crossing (
          clk, rst_n, free, start, {member, tag}, cancel, answered, answer, bus_clk, bus_rst_n, bus_start, request, bus_answered, bus_answer
      );
    end else begin : g_direct
      assign {free, bus_start, request, answered, answer} = {1'b1, start, member, tag, bus_answered, bus_answer};
    end
    for (g = 0; g < 3; g = g + 1) begin : g_fence
      nocgen_segment_fence #(CROSSES) u_fence (clk, rst_n, detach[g], valid && member == g, detached[g], bus_clk, bus_rst_n, driver_rst_n[g]);
    end
  endgenerate

  integer m, n, age, resets = 0;
  reg [7:0] last_tag;
  always @(posedge bus_clk) begin
    for (m = 0; m < 3; m = m + 1) begin
      if (waits[m] > 0) waits[m] <= waits[m] - 1;
      else busy[m] <= 1'b0;
      if (!driver_rst_n[m]) busy[m] <= 1'b0;
    end
    if (bus_rst_n && bus_start) begin
      `CHECK(!busy[request[9:8]] && request[7:0] !== last_tag, "a member that is busy is started, or an access starts twice")
      `CHECK(driver_rst_n[request[9:8]], "a driver is started in its reset")
      {chosen, last_tag} <= request;
      {busy[request[9:8]], tags[request[9:8]]} <= {1'b1, request[7:0]};
      waits[request[9:8]] <= !`ONE_IN(12) ? `BELOW(4) : request[9] || `ONE_IN(2) ? 20 + `BELOW(40) : 1000000;
    end
  end

  wire [5:0] limit = TIMEOUTS[6*member+:6];
  wire [2:0] due = !mapped ? 3'd1 : !allowed ? 3'd2 : detached[member] ? 3'd4 : late[member] ? 3'd3 : 3'd0;
  reg [2:0] must_close, must_stay, was_detached;
  integer seen[0:4], open_for[0:2];
  initial for (n = 0; n < 5; n = n + 1) seen[n] = 0;

  always @(posedge clk) begin
    if (!rst_n) begin
      {valid, late, must_close, must_stay, was_detached, detach} <= 0;
      age <= 0;
      if (cycle % 2500 > 0) `CHECK(detached === 3'd0, "a reset leaves a member detached")
    end else begin
      `CHECK((detached & (must_close | must_stay)) == (must_close | must_stay), "a member that is idle is not detached")
      `CHECK((detached & ~was_detached & ~must_close) == 0, "a member is detached unasked, or in use")
      `CHECK(valid || {done, start, cancel, cause} == 0, "something happens without an access")
      if (valid && due > 0) `CHECK({done, start, cause, resp} == {2'b10, due, 1'b1, due < 3}, "an access is not refused at once")
      if (valid && due == 0 && !done) `CHECK(cause == 0 && (limit == 0 || age < limit), "an access outlasts its timeout")
      if (valid && due == 0 && done && cause > 0) `CHECK({cause, resp, start} == 6'b011100 && limit > 0 && age == limit, "an early timeout")
      if (valid && done && cause == 0) `CHECK({resp, answer[7:0]} == {tag[0], 1'b0, tag}, "the answer is another access's")
      if (done) seen[cause] = seen[cause] + 1;
      age <= valid && !done ? age + 1 : 0;
      {was_detached, must_stay} <= {detached, detach & detached};
      for (n = 0; n < 3; n = n + 1) begin
        must_close[n] <= detach[n] && !(valid && member == n);
        late[n] <= !detached[n] && (late[n] || (cause == 3 && member == n));
        open_for[n] = detach[n] || !detached[n] ? 0 : open_for[n] + 1;
        `CHECK(open_for[n] < 100, "a member is not attached again")
        if (`ONE_IN(detach[n] ? 8 : 120) || (detached[n] && `ONE_IN(20))) detach[n] <= !detach[n];
        if (powers_down || cycle % 2500 >= 2400) detach[n] <= 1'b1;
      end
      resets = resets + !bus_rst_n;
      `CHECK(age < 250, "an access never ends")
      if (!valid || done) begin
        {valid, mapped, allowed} <= {!`ONE_IN(3), !`ONE_IN(10), !`ONE_IN(10)};
        member <= `BELOW(3);
        tag <= tag + 8'd1;
      end
    end
    if (cycle == 9999) `CHECK(!CROSSES || resets > 500, "the members' side is seldom reset")
    if (cycle == 9999) for (n = 0; n < 5; n = n + 1) `CHECK(seen[n] > 20, "a kind of answer is rare")
  end
endmodule
