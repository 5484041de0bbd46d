// Both halves of a link with ack/nack, between counting senders and sinks. The rounds go through four kinds of weather.
`include "unit.vh"

module retry_check #(
    parameter VCS = 2, PHITS = 1, STAGES = 1, FAR_STAGES = 1, REPLAY = 7, TIMEOUT = 7, DEPTH = 2
) (input wire clk, rst_n, input wire [31:0] cycle);
  localparam ROUND = 900, CALM = 0, NOISY = 1, BLOCKED = 2, CUT = 3, LAST = VCS - 1;
  localparam LABEL = 2 + $clog2(REPLAY) + $clog2(VCS + 1);
  localparam WIRES = (8 + LABEL + 11 + PHITS - 1) / PHITS, BACK = (VCS + 1 + LABEL + 11 + PHITS - 1) / PHITS;

  wire [31:0] weather = cycle / ROUND % 4, age = cycle % ROUND;
  reg [VCS-1:0] valid = 0, far_credit = 0;
  reg [7:0] flit;
  reg [WIRES-1:0] flips = 0;
  reg [BACK-1:0] back_flips = 0;
  wire [VCS-1:0] credit, far_valid;
  wire [7:0] far_flit;
  wire [WIRES-1:0] phit;
  wire [BACK-1:0] answer;
  wire retried, dead;
  // One way is cut, for long enough to be declared dead.
  wire is_cut = weather == CUT && age > 50 && age < 50 + 36 * (TIMEOUT + 3) * PHITS;

  nocgen_retry_sender #(VCS, 8, REPLAY, PHITS, WIRES, 11, 'h1bb, BACK, 11, 'h1bb, STAGES, FAR_STAGES, TIMEOUT) u_sender (
      clk, rst_n, valid, flit, credit, phit, is_cut && VCS > 1 ? {BACK{1'b1}} : answer ^ back_flips, retried, dead
  );
  nocgen_retry_receiver #(VCS, 8, REPLAY, PHITS, WIRES, 11, 'h1bb, BACK, 11, 'h1bb, FAR_STAGES, STAGES, DEPTH) u_receiver (
      clk, rst_n, is_cut && VCS == 1 ? {WIRES{1'b0}} : phit ^ flips, answer, clk, rst_n, far_valid, far_flit, far_credit
  );

  integer sent[0:LAST], credited[0:LAST], arrived[0:LAST], drained[0:LAST];
  integer v, chosen, retries, early, was_dead;

  always @(posedge clk) begin
    for (v = 0; v < VCS; v = v + 1) begin
      if (rst_n && far_valid[v]) `CHECK(far_flit == (arrived[v] * 7 + v) % 256 && arrived[v] < sent[v], "a flit is lost, repeated or altered")
      sent[v] = rst_n ? sent[v] + valid[v] : 0;
      credited[v] = rst_n ? credited[v] + credit[v] : 0;
      arrived[v] = rst_n ? arrived[v] + far_valid[v] : 0;
      drained[v] = rst_n ? drained[v] + far_credit[v] : 0;
      `CHECK(credited[v] <= arrived[v] && arrived[v] - drained[v] <= DEPTH, "a credit comes early, or the far buffer overflows")
      if (age == ROUND - 1) `CHECK(credited[v] == sent[v] && sent[v] > 0, "the link does not drain")
    end
    {retries, was_dead} = rst_n ? {retries + retried, was_dead | dead} : 0;
    if (rst_n) `CHECK((credit & credit - 1) == 0 && (far_valid & far_valid - 1) == 0, "two VCs share a cycle")
    if (rst_n && dead && !was_dead) `CHECK(is_cut && retries >= 31, "a link is called dead too soon")
    if (age == 100) early = arrived[LAST];
    if (age == 100 + 240 && (weather == CALM || weather == BLOCKED)) `CHECK(arrived[LAST] - early == 240 / PHITS, "it is below full rate")
    if (age == ROUND - 1) `CHECK({retries > 0, was_dead > 0, dead} == {weather[0], weather == CUT, 1'b0}, "its state is told wrongly")

    // In calm weather the last VC has the link to itself at first. In the blocked round, the sinks of the others stall.
    #1 chosen = weather[0] || age < 40 || age > 350 ? `BELOW(VCS) : LAST;
    valid = age > 2 && age < 450 && sent[chosen] - credited[chosen] < REPLAY && !(weather == NOISY && `ONE_IN(2)) ? 1 << chosen : 0;
    flit = valid ? sent[chosen] * 7 + chosen : 8'bx;
    for (v = 0; v < VCS; v = v + 1)
      far_credit[v] = arrived[v] + far_valid[v] > drained[v] &&
          (weather == NOISY ? `ONE_IN(2) : weather != BLOCKED || v == LAST || age > 350);
    flips = weather == NOISY && age < 500 && `ONE_IN(12 * PHITS) ? 1 << `BELOW(WIRES) | 1 << `BELOW(WIRES) : 0;
    back_flips = weather == NOISY && age < 500 && `ONE_IN(5 * PHITS) ? 1 << `BELOW(BACK) : 0;
  end
endmodule

module retry_counters_check (input wire clk, rst_n);
  reg [2:0] retried, dead;
  reg [44:0] ring = 0;
  reg [27:0] counts[0:2];
  wire [44:0] ring_o;
  integer p;

  // Its outputs are the ports 0, 2 and 3 of router 1.
  nocgen_retry_counters #(3, 2, {6'd1, 6'd1, 6'd0}) u_counters (clk, rst_n, 2'd1, retried, dead, ring, ring_o);

  always @(posedge clk) begin
    for (p = 0; p < 3; p = p + 1) counts[p] = !rst_n || ring[35] ? 0 : counts[p] + (retried[p] && !ring[34]);
    #1 {retried, dead, ring[44:36]} = $random;
    ring[35:32] = {`ONE_IN(40), `ONE_IN(5), !`ONE_IN(5), `ONE_IN(5)};
    ring[31:0] = (`ONE_IN(4) ? `BELOW(8) : 2) << 8 | `BELOW(5) << 2 | (`ONE_IN(4) ? `BELOW(4) : 3);
    p = ring[7:2] - (ring[7:2] > 0);
    #1 if (ring[33:32] == 2 && ring[10:8] == 2 && ring[1:0] == 3 && ring[7:2] != 1 && p < 3) begin
      `CHECK(ring_o == {ring[44:33], 1'b1, counts[p], 3'd0, dead[p]}, "a register is wrong")
    end else `CHECK(ring_o == ring, "it answers for another's register")
  end
endmodule

// Both halves share the CRC's module, so they would agree on a wrong code. This divides a bit at a time.
module retry_crc_check (input wire clk);
  reg [69:0] word = 0;
  reg [14:0] remainder;
  wire [14:0] crc;
  integer i;

  nocgen_retry_crc #(70, 15, 15'h4599) u_crc (word, crc);

  always @(posedge clk) begin
    remainder = 0;
    for (i = 69; i >= 0; i = i - 1) remainder = remainder << 1 ^ (remainder[14] ^ word[i] ? 15'h4599 : 15'h0);
    #1 `CHECK(crc == ~remainder, "the CRC is not the inverted remainder")
    word = {$random, $random, $random};
  end
endmodule

module retry_tb;
  `ROUNDS(4, 900)
  retry_check #(2, 1, 1, 1, 9, 7, 2) u_short (clk, rst_n, cycle);
  retry_check #(1, 2, 2, 1, 7, 6, 1) u_narrow (clk, rst_n, cycle);
  retry_check #(3, 1, 2, 2, 13, 11, 3) u_long (clk, rst_n, cycle);
  retry_check #(2, 1, 1, 1, 9, 8, 2) u_timeout_of_a_power_of_two (clk, rst_n, cycle);
  retry_counters_check u_counters (clk, rst_n);
  retry_crc_check u_crc (clk);
endmodule
