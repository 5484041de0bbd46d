// The smaller parts of the AXI fabric against plain arithmetic and lists.
`include "unit.vh"

module axi_arithmetic_check (input wire clk);
  reg [6:0] start, count, offset;
  reg [2:0] size, whole_size;
  reg [1:0] burst, so_far;
  reg [3:0] len, part, merged;
  reg first, mapped;
  reg [127:0] data;
  reg [15:0] strobes;
  wire [6:0] offset_o;
  wire ends_whole_o;
  wire [3:0] merged_o, narrow_strobes, narrow_active, dropped;
  wire [8:0] padded;
  wire [31:0] narrow;
  wire [127:0] wide;
  wire [15:0] wide_strobes, wide_active;
  wire [2:0] fitting = size % 3;
  integer lane;

  nocgen_axi_beat_offset u_offset (start, size, burst, len, count, whole_size, offset_o, ends_whole_o);
  nocgen_axi_merge_status #(4) u_status (first, so_far, mapped, part, merged_o);
  nocgen_axi_resize #(7, 9) u_pad (start, padded);
  nocgen_axi_resize #(7, 4) u_drop (start, dropped);
  nocgen_axi_lanes #(4, 2) u_narrow (start, fitting, data, strobes, narrow, narrow_strobes, narrow_active);
  nocgen_axi_lanes #(2, 4) u_widen (start, fitting, data[31:0], strobes[3:0], wide, wide_strobes, wide_active);

  always @(posedge clk) begin
    #1 {start, count, size, so_far, part, first} = $random;
    {data, strobes, mapped} = {$random, $random, $random, $random, $random, !`ONE_IN(4)};
    burst = `BELOW(3);
    len = burst == 2 ? (2 << `BELOW(4)) - 1 : $random;
    whole_size = size + `BELOW(8 - size);
    offset = ((start >> size) + (burst == 0 ? 0 : count)) << size;
    if (burst == 2) offset = start - start % (len + 1 << size) + offset % (len + 1 << size);
    merged = mapped ? part : 4'b0011;
    if (!first) merged[1:0] = so_far >= 2 ? so_far : merged[1:0] >= 2 ? merged[1:0] : so_far == 1 && merged[1:0] == 1;
    #1 `CHECK(offset_o == offset && ends_whole_o == ((offset + (1 << size)) % (1 << whole_size) == 0),
              "a beat's address is wrong")
    `CHECK(merged_o == merged, "responses merge wrongly")
    `CHECK(padded == start && dropped == start % 16, "a vector is resized wrongly")
    `CHECK({narrow, narrow_strobes} == {data[start[3:2]*32+:32], strobes[start[3:2]*4+:4]}, "the wrong lanes are picked")
    `CHECK({wide, wide_strobes} == {{4{data[31:0]}}, {4{strobes[3:0]}}}, "the lanes are copied wrongly")
    for (lane = 0; lane < 16; lane = lane + 1)
      `CHECK({wide_active[lane], narrow_active[lane%4]} == {lane >> fitting == start[3:0] >> fitting,
          lane % 4 >> fitting == start[1:0] >> fitting},
             "the wrong lanes are active")
  end
endmodule

module axi_reorder_check (input wire clk, rst_n);
  reg reserve, fill, pop;
  reg [7:0] len, data, words[0:7], filled;
  wire fits_o, valid_o;
  wire [4:0] tag_o;
  wire [7:0] data_o;
  integer head, tail, slot;

  nocgen_axi_reorder #(3, 5, 8) u_reorder (clk, rst_n, len, fits_o, tag_o, reserve, fill, slot[4:0], data, valid_o, pop,
      data_o);

  always @(posedge clk) begin
    if (fill) {filled[slot%8], words[slot%8]} = {1'b1, data};
    if (pop) filled[head%8] = 1'b0;
    head = head + pop;
    if (reserve) tail = tail + len + 1;
    if (!rst_n) {head, tail, filled} = 0;
    #1 data = $random;
    len = `ONE_IN(8) ? $random : `BELOW(8);
    slot = head + `BELOW(tail - head + 1);
    {reserve, fill, pop} = {tail + len < head + 8 && `ONE_IN(2), slot < tail && !filled[slot%8], filled[head%8]
        && !`ONE_IN(3)};
    #1 `CHECK({fits_o, valid_o, tag_o[2:0]} == {tail + len < head + 8, filled[head%8], tail[2:0]},
              "the slots are miscounted")
    if (valid_o) `CHECK(data_o == words[head%8], "the wrong response leaves")
  end
endmodule

module axi_tracker_check #(parameter ENTRIES = 4, AT_ONCE = 1) (input wire clk, rst_n);
  reg add, response, last, taken;
  reg [1:0] add_id, response_id;
  reg [7:0] note;
  reg [12:0] requests[0:ENTRIES];  // each {id, note, beats}, the oldest first
  wire room_o, alone_o, found_o;
  wire [10:0] found;
  integer held, at, k, with_id[0:3];

  nocgen_axi_tracker #(ENTRIES, 2, 8, 3, AT_ONCE) u_tracker (
      clk, rst_n, room_o, alone_o, add, add_id, note, response, response_id, last, taken, found_o, found[10:3], found[2:0]
  );

  always @(posedge clk) begin
    held = held + add;
    if (at >= 0 && taken) requests[at][2:0] = requests[at][2:0] + 1;
    for (k = at; at >= 0 && taken && last && k < ENTRIES; k = k + 1) requests[k] = requests[k+1];
    held = rst_n ? held - (at >= 0 && taken && last) : 0;
    #1 {add, last, note} = $random;
    {response, taken} = $random | $random;
    add = add && held < ENTRIES;
    add_id = `BELOW(3);
    response_id = `BELOW(3);
    requests[held] = {add_id, note, 3'd0};
    {with_id[0], with_id[1], with_id[2], at} = 32'hffff_ffff;
    for (k = held - 1 + (add && AT_ONCE); k >= 0; k = k - 1) if (response && requests[k][12:11] == response_id) at = k;
    for (k = 0; k < held; k = k + 1) with_id[requests[k][12:11]] = with_id[requests[k][12:11]] + 1;
    #1 `CHECK({room_o, found_o} == {held < ENTRIES, at >= 0}, "the requests are miscounted")
    `CHECK(alone_o == (with_id[0] == 1 || with_id[1] == 1 || with_id[2] == 1), "a lone request is misreported")
    if (found_o) `CHECK(found == requests[at][10:0], "a response goes to the wrong request")
  end
endmodule

module axi_guard_check #(parameter ENTRY_WIDTH = 2) (input wire clk, rst_n);
  reg read, write, ends, writing, rested, fails, forgot;
  reg [1:0] read_id, write_id, reader, writer, owners[0:3];
  reg [3:0] remembered, readers;
  wire read_may_start, write_may_start, fails_o;
  integer noted_at[0:3], noted, k;

  nocgen_axi_exclusive_guard #(4, 2, ENTRY_WIDTH) u_guard (
      clk, rst_n, read_may_start, read, {reader, read_id}, write_may_start, fails_o, write, {writer, write_id}, ends
  );

  always @(posedge clk) begin
    if (read && !remembered[read_id]) {noted_at[read_id], noted} = {noted, noted + 32'd1};
    if (read) {remembered[read_id], owners[read_id], readers[reader]} = {1'b1, reader, 1'b1};
    for (k = 0; k < 4; k = k + 1) if (remembered[k] && noted - noted_at[k] > 1 << ENTRY_WIDTH) {remembered[k],
        forgot} = 2'b01;
    {writing, rested} = {(writing && !ends) || (write && !fails), !ends};
    if (!rst_n) {remembered, readers, noted, forgot, writing, rested} = 1;
    #1 {read_id, write_id, writer} = $random;
    if (^reader === 1'bx || `ONE_IN(15)) reader = $random;
    {write, ends} = {!writing && rested && `ONE_IN(4), writing && `ONE_IN(2)};
    read = !writing && !write && `ONE_IN(2);
    fails = remembered[write_id] ? owners[write_id] != writer : forgot && |(readers & ~(1 << writer));
    #1 `CHECK({read_may_start, write_may_start, fails_o} == {!writing && !write, !writing && rested, fails},
              "the guard is wrong")
  end
endmodule

// The model walks through a burst a beat at a time, and ends a piece where the next beat cannot join it.
module axi_splitter_check (input wire clk, rst_n);
  localparam FIXED = 0, INCR = 1, WRAP = 2;
  reg valid, ready, lock, running, stays, joins;
  reg [1:0] burst;
  reg [2:0] asked_size, whole_size, size, widest, next_widest;
  reg [3:0] carried, longest, granule, next_longest, next_granule;
  reg [7:0] len;
  reg [15:0] start, address, piece_start, window;
  reg [37:0] pieces[0:2047];  // each {last, whole size, piece}
  wire ready_o, valid_o;
  wire [15:0] address_o;
  wire [37:0] shown;
  integer count, next, left, beats;

  nocgen_axi_splitter #(
      .ADDRESS_WIDTH(16), .PIECE_WIDTH(34), .LEN_LOW(16), .SIZE_LOW(24), .BURST_LOW(27), .LOCK_LOW(29), .ID_LOW(30),
      .BUS_SIZE(4), .LONGEST(5)
  ) u_splitter (
      clk, rst_n, valid, ready_o, {carried, lock, burst, asked_size, len, start}, address_o, ~address_o, widest,
      longest, granule,
      valid_o, ready, shown[33:0], shown[36:34], shown[37]
  );

  task split;
    begin
      {widest, longest, granule} <= {next_widest, next_longest, next_granule};
      if (next_longest > 5) next_longest = 5;
      size = whole_size > next_widest ? next_widest : whole_size;
      window = (burst == WRAP ? len + 1 : 1) << whole_size;
      stays = burst != INCR && size == whole_size && len < 1 << next_longest && window <= 1 << next_granule;
      {address, piece_start, left, beats, count, next} = {start, start, len + 32'd1, 96'd0};
      while (left > 0) begin
        address = ((address >> size) + 1) << size;
        joins = address % (1 << next_granule) != 0 && beats + 1 < 1 << next_longest;
        if (address % (1 << whole_size) == 0) left = left - 1;
        if (burst != INCR && address % window == 0) {joins, address} = {1'b0, burst == FIXED ? start : address - window};
        if (left == 0 || !(joins || stays)) begin
          pieces[count] = {left == 0, whole_size, carried, lock && count == 0 && left == 0 && beats < 16,
              stays ? burst : INCR[1:0], size,
                           beats[7:0], ~piece_start};
          {count, beats, piece_start} = {count + 32'd1, 32'd0, address};
        end else beats = beats + 1;
      end
    end
  endtask

  always @(posedge clk) begin
    if (next < count && ready) next = next + 1;
    if (valid && ready_o) split;
    if (!rst_n) {next, count} = 0;
    running = rst_n;
    #1 {carried, lock, start} = $random;
    {valid, ready} = {!`ONE_IN(4), !`ONE_IN(8)};
    burst = `BELOW(3);
    asked_size = `BELOW(6);
    whole_size = asked_size > 4 ? 4 : asked_size;
    len = burst == WRAP ? (2 << `BELOW(4)) - 1 : `BELOW(burst == INCR && `ONE_IN(2) ? 40 : 3);
    if (burst == WRAP) start = start >> whole_size << whole_size;
    if (start[11:0] > 4096 - 16 * 41) start[11] = 1'b0;
    next_widest = 2 + `BELOW(4);
    next_longest = `ONE_IN(6) ? `BELOW(4) : 4 + `BELOW(5);
    next_granule = `ONE_IN(3) ? 5 + `BELOW(3) : 12;
    #1 `CHECK({valid_o, ready_o} == {next < count, running && next + ready >= count},
              "the splitter wastes a cycle, or a burst")
    if (valid_o) `CHECK(shown == pieces[next], "a piece is wrong")
  end
endmodule

module axi_parts_tb;
  `ROUNDS(30, 70)
  axi_arithmetic_check u_arithmetic (clk);
  axi_reorder_check u_reorder (clk, rst_n);
  axi_tracker_check #(5, 1) u_tracker (clk, rst_n);
  axi_tracker_check #(2, 0) u_small_tracker (clk, rst_n);
  axi_guard_check #(2) u_guard (clk, rst_n);
  axi_guard_check #(1) u_forgetful_guard (clk, rst_n);
  axi_splitter_check u_splitter (clk, rst_n);
endmodule
