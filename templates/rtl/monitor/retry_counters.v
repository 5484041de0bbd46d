// Counts the retries of the links that leave one router, and answers for them just before its monitor on the ring.
// An output's register is {retries[27:0], 3'd0, is dead}, so that a sum over several networks keeps both fields.
module nocgen_retry_counters #(
    parameter OUTPUTS = 2,                      // the router's outputs; 1 to 64
    parameter ROUTER_WIDTH = 2,                 // bits of a router's number; 1 to 16
    parameter [OUTPUTS*6-1:0] OUTPUT_SKIPS = 0  // as in monitor.v
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire [ROUTER_WIDTH-1:0]  id_i,
    input  wire [OUTPUTS-1:0]       retried_i,
    input  wire [OUTPUTS-1:0]       dead_i,
    input  wire [ROUTER_WIDTH+42:0] ring_i,
    output wire [ROUTER_WIDTH+42:0] ring_o
);
  wire clear, freeze, busy, answered;
  wire [31:0] word;
  wire [OUTPUTS*32-1:0] counts;
  wire unused_high_bits = |counts;
  assign {clear, freeze, busy, answered, word} = ring_i[35:0];

  wire is_asked = busy && !answered && word[8+:ROUTER_WIDTH+1] == {1'b0, id_i} + 1'b1 && word[1:0] == 2'd3;
  reg [32:0] answer;
  integer p;
  always @* begin
    answer = {answered, word};
    for (p = 0; p < OUTPUTS; p = p + 1)
      if (is_asked && word[7:2] == p[5:0] + OUTPUT_SKIPS[p*6+:6]) answer = {1'b1, counts[p*32+:28], 3'd0, dead_i[p]};
  end
  assign ring_o = {ring_i[ROUTER_WIDTH+42:33], answer};

  nocgen_event_counters #(.N(OUTPUTS)) u_counters (
      .clk_i   (clk_i),
      .clear_i (!rst_ni || clear),
      .events_i(retried_i & {OUTPUTS{!freeze}}),
      .counts_o(counts)
  );
endmodule
