// Joins the ends of several monitor rings into one. They belong to physical networks that were cut from one graph, and
// take equally long. Flits and stalls are summed, and of waits the longest is given. The alarm is the first to arrive,
// and of several at once that of the lowest router and port. A register of the graph that no network has reads 0.
module nocgen_monitor_join #(
    parameter RINGS = 4,                                  // a power of two, and at least 2; tie a spare one to 0
    parameter ROUTERS = 4,                                // of the graph; 1 to 2**ROUTER_WIDTH
    parameter ROUTER_WIDTH = 2,                           // bits of a router's number; 1 to 16
    parameter [ROUTERS*7-1:0] INPUTS = {ROUTERS{7'd2}},   // each router's inputs in the graph; 0 if it is not on this die
    parameter [ROUTERS*7-1:0] OUTPUTS = {ROUTERS{7'd2}},  // and its outputs
    parameter [0:0] COUNTERS = 1'b1,                      // the monitors count flits and stalls
    parameter [0:0] WATCHDOG = 1'b1,                      // and time waits
    parameter [0:0] RETRIES = 1'b0                        // and count the links' retries
) (
    input  wire                               clk_i,
    input  wire                               rst_ni,
    input  wire [ROUTER_WIDTH+42:0]           asked_i,  // the rings' start, whose word stays until it has come back
    input  wire [RINGS*(ROUTER_WIDTH+43)-1:0] rings_i,
    output wire [ROUTER_WIDTH+42:0]           ring_o
);
  generate
    if (RINGS < 2 || (RINGS & RINGS - 1) != 0) begin : g_refuses_rings
      RINGS_must_be_a_power_of_two u_error ();
    end
  endgenerate

  // The port has answered for its own registers already.
  wire is_ports_own = asked_i[32];
  wire [1:0] register = asked_i[1:0];
  wire is_wait = register == 2'd2;
  wire [ROUTER_WIDTH+9:0] unused_flags = asked_i[ROUTER_WIDTH+42:33];

  reg exists_q;
  reg [6:0] ports;
  integer r;
  always @* begin
    ports = 7'd0;
    for (r = 0; r < ROUTERS; r = r + 1)
      if (asked_i[8+:ROUTER_WIDTH+1] == r[ROUTER_WIDTH:0] + 1'b1) ports = register[0] == register[1] ? OUTPUTS[r*7+:7] : INPUTS[r*7+:7];
  end
  always @(posedge clk_i) exists_q <= {1'b0, asked_i[7:2]} < ports && (is_wait ? WATCHDOG : register[1] ? RETRIES : COUNTERS);

  // A heap, in which node n joins nodes 2n + 1 and 2n + 2 a cycle later.
  genvar n;
  generate
    for (n = 0; n < 2 * RINGS - 1; n = n + 1) begin : g_node
      wire alarm;
      wire [ROUTER_WIDTH+5:0] culprit;
      wire [2:0] flags;
      wire [31:0] value;
    end
    for (n = RINGS - 1; n < 2 * RINGS - 1; n = n + 1) begin : g_ring
      wire answered;
      wire [31:0] word;
      assign {g_node[n].alarm, g_node[n].culprit, g_node[n].flags, answered, word} =
          rings_i[(n+1-RINGS)*(ROUTER_WIDTH+43)+:ROUTER_WIDTH+43];
      assign g_node[n].value = answered ? word : 32'd0;
    end
    for (n = 0; n < RINGS - 1; n = n + 1) begin : g_pair
      localparam A = 2 * n + 1, B = 2 * n + 2;
      reg alarm_q;
      reg [ROUTER_WIDTH+5:0] culprit_q;
      reg [2:0] flags_q;
      reg [31:0] value_q;
      wire blames_b = !g_node[A].alarm || g_node[B].alarm && g_node[B].culprit < g_node[A].culprit;
      wire [31:0] a = g_node[A].value, b = g_node[B].value;
      always @(posedge clk_i) begin
        if (!rst_ni) {alarm_q, flags_q} <= 4'd0;
        else {alarm_q, flags_q} <= {g_node[A].alarm, g_node[A].flags} | {g_node[B].alarm, g_node[B].flags};
        culprit_q <= blames_b ? g_node[B].culprit : g_node[A].culprit;
        value_q <= !is_wait ? a + b : a > b ? a : b;
      end
      assign {g_node[n].alarm, g_node[n].culprit, g_node[n].flags, g_node[n].value} = {alarm_q, culprit_q, flags_q, value_q};
    end
  endgenerate

  assign ring_o = {g_node[0].alarm, g_node[0].culprit, g_node[0].flags, is_ports_own ? asked_i[32:0] : {exists_q, g_node[0].value}};
endmodule
