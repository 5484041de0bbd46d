// Creates one direction's bursts for a manager, offers their addresses, and keeps them until they end.
// A burst is {window, id, prot, burst, size, len, address}, where window -1 is unmapped or denied.
//
// +log prints each burst's latency. +copy makes a manager without buffers copy too, which may hang.
// +bytes=N, a power of two from 256, keeps bursts that short, which saves time where wide beats are split.
module nocgen_tb_axi_source #(
    parameter INDEX = 0,
    parameter WRITES = 0,
    parameter SIZE = 3,
    parameter LITE = 0,
    parameter BUFFERED = 1,
    parameter WINDOWS = 1,
    parameter [WINDOWS*192+191:0] TABLE = 0,
    parameter HAS_HOLE = 0,
    parameter [63:0] HOLE = 0,
    parameter IN_ORDER = 1,
    parameter ID_WIDTH = 1,
    parameter [WINDOWS*131+130:0] VIEWS = 0,
    parameter [23:0] FRONT = 0
) (
    input  wire         clk,
    input  wire         rst_n,
    input  wire [1:0]   phase,
    input  wire         may_go_alone,  // the other direction has nothing in flight, and starts nothing now
    output reg          address_valid,
    input  wire         address_ready,
    output wire [127:0] address_burst,
    output wire         data_valid,  // from creation on, so data may come before its address
    input  wire         data_ends,
    output wire [127:0] data_burst,
    input  wire [ID_WIDTH-1:0] response_id,
    output wire         response_valid,  // such a response is due
    input  wire         response_step,
    output wire         response_ends,
    output wire [127:0] response_burst,
    output wire [5:0]   response_place,  // the burst's number, modulo 64
    output wire [7:0]   response_count,  // its earlier beats
    output wire         idle,
    output reg  [1:0]   finished     // phases
);
  /* verilator lint_off WIDTH */
  localparam DEPTH = 64;

  reg [127:0] bursts[0:DEPTH-1];
  integer births[0:DEPTH-1];
  reg [7:0] counts[0:DEPTH-1];
  reg [DEPTH-1:0] answered;
  reg [DEPTH*ID_WIDTH-1:0] ids;
  integer created, issued, written, retired, in_phase, now;
  integer seed, packets, bytes;
  reg logs, copies, wanted;
  reg [63:0] state;

  initial begin
    if (!$value$plusargs("seed=%d", seed)) seed = 1;
    if (!$value$plusargs("packets=%d", packets)) packets = 32;
    if (!$value$plusargs("bytes=%d", bytes)) bytes = 4096;
    logs = $test$plusargs("log");
    copies = BUFFERED || $test$plusargs("copy");
    state = 64'h9e37_79b9_7f4a_7c15 * (seed * 1024 + 2 * INDEX + WRITES + 1);
  end

  function [31:0] below(input [63:0] limit);
    begin
      state = state * 64'd6364136223846793005 + 64'd1442695040888963407;
      below = state[63:32] % limit;
    end
  endfunction

  reg [127:0] burst;
  task draw;
    reg [183:0] entry;
    reg [130:0] view;
    reg [63:0] address, offset, turn;
    reg in_segment;
    integer window, len, size, kind, prot, id, most;
    begin
      window = below(WINDOWS > 0 ? WINDOWS : 1);
      size = SIZE;
      kind = 1;
      prot = 0;
      id = 0;
      if (phase == 2) begin
        len = 7 + (37 * (in_phase + INDEX)) % 88;
        window = 0;
      end else begin
        if (below(3) == 0) size = below(SIZE + 1);
        if (below(3) == 0) kind = below(3);
        prot = below(8);
        id = below(2) ? below(2) : below(64'd1 << 32);
        len = below(phase == 1 && kind == 1 && below(8) == 0 ? 256 : below(2) ? 4 : 16);
        if (kind == 2) len = (2 << below(4)) - 1;
        if (HAS_HOLE && below(12) == 0) window = -1;
      end
      if (LITE) {len, kind, id} = {32'd0, 32'd1, 32'd0};
      if (LITE && FRONT == 0) size = SIZE;
      if (FRONT != 0) prot = FRONT == "ahb" ? prot | 2 : 2;
      if (WINDOWS == 0) window = -1;
      most = 4096 >> size;
      if (len >= bytes >> size) len = (bytes >> size) - 1;
      // A segment makes an access of each register, which takes long.
      in_segment = window >= 0 && TABLE[window*192+184+:8] == 255;
      if (in_segment && len >= 256 >> size) len = (256 >> size) - 1;

      entry = TABLE[(window < 0 ? 0 : window)*192+:184];
      view = VIEWS[(window < 0 ? 0 : window)*131+:131];
      address = below(kind == 1 ? most - len : most) << size;
      if (phase < 2 && kind != 2 && FRONT == 0 && below(2)) address = address + below(1 << size);
      if (window < 0) begin
        address = HOLE + address;
      end else begin
        // The first and last pages are where a decoder's mistake would show, and in a segment the ends of a region.
        if (in_segment) begin
          // A copy's reads and writes start alike, so that the page's end cuts them alike.
          offset = phase == 2 ? 0 : below(2) ? below(entry[119:56]) : below(2) * (entry[119:56] - 1);
          address = address % (1 << size) + (view[63:0] + offset >> size << size);
          if (kind == 1 && (address[11:0] >> size) + len >= most) len = most - 1 - (address[11:0] >> size);
        end else begin
          address = address + view[63:0] + 4096 * (below(4) > 0 ? below(entry[119:56]) : below(2) * (entry[119:56] - 1));
        end
        turn = ~(~64'd0 << entry[23:16]) << entry[15:8];
        if (entry[15:8] >= 12) address = (address & ~turn) | ({48'd0, entry[39:24]} << entry[15:8]);
        if (!view[128+WRITES] || (view[130] && prot[1])) begin
          address = address + view[127:64];
          window = -1;
        end
      end
      burst = {window[15:0], id[31:0], prot[2:0], kind[1:0], size[2:0], len[7:0], address};
    end
  endtask

  // A response is for the oldest burst that has had none, of all or of those with its ID.
  integer due, oldest;
  always @* begin
    due = retired;
    while (due < issued && (answered[due%DEPTH] || (!IN_ORDER && ids[due%DEPTH*ID_WIDTH+:ID_WIDTH] !== response_id))) due = due + 1;
  end

  wire [31:0] quota = phase < 2 ? packets : copies ? (packets + 7) / 8 : 0;
  wire creating = finished == phase && phase != 3 && in_phase < quota;
  assign address_burst = bursts[issued%DEPTH];
  assign data_burst = bursts[written%DEPTH];
  assign response_place = due;
  assign response_burst = bursts[response_place];
  assign response_count = counts[response_place];
  assign response_ends = response_step && (WRITES || response_count == response_burst[71:64]);
  assign data_valid = written != created;
  assign response_valid = due < issued && (!WRITES || due < written);
  assign idle = retired == created;

  always @(posedge clk) begin
    if (!rst_n) begin
      {created, issued, written, retired, in_phase, now} <= 0;
      {address_valid, finished, answered} <= 0;
    end else begin
      now <= now + 1;
      wanted = creating && created - retired < DEPTH && created - issued < 2;
      if (phase == 0 && in_phase < (packets + 3) / 4) wanted = wanted && idle && may_go_alone;
      if (wanted) begin
        draw;
        bursts[created%DEPTH] <= burst;
        births[created%DEPTH] <= now;
        {answered[created%DEPTH], counts[created%DEPTH]} <= 0;
        ids[created%DEPTH*ID_WIDTH+:ID_WIDTH] <= burst[80+:ID_WIDTH];
        created <= created + 1;
        in_phase <= in_phase + 1;
      end

      if (address_valid && address_ready) issued <= issued + 1;
      if (!address_valid || address_ready)
        address_valid <= issued + address_valid != created + wanted && below(phase == 1 ? 8 : 2) == 0;
      if (data_ends) written <= written + 1;
      if (response_step) counts[response_place] <= response_count + 1;
      if (response_ends) begin
        answered[response_place] <= 1'b1;
        oldest = retired;
        while (oldest < issued && (oldest == due || answered[oldest%DEPTH])) oldest = oldest + 1;
        retired <= oldest;
        if (logs) $display("BURST %0d %0d %0d", INDEX, WRITES, now - births[response_place] - 1);
      end
      if (finished == phase && phase != 3 && !creating && idle) begin
        finished <= finished + 1;
        in_phase <= 0;
      end
    end
  end
  /* verilator lint_on WIDTH */
endmodule
