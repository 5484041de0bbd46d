// A router that never runs out of flits and a tree that never does, on one link whose far end frees every slot
// at once. Each must get its share, and the router must get every credit back.
module link_share_tb;
  parameter ONE_CREDIT = 0;
  localparam CYCLES = 2000;

  reg clk = 1'b0, rst_n = 1'b0, running = 1'b1, tree_credit = 1'b0;
  reg [1:0] sending = 2'b00, credit = 2'b00;
  wire [1:0] returned;
  wire tree_valid, flit;
  integer cycle = 0, router_flits = 0, tree_flits = 0, first = 4, second = 4, faults = 0;

  nocgen_link_share #(.VCS(2), .MOST_CREDITS(4), .ONE_CREDIT(ONE_CREDIT), .WIDTH(1)) u_share (
      .clk_i(clk), .rst_ni(rst_n), .router_busy_i(|sending), .router_flit_i(1'b0), .router_credit_o(returned),
      .valid_i(running && rst_n), .ready_o(), .flit_i(1'b1), .link_tree_valid_o(tree_valid), .link_tree_credit_i(tree_credit),
      .link_flit_o(flit), .link_credit_i(credit)
  );

  always #1 clk = !clk;
  always @(posedge clk) begin
    cycle = cycle + 1;
    rst_n <= cycle > 2;
    running <= cycle < CYCLES;
    if (rst_n) begin
      first = first + returned[0] - sending[0];
      second = second + returned[1] - sending[1];
      router_flits = router_flits + (|sending);
      tree_flits = tree_flits + tree_valid;
      if ((tree_valid && |sending) || flit !== tree_valid || (ONE_CREDIT && &returned)) faults = faults + 1;
      {credit, tree_credit} <= {sending, tree_valid};
      sending <= !running ? 2'b00 : first > 0 && first >= second ? 2'b01 : second > 0 ? 2'b10 : 2'b00;
    end
    if (cycle == CYCLES + 20) begin
      if (faults == 0 && first == 4 && second == 4 && tree_flits > CYCLES / 4 && router_flits > CYCLES / 2) $write("PASS");
      else $write("FAIL");
      $display(" router=%0d tree=%0d", router_flits, tree_flits);
      $finish;
    end
  end
endmodule
