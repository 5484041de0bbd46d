// Runs script.vh on a fabric named noc, with 32 data bits and a monitor, in Icarus. The script
// queues packets, stalls sinks and accesses the AXI4-Lite port; each access prints a line.
module monitor_tb;
  parameter ENDPOINTS = 4, ID_WIDTH = 2, ADDRESS_WIDTH = 13;

  reg clk = 1'b0, rst_n = 1'b0;
  always #1 clk = !clk;
`include "scripted_senders.vh"

  reg [ENDPOINTS-1:0] m_ready = {ENDPOINTS{1'b1}}, coll_valid = 0, coll_last = 0, coll_ready = {ENDPOINTS{1'b1}};
  reg [5:0] operation = 0;
  reg awvalid = 1'b0, wvalid = 1'b0, bready = 1'b0, arvalid = 1'b0, rready = 1'b0;
  reg [ADDRESS_WIDTH-1:0] awaddr, araddr;
  reg [31:0] wdata;
  wire [ENDPOINTS-1:0] m_valid, m_last, coll_taken;
  wire awready, wready, bvalid, arready, rvalid, alarm;
  wire [1:0] bresp, rresp;
  wire [31:0] rdata;

  noc u_fabric (
      .clk(clk), .rst_n(rst_n), .stall_alarm(alarm),
      .s_axis_tvalid(s_valid), .s_axis_tready(s_ready), .s_axis_tlast(s_last), .s_axis_tdest(s_dest),
      .s_axis_tdata({ENDPOINTS{32'd0}}), .m_axis_tvalid(m_valid), .m_axis_tready(m_ready), .m_axis_tlast(m_last),
`ifdef COLLECTIVES
      .s_axis_coll_tvalid(coll_valid), .s_axis_coll_tready(coll_taken), .s_axis_coll_tlast(coll_last),
      .s_axis_coll_tdata({ENDPOINTS{32'd0}}), .s_axis_coll_tdest({ENDPOINTS{1'b0}}),
      .s_axis_coll_tuser({ENDPOINTS{operation}}), .m_axis_coll_tready(coll_ready),
`endif
      .s_axil_awvalid(awvalid), .s_axil_awready(awready), .s_axil_awaddr(awaddr),
      .s_axil_wvalid(wvalid), .s_axil_wready(wready), .s_axil_wdata(wdata), .s_axil_wstrb(4'hf),
      .s_axil_bvalid(bvalid), .s_axil_bready(bready), .s_axil_bresp(bresp),
      .s_axil_arvalid(arvalid), .s_axil_arready(arready), .s_axil_araddr(araddr),
      .s_axil_rvalid(rvalid), .s_axil_rready(rready), .s_axil_rdata(rdata), .s_axil_rresp(rresp)
  );

  // One beat on a collective lane, to the group of all.
  task automatic offer(input integer source, input is_last);
    begin
      {coll_valid[source], coll_last[source]} <= {1'b1, is_last};
      @(posedge clk) while (!coll_taken[source]) @(posedge clk);
      coll_valid[source] <= 1'b0;
    end
  endtask

  // Waits for the end of so many packets at a sink, and prints the cycles that this took.
  task time_packets(input integer sink, input integer packets);
    integer start;
    begin
      start = cycle;
      repeat (packets) @(posedge clk) while (!(m_valid[sink] && m_ready[sink] && m_last[sink])) @(posedge clk);
      $display("0 %0d %0d", cycle - start, alarm);
    end
  endtask

  // Each answer is made to wait before it is taken.
  task read(input [31:0] address);
    begin
      {arvalid, araddr} <= {1'b1, address[ADDRESS_WIDTH-1:0]};
      @(posedge clk) while (!arready) @(posedge clk);
      {arvalid, araddr} <= {1'b0, {ADDRESS_WIDTH{1'bx}}};
      @(posedge clk) while (!rvalid) @(posedge clk);
      rready <= 1'b1;
      @(posedge clk) if (rvalid) $display("%0d %0d %0d", rresp, rdata, alarm);
      rready <= 1'b0;
    end
  endtask

  // The data come before the address.
  task write(input [31:0] address, input [31:0] data);
    begin
      {wvalid, wdata} <= {1'b1, data};
      pause(3);
      {awvalid, awaddr} <= {1'b1, address[ADDRESS_WIDTH-1:0]};
      @(posedge clk) while (!(awready && wready)) @(posedge clk);
      {awvalid, wvalid, awaddr, wdata} <= {2'b00, {ADDRESS_WIDTH + 32{1'bx}}};
      @(posedge clk) while (!bvalid) @(posedge clk);
      bready <= 1'b1;
      @(posedge clk) if (bvalid) $display("%0d 0 %0d", bresp, alarm);
      bready <= 1'b0;
    end
  endtask

  initial begin
    pause(2);
    rst_n <= 1'b1;
    pause(1);
`include "script.vh"
    $finish(0);
  end

  initial #100000 $stop;
endmodule
