// On a fabric of 3 endpoints, sends one beat from 0 to 1 in each cycle of a round in turn, and prints how many arrive.
module lone_tb #(
    parameter ROUND = 8
);
  reg clk = 0, rst_n = 0, valid = 0;
  always #1 clk = !clk;

  integer start, arrived = 0;
  wire [2:0] shown;

  noc u_noc (
      .clk(clk), .rst_n(rst_n), .s_axis_tvalid({2'b00, valid}), .s_axis_tlast(3'b111), .s_axis_tdata(24'd0), .s_axis_tdest(6'd1),
      .m_axis_tvalid(shown), .m_axis_tready(3'b111)
  );

  always @(posedge clk) if (rst_n) arrived = arrived + shown[1];

  initial begin
    for (start = 1; start <= ROUND; start = start + 1) begin
      repeat (2) @(negedge clk);
      rst_n = 1;
      repeat (start) @(negedge clk);
      valid = 1;
      @(negedge clk) valid = 0;
      repeat (200 * ROUND) @(negedge clk);
      rst_n = 0;
    end
    $display("%0d", arrived);
    $finish(0);
  end
endmodule
