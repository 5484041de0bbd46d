// Runs the firmware until both cores stop, shows how long their loads took, and checks their totals.
module system_tb;
  parameter IMAGE = "";  // the firmware
  parameter ROUNDS = 0;  // what each core adds to the counter

  reg clk = 1'b0, rst_n = 1'b0;
  wire [1:0] stopped;
  wire [63:0] totals;
  integer cycles = 0;

  system #(.IMAGE(IMAGE)) u_system (.clock(clk), .reset_n(rst_n), .stopped(stopped), .totals(totals));

  // Each subordinate is one page of 4 KiB, and a core holds its address until it has the answer.
  wire same_page = u_system.u_cpu0.araddr[31:12] == u_system.u_cpu1.araddr[31:12];

  load_timer u_timer0 (
      .clk(clk), .arvalid(u_system.u_cpu0.arvalid), .arprot(u_system.u_cpu0.arprot),
      .rvalid(u_system.u_cpu0.rvalid), .rready(u_system.u_cpu0.rready), .has_rival(u_timer1.is_reading && same_page)
  );

  load_timer u_timer1 (
      .clk(clk), .arvalid(u_system.u_cpu1.arvalid), .arprot(u_system.u_cpu1.arprot),
      .rvalid(u_system.u_cpu1.rvalid), .rready(u_system.u_cpu1.rready), .has_rival(u_timer0.is_reading && same_page)
  );

  always #5 clk = !clk;

  initial begin
    repeat (4) @(negedge clk);
    rst_n = 1'b1;
    while (stopped !== 2'b11) begin
      @(negedge clk) cycles = cycles + 1;
      if (cycles > 1000 * (ROUNDS + 1)) $fatal(1, "FAIL: the cores have not stopped after %0d cycles", cycles);
    end
    u_timer0.show(0);
    u_timer1.show(1);
    if (totals[31:0] !== 2 * ROUNDS || totals[63:32] !== 2 * ROUNDS)
      $fatal(1, "FAIL: the totals are %0d and %0d, not %0d", totals[31:0], totals[63:32], 2 * ROUNDS);
    $display("PASS: the totals are %0d and %0d, after %0d cycles", totals[31:0], totals[63:32], cycles);
    $finish;
  end
endmodule
