// Dual planes with a monitor. Checks that each plane's port counts its own plane alone, and that when a cut link puts
// the plane in reset, the port goes on answering, keeps its counts and its watchdog's verdict, and can be cleared.
module tb;
  localparam CONTROL = 0, WATCHDOG = 4, CYCLES = 8, R0_LOCAL_STALLS = 'h404, R0_EAST_FLITS = 'h410,
             R1_LOCAL_FLITS = 'h800, CLEAR = 32'd2;
  reg clk = 0, rst_n = 0;
  always #5 clk = !clk;

  reg [1:0] enable = 0, arvalid = 0, awvalid = 0, wvalid = 0;
  reg [11:0] address = 0;
  wire [1:0] failed, alarm, s_ready, arready, awready, wready, rvalid, bvalid;
  wire [3:0] rresp, bresp;
  wire [63:0] rdata;
  wire [1:0] in_reset = ~{dut.u_plane1.rst_n, dut.u_plane0.rst_n};
  integer errors = 0, beats = 0, plane, word, flits, stalls, cycles;
  // Probes count too, so the expected flits are those seen on each plane's link.
  integer on_link [0:1];

  noc dut (
    .clk(clk), .rst_n(rst_n), .plane_enable(enable), .plane_failed(failed), .m_axis_tready(2'b11),
    .s_axis_tvalid({1'b0, beats != 0}), .s_axis_tready(s_ready), .s_axis_tlast({1'b0, beats == 1}),
    .s_axis_tdata(16'd0), .s_axis_tdest(2'b01),
    .s_axil_plane0_arvalid(arvalid[0]), .s_axil_plane0_arready(arready[0]), .s_axil_plane0_rvalid(rvalid[0]),
    .s_axil_plane0_awvalid(awvalid[0]), .s_axil_plane0_awready(awready[0]), .s_axil_plane0_wvalid(wvalid[0]),
    .s_axil_plane0_wready(wready[0]), .s_axil_plane0_bvalid(bvalid[0]), .s_axil_plane0_araddr(address),
    .s_axil_plane0_awaddr(address), .s_axil_plane0_rready(1'b1), .s_axil_plane0_bready(1'b1),
    .s_axil_plane0_wdata(CLEAR), .s_axil_plane0_wstrb(4'hf), .s_axil_plane0_rdata(rdata[31:0]),
    .s_axil_plane0_rresp(rresp[1:0]), .s_axil_plane0_bresp(bresp[1:0]), .s_axil_plane1_arvalid(arvalid[1]),
    .s_axil_plane1_arready(arready[1]), .s_axil_plane1_rvalid(rvalid[1]), .s_axil_plane1_awvalid(awvalid[1]),
    .s_axil_plane1_awready(awready[1]), .s_axil_plane1_wvalid(wvalid[1]), .s_axil_plane1_wready(wready[1]),
    .s_axil_plane1_bvalid(bvalid[1]), .s_axil_plane1_araddr(address), .s_axil_plane1_awaddr(address),
    .s_axil_plane1_rready(1'b1), .s_axil_plane1_bready(1'b1), .s_axil_plane1_wdata(CLEAR), .s_axil_plane1_wstrb(4'hf),
    .s_axil_plane1_rdata(rdata[63:32]), .s_axil_plane1_rresp(rresp[3:2]), .s_axil_plane1_bresp(bresp[3:2]),
    .stall_alarm_plane0(alarm[0]), .stall_alarm_plane1(alarm[1]));

  always @(posedge clk) if (rst_n) begin
    if (beats != 0 && s_ready[0]) beats <= beats - 1;
    on_link[0] = on_link[0] + (|dut.u_plane0.r0_east_valid);
    on_link[1] = on_link[1] + (|dut.u_plane1.r0_east_valid);
    arvalid <= arvalid & ~arready; awvalid <= awvalid & ~awready; wvalid <= wvalid & ~wready;
  end

  task check(input ok, input [8*56:1] what);
    if (ok !== 1) begin
      errors = errors + 1;
      $display("error at %0t with plane %0d: %0s (read %h)", $time, plane, what, word);
    end
  endtask
  task read(input port, input [11:0] offset);
    begin
      @(negedge clk) address = offset; arvalid[port] = 1;
      while (rvalid[port] !== 1) @(negedge clk);
      word = rdata[32*port +: 32];
      check(rresp[2*port +: 2] == 0, "a read failed");
    end
  endtask
  task clear(input port);
    begin
      @(negedge clk) address = CONTROL; awvalid[port] = 1; wvalid[port] = 1; on_link[port] = 0;
      while (bvalid[port] !== 1) @(negedge clk);
      check(bresp[2*port +: 2] == 0, "a write failed");
    end
  endtask
  task send(input integer length);
    begin @(negedge clk) beats = length; wait (beats == 0); repeat (30) @(negedge clk); end
  endtask

  initial begin
    repeat (3) @(negedge clk);
    rst_n = 1;
    for (plane = 0; plane < 2; plane = plane + 1) begin
      enable = 1 << plane;
      clear(0); clear(1);
      send(5 + plane);
      read(plane, R0_EAST_FLITS); check(word == on_link[plane] && word >= 5 + plane, "wrong flits at router 0");
      read(plane, R1_LOCAL_FLITS); check(word == on_link[plane], "wrong flits at router 1");
      read(!plane, R0_EAST_FLITS); check(word == 0, "the idle plane counts flits");

      // The packet stalls at router 0 once the credits are gone. Reads are in flight as the reset starts.
      if (plane == 0) force dut.u_plane0.r0_east_valid = 0; else force dut.u_plane1.r0_east_valid = 0;
      beats = 20;
      repeat (10) @(negedge clk);
      enable = 3; flits = on_link[plane];
      while (!in_reset[plane]) begin
        read(plane, R0_EAST_FLITS); check(word >= flits, "a count fell");
        flits = word;
      end
      read(plane, R0_LOCAL_STALLS); stalls = word; check(stalls >= 40, "the stalls are forgotten");
      read(plane, CYCLES); cycles = word;
      wait (beats == 0) send(3);
      read(plane, R0_EAST_FLITS); check(word == flits, "router 0's flits changed in reset");
      read(plane, R1_LOCAL_FLITS); check(word == on_link[plane], "router 1's flits changed in reset");
      read(plane, R0_LOCAL_STALLS); check(word == stalls, "the stalls changed in reset");
      read(plane, CYCLES); check(word > cycles + 30, "the cycles stopped");
      read(plane, WATCHDOG); check(word == 32'h8000_0000 && alarm == 1 << plane, "wrong watchdog or alarm");
      read(!plane, R0_EAST_FLITS); check(word == on_link[!plane] && word >= 3, "wrong flits on the other plane");
      clear(plane);
      read(plane, R0_EAST_FLITS); check(word == 0 && alarm == 0, "the clear did nothing");
      check(in_reset == 1 << plane && failed == 1 << plane, "the plane was not held in reset");

      release dut.u_plane0.r0_east_valid; release dut.u_plane1.r0_east_valid;
      enable[plane] = 0;
      wait (failed == 0) @(negedge clk);
    end
    $display("%0s: both planes' monitors read through a reset, %0d errors", errors ? "FAIL" : "PASS", errors);
    $finish;
  end
  initial begin #30000 $display("FAIL: stuck with plane %0d", plane); $finish; end
endmodule
