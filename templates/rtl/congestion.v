// Ranks the outputs by their flits that are not yet credited; on a tie the lower wins.
// The ranking is registered, so it lags a cycle and stays off the allocators' path.
// An output in the middle of a packet comes last at once. Otherwise heads would all pick
// the same output, and wait out the winner's packet while another output stood idle.
module nocgen_congestion #(
    parameter OUTPUTS = 5,
    parameter VCS = 2,
    parameter DEPTH = 4
) (
    input  wire                       clk_i,
    input  wire                       rst_ni,
    input  wire [OUTPUTS*VCS-1:0]     spend_i,
    input  wire [OUTPUTS-1:0]         last_i,  // the flit being sent ends its packet
    input  wire [OUTPUTS*VCS-1:0]     refund_i,
    output wire [OUTPUTS*OUTPUTS-1:0] better_o  // per output, those ranked above it
);
  localparam COUNT_WIDTH = $clog2(VCS * DEPTH + 1);

  genvar a, b;
  generate
    for (a = 0; a < OUTPUTS; a = a + 1) begin : g_count
      wire spend = |spend_i[a*VCS+:VCS];
      wire refund = |refund_i[a*VCS+:VCS];
      reg [COUNT_WIDTH-1:0] flits_q;
      reg mid_packet_q;
      always @(posedge clk_i) begin
        mid_packet_q <= spend && !last_i[a];
        if (!rst_ni) flits_q <= {COUNT_WIDTH{1'b0}};
        else if (spend != refund) flits_q <= spend ? flits_q + 1'b1 : flits_q - 1'b1;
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
