// Clocks, resets and the verdict for a bench of tb_lanes. Clock 0 is the fabric's.
//
// Each round gives every clock a speed from 1 to 7, plus up to 2% so that phases drift; the first
// two set the fabric against the rest at 1:7 and 7:1. A round starts with resets that come and go
// in its own order, and overlap for two cycles of the slowest clock. Every fourth is cut short.
// +packets=N and +seed=N vary the run; +fabric_speed=N and +endpoint_speed=N fix the speeds.
// The last line printed starts with PASS or FAIL.
module nocgen_tb_rounds #(
    parameter CLOCKS = 2,
    parameter LANES = 4,
    parameter [LANES-1:0] CUTS = 0,  // in even rounds, each of these lanes sends one packet that is too long
    parameter [LANES*16-1:0] FLAG_CLOCKS = 0,  // by lane, the clock of its too_long
    parameter PATIENCE = 1000  // cycles of the slowest clock without a beat
) (
    input  wire                tick,
    output reg  [CLOCKS-1:0]   clocks,
    output wire [CLOCKS-1:0]   resets_n,
    output reg  [31:0]         round,
    output reg  [31:0]         seed,
    output reg  [31:0]         quota,
    input  wire [LANES-1:0]    done,
    input  wire [LANES*32-1:0] lane_packets,
    input  wire [LANES*32-1:0] lane_beats,
    input  wire                bad_dest,
    input  wire [LANES-1:0]    too_long
);
  localparam ENTER_RESET = 0, OVERLAP = 1, RUN = 2, LINGER = 3, ENDED = 4;
  localparam HALF_CYCLE = 8192;  // a clock of speed 1 advances by 1024 a tick
  localparam SLOWEST_CYCLE = 16;  // in ticks
  localparam STAGGER = 10 * SLOWEST_CYCLE;

  integer clock_count, lane_count, rounds, fabric_speed, endpoint_speed;
  integer stage, stage_ticks, slowest, packets, beats, cycles, c;
  integer step[0:CLOCKS-1];
  integer angle[0:CLOCKS-1];
  reg [CLOCKS-1:0] wanted_n;
  reg [LANES*32-1:0] earlier_beats;
  reg [31:0] noise;
  wire [LANES-1:0] flagged, flagged_twice;

  function integer draw(input integer salt, input integer bound);
    reg [31:0] value;
    begin
      value = (noise + salt) * 32'h85ebca6b;
      value = (value ^ (value >> 13)) * 32'hc2b2ae35;
      draw = (value >> 8) % bound;
    end
  endfunction

  // When a clock's reset starts or ends: the fabric's before all others, or after.
  function integer lateness(input integer clock, input is_fabric_first);
    lateness = (clock == 0) == is_fabric_first ? 0 : 1 + draw(3 * clock, STAGGER);
  endfunction

  task set_speeds;
    integer speed;
    begin
      noise = noise * 32'h9e3779b9 + 1;
      slowest = HALF_CYCLE;
      for (c = 0; c < clock_count; c = c + 1) begin
        speed = round >= 2 ? 1 + draw(3 * c + 1, 7) : (c == 0) == (round == 0) ? 1 : 7;
        if (c == 0 && fabric_speed > 0) speed = fabric_speed;
        if (c > 0 && endpoint_speed > 0) speed = endpoint_speed;
        step[c] = speed * (1024 + draw(3 * c + 2, 21));
        if (step[c] < slowest) slowest = step[c];
      end
    end
  endtask

  task enter(input integer next);
    {stage, stage_ticks} = {next, -32'd1};
  endtask

  task conclude(input [8*72-1:0] failure);
    begin
      {packets, beats} = 0;
      for (c = 0; c < lane_count; c = c + 1) begin
        packets = packets + lane_packets[c*32+:32];
        beats = beats + lane_beats[c*32+:32];
      end
      enter(ENDED);
      if (failure == 0) begin
        $display("PASS packets=%0d beats=%0d dropped=0 cycles=%0d", packets, beats, cycles);
        $finish;
      end else begin
        $display("FAIL packets=%0d round %0d: %0s", packets, round, failure);
        $stop;
      end
    end
  endtask

  initial begin
    clock_count = CLOCKS;
    lane_count = LANES;
    if (!$value$plusargs("packets=%d", quota)) quota = 32;
    if (!$value$plusargs("seed=%d", seed)) seed = 1;
    if (!$value$plusargs("fabric_speed=%d", fabric_speed)) fabric_speed = 0;
    if (!$value$plusargs("endpoint_speed=%d", endpoint_speed)) endpoint_speed = 0;
    rounds = quota > 32 ? (quota + 31) / 32 : 1;
    quota = (quota + rounds - 1) / rounds;
    rounds = 8 * rounds + 1;
    {clocks, wanted_n, round, cycles, stage_ticks, earlier_beats} = 0;
    for (c = 0; c < clock_count; c = c + 1) angle[c] = 0;
    noise = seed;
    stage = OVERLAP;
    set_speeds;
  end

  always @(posedge tick) begin
    for (c = 0; c < clock_count; c = c + 1) begin
      angle[c] = angle[c] + step[c];
      if (angle[c] >= HALF_CYCLE) begin
        angle[c] = angle[c] - HALF_CYCLE;
        clocks[c] <= !clocks[c];
        if (c == 0 && !clocks[c]) cycles = cycles + 1;
      end
    end
    case (stage)
      ENTER_RESET: begin
        for (c = 0; c < clock_count; c = c + 1) if (stage_ticks == lateness(c, round[2])) wanted_n[c] = 1'b0;
        if (resets_n == 0) begin
          round = round + 1;
          set_speeds;
          enter(OVERLAP);
        end
      end
      OVERLAP: begin
        for (c = 0; c < clock_count; c = c + 1)
          if (stage_ticks == 4 * HALF_CYCLE / slowest + lateness(c, round[0] ^ round[2])) wanted_n[c] = 1'b1;
        if (&resets_n) enter(RUN);
      end
      RUN:
        if (bad_dest) conclude("a good packet was dropped");
        else if (round % 4 == 3 && stage_ticks == 3 * STAGGER) enter(ENTER_RESET);
        else if (&done) enter(LINGER);
        else if (stage_ticks % (PATIENCE * SLOWEST_CYCLE) == 0) begin
          if (stage_ticks > 0 && lane_beats == earlier_beats) conclude("watchdog: packets are stuck (deadlock or loss)");
          earlier_beats = lane_beats;
        end
      // Time for a stray beat to show.
      LINGER:
        if (flagged != (CUTS & {LANES{!round[0] && quota > 1}}) || flagged_twice != 0)
          conclude("too_long does not pulse once for each packet that is cut");
        else if (stage_ticks == 2 * STAGGER) if (round + 1 == rounds) conclude(0); else enter(ENTER_RESET);
      default: ;
    endcase
    stage_ticks = stage_ticks + 1;
  end

  genvar g;
  generate
    for (g = 0; g < CLOCKS; g = g + 1) begin : g_reset
      reg level_q = 1'b0;
      always @(posedge clocks[g]) level_q <= wanted_n[g];
      assign resets_n[g] = level_q;
    end
    for (g = 0; g < LANES; g = g + 1) begin : g_flags
      localparam CLOCK = {16'd0, FLAG_CLOCKS[g*16+:16]};
      reg once_q, twice_q;
      always @(posedge clocks[CLOCK])
        {once_q, twice_q} <= resets_n[CLOCK] ? {once_q | too_long[g], twice_q | once_q & too_long[g]} : 2'b00;
      assign {flagged[g], flagged_twice[g]} = {once_q, twice_q};
    end
  endgenerate
endmodule
