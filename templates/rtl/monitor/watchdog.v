// Times each place where a flit can wait (see the by_input module), and names the input of the first
// at which one waits for CYCLES cycles on end; of several at once, the lowest.
// The alarm is held back by delay_i cycles. A router further along the ring has fewer stages to
// go, so this makes all alarms reach the ring's end in the order in which they were raised.
module nocgen_watchdog #(
    parameter INPUTS = 2,      // the router's inputs; 1 to 64
    parameter VCS = 2,         // virtual channels of a port
    parameter OTHERS = 1,      // other places where a flit can wait; at least 1
    parameter CYCLES = 100,    // the wait that raises the alarm; at least 1
    parameter DELAY_WIDTH = 2  // bits of delay_i
) (
    input  wire                         clk_i,
    input  wire                         clear_i,
    input  wire [OTHERS+VCS*INPUTS-1:0] waits_i,
    input  wire [OTHERS*6-1:0]          homes_i,
    input  wire [DELAY_WIDTH-1:0]       delay_i,
    input  wire [5:0]                   asked_i,
    output wire [31:0]                  longest_o,  // of the present waits at that input, up to CYCLES
    output wire                         alarm_o,
    output wire [5:0]                   port_o
);
  generate
    if (CYCLES < 1) begin : g_refuses_cycles
      CYCLES_must_be_at_least_1 u_error ();
    end
  endgenerate

  localparam WIDTH = $clog2(CYCLES + 1), PLACES = OTHERS + VCS * INPUTS, RIVALS = OTHERS + VCS;
  localparam [31:0] LIMIT = CYCLES;
  localparam [INPUTS-1:0] ONE = 1;

  reg fired_q;
  reg [5:0] port_q;
  reg [DELAY_WIDTH-1:0] delayed_q;
  wire [PLACES*WIDTH-1:0] waits;
  wire [PLACES-1:0] at_limit;
  wire [INPUTS-1:0] expired;

  genvar n;
  generate
    for (n = 0; n < PLACES; n = n + 1) begin : g_place
      reg [WIDTH-1:0] wait_q;
      always @(posedge clk_i) begin
        if (clear_i || !waits_i[n]) wait_q <= {WIDTH{1'b0}};
        else if (!at_limit[n]) wait_q <= wait_q + 1'b1;
      end
      assign at_limit[n] = wait_q == LIMIT[WIDTH-1:0];
      assign waits[n*WIDTH+:WIDTH] = wait_q;
    end

    // A heap, in which node n is the larger of nodes 2n + 1 and 2n + 2.
    for (n = 0; n < 2 * RIVALS - 1; n = n + 1) begin : g_node
      wire [WIDTH-1:0] longest;
    end
    for (n = 0; n < RIVALS - 1; n = n + 1) begin : g_larger
      wire [WIDTH-1:0] a = g_node[2*n+1].longest, b = g_node[2*n+2].longest;
      assign g_node[n].longest = a > b ? a : b;
    end
    for (n = 0; n < VCS; n = n + 1) begin : g_vc
      wire [WIDTH-1:0] of_asked;
      nocgen_and_or_mux #(.N(INPUTS), .WIDTH(WIDTH)) u_asked (
          .select_i(ONE << asked_i), .data_i(waits[n*INPUTS*WIDTH+:INPUTS*WIDTH]), .data_o(of_asked)
      );
      assign g_node[RIVALS-1+n].longest = of_asked;
    end
    for (n = 0; n < OTHERS; n = n + 1) begin : g_other
      assign g_node[RIVALS-1+VCS+n].longest = waits[(VCS*INPUTS+n)*WIDTH+:WIDTH] & {WIDTH{homes_i[n*6+:6] == asked_i}};
    end
  endgenerate

  nocgen_by_input #(.INPUTS(INPUTS), .VCS(VCS), .OTHERS(OTHERS)) u_expired (
      .places_i(at_limit), .homes_i(homes_i), .inputs_o(expired)
  );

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

  assign longest_o = {{32 - WIDTH{1'b0}}, g_node[0].longest};
  assign alarm_o = fired_q && delayed_q == delay_i;
  assign port_o = port_q;
endmodule
