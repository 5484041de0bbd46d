// Times copies through a fabric `noc` of 64 bits, which has the AXI4-Lite manager `cpu`, the engine `dma` at
// 0x1000_0000, and 256 KiB in the memories `ram0` and `ram1`. Each runs from the doorbell's AWVALID to the interrupt.
module rate_memory #(parameter LATENCY = 1) (
    input wire clk,
    input wire [7:0] awid, input wire [31:0] awaddr, input wire awvalid,
    input wire [63:0] wdata, input wire [7:0] wstrb, input wire wlast, wvalid,
    output reg [7:0] bid, output reg bvalid = 1'b0, input wire bready,
    input wire [7:0] arid, input wire [31:0] araddr, input wire [7:0] arlen, input wire arvalid,
    output reg [7:0] rid, output reg [63:0] rdata, output reg rlast, output reg rvalid = 1'b0, input wire rready
);
  // It is always ready, and answers LATENCY cycles after a read's address or a write's last beat.
  reg [63:0] words[0:32767];
  reg [7:0] read_ids[0:255], write_ids[0:255], reads = 0, read = 0, writes = 0, written = 0, answered = 0;
  integer read_at[0:255], read_left[0:255], read_due[0:255], write_at[0:255], write_due[0:255], cycle = 0, lane;

  always @(posedge clk) begin
    cycle = cycle + 1;
    if (arvalid) begin
      {read_ids[reads], read_at[reads], read_left[reads]} = {arid, 17'd0, araddr[17:3], 24'd0, arlen};
      read_due[reads] = cycle + LATENCY - 1;
      reads = reads + 1;
    end
    if (awvalid) begin
      {write_ids[writes], write_at[writes]} = {awid, 17'd0, awaddr[17:3]};
      writes = writes + 1;
    end
    if (wvalid) begin
      for (lane = 0; lane < 8; lane = lane + 1) if (wstrb[lane]) words[write_at[written]][8*lane+:8] = wdata[8*lane+:8];
      write_at[written] = write_at[written] + 1;
      write_due[written] = cycle + LATENCY - 1;
      written = written + wlast;
    end
    if (!rvalid || rready) begin
      rvalid <= 1'b0;
      if (read != reads && cycle >= read_due[read]) begin
        {rvalid, rid, rdata, rlast} <= {1'b1, read_ids[read], words[read_at[read]], read_left[read] == 0};
        read_at[read] = read_at[read] + 1;
        read_left[read] = read_left[read] - 1;
        if (read_left[read] < 0) read = read + 1;
      end
    end
    if (!bvalid || bready) begin
      bvalid <= 1'b0;
      if (answered != written && cycle >= write_due[answered]) begin
        {bvalid, bid} <= {1'b1, write_ids[answered]};
        answered = answered + 1;
      end
    end
  end
endmodule

`define MEMORY(name) \
  assign {m_axi_``name``_awready, m_axi_``name``_wready, m_axi_``name``_arready} = 3'b111; \
  assign {m_axi_``name``_bresp, m_axi_``name``_rresp} = 4'd0; \
  rate_memory #(LATENCY) name ( \
      clk, m_axi_``name``_awid, m_axi_``name``_awaddr, m_axi_``name``_awvalid, \
      m_axi_``name``_wdata, m_axi_``name``_wstrb, m_axi_``name``_wlast, m_axi_``name``_wvalid, \
      m_axi_``name``_bid, m_axi_``name``_bvalid, m_axi_``name``_bready, \
      m_axi_``name``_arid, m_axi_``name``_araddr, m_axi_``name``_arlen, m_axi_``name``_arvalid, \
      m_axi_``name``_rid, m_axi_``name``_rdata, m_axi_``name``_rlast, m_axi_``name``_rvalid, m_axi_``name``_rready);

module rate_tb;
  parameter LATENCY = 1;       // of both memories
  parameter STRIPE = 131072;   // the bytes that each has in turn
  parameter SOURCE = 4096, DESTINATION = 131072, LENGTH = 65536;

  `include "integration/noc_instance.vh"
  `MEMORY(ram0)
  `MEMORY(ram1)

  reg clock = 1'b0, reset_n = 1'b0, awvalid = 1'b0, wvalid = 1'b0;
  reg [31:0] address, word;
  integer cycle = 0, began, n;
  assign {clk, rst_n, s_axi_cpu_awvalid, s_axi_cpu_wvalid} = {clock, reset_n, awvalid, wvalid};
  assign {s_axi_cpu_awaddr, s_axi_cpu_awprot, s_axi_cpu_wdata, s_axi_cpu_wstrb} = {address, 3'b010, word, 4'hf};
  assign {s_axi_cpu_bready, s_axi_cpu_arvalid, s_axi_cpu_rready, s_axi_cpu_araddr, s_axi_cpu_arprot} = {3'b101, 35'd0};
  always #5 clock = !clock;
  always @(posedge clk) cycle <= cycle + 1;

  // Where a byte of the system is in its memory.
  function integer seen(input integer at);
    seen = STRIPE == 131072 ? at : at / (2 * STRIPE) * STRIPE + at % STRIPE;
  endfunction

  function [7:0] peek(input integer at);
    peek = (at / STRIPE % 2 ? ram1.words[seen(at)/8] : ram0.words[seen(at)/8]) >> 8 * (at % 8);
  endfunction

  task poke(input integer at, input [7:0] value);
    if (at / STRIPE % 2) ram1.words[seen(at)/8][8*(at%8)+:8] = value;
    else ram0.words[seen(at)/8][8*(at%8)+:8] = value;
  endtask

  task put(input [11:0] register, input [31:0] value);
    begin
      {address, word, awvalid, wvalid} <= {20'h10000, register, value, 2'b11};
      do begin
        @(posedge clk) if (s_axi_cpu_awready) awvalid <= 1'b0;
        if (s_axi_cpu_wready) wvalid <= 1'b0;
      end while (!s_axi_cpu_bvalid);
    end
  endtask

  reg [255:0] request;
  initial begin
    request = {16'd2, 16'd7, 32'h100, 32'h100, LENGTH[31:0], 32'd0, DESTINATION[31:0], 32'd0, SOURCE[31:0]};
    for (n = 0; n < 32; n = n + 1) poke(n, request[8*n+:8]);
    for (n = 0; n < LENGTH; n = n + 1) poke(SOURCE + n, n % 251);
    repeat (4) @(posedge clk);
    reset_n <= 1'b1;
    @(posedge clk) put(12'h028, 32);
    put(12'h800, 0);
    put(12'h808, 32'h3ffff);
    put(12'h810, 32'h10f);
    put(12'h000, 3);
    began = cycle;
    put(12'h008, 1);
    while (!dma_irq) @(posedge clk) if (cycle > 2000 + LENGTH) $fatal(1, "FAIL: no interrupt");
    if ({peek(35), peek(34), peek(33), peek(32)} !== 32'h8000_0007) $fatal(1, "FAIL: a wrong completion");
    for (n = 0; n < LENGTH; n = n + 1) if (peek(DESTINATION + n) !== n % 251) $fatal(1, "FAIL: byte %0d is wrong", n);
    $display("PASS cycles=%0d", cycle - began - 1);
    $finish;
  end
endmodule
