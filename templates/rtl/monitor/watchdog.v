// Names the first input that stalls for CYCLES cycles on end; of several at once, the lowest.
// The alarm is held back by delay_i cycles. A router further along the ring has fewer stages to
// go, so this makes all alarms reach the ring's end in the order in which they were raised.
module nocgen_watchdog #(
    parameter INPUTS = 2,
    parameter CYCLES = 100,
    parameter DELAY_WIDTH = 2
) (
    input  wire                   clk_i,
    input  wire                   clear_i,
    input  wire [INPUTS-1:0]      stall_i,
    input  wire [DELAY_WIDTH-1:0] delay_i,
    output wire [INPUTS*32-1:0]   waits_o,  // each present stall's length, up to CYCLES
    output wire                   alarm_o,
    output wire [5:0]             port_o
);
  localparam WIDTH = $clog2(CYCLES + 1);
  localparam [31:0] LIMIT = CYCLES;

  reg fired_q;
  reg [5:0] port_q;
  reg [DELAY_WIDTH-1:0] delayed_q;
  wire [INPUTS-1:0] expired;

  genvar i;
  generate
    for (i = 0; i < INPUTS; i = i + 1) begin : g_input
      reg [WIDTH-1:0] wait_q;
      always @(posedge clk_i) begin
        if (clear_i || !stall_i[i]) wait_q <= {WIDTH{1'b0}};
        else if (!expired[i]) wait_q <= wait_q + 1'b1;
      end
      assign expired[i] = wait_q == LIMIT[WIDTH-1:0];
      assign waits_o[i*32+:32] = {{32 - WIDTH{1'b0}}, wait_q};
    end
  endgenerate

  integer p;
  always @(posedge clk_i) begin
    if (clear_i) begin
      fired_q <= 1'b0;
      delayed_q <= {DELAY_WIDTH{1'b0}};
    end else begin
      if (|expired) fired_q <= 1'b1;
      if (fired_q && !alarm_o) delayed_q <= delayed_q + 1'b1;
    end
    for (p = INPUTS - 1; p >= 0; p = p - 1) if (!fired_q && expired[p]) port_q <= p[5:0];
  end

  assign alarm_o = fired_q && delayed_q == delay_i;
  assign port_o = port_q;
endmodule
