// Ranks the outputs by their flits that are not yet credited; on a tie the lower wins.
// The ranking is registered, so it lags a cycle and stays off the allocators' path.
// An output in the middle of a packet comes last at once. Otherwise heads would all pick
// the same output, and wait out the winner's packet while another output stood idle.
module nocgen_congestion #(
    parameter OUTPUTS = 5,  // output ports
    parameter VCS = 2,      // virtual channels of a port
    parameter DEPTH = 4,    // the most flits that a VC holds
    parameter SPEEDUP = 1   // the most credits that an output gets in a cycle
) (
    input  wire                       clk_i,
    input  wire                       rst_ni,
    input  wire [OUTPUTS*VCS-1:0]     spend_i,
    input  wire [OUTPUTS-1:0]         last_i,  // the flit being sent ends its packet
    input  wire [OUTPUTS*VCS-1:0]     refund_i,
    output wire [OUTPUTS*OUTPUTS-1:0] better_o  // per output, those ranked above it
);
  localparam COUNT_WIDTH = $clog2(VCS * DEPTH + 1);

  // VCs that share a switch input downstream are never credited together.
  function [COUNT_WIDTH-1:0] count(input [VCS-1:0] credits);
    integer v;
    reg [SPEEDUP-1:0] by_switch_input;
    begin
      by_switch_input = {SPEEDUP{1'b0}};
      for (v = 0; v < VCS; v = v + SPEEDUP) by_switch_input = by_switch_input | credits[v+:SPEEDUP];
      count = {COUNT_WIDTH{1'b0}};
      for (v = 0; v < SPEEDUP; v = v + 1) if (by_switch_input[v]) count = count + 1'b1;
    end
  endfunction

  genvar a, b;
  generate
    for (a = 0; a < OUTPUTS; a = a + 1) begin : g_count
      wire spend = |spend_i[a*VCS+:VCS];
      wire [COUNT_WIDTH-1:0] refunds = count(refund_i[a*VCS+:VCS]);
      reg [COUNT_WIDTH-1:0] flits_q;
      reg mid_packet_q;
      always @(posedge clk_i) begin
        mid_packet_q <= spend && !last_i[a];
        if (!rst_ni) flits_q <= {COUNT_WIDTH{1'b0}};
        else flits_q <= spend ? flits_q - refunds + 1'b1 : flits_q - refunds;
      end
      assign better_o[a*OUTPUTS+a] = 1'b0;
    end

    for (a = 1; a < OUTPUTS; a = a + 1) begin : g_higher
      for (b = 0; b < a; b = b + 1) begin : g_lower
        reg lower_wins_q;
        always @(posedge clk_i) begin
          if (!rst_ni) lower_wins_q <= 1'b1;
          else lower_wins_q <= g_count[b].flits_q <= g_count[a].flits_q;
        end
        wire one_is_busy = g_count[a].mid_packet_q != g_count[b].mid_packet_q;
        wire lower_wins = one_is_busy ? g_count[a].mid_packet_q : lower_wins_q;
        assign better_o[a*OUTPUTS+b] = lower_wins;
        assign better_o[b*OUTPUTS+a] = !lower_wins;
      end
    end
  endgenerate
endmodule
