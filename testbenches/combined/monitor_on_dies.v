// A monitor on 2x2 dies with their own clocks. Checks that each die's port gives the exact flits of every output of its
// routers and SLVERR for all others, that its watchdog names the input that stalled first, and that its alarm and its
// clear are its own.
module tb;
  localparam CONTROL = 0, WATCHDOG = 4, CLEAR = 32'd2, OKAY = 0, SLVERR = 2;
  reg [3:0] clk = 0, rst_n = 0;
  always #5 clk[0] = !clk[0];
  always #4 clk[1] = !clk[1];
  always #7 clk[2] = !clk[2];
  always #6 clk[3] = !clk[3];

  reg [3:0] arvalid = 0, awvalid = 0, wvalid = 0;
  reg [13:0] address = 0;
  reg [7:0] s_valid = 0, s_last = 0, m_ready = 8'hff;
  reg [23:0] s_dest = 0;
  wire [3:0] alarm, arready, awready, wready, rvalid, bvalid;
  wire [7:0] s_ready, rresp, bresp;
  wire [127:0] rdata;
  integer errors = 0, die, router, port, word, response, beats [0:7], flits [0:31];

  noc dut (
    .clk(clk[0]), .clk_die1(clk[1]), .clk_die2(clk[2]), .clk_die3(clk[3]),
    .rst_n(rst_n[0]), .rst_die1_n(rst_n[1]), .rst_die2_n(rst_n[2]), .rst_die3_n(rst_n[3]),
    .s_axis_tvalid(s_valid), .s_axis_tready(s_ready), .s_axis_tlast(s_last), .s_axis_tdata(64'd0),
    .s_axis_tdest(s_dest), .m_axis_tready(m_ready),
    .s_axil_arvalid(arvalid[0]), .s_axil_arready(arready[0]), .s_axil_rvalid(rvalid[0]), .s_axil_awvalid(awvalid[0]),
    .s_axil_awready(awready[0]), .s_axil_wvalid(wvalid[0]), .s_axil_wready(wready[0]), .s_axil_bvalid(bvalid[0]),
    .s_axil_araddr(address), .s_axil_awaddr(address), .s_axil_rready(1'b1), .s_axil_bready(1'b1), .s_axil_wdata(CLEAR),
    .s_axil_wstrb(4'hf), .s_axil_rdata(rdata[31:0]), .s_axil_rresp(rresp[1:0]), .s_axil_bresp(bresp[1:0]),
    .s_axil_die1_arvalid(arvalid[1]), .s_axil_die1_arready(arready[1]), .s_axil_die1_rvalid(rvalid[1]),
    .s_axil_die1_awvalid(awvalid[1]), .s_axil_die1_awready(awready[1]), .s_axil_die1_wvalid(wvalid[1]),
    .s_axil_die1_wready(wready[1]), .s_axil_die1_bvalid(bvalid[1]), .s_axil_die1_araddr(address),
    .s_axil_die1_awaddr(address), .s_axil_die1_rready(1'b1), .s_axil_die1_bready(1'b1), .s_axil_die1_wdata(CLEAR),
    .s_axil_die1_wstrb(4'hf), .s_axil_die1_rdata(rdata[63:32]), .s_axil_die1_rresp(rresp[3:2]),
    .s_axil_die1_bresp(bresp[3:2]), .s_axil_die2_arvalid(arvalid[2]), .s_axil_die2_arready(arready[2]),
    .s_axil_die2_rvalid(rvalid[2]), .s_axil_die2_awvalid(awvalid[2]), .s_axil_die2_awready(awready[2]),
    .s_axil_die2_wvalid(wvalid[2]), .s_axil_die2_wready(wready[2]), .s_axil_die2_bvalid(bvalid[2]),
    .s_axil_die2_araddr(address), .s_axil_die2_awaddr(address), .s_axil_die2_rready(1'b1), .s_axil_die2_bready(1'b1),
    .s_axil_die2_wdata(CLEAR), .s_axil_die2_wstrb(4'hf), .s_axil_die2_rdata(rdata[95:64]),
    .s_axil_die2_rresp(rresp[5:4]), .s_axil_die2_bresp(bresp[5:4]), .s_axil_die3_arvalid(arvalid[3]),
    .s_axil_die3_arready(arready[3]), .s_axil_die3_rvalid(rvalid[3]), .s_axil_die3_awvalid(awvalid[3]),
    .s_axil_die3_awready(awready[3]), .s_axil_die3_wvalid(wvalid[3]), .s_axil_die3_wready(wready[3]),
    .s_axil_die3_bvalid(bvalid[3]), .s_axil_die3_araddr(address), .s_axil_die3_awaddr(address),
    .s_axil_die3_rready(1'b1), .s_axil_die3_bready(1'b1), .s_axil_die3_wdata(CLEAR), .s_axil_die3_wstrb(4'hf),
    .s_axil_die3_rdata(rdata[127:96]), .s_axil_die3_rresp(rresp[7:6]), .s_axil_die3_bresp(bresp[7:6]),
    .stall_alarm(alarm[0]), .stall_alarm_die1(alarm[1]), .stall_alarm_die2(alarm[2]), .stall_alarm_die3(alarm[3]));

  // The mesh is 2x4. A router's ports are local, east or west, then north and south as far as it has them.
  function integer die_of(input integer r); die_of = r % 2 + r / 4 * 2; endfunction
  function integer ports(input integer r); ports = r < 2 || r > 5 ? 3 : 4; endfunction

  genvar g;
  generate for (g = 0; g < 8; g = g + 1) begin : endpoint
    always @(posedge clk[g % 2 + g / 4 * 2]) begin
      if (s_valid[g] && s_ready[g]) beats[g] = beats[g] - 1;
      s_valid[g] <= beats[g] != 0; s_last[g] <= beats[g] == 1;
    end
    if (g < 4) always @(posedge clk[g]) begin
      if (arready[g]) arvalid[g] <= 0;
      if (awready[g]) awvalid[g] <= 0;
      if (wready[g]) wvalid[g] <= 0;
    end
  end endgenerate

  task check(input ok, input [8*40:1] what);
    if (ok !== 1) begin errors = errors + 1; $display("die %0d, %h reads %h: %0s", die, address, word, what); end
  endtask
  task access(input write, input [13:0] offset);
    begin
      @(negedge clk[die]) address = offset; arvalid[die] = !write; awvalid[die] = write; wvalid[die] = write;
      while ((write ? bvalid[die] : rvalid[die]) !== 1) @(negedge clk[die]);
      word = rdata[32*die +: 32]; response = write ? bresp[2*die +: 2] : rresp[2*die +: 2];
    end
  endtask
  // Starts a packet, and adds its flits to each output on its path.
  task send(input integer from, input integer to, input integer length);
    integer at, out;
    begin
      @(negedge clk[die_of(from)]) s_dest[3*from +: 3] = to; beats[from] = length;
      at = from; out = 1;
      while (out != 0) begin
        out = at == to ? 0 : at % 2 != to % 2 ? 1 : at < to ? 2 : ports(at) - 1;
        flits[4*at + out] = flits[4*at + out] + length;
        at = out == 1 ? at ^ 1 : at < to ? at + 2 : at - 2;
      end
    end
  endtask

  initial begin
    for (port = 0; port < 32; port = port + 1) begin flits[port] = 0; beats[port % 8] = 0; end
    #60 for (die = 3; die >= 0; die = die - 1) @(negedge clk[die]) rst_n[die] = 1;
    #100 for (router = 0; router < 8; router = router + 1) send(router, 7 - router, 1 + router % 5);
    #700 check(alarm == 0, "an alarm without a stall");
    for (die = 0; die < 4; die = die + 1)
      for (router = 0; router < 8; router = router + 1)
        for (port = 0; port < (die_of(router) == die ? 4 : 1); port = port + 1) begin
          access(0, 'h400 * (router + 1) + 'h10 * port);
          if (die_of(router) != die || port >= ports(router)) check(response == SLVERR, "no SLVERR");
          else check(response == OKAY && word == flits[4*router + port], "wrong flits");
        end

    // Both sinks of a die stall, the higher router's first: by a cycle on dies 0 and 3, else fed from the next die.
    for (die = 0; die < 4; die = die + 1) begin
      router = die % 2 + die / 2 * 4 + 2; port = die == 1 || die == 2;
      @(negedge clk[die]) m_ready[router] = 0; m_ready[router - 2] = 0;
      send(router ^ port, router, 3);
      if (port) #200;
      send(router - 2, router - 2, 3);
      while (!alarm[die]) @(negedge clk[die]);
      access(0, WATCHDOG);
      check(word == (32'h8000_0000 | router << 8 | port), "the watchdog names the wrong input");
      check(alarm == (2 << die) - 1, "wrong alarms");
      m_ready = 8'hff;
    end
    #100;
    for (die = 0; die < 4; die = die + 1) begin
      access(1, CONTROL);
      access(0, WATCHDOG);
      check(word == 0 && alarm == (4'he << die & 4'hf), "the clear is not this die's alone");
    end
    $display("%0s: counts, SLVERR and watchdogs of 4 dies, %0d errors", errors ? "FAIL" : "PASS", errors);
    $finish;
  end
  initial begin #40000 $display("FAIL: stuck on die %0d", die); $finish; end
endmodule
