// Runs script.vh on a fabric named noc, with 8 data bits and a monitor, in Icarus. The script
// queues packets, stalls sinks and accesses the AXI4-Lite port; each access prints a line.
module monitor_tb;
  parameter ENDPOINTS = 4, ID_WIDTH = 2, ADDRESS_WIDTH = 13;
  localparam QUEUE = 256;

  reg clk = 1'b0, rst_n = 1'b0;
  always #1 clk = !clk;

  reg [ENDPOINTS-1:0] s_valid = 0, s_last = 0, m_ready = {ENDPOINTS{1'b1}};
  reg [ENDPOINTS*ID_WIDTH-1:0] s_dest = 0;
  reg awvalid = 1'b0, wvalid = 1'b0, bready = 1'b0, arvalid = 1'b0, rready = 1'b0;
  reg [ADDRESS_WIDTH-1:0] awaddr, araddr;
  reg [31:0] wdata;
  wire [ENDPOINTS-1:0] s_ready;
  wire awready, wready, bvalid, arready, rvalid, alarm;
  wire [1:0] bresp, rresp;
  wire [31:0] rdata;

  noc u_fabric (
      .clk(clk), .rst_n(rst_n), .stall_alarm(alarm),
      .s_axis_tvalid(s_valid), .s_axis_tready(s_ready), .s_axis_tlast(s_last), .s_axis_tdest(s_dest),
      .s_axis_tdata({ENDPOINTS{8'd0}}), .m_axis_tready(m_ready),
      .s_axil_awvalid(awvalid), .s_axil_awready(awready), .s_axil_awaddr(awaddr),
      .s_axil_wvalid(wvalid), .s_axil_wready(wready), .s_axil_wdata(wdata), .s_axil_wstrb(4'hf),
      .s_axil_bvalid(bvalid), .s_axil_bready(bready), .s_axil_bresp(bresp),
      .s_axil_arvalid(arvalid), .s_axil_arready(arready), .s_axil_araddr(araddr),
      .s_axil_rvalid(rvalid), .s_axil_rready(rready), .s_axil_rdata(rdata), .s_axil_rresp(rresp)
  );

  integer dests[0:ENDPOINTS*QUEUE-1], flits[0:ENDPOINTS*QUEUE-1], queued[0:ENDPOINTS-1], sent[0:ENDPOINTS-1];
  integer n, at;
  always @(posedge clk)
    for (n = 0; n < ENDPOINTS; n = n + 1) begin
      if (s_valid[n] && s_ready[n]) begin
        flits[n*QUEUE+sent[n]] = flits[n*QUEUE+sent[n]] - 1;
        if (s_last[n]) sent[n] = sent[n] + 1;
      end
      at = n * QUEUE + sent[n];
      s_valid[n] <= rst_n && sent[n] < queued[n];
      s_last[n] <= flits[at] == 1;
      s_dest[n*ID_WIDTH+:ID_WIDTH] <= dests[at];
    end

  task send(input integer source, input integer dest, input integer length);
    begin
      {dests[source*QUEUE+queued[source]], flits[source*QUEUE+queued[source]]} = {dest, length};
      queued[source] = queued[source] + 1;
    end
  endtask

  task pause(input integer cycles);
    repeat (cycles) @(posedge clk);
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
    for (at = 0; at < ENDPOINTS; at = at + 1) {queued[at], sent[at]} = 0;
    pause(2);
    rst_n <= 1'b1;
    pause(1);
`include "script.vh"
    $finish;
  end

  initial #100000 $stop;
endmodule
