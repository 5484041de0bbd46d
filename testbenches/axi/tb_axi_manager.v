// A manager that checks every response: its order, ID, status, data and RLAST, and that it holds still
// while stalled. It counts the accesses that AXI4-Lite registers are due.
// An idle channel's payload is unknown. +ready=N is the chance, in 256, of being ready in a measurement.
// At the end it prints what it has measured.
module nocgen_tb_axi_manager #(
    parameter NAME = "manager",
    parameter INDEX = 0,
    parameter SIZE = 3,
    parameter ID_WIDTH = 1,
    parameter ADDRESS_WIDTH = 32,
    parameter LITE = 0,
    parameter BUFFERED = 1,
    parameter IN_ORDER = 1,  // all responses come in the order of the requests, and not only each ID's
    parameter WINDOWS = 1,
    parameter [WINDOWS*192+191:0] TABLE = 0,  // each {bytes of a register or 0, the pattern model's window}, and a spare
    parameter [WINDOWS*131+130:0] VIEWS = 0,  // each {is secure, writable, readable, what its addresses add, its start}
    parameter REGIONS = 0,                    // of the segments, whose windows have 255 for a register, and bytes for pages
    parameter [REGIONS*168+167:0] SEGMENTS = 0,
    parameter [23:0] FRONT = 0,               // "ahb" or "wb" if its beats go on to that protocol, which has one kind of error
    parameter HAS_HOLE = 0,
    parameter [63:0] HOLE = 0
) (
    input  wire                     clk,
    input  wire                     rst_n,
    input  wire [1:0]               phase,
    input  wire [31:0]              packets,
    output wire [191:0]             status,
    output wire                     awvalid, arvalid, wlast,
    output reg                      wvalid,
    input  wire                     awready, arready, wready,
    output wire [ID_WIDTH-1:0]      awid, arid,
    output wire [ADDRESS_WIDTH-1:0] awaddr, araddr,
    output wire [7:0]               awlen, arlen,
    output wire [2:0]               awsize, arsize, awprot, arprot,
    output wire [1:0]               awburst, arburst,
    output wire [(8<<SIZE)-1:0]     wdata,
    output wire [(1<<SIZE)-1:0]     wstrb,
    input  wire                     bvalid, rvalid, rlast,
    output reg                      bready, rready,
    input  wire [ID_WIDTH-1:0]      bid, rid,
    input  wire [1:0]               bresp, rresp,
    input  wire [(8<<SIZE)-1:0]     rdata
);
  /* verilator lint_off WIDTH */
  localparam BYTES = 1 << SIZE;
  localparam [1:0] OKAY = 2'd0, SLVERR = 2'd2, DECERR = 2'd3;
  localparam COPY_BEATS = 2;  // what a copying manager can hold

  wire [1:0] offering, has_data, awaited, idle;
  wire [3:0] finished;
  wire [255:0] offered, sending, oldest;
  wire [127:0] read = oldest[0+:128], write = sending[128+:128], answered = oldest[128+:128];
  wire [11:0] places;
  wire [15:0] counts;
  wire [7:0] read_count = counts[7:0];
  reg [7:0] write_count;
  wire r_step = rvalid && rready, w_step = wvalid && wready, b_step = bvalid && bready;
  wire read_ends = read_count == read[71:64], write_ends = write_count == write[71:64];
  reg turn;
  wire [1:0] taken = {awready, arready};
  wire [1:0] data_ends = {w_step && write_ends, 1'b0}, response_steps = {b_step, r_step};
  wire [1:0] response_ends;
  wire [2*ID_WIDTH-1:0] response_ids = {bid, rid};

  genvar d;
  generate
    for (d = 0; d < 2; d = d + 1) begin : g_direction
      nocgen_tb_axi_source #(INDEX, d, SIZE, LITE, BUFFERED, WINDOWS, TABLE, HAS_HOLE, HOLE, IN_ORDER, ID_WIDTH, VIEWS, FRONT) u_source (
          clk, rst_n, phase, idle[1-d] && turn == d, offering[d], taken[d], offered[d*128+:128],
          has_data[d], data_ends[d], sending[d*128+:128],
          response_ids[d*ID_WIDTH+:ID_WIDTH], awaited[d], response_steps[d], response_ends[d], oldest[d*128+:128],
          places[6*d+:6], counts[8*d+:8], idle[d], finished[2*d+:2]
      );
    end
  endgenerate

  wire [127:0] ar = arvalid ? offered[0+:128] : {128{1'bx}}, aw = awvalid ? offered[128+:128] : {128{1'bx}};
  assign {awvalid, arvalid} = offering;
  assign {arid, arprot, arburst, arsize, arlen, araddr} = {ar[80+:ID_WIDTH], ar[79:64], own_address(ar)};
  assign {awid, awprot, awburst, awsize, awlen, awaddr} = {aw[80+:ID_WIDTH], aw[79:64], own_address(aw)};

  // A burst that is mapped has the system's address.
  function [ADDRESS_WIDTH-1:0] own_address(input [127:0] burst);
    own_address = burst[63:0] + VIEWS[(is_mapped(burst) ? burst[126:112] : WINDOWS)*131+64+:64];
  endfunction
  function is_mapped(input [127:0] burst);
    is_mapped = !burst[127];
  endfunction
  function [191:0] window(input [127:0] burst);
    window = TABLE[(is_mapped(burst) ? burst[126:112] : WINDOWS)*192+:192];
  endfunction
  function [7:0] register_bytes(input [127:0] burst);
    register_bytes = window(burst) >> 184;
  endfunction
  function in_segment(input [127:0] burst);
    in_segment = REGIONS > 0 && register_bytes(burst) == 255;
  endfunction
  function [1:0] as_told(input [1:0] resp);
    as_told = FRONT != 0 ? resp & SLVERR : resp;
  endfunction
  // The AXI4-Lite registers that these lanes of a beat lie in.
  function integer registers(input [127:0] burst, input [BYTES-1:0] lanes);
    integer first, bytes;
    begin
      registers = 0;
      bytes = register_bytes(burst);
      for (first = 0; bytes > 0 && first < BYTES; first = first + bytes)
        registers = registers + |(lanes >> first & ~({BYTES{1'b1}} << bytes));
    end
  endfunction
  // The memories refuse an AxPROT of 7, if they get to see it.
  function [1:0] response(input [127:0] burst, input arrives);
    response = !is_mapped(burst) ? DECERR : &burst[79:77] && arrives ? SLVERR : OKAY;
  endfunction

  wire [BYTES-1:0] read_lanes, write_lanes;
  wire [8*BYTES-1:0] read_data, write_data;
  wire [63:0] read_address, write_address;
  reg [BYTES-1:0] chosen_lanes;
  wire [183:0] read_window = window(read), write_window = window(write);
  nocgen_tb_axi_pattern #(SIZE, 0) u_read (read[79:0], read_count, read_window, read_lanes, read_data, read_address);
  nocgen_tb_axi_pattern #(SIZE, 1) u_write (write[79:0], write_count, write_window, write_lanes, write_data, write_address);

  wire reads_segment = rvalid && in_segment(read), writes_segment = wvalid && in_segment(write);
  wire [BYTES-1:0] strobes = FRONT == "ahb" ? write_lanes : write_lanes & chosen_lanes;
  wire [BYTES-1:0] arriving;
  wire [8*BYTES-1:0] segment_read, segment_write;
  wire [1:0] read_resp, write_resp;
  wire [7:0] read_accesses, write_accesses;
  nocgen_tb_segment_beat #(SIZE, 0, REGIONS, SEGMENTS) u_segment_read (
      reads_segment, read_address, read[79:77], read_lanes, segment_read, , read_resp, read_accesses
  );
  nocgen_tb_segment_beat #(SIZE, 1, REGIONS, SEGMENTS) u_segment_write (
      writes_segment, write_address, write[79:77], strobes, segment_write, arriving, write_resp, write_accesses
  );
  wire [8*BYTES-1:0] due_data = reads_segment ? segment_read : read_data;
  assign {wlast, wstrb, wdata} = wvalid ? {write_ends, strobes, writes_segment ? segment_write : write_data} : {1 + 9 * BYTES{1'bx}};

  wire [4:0] broken;
  nocgen_tb_axi_stable #(1) u_aw (clk, rst_n, awvalid, awready, 1'b0, broken[0]);
  nocgen_tb_axi_stable #(1) u_w (clk, rst_n, wvalid, wready, 1'b0, broken[1]);
  nocgen_tb_axi_stable #(1) u_ar (clk, rst_n, arvalid, arready, 1'b0, broken[2]);
  nocgen_tb_axi_stable #(ID_WIDTH + 2) u_b (clk, rst_n, bvalid, bready, {bid, bresp}, broken[3]);
  nocgen_tb_axi_stable #(ID_WIDTH + 3 + 8 * BYTES) u_r (clk, rst_n, rvalid, rready, {rid, rresp, rlast, rdata}, broken[4]);

  integer now, held, lane, unmapped, cycles, read_beats, write_beats;
  reg [31:0] bursts, beats, sum, new_sum, noise, register_reads, register_writes;
  reg [63:0] arrived;  // for each write in flight, whether any of it is due to reach its memory
  reg [1:0] first_errors[0:63];  // of each write to a segment
  reg [5:0] writes_sent;
  reg reported, wrong, word_chosen, was_reset = 1'b0;
  wire [1:0] both_finished = finished[1:0] < finished[3:2] ? finished[1:0] : finished[3:2];
  assign status = {&idle, both_finished, bursts, beats, register_reads, register_writes, sum};
  initial begin
    if (!$value$plusargs("seed=%d", noise)) noise = 1;
    noise = noise + 7919 * INDEX;
  end

  // It never follows &&, where simulators differ in whether they call it, so a seed gives one run in all of them.
  function chance(input integer unused);
    begin
      noise = noise * 32'd1664525 + 32'd1013904223;
      chance = noise[31:24] < (phase == 1 ? 110 : 220);
    end
  endfunction

  task fail(input [8*64-1:0] reason);
    begin
      $display("FAIL packets=%0d cycle %0d, %0s: %0s", packets, now, NAME, reason);
      $stop;
    end
  endtask

  always @(posedge clk) begin
    was_reset <= !rst_n;
    if (was_reset && {awready, wready, arready, bvalid, rvalid} !== 0) fail("a READY or VALID is not low in reset");
    if (!rst_n) begin
      {turn, register_reads, register_writes, writes_sent} <= 0;
      {wvalid, bready, rready, reported, write_count, bursts, beats, sum} <= 0;
      {now, unmapped, cycles, read_beats, write_beats} <= 0;
      held = 0;
    end else begin
      now <= now + 1;
      turn <= !turn;
      if (|broken) fail("a handshake is unknown, or a stalled response changed");
      if (rvalid && !awaited[0]) fail("read data that nobody asked for");
      if (bvalid && !awaited[1]) fail("a write response before its address and data");
      if (r_step) begin
        wrong = 1'b0;
        for (lane = 0; lane < BYTES; lane = lane + 1)
          wrong = wrong || (read_lanes[lane] && rdata[8*lane+:8] !== due_data[8*lane+:8]);
        if (rid !== read[80+:ID_WIDTH] || rresp !== as_told(reads_segment ? read_resp : response(read, 1'b1)))
          fail("a read has the wrong ID or status");
        if (rlast !== read_ends) fail("RLAST is wrong");
        if (!is_mapped(read) && rdata !== 0) fail("a refused read has data");
        if (wrong && is_mapped(read) && (FRONT == 0 || rresp == OKAY)) fail("read data is wrong");
        register_reads <= register_reads + (reads_segment ? read_accesses : registers(read, read_lanes));
      end
      if (b_step && (bid !== answered[80+:ID_WIDTH] ||
                     bresp !== as_told(in_segment(answered) ? first_errors[places[11:6]] : response(answered, arrived[places[11:6]]))))
        fail("a write has the wrong ID or status");
      if (w_step) begin
        new_sum = sum;
        for (lane = 0; lane < BYTES; lane = lane + 1)
          if (writes_segment ? arriving[lane] : wstrb[lane] && is_mapped(write)) new_sum = new_sum + {1'b1, wdata[8*lane+:8]};
        sum <= new_sum;
        register_writes <= register_writes + (writes_segment ? write_accesses : registers(write, wstrb));
        if (write_count == 0 || first_errors[writes_sent] == OKAY) first_errors[writes_sent] <= write_resp;
        arrived[writes_sent] <= register_bytes(write) == 0 || |wstrb || (write_count > 0 && arrived[writes_sent]);
        writes_sent <= writes_sent + write_ends;
        write_count <= write_ends ? 0 : write_count + 1;
      end
      beats <= beats + r_step + w_step;
      bursts <= bursts + response_ends[0] + response_ends[1];
      unmapped <= unmapped + (response_ends[0] && !is_mapped(read)) + (b_step && !is_mapped(answered));
      if (phase != 3) begin
        cycles <= cycles + 1;
        read_beats <= read_beats + r_step;
        write_beats <= write_beats + w_step;
      end

      if (phase == 2) held = held + r_step - w_step;
      // In phase 1 READY waits for VALID.
      rready <= phase == 2 ? held < COPY_BEATS : chance(0) && (phase != 1 || rvalid);
      bready <= chance(0) && (phase != 1 || bvalid);
      if (!wvalid || wready) begin
        wvalid <= has_data[1] & !data_ends[1] & (phase == 2 ? held > 0 : chance(0));
        // Whole words go without strobes too, as when a wide manager writes one register.
        for (lane = 0; lane < BYTES; lane = lane + 1) begin
          if (lane % 4 == 0) word_chosen = chance(0);
          chosen_lanes[lane] <= word_chosen & chance(0);
        end
      end

      reported <= phase == 3;
      if (phase == 3 && !reported)
        $display("MANAGER %0d %0d %0d %0d %0d", INDEX, cycles, read_beats, write_beats, unmapped);
    end
  end
  /* verilator lint_on WIDTH */
endmodule
