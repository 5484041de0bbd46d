// One router's counters and stall watchdog, and its stage of the ring that leads to monitor_port.
//
// The ring carries {alarm, router, port, clear, freeze, busy, answered, word}. A read sets busy and
// puts {router + 1, port, register} in word; the router that has the register replaces that with
// its value. The registers are flits out, cycles stalled, and the longest present wait.
//
// A flit can wait in a VC of an input, or in one of the tile's other places, such as a sink's buffer
// or the collective tree. Each of those counts as part of an input, its home.
module nocgen_monitor #(
    parameter INPUTS = 2,             // the router's inputs; 1 to 64
    parameter OUTPUTS = 2,            // the router's outputs; 1 to 64
    parameter VCS = 2,                // virtual channels of a port
    parameter OTHERS = 1,             // other places where a flit can wait; at least 1
    parameter ROUTER_WIDTH = 2,       // bits of a router's number; 1 to 16
    parameter [0:0] COUNTERS = 1'b1,  // builds the counters of flits and stalls
    parameter WATCHDOG_CYCLES = 100,  // the wait that raises the alarm; 0 for no watchdog
    // For each input, the pruned ports below it. Its number on the ring is that much above its place.
    parameter [INPUTS*6-1:0] INPUT_SKIPS = 0,
    // The same for each output.
    parameter [OUTPUTS*6-1:0] OUTPUT_SKIPS = 0
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire [ROUTER_WIDTH-1:0]  id_i,     // a constant: the router, and its place on the ring
    input  wire [OUTPUTS-1:0]       flit_i,   // a flit leaves by this output
    input  wire [VCS*INPUTS-1:0]    valid_i,  // VC v of input i, at v*INPUTS + i, holds a flit
    input  wire [VCS*INPUTS-1:0]    pop_i,    // and that leaves
    input  wire [OTHERS-1:0]        waits_i,  // another place holds a flit, and that stays
    input  wire [OTHERS*6-1:0]      homes_i,
    input  wire [ROUTER_WIDTH+42:0] ring_i,
    output wire [ROUTER_WIDTH+42:0] ring_o
);
  generate
    if (INPUTS > 64 || OUTPUTS > 64) begin : g_refuses_ports
      INPUTS_and_OUTPUTS_must_be_at_most_64 u_error ();
    end
  endgenerate

  wire alarm, clear, freeze, busy, answered;
  wire [ROUTER_WIDTH+5:0] culprit;
  wire [31:0] word;
  assign {alarm, culprit, clear, freeze, busy, answered, word} = ring_i;

  // Registered first, so that counting adds nothing to the router's longest path.
  reg [OUTPUTS-1:0] flit_q;
  reg alarm_q, clear_q, freeze_q, busy_q, answered_q;
  reg [ROUTER_WIDTH+5:0] culprit_q;
  reg [31:0] word_q;

  wire [OUTPUTS*32-1:0] flits;
  wire [INPUTS*32-1:0] stalls;
  wire [31:0] longest_wait;
  wire own_alarm;
  wire [5:0] own_port, own_number, asked_port;
  wire restart = !rst_ni || clear;

  wire is_asked = busy && !answered && word[8+:ROUTER_WIDTH+1] == {1'b0, id_i} + 1'b1;
  reg [32:0] answer;  // the top bit says that there is such a register
  integer p;
  always @* begin
    answer = 33'd0;
    for (p = 0; p < OUTPUTS; p = p + 1)
      if (word[7:2] == p[5:0] + OUTPUT_SKIPS[p*6+:6] && word[1:0] == 2'd0 && COUNTERS) answer = {1'b1, flits[p*32+:32]};
    for (p = 0; p < INPUTS; p = p + 1)
      if (word[7:2] == p[5:0] + INPUT_SKIPS[p*6+:6]) begin
        if (word[1:0] == 2'd1 && COUNTERS) answer = {1'b1, stalls[p*32+:32]};
        if (word[1:0] == 2'd2 && WATCHDOG_CYCLES > 0) answer = {1'b1, longest_wait};
      end
  end

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      flit_q <= {OUTPUTS{1'b0}};
      {alarm_q, clear_q, freeze_q, busy_q} <= 4'd0;
    end else begin
      flit_q <= flit_i;
      {alarm_q, clear_q, freeze_q, busy_q} <= {(alarm || own_alarm) && !clear, clear, freeze, busy};
    end
    culprit_q <= alarm ? culprit : {id_i, own_number};
    {answered_q, word_q} <= is_asked && answer[32] ? answer : {answered, word};
  end

  assign ring_o = {alarm_q, culprit_q, clear_q, freeze_q, busy_q, answered_q, word_q};

  generate
    if (INPUT_SKIPS != 0) begin : g_pruned
      reg [5:0] place;
      integer i;
      always @* begin
        place = 6'd0;
        for (i = 1; i < INPUTS; i = i + 1) if (word[7:2] == i[5:0] + INPUT_SKIPS[i*6+:6]) place = i[5:0];
      end
      assign {asked_port, own_number} = {place, own_port + INPUT_SKIPS[own_port*6+:6]};
    end else begin : g_whole
      assign {asked_port, own_number} = {word[7:2], own_port};
    end
    if (COUNTERS) begin : g_counters
      reg [INPUTS-1:0] stall_q;
      wire [INPUTS-1:0] has_wait, has_pop;
      nocgen_by_input #(.INPUTS(INPUTS), .VCS(VCS), .OTHERS(OTHERS)) u_has_wait (
          .places_i({waits_i, valid_i}), .homes_i(homes_i), .inputs_o(has_wait)
      );
      nocgen_or_slices #(.N(VCS), .WIDTH(INPUTS)) u_has_pop (.slices_i(pop_i), .any_o(has_pop));
      always @(posedge clk_i) stall_q <= rst_ni ? has_wait & ~has_pop : {INPUTS{1'b0}};
      nocgen_event_counters #(.N(INPUTS + OUTPUTS)) u_counters (
          .clk_i   (clk_i),
          .clear_i (restart),
          .events_i({stall_q, flit_q} & {INPUTS + OUTPUTS{!freeze}}),
          .counts_o({stalls, flits})
      );
    end else begin : g_no_counters
      wire unused_flits = |flit_q;
      assign {stalls, flits} = {INPUTS + OUTPUTS{32'd0}};
    end
    if (WATCHDOG_CYCLES > 0) begin : g_watchdog
      reg [OTHERS+VCS*INPUTS-1:0] waits_q;
      always @(posedge clk_i) waits_q <= rst_ni ? {waits_i, valid_i & ~pop_i} : {OTHERS + VCS * INPUTS{1'b0}};
      nocgen_watchdog #(
          .INPUTS(INPUTS), .VCS(VCS), .OTHERS(OTHERS), .CYCLES(WATCHDOG_CYCLES), .DELAY_WIDTH(ROUTER_WIDTH)
      ) u_watchdog (
          .clk_i    (clk_i),
          .clear_i  (restart),
          .waits_i  (waits_q),
          .homes_i  (homes_i),
          .delay_i  (id_i),
          .asked_i  (asked_port),
          .longest_o(longest_wait),
          .alarm_o  (own_alarm),
          .port_o   (own_port)
      );
    end else begin : g_no_watchdog
      wire [5:0] unused_port = asked_port;
      assign longest_wait = 32'd0;
      assign {own_alarm, own_port} = 7'd0;
    end
  endgenerate
endmodule
