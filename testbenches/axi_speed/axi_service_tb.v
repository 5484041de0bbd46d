// Measures what managers cpu0 to cpu3 get beside one another, from the memories ram0 and ram1 at 0 and 0x1000_0000.
// Manager N takes +lenN=BEATS, and is idle without it. It also takes +periodN=CYCLES, without which it floods, +ramN=1
// and +qosN. All write with +writes, and otherwise read. +latency=CYCLES is the memories', and with +stuck, ram1 is never ready.
// It prints a line `figure NAME VALUE` for each manager's beats a cycle, and for its worst latency.
module axi_service_tb;
  localparam SETTLE = 600, WINDOW = 1600;

`include "noc_instance.vh"

  reg clock = 0;
  integer cycle = 0, latency = 1;
  wire writes = $test$plusargs("writes");
  always #1 clock = !clock;
  always @(posedge clock) cycle <= cycle + 1;
  assign {clk, rst_n} = {clock, cycle > 2};

`define MANAGER(n) \
  wire [7:0] len_``n; \
  wire [31:0] address_``n; \
  wire [3:0] qos_``n; \
  wire asks_``n; \
  service_manager #(n, SETTLE, WINDOW) u_cpu``n ( \
      clock, cycle, asks_``n, writes ? s_axi_cpu``n``_awready : s_axi_cpu``n``_arready, address_``n, len_``n, qos_``n, \
      writes, s_axi_cpu``n``_wvalid, s_axi_cpu``n``_wready, s_axi_cpu``n``_wlast, \
      s_axi_cpu``n``_rvalid && s_axi_cpu``n``_rresp == 0, s_axi_cpu``n``_bvalid || (s_axi_cpu``n``_rvalid && s_axi_cpu``n``_rlast) \
  ); \
  assign {s_axi_cpu``n``_awvalid, s_axi_cpu``n``_arvalid} = {asks_``n && writes, asks_``n && !writes}; \
  assign {s_axi_cpu``n``_araddr, s_axi_cpu``n``_arlen, s_axi_cpu``n``_arqos} = {address_``n, len_``n, qos_``n}; \
  assign {s_axi_cpu``n``_awaddr, s_axi_cpu``n``_awlen, s_axi_cpu``n``_awqos} = {address_``n, len_``n, qos_``n}; \
  assign {s_axi_cpu``n``_arsize, s_axi_cpu``n``_arburst, s_axi_cpu``n``_awsize, s_axi_cpu``n``_awburst} = {2{3'd3, 2'b01}}; \
  assign {s_axi_cpu``n``_arid, s_axi_cpu``n``_arlock, s_axi_cpu``n``_arcache, s_axi_cpu``n``_arprot, s_axi_cpu``n``_arregion} = 0; \
  assign {s_axi_cpu``n``_awid, s_axi_cpu``n``_awlock, s_axi_cpu``n``_awcache, s_axi_cpu``n``_awprot, s_axi_cpu``n``_awregion} = 0; \
  assign {s_axi_cpu``n``_wdata, s_axi_cpu``n``_wstrb, s_axi_cpu``n``_rready, s_axi_cpu``n``_bready} = 74'h3ff;

`define MEMORY(n) \
  wire is_ready_``n = !(n == 1 && $test$plusargs("stuck")); \
  assign {m_axi_ram``n``_arready, m_axi_ram``n``_awready, m_axi_ram``n``_wready} = {3{is_ready_``n}}; \
  assign {m_axi_ram``n``_rdata, m_axi_ram``n``_rresp, m_axi_ram``n``_bresp} = 0; \
  service_memory u_reads``n ( \
      clock, cycle, latency, m_axi_ram``n``_arvalid && is_ready_``n, m_axi_ram``n``_arid, m_axi_ram``n``_arlen, \
      m_axi_ram``n``_arvalid && is_ready_``n, m_axi_ram``n``_rvalid, m_axi_ram``n``_rready, m_axi_ram``n``_rid, m_axi_ram``n``_rlast \
  ); \
  service_memory u_writes``n ( \
      clock, cycle, latency, m_axi_ram``n``_awvalid && is_ready_``n, m_axi_ram``n``_awid, 8'd0, \
      m_axi_ram``n``_wvalid && m_axi_ram``n``_wlast && is_ready_``n, m_axi_ram``n``_bvalid, m_axi_ram``n``_bready, m_axi_ram``n``_bid, \
  );

  `MANAGER(0)
  `MANAGER(1)
  `MANAGER(2)
  `MANAGER(3)
  `MEMORY(0)
  `MEMORY(1)

  initial if (!$value$plusargs("latency=%d", latency)) latency = 1;
  always @(posedge clock) if (cycle > SETTLE + WINDOW) $finish;
endmodule

// A burst's latency runs from when it is due, so a manager that falls behind shows it. One with a period starts
// when the others have filled the fabric.
module service_manager #(parameter N = 0, SETTLE = 0, WINDOW = 0) (
    input clock, input [31:0] cycle,
    output asks, input is_taken, output [31:0] address, output [7:0] len, output reg [3:0] qos,
    input writes, output wvalid, input wready, output wlast,
    input has_beat, input is_answered
);
  localparam START = SETTLE / 2;
  integer beats, period, ram, asked = 0, written = 0, answered = 0, beat = 0, moved = 0, worst = 0;
  wire [31:0] due = beats == 0 || cycle < 8 ? 0 : period == 0 ? asked + 1 : cycle < START ? 0 : (cycle - START) / period + 1;
  wire [31:0] waited = cycle - START - answered * period;

  initial begin
    if (!$value$plusargs($sformatf("len%0d=%%d", N), beats)) beats = 0;
    if (!$value$plusargs($sformatf("period%0d=%%d", N), period)) period = 0;
    if (!$value$plusargs($sformatf("ram%0d=%%d", N), ram)) ram = 0;
    if (!$value$plusargs($sformatf("qos%0d=%%d", N), qos)) qos = 0;
  end

  assign {asks, address, len} = {asked < due && asked < written * writes + (writes ? 3 : due), ram << 28, beats[7:0] - 8'd1};
  assign {wvalid, wlast} = {writes && written < due, beat == beats - 1};

  always @(posedge clock) begin
    if (asks && is_taken) asked <= asked + 1;
    if (wvalid && wready) {beat, written} <= wlast ? {32'd0, written + 32'd1} : {beat + 32'd1, written};
    if (cycle >= SETTLE && (has_beat || (wvalid && wready))) moved <= moved + 1;
    if (is_answered) answered <= answered + 1;
    if (period > 0 && answered < due && waited > worst) worst <= waited;
    if (cycle == SETTLE + WINDOW) $display("figure rate%0d %f\nfigure worst%0d %0d", N, 1.0 * moved / WINDOW, N, worst);
  end
endmodule

// One direction of a memory that takes any number of requests, and answers them in order.
module service_memory (
    input clock, input [31:0] cycle, latency,
    input is_asked, input [5:0] id, input [7:0] len, input is_whole,
    output valid, input ready, output [5:0] answer_id, output last
);
  reg [7:0] asked = 0, whole = 0, answered = 0, beat = 0;
  reg [13:0] requests[0:255];
  reg [31:0] dues[0:255];

  assign valid = asked != answered && whole != answered && dues[answered] <= cycle;
  assign {answer_id, last} = {requests[answered][13:8], beat == requests[answered][7:0]};

  always @(posedge clock) begin
    if (is_asked) {requests[asked], asked} <= {id, len, asked + 8'd1};
    if (is_whole) {dues[whole], whole} <= {cycle + latency, whole + 8'd1};
    if (valid && ready) {beat, answered} <= last ? {8'd0, answered + 8'd1} : {beat + 8'd1, answered};
  end
endmodule
