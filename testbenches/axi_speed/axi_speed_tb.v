// Times an AXI fabric of managers cpu0... and memories ram0 to ram3, which lie 256 MiB apart from 0x8000_0000.
// It prints a line `figure NAME VALUE` for each measurement. members.vh has `MANAGER(n) and `MEMORY(n) for each port.
module axi_speed_tb;
  parameter MANAGERS = 4;
  parameter SETTLE = 100;  // cycles before a rate is counted,
  parameter WINDOW = 512;  // and over which it is

`include "noc_instance.vh"

  reg clock = 0, is_reset = 1;
  integer cycle = 0;
  always #1 clock = !clock;
  always @(posedge clock) cycle <= cycle + 1;
  assign {clk, rst_n} = {clock, !is_reset};

  // What the script asks of the models. A manager's bursts go to `target`, each with that memory's number as its ID.
  reg [MANAGERS-1:0] reading, writing, holds_r, pauses_w;
  integer target[0:MANAGERS-1], latency[0:3], len;
  // How many bursts AW may run ahead of W. In lockstep, it is offered with its first beat.
  integer lead = $test$plusargs("lockstep") ? 0 : 2;

  // What they report.
  wire [MANAGERS-1:0] asks;
  integer read_beats[0:MANAGERS-1], write_beats[0:MANAGERS-1], answered_at[0:3];

`define MANAGER(n) \
  integer addressed_``n, written_``n, w_beat_``n; \
  wire takes_w_``n = s_axi_cpu``n``_wvalid && s_axi_cpu``n``_wready; \
  assign asks[n] = s_axi_cpu``n``_arvalid && s_axi_cpu``n``_arready; \
  assign {s_axi_cpu``n``_arvalid, s_axi_cpu``n``_rready, s_axi_cpu``n``_bready} = {reading[n], !holds_r[n], 1'b1}; \
  assign {s_axi_cpu``n``_arid, s_axi_cpu``n``_araddr} = {target[n][3:0], 2'b10, target[n][1:0], 28'd0}; \
  assign {s_axi_cpu``n``_awid, s_axi_cpu``n``_awaddr} = {s_axi_cpu``n``_arid, s_axi_cpu``n``_araddr}; \
  assign {s_axi_cpu``n``_arlen, s_axi_cpu``n``_arsize, s_axi_cpu``n``_arburst} = {len[7:0], 3'd3, 2'b01}; \
  assign {s_axi_cpu``n``_awlen, s_axi_cpu``n``_awsize, s_axi_cpu``n``_awburst} = {len[7:0], 3'd3, 2'b01}; \
  assign {s_axi_cpu``n``_arlock, s_axi_cpu``n``_arcache, s_axi_cpu``n``_arprot, s_axi_cpu``n``_arqos, s_axi_cpu``n``_arregion} = 0; \
  assign {s_axi_cpu``n``_awlock, s_axi_cpu``n``_awcache, s_axi_cpu``n``_awprot, s_axi_cpu``n``_awqos, s_axi_cpu``n``_awregion} = 0; \
  assign {s_axi_cpu``n``_wdata, s_axi_cpu``n``_wstrb, s_axi_cpu``n``_wlast} = {64'd0, 8'hff, w_beat_``n == len}; \
  assign s_axi_cpu``n``_awvalid = writing[n] && addressed_``n <= written_``n + lead; \
  assign s_axi_cpu``n``_wvalid = writing[n] && written_``n <= addressed_``n && !(pauses_w[n] && s_axi_cpu``n``_wlast); \
  always @(posedge clock) \
    if (is_reset) {addressed_``n, written_``n, w_beat_``n, read_beats[n], write_beats[n]} <= 0; \
    else begin \
      addressed_``n <= addressed_``n + (s_axi_cpu``n``_awvalid && s_axi_cpu``n``_awready); \
      written_``n <= written_``n + (takes_w_``n && s_axi_cpu``n``_wlast); \
      write_beats[n] <= write_beats[n] + takes_w_``n; \
      if (takes_w_``n) w_beat_``n <= s_axi_cpu``n``_wlast ? 0 : w_beat_``n + 1; \
      if (s_axi_cpu``n``_rvalid && s_axi_cpu``n``_rready) {read_beats[n], answered_at[s_axi_cpu``n``_rid]} <= {read_beats[n] + 32'd1, cycle}; \
    end

  // A memory is always ready, and answers in order.
`define MEMORY(n) \
  reg [7:0] reads_in_``n, reads_out_``n, beat_``n, writes_in_``n, writes_ended_``n, writes_out_``n; \
  reg [47:0] reads_``n[0:255]; \
  reg [7:0] writes_``n[0:255]; \
  wire [47:0] read_``n = reads_``n[reads_out_``n]; \
  assign {m_axi_ram``n``_arready, m_axi_ram``n``_awready, m_axi_ram``n``_wready} = 3'b111; \
  assign m_axi_ram``n``_rvalid = reads_in_``n != reads_out_``n && read_``n[47:16] <= cycle; \
  assign m_axi_ram``n``_bvalid = writes_in_``n != writes_out_``n && writes_ended_``n != writes_out_``n; \
  assign {m_axi_ram``n``_rdata, m_axi_ram``n``_rresp, m_axi_ram``n``_bresp} = 0; \
  assign m_axi_ram``n``_rid = read_``n[15:8]; \
  assign m_axi_ram``n``_rlast = beat_``n == read_``n[7:0]; \
  assign m_axi_ram``n``_bid = writes_``n[writes_out_``n]; \
  always @(posedge clock) \
    if (is_reset) {reads_in_``n, reads_out_``n, beat_``n, writes_in_``n, writes_ended_``n, writes_out_``n} <= 0; \
    else begin \
      if (m_axi_ram``n``_arvalid) reads_``n[reads_in_``n] <= {cycle + latency[n], 8'd0 | m_axi_ram``n``_arid, m_axi_ram``n``_arlen}; \
      if (m_axi_ram``n``_awvalid) writes_``n[writes_in_``n] <= m_axi_ram``n``_awid; \
      if (m_axi_ram``n``_rvalid && m_axi_ram``n``_rready) beat_``n <= m_axi_ram``n``_rlast ? 0 : beat_``n + 1; \
      reads_in_``n <= reads_in_``n + m_axi_ram``n``_arvalid; \
      reads_out_``n <= reads_out_``n + (m_axi_ram``n``_rvalid && m_axi_ram``n``_rready && m_axi_ram``n``_rlast); \
      writes_in_``n <= writes_in_``n + m_axi_ram``n``_awvalid; \
      writes_ended_``n <= writes_ended_``n + (m_axi_ram``n``_wvalid && m_axi_ram``n``_wlast); \
      writes_out_``n <= writes_out_``n + (m_axi_ram``n``_bvalid && m_axi_ram``n``_bready); \
    end

`include "members.vh"

  integer m, s, asked_at, total, before_reads[0:MANAGERS-1], before_writes[0:MANAGERS-1];
  real read_rate[0:MANAGERS-1], write_rate[0:MANAGERS-1];

  task pass(input integer cycles);
    repeat (cycles) @(negedge clock);
  endtask

  // Resets everything. All managers then aim at memory 0.
  task begin_with(input integer beats);
    begin
      {is_reset, reading, writing, holds_r, pauses_w} = 1 << 4 * MANAGERS;
      len = beats - 1;
      for (integer k = 0; k < MANAGERS; k++) target[k] = 0;
      for (integer k = 0; k < 4; k++) latency[k] = 1;
      pass(2);
      is_reset = 0;
      pass(3);
    end
  endtask

  task ask(input integer manager, input integer memory);
    begin
      {target[manager], reading[manager], asked_at, answered_at[memory]} = {memory, 1'b1, cycle, 32'd0};
      do @(posedge clock); while (!asks[manager]);
      pass(1);
      reading[manager] = 0;
    end
  endtask

  task await(input integer memory);
    begin
      while (answered_at[memory] == 0) pass(1);
      pass(2);
    end
  endtask

  task count_rates(input integer settling, input integer window);
    begin
      pass(settling);
      for (integer k = 0; k < MANAGERS; k++) {before_reads[k], before_writes[k]} = {read_beats[k], write_beats[k]};
      pass(window);
      for (integer k = 0; k < MANAGERS; k++) read_rate[k] = 1.0 * (read_beats[k] - before_reads[k]) / window;
      for (integer k = 0; k < MANAGERS; k++) write_rate[k] = 1.0 * (write_beats[k] - before_writes[k]) / window;
    end
  endtask

  task stream(input integer beats);
    begin
      begin_with(beats);
      {reading[0], writing[0]} = 2'b11;
      count_rates(SETTLE, WINDOW);
      $display("figure reads_of_%0d %f\nfigure writes_of_%0d %f", beats, read_rate[0], beats, write_rate[0]);
    end
  endtask

  integer beats;
  initial begin
    if ($test$plusargs("latency")) begin
      begin_with(1);
      total = 0;
      for (m = 0; m < MANAGERS; m++)
        for (s = 0; s < 4; s++) begin
          ask(m, s);
          await(s);
          total += answered_at[s] - asked_at - 1;
        end
      $display("figure added %f", total / (4.0 * MANAGERS));

      ask(0, 1);
      await(1);
      $display("figure alone %0d", answered_at[1] - asked_at);
      latency[0] = 200;
      ask(0, 0);
      ask(0, 1);
      await(1);
      $display("figure behind_a_slow_read %0d", answered_at[1] - asked_at);
    end

    for (beats = 1; beats <= 256; beats++) if ($test$plusargs($sformatf("beats=%0d,", beats))) stream(beats);

    if ($test$plusargs("far")) begin
      begin_with(16);
      {latency[0], reading[0]} = {32'd200, 1'b1};
      count_rates(SETTLE + 200, WINDOW);
      $display("figure far_reads %f", read_rate[0]);
    end

    if ($test$plusargs("stall")) begin
      begin_with(16);
      {reading[1:0], writing[1:0], holds_r[1], pauses_w[1]} = 6'b111111;
      count_rates(4 * SETTLE, WINDOW);
      $display("figure reads_beside_a_stall %f\nfigure writes_beside_a_stall %f", read_rate[0], write_rate[0]);
    end

    if ($test$plusargs("shares")) begin
      begin_with(4);
      {reading, writing} = {2 * MANAGERS{1'b1}};
      count_rates(3 * SETTLE, WINDOW);
      for (m = 0; m < MANAGERS; m++)
        $display("figure read_share_%0d %f\nfigure write_share_%0d %f", m, read_rate[m], m, write_rate[m]);
    end
    $finish;
  end

  always @(posedge clock) if (cycle > 1_000_000) $fatal(1, "a read was never answered");
endmodule
