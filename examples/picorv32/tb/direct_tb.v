// The yardstick for a load: one core, wired straight to a RAM that covers both ram0 and ram1.
// The run ends before the firmware needs the report registers or the other core.
module direct_tb;
  parameter IMAGE = "";  // the firmware
  parameter ROUNDS = 0;  // the firmware makes at least this many loads

  reg clk = 1'b0, rst_n = 1'b0;
  wire [31:0] awaddr, wdata, araddr, rdata;
  wire [3:0] wstrb;
  wire [2:0] arprot;
  wire stopped, awvalid, awready, wvalid, wready, bvalid, bready, arvalid, arready, rvalid, rready;

  core u_cpu (
      .clk(clk), .rst_n(rst_n), .stopped(stopped),
      .awaddr(awaddr), .awprot(), .awvalid(awvalid), .awready(awready),
      .wdata(wdata), .wstrb(wstrb), .wvalid(wvalid), .wready(wready),
      .bvalid(bvalid), .bready(bready),
      .araddr(araddr), .arprot(arprot), .arvalid(arvalid), .arready(arready),
      .rdata(rdata), .rvalid(rvalid), .rready(rready)
  );

  ram #(.ADDRESS_WIDTH(13), .IMAGE(IMAGE)) u_ram (
      .clk(clk), .rst_n(rst_n),
      .awid(1'b0), .awaddr(awaddr[12:0]), .awvalid(awvalid), .awready(awready),
      .wdata(wdata), .wstrb(wstrb), .wvalid(wvalid), .wready(wready),
      .bid(), .bresp(), .bvalid(bvalid), .bready(bready),
      .arid(1'b0), .araddr(araddr[12:0]), .arvalid(arvalid), .arready(arready),
      .rid(), .rdata(rdata), .rresp(), .rlast(), .rvalid(rvalid), .rready(rready)
  );

  load_timer u_timer (
      .clk(clk), .arvalid(arvalid), .arprot(arprot), .rvalid(rvalid), .rready(rready), .has_rival(1'b0)
  );

  always #5 clk = !clk;

  initial begin
    repeat (4) @(negedge clk);
    rst_n = 1'b1;
    repeat (1000 * (ROUNDS + 1)) @(negedge clk) if (u_timer.loads == ROUNDS) begin
      u_timer.show(0);
      $finish;
    end
    $fatal(1, "FAIL: the core made only %0d loads", u_timer.loads);
  end
endmodule
