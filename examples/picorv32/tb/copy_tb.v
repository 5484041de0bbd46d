// Runs firmware/copy.c until both cores stop, and checks every byte of ram1.
module copy_tb;
  parameter IMAGE = "";  // the firmware

  localparam MESSAGE = 3, ANSWER = 258, LETTERS = 70, REQUESTS = 6;

  reg clk = 1'b0, rst_n = 1'b0;
  reg [7:0] wanted;
  wire [1:0] stopped;
  wire [63:0] totals;
  integer cycles = 0, interrupts = 0, at;

  system #(.IMAGE(IMAGE)) u_system (.clock(clk), .reset_n(rst_n), .stopped(stopped), .totals(totals));

  always #5 clk = !clk;

  // The cores poll, so only this bench listens to the interrupt.
  always @(posedge u_system.dma_irq) begin
    interrupts = interrupts + 1;
    if (!stopped[1]) $fatal(1, "FAIL: core 1 should have stopped before the first copy");
  end

  initial begin
    repeat (4) @(negedge clk);
    rst_n = 1'b1;
    while (stopped !== 2'b11) begin
      @(negedge clk) cycles = cycles + 1;
      if (cycles > 50000) $fatal(1, "FAIL: the cores have not stopped after %0d cycles", cycles);
    end
    if (totals[31:0] !== 0) $fatal(1, "FAIL: step %0d of the firmware", totals[31:0]);
    if (totals[63:32] !== REQUESTS) $fatal(1, "FAIL: %0d completions", totals[63:32]);
    if (interrupts == 0 || u_system.dma_irq) $fatal(1, "FAIL: the interrupt did not come and go");
    for (at = 0; at < 4096; at = at + 1) begin
      wanted = 8'd0;
      if (at >= MESSAGE && at < MESSAGE + LETTERS) wanted = at - MESSAGE + 1;
      if (at >= ANSWER && at < ANSWER + LETTERS) wanted = ~(at - ANSWER + 1);
      if (u_system.u_ram1.words[at/4][8*(at%4)+:8] !== wanted) $fatal(1, "FAIL: byte %0d of ram1 is wrong", at);
    end
    $display("PASS: %0d completions and %0d interrupts, after %0d cycles", totals[63:32], interrupts, cycles);
    $finish;
  end
endmodule
