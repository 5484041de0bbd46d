// Runs script.vh on a dual-plane fabric named noc, with 8 data bits, in Icarus. The script queues
// packets, stalls sinks and forces links; each `report` prints a line of JSON.
module planes_tb;
  parameter ENDPOINTS = 4, ID_WIDTH = 2;

  reg clk = 1'b0, rst_n = 1'b0;
  always #1 clk = !clk;
`include "scripted_senders.vh"

  reg [ENDPOINTS-1:0] m_ready = {ENDPOINTS{1'b1}};
  reg [1:0] enable = 2'b11;
  wire [ENDPOINTS-1:0] m_valid, m_last, m_error;
  wire [2*ENDPOINTS-1:0] acknowledged, lost;
  wire [1:0] failed, drained;

  noc u_fabric (
      .clk(clk), .rst_n(rst_n), .plane_enable(enable), .plane_failed(failed), .plane_drained(drained),
      .s_axis_tvalid(s_valid), .s_axis_tready(s_ready), .s_axis_tlast(s_last), .s_axis_tdest(s_dest),
      .s_axis_tdata({ENDPOINTS{8'd0}}), .m_axis_tvalid(m_valid), .m_axis_tready(m_ready), .m_axis_tlast(m_last),
      .m_axis_terror(m_error), .acknowledged(acknowledged), .lost(lost)
  );

  integer arrivals = 0, acknowledgements = 0, losses = 0, k;
  always @(negedge clk)
    for (k = 0; k < ENDPOINTS && rst_n; k = k + 1) begin
      arrivals = arrivals + (m_valid[k] && m_ready[k] && m_last[k] && !m_error[k]);
      acknowledgements = acknowledgements + acknowledged[k] + acknowledged[ENDPOINTS+k];
      losses = losses + lost[k] + lost[ENDPOINTS+k];
    end

  task report;
    $display("{\"cycle\": %0d, \"arrived\": %0d, \"lost\": %0d, \"failed\": %0d, \"drained\": %0d}",
             cycle, arrivals, losses, failed, drained);
  endtask

  // Waits until so many packets are settled, or a further plane fails.
  task settle(input integer packets);
    reg [1:0] had_failed;
    begin
      had_failed = failed;
      while (acknowledgements + losses < packets && failed == had_failed) @(posedge clk);
    end
  endtask

  initial begin
    pause(2);
    rst_n <= 1'b1;
    pause(1);
`include "script.vh"
    $finish(0);
  end

  initial #60000 $stop;
endmodule
