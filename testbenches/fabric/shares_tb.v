// Floods a fabric of four endpoints, and prints the beats that each flow delivers. Flow 0 is from
// endpoint 0 to 2 on the lowest virtual network, and flow 1 from endpoint 1 to 3 on the highest.
// With SLOW_DIE, die 1 has a clock of its own at that many times the period.
module shares_tb #(
    parameter NETWORKS = 1,
    parameter CYCLES = 2000,
    parameter PACKET = 4
);
  localparam LANES = 4 * NETWORKS, SECOND = LANES - 3;
  localparam [LANES-1:0] SENDERS = 1 | 1 << SECOND;

  reg clk = 0, rst_n = 0, is_counted = 0;
  always #1 clk = !clk;
`ifdef SLOW_DIE
  reg far_clk = 0;
  always #(`SLOW_DIE) far_clk = !far_clk;
`else
  wire far_clk = clk;
`endif

  integer sent[0:1], delivered[0:1];
  wire [LANES-1:0] ready, valid;
  wire [LANES-1:0] last = (sent[0] % PACKET == PACKET - 1) | (sent[1] % PACKET == PACKET - 1) << SECOND;

  noc u_noc (
      .clk(clk), .rst_n(rst_n),
`ifdef SLOW_DIE
      .clk_die1(far_clk), .rst_die1_n(rst_n),
`endif
      .s_axis_tvalid(rst_n ? SENDERS : {LANES{1'b0}}), .s_axis_tready(ready), .s_axis_tlast(last), .s_axis_tdata({LANES{8'd0}}),
      .s_axis_tdest({NETWORKS{2'd1, 2'd0, 2'd3, 2'd2}}), .m_axis_tvalid(valid), .m_axis_tready({LANES{1'b1}})
  );

  always @(posedge clk) begin
    sent[0] <= rst_n ? sent[0] + ready[0] : 0;
    sent[1] <= rst_n ? sent[1] + ready[SECOND] : 0;
  end
  always @(posedge far_clk) begin
    delivered[0] <= is_counted ? delivered[0] + valid[2] : 0;
    delivered[1] <= is_counted ? delivered[1] + valid[SECOND+2] : 0;
  end

  initial begin
    repeat (4) @(negedge far_clk);
    rst_n = 1;
    repeat (CYCLES / 2) @(negedge clk);
    is_counted = 1;
    repeat (CYCLES) @(negedge clk);
    $display("%0d %0d", delivered[0], delivered[1]);
    $finish;
  end
endmodule
