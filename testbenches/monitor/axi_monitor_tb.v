// Runs script.vh on a memory-mapped fabric named noc, with six routers and a monitor, in Icarus. The script starts
// bursts at cpu, stops channels of ram and io, and accesses a die's AXI4-Lite port; each access prints a line.
// With DIES, there are three dies, each with its own clock, and ram is on die 1.
module lite_manager (input wire clk);
  reg awvalid = 1'b0, arvalid = 1'b0;
  reg [13:0] address;
  reg [31:0] wdata;
  wire awready, bvalid, arready, rvalid, alarm;
  wire [1:0] bresp, rresp;
  wire [31:0] rdata;

  task read(input [13:0] at);
    begin
      @(posedge clk) {arvalid, address} <= {1'b1, at};
      @(posedge clk) while (!arready) @(posedge clk);
      {arvalid, address} <= {1'b0, 14'bx};
      @(posedge clk) while (!rvalid) @(posedge clk);
      $display("%0d %0d %0d", rresp, rdata, alarm);
    end
  endtask

  task write(input [13:0] at, input [31:0] data);
    begin
      @(posedge clk) {awvalid, address, wdata} <= {1'b1, at, data};
      @(posedge clk) while (!awready) @(posedge clk);
      {awvalid, address} <= {1'b0, 14'bx};
      @(posedge clk) while (!bvalid) @(posedge clk);
      $display("%0d 0 %0d", bresp, alarm);
    end
  endtask
endmodule

module stoppable_memory (input wire clk);
  reg takes_reads = 1'b1, takes_writes = 1'b1, rvalid = 1'b0, wready = 1'b0, bvalid = 1'b0;
  reg [7:0] rid, bid, beats_left;
  wire arvalid, rready, awvalid, wvalid, wlast, bready;
  wire [7:0] arid, arlen, awid;
  wire arready = takes_reads && !rvalid, awready = takes_writes && !wready && !bvalid, rlast = beats_left == 0;

  always @(posedge clk) begin
    if (arvalid && arready) {rvalid, rid, beats_left} <= {1'b1, arid, arlen};
    if (rvalid && rready) {rvalid, beats_left} <= {!rlast, beats_left - 8'd1};
    if (awvalid && awready) {wready, bid} <= {1'b1, awid};
    if (wvalid && wready && wlast) {wready, bvalid} <= 2'b01;
    if (bvalid && bready) bvalid <= 1'b0;
  end
endmodule

`define LITE(bus, alarm_port, m) .alarm_port(m.alarm), \
    .bus``_awvalid(m.awvalid), .bus``_awready(m.awready), .bus``_awaddr(m.address), \
    .bus``_wvalid(m.awvalid), .bus``_wdata(m.wdata), .bus``_wstrb(4'hf), \
    .bus``_bvalid(m.bvalid), .bus``_bready(1'b1), .bus``_bresp(m.bresp), \
    .bus``_arvalid(m.arvalid), .bus``_arready(m.arready), .bus``_araddr(m.address), \
    .bus``_rvalid(m.rvalid), .bus``_rready(1'b1), .bus``_rdata(m.rdata), .bus``_rresp(m.rresp)

`define MEMORY(bus, m) \
    .bus``_arvalid(m.arvalid), .bus``_arready(m.arready), .bus``_arid(m.arid), .bus``_arlen(m.arlen), \
    .bus``_rvalid(m.rvalid), .bus``_rready(m.rready), .bus``_rid(m.rid), .bus``_rlast(m.rlast), \
    .bus``_rdata(32'd0), .bus``_rresp(2'd0), .bus``_awvalid(m.awvalid), .bus``_awready(m.awready), .bus``_awid(m.awid), \
    .bus``_wvalid(m.wvalid), .bus``_wready(m.wready), .bus``_wlast(m.wlast), \
    .bus``_bvalid(m.bvalid), .bus``_bready(m.bready), .bus``_bid(m.bid), .bus``_bresp(2'd0)

`define REQUEST(channel, bursts, address, length, is_ready) \
    .channel``valid(rst_n && bursts > 0), .channel``ready(is_ready), .channel``addr(address), .channel``len(length), \
    .channel``id(4'd0), .channel``size(3'd2), .channel``burst(2'd1), .channel``lock(1'b0), .channel``cache(4'd0), \
    .channel``prot(3'd0), .channel``qos(4'd0), .channel``region(4'd0)

module axi_monitor_tb;
  localparam RAM = 'h0000, IO = 'h1000;

  reg clk = 1'b0, clk_die1 = 1'b0, clk_die2 = 1'b0, rst_n = 1'b0;
  always #3 clk = !clk;
  always #2 clk_die1 = !clk_die1;
  always #4 clk_die2 = !clk_die2;

  // What cpu has yet to send.
  integer reads = 0, writes = 0, write_beats = 0;
  reg [31:0] araddr = 0, awaddr = 0;
  reg [7:0] arlen = 0, awlen = 0;
  wire arready, awready, wready;
  always @(posedge clk) begin
    if (reads > 0 && arready) reads <= reads - 1;
    if (writes > 0 && awready) writes <= writes - 1;
    if (write_beats > 0 && wready) write_beats <= write_beats - 1;
  end

  lite_manager die0 (clk);
  stoppable_memory io (clk);
`ifdef DIES
  lite_manager die1 (clk_die1);
  lite_manager die2 (clk_die2);
  stoppable_memory ram (clk_die1);
`else
  stoppable_memory ram (clk);
`endif

  noc u_fabric (
      .clk(clk), .rst_n(rst_n),
      `LITE(s_axil, stall_alarm, die0),
`ifdef DIES
      .clk_die1(clk_die1), .rst_die1_n(rst_n), .clk_die2(clk_die2), .rst_die2_n(rst_n),
      `LITE(s_axil_die1, stall_alarm_die1, die1),
      `LITE(s_axil_die2, stall_alarm_die2, die2),
`endif
      `MEMORY(m_axi_ram, ram),
      `MEMORY(m_axi_io, io),
      `REQUEST(s_axi_cpu_ar, reads, araddr, arlen, arready),
      `REQUEST(s_axi_cpu_aw, writes, awaddr, awlen, awready),
      .s_axi_cpu_wvalid(write_beats > 0), .s_axi_cpu_wready(wready), .s_axi_cpu_wdata(32'd0), .s_axi_cpu_wstrb(4'hf),
      .s_axi_cpu_wlast((write_beats - 1) % (awlen + 1) == 0), .s_axi_cpu_rready(1'b1), .s_axi_cpu_bready(1'b1)
  );

  task pause(input integer cycles);
    repeat (cycles) @(posedge clk);
  endtask

  task start_reads(input integer bursts, input [7:0] beats, input [31:0] address);
    {reads, arlen, araddr} <= {bursts, beats - 8'd1, address};
  endtask

  task start_writes(input integer bursts, input [7:0] beats, input [31:0] address);
    {writes, write_beats, awlen, awaddr} <= {bursts, bursts * beats, beats - 8'd1, address};
  endtask

  initial begin
    pause(6);
    rst_n <= 1'b1;
    pause(12);
`include "script.vh"
    $finish(0);
  end

  initial #100000 $stop;
endmodule
