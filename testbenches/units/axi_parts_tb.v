// The parts of the AXI fabric that cut bursts, count beats and move bytes, against plain arithmetic and lists.
`include "unit.vh"

`define MERGED(so_far, part) (so_far >= 2 ? so_far : part >= 2 ? part : {1'b0, so_far == 1 && part == 1})

module axi_arithmetic_check (input wire clk);
  reg [6:0] start, count, offset;
  reg [2:0] size, whole_size;
  reg [1:0] burst;
  reg [3:0] len;
  reg [127:0] data;
  reg [15:0] strobes;
  wire [6:0] offset_o;
  wire ends_whole_o, is_enough_o;
  wire [2:0] size_o;
  wire [3:0] narrow_strobes, narrow_active;
  wire [31:0] narrow;
  wire [127:0] wide;
  wire [15:0] wide_strobes, wide_active;
  wire [2:0] fitting = size % 3;
  wire [6:0] rival = count ^ start >> size;
  integer lane;

  nocgen_axi_beat_offset #(7) u_offset ({whole_size, burst, size, len, start}, count, offset_o, size_o, ends_whole_o);
  nocgen_axi_exceeds #(7) u_exceeds (count, {1'b0, rival}, is_enough_o);
  nocgen_axi_lanes #(4, 2) u_narrow (start, fitting, data, strobes, narrow, narrow_strobes, narrow_active);
  nocgen_axi_lanes #(2, 4) u_widen (start, fitting, data[31:0], strobes[3:0], wide, wide_strobes, wide_active);

  always @(posedge clk) begin
    #1 {start, count, size} = $random;
    {data, strobes} = {$random, $random, $random, $random, $random};
    burst = `BELOW(3);
    len = burst == 2 ? (2 << `BELOW(4)) - 1 : $random;
    whole_size = size + `BELOW(8 - size);
    offset = ((start >> size) + (burst == 0 ? 0 : count)) << size;
    if (burst == 2) offset = start - start % (len + 1 << size) + offset % (len + 1 << size);
    #1 `CHECK({offset_o, size_o} == {offset, size} && ends_whole_o == ((offset + (1 << size)) % (1 << whole_size) == 0),
              "a beat's address is wrong")
    `CHECK(is_enough_o == count > rival, "a count is compared wrongly")
    `CHECK({narrow, narrow_strobes} == {data[start[3:2]*32+:32], strobes[start[3:2]*4+:4]}, "the wrong lanes are picked")
    `CHECK({wide, wide_strobes} == {{4{data[31:0]}}, {4{strobes[3:0]}}}, "the lanes are copied wrongly")
    for (lane = 0; lane < 16; lane = lane + 1)
      `CHECK({wide_active[lane], narrow_active[lane%4]} == {lane >> fitting == start[3:0] >> fitting,
          lane % 4 >> fitting == start[1:0] >> fitting},
             "the wrong lanes are active")
  end
endmodule

module axi_merge_check #(parameter CLASSES = 4, CLASS_WIDTH = 2) (input wire clk, rst_n);
  reg ends, step;
  reg [CLASS_WIDTH-1:0] index;
  reg [CLASSES-1:0] goes_on;
  reg [1:0] part, merged, so_far[0:CLASSES-1];
  wire goes_on_o;
  wire [1:0] merged_o;

  nocgen_axi_merge #(CLASSES, CLASS_WIDTH) u_merge (clk, rst_n, index, part, ends, step, goes_on_o, merged_o);

  always @(posedge clk) begin
    if (step) {goes_on[index], so_far[index]} = {!ends, merged};
    if (!rst_n) goes_on = 0;
    #1 {index, part} = {`BELOW(CLASSES), `ONE_IN(2) ? 2'd1 : 2'($random)};
    {ends, step} = {`ONE_IN(3), !`ONE_IN(4)};
    merged = goes_on[index] ? `MERGED(so_far[index], part) : part;
    #1 `CHECK({goes_on_o, merged_o} == {goes_on[index], merged}, "responses merge wrongly")
  end
endmodule

module axi_write_buffer_check #(parameter DEPTH = 6) (input wire clk, rst_n);
  reg push, pop;
  reg [7:0] len, data, words[0:7];
  wire room_o, has_all_o, has_any_o;
  wire [7:0] data_o;
  integer head, tail;

  nocgen_axi_write_buffer #(DEPTH, 8) u_buffer (clk, rst_n, push, room_o, data, len, has_all_o, has_any_o, pop, data_o);

  always @(posedge clk) begin
    if (push) words[tail%8] = data;
    {head, tail} = rst_n ? {head + pop, tail + push} : 0;
    #1 {data, len} = {8'($random), 8'(`BELOW(DEPTH))};
    {push, pop} = {tail - head < DEPTH && !`ONE_IN(3), tail > head && `ONE_IN(2)};
    #1 `CHECK({room_o, has_all_o, has_any_o} == {tail - head < DEPTH, tail - head > len, tail > head}, "the beats are miscounted")
    if (tail > head) `CHECK(data_o == words[head%8], "the wrong beat leaves")
  end
endmodule

// INCR pieces, whose beats are those of the burst unless the bus out is too narrow.
module axi_beats_check #(parameter FROM = 3, TO = 2, LONGEST = 2) (input wire clk, rst_n);
  reg step;
  reg [2:0] size, whole_size;
  reg [6:0] start, at;
  reg [7:0] len, count;
  reg [(8<<FROM)-1:0] data;
  reg [(1<<FROM)-1:0] strobes;
  wire first_o, last_o, ends_whole_o;
  wire [(8<<TO)-1:0] data_o;
  wire [(1<<TO)-1:0] strobes_o;
  integer lane;

  nocgen_axi_beats #(FROM, TO, LONGEST) u_beats (
      clk, rst_n, len, {whole_size, 2'd1, size, len[3:0], start}, data, strobes, step, first_o, last_o, ends_whole_o,
      data_o, strobes_o
  );

  always @(posedge clk) begin
    count = !rst_n || (step && count == len) ? 0 : count + step;
    #1 {step, data, strobes} = {$random, $random, $random, $random, $random};
    if (count == 0) {start, len, whole_size} = {7'($random), 8'(`BELOW(1 << LONGEST)), 3'(`BELOW(FROM + 1))};
    size = whole_size > TO ? TO : whole_size;
    at = (start >> size) + count << size;
    #1 `CHECK({first_o, last_o, ends_whole_o} == {count == 0, count == len, (at + (1 << size)) % (1 << whole_size) == 0},
              "the beats are miscounted")
    `CHECK(FROM == TO || strobes_o >> at % (1 << TO) >> (1 << size) == 0 && strobes_o % (1 << at % (1 << TO)) == 0,
           "a strobe lies outside its beat")
    for (lane = at; lane < at + (1 << size); lane = lane + 1)
      `CHECK({strobes_o[lane%(1<<TO)], data_o[lane%(1<<TO)*8+:8]} == {strobes[lane%(1<<FROM)], data[lane%(1<<FROM)*8+:8]},
             "a byte is in the wrong lane")
  end
endmodule

// Each class reads INCR pieces, which may end in the middle of one of the burst's own beats.
module axi_joiner_check #(parameter FROM = 2, TO = 4, CLASSES = 3, CLASS_WIDTH = 2) (input wire clk, rst_n);
  reg step, is_whole;
  reg [CLASS_WIDTH-1:0] index;
  reg [1:0] resp, merged, so_far[0:CLASSES-1];
  reg [2:0] size, whole_size, whole_sizes[0:CLASSES-1];
  reg [3:0] lens[0:CLASSES-1], counts[0:CLASSES-1];
  reg [6:0] at, starts[0:CLASSES-1], addresses[0:CLASSES-1];
  reg [18:0] shape;
  reg last;
  reg [(8<<FROM)-1:0] data;
  reg [(8<<TO)-1:0] bytes, mask, kept[0:CLASSES-1], masks[0:CLASSES-1];
  wire is_whole_o;
  wire [1:0] resp_o;
  wire [(8<<TO)-1:0] data_o;
  integer k;

  nocgen_axi_joiner #(FROM, TO, CLASSES, CLASS_WIDTH) u_joiner (
      clk, rst_n, index, shape, last, resp, data, step, is_whole_o, resp_o, data_o
  );

  always @(posedge clk) begin
    if (step) begin
      {kept[index], so_far[index], addresses[index]} = {bytes, merged, at + (7'd1 << size)};
      masks[index] = is_whole ? 0 : mask;
      counts[index] = last ? 0 : counts[index] + 1;
    end
    for (k = 0; !rst_n && k < CLASSES; k = k + 1) {masks[k], counts[k]} = 0;
    #1 {index, resp} = {`BELOW(CLASSES), `ONE_IN(2) ? 2'd1 : 2'($random)};
    {data, step} = {$random, $random, $random, $random, !`ONE_IN(4)};
    if (counts[index] == 0 && masks[index] == 0) {addresses[index], whole_sizes[index]} = {7'($random), 3'(`BELOW(TO + 1))};
    if (counts[index] == 0) {starts[index], lens[index]} = {addresses[index], 4'(`BELOW(7))};
    whole_size = whole_sizes[index];
    size = whole_size > FROM ? FROM : whole_size;
    {shape, last} = {whole_size, 2'd1, size, lens[index], starts[index], counts[index] == lens[index]};
    {at, bytes, mask} = {addresses[index] >> size << size, kept[index], masks[index]};
    merged = mask != 0 ? `MERGED(so_far[index], resp) : resp;
    for (k = at; k < at + (1 << size); k = k + 1) {bytes[k%(1<<TO)*8+:8], mask[k%(1<<TO)*8+:8]} = {data[k%(1<<FROM)*8+:8], 8'hff};
    is_whole = (at + (1 << size)) % (1 << whole_size) == 0;
    #1 `CHECK(is_whole_o == is_whole, "a beat ends at the wrong part")
    if (is_whole) `CHECK({resp_o, data_o & mask} == {merged, bytes & mask} && ^data_o !== 1'bx, "a beat is joined wrongly")
    // Without a step, the inputs need not be those of any beat.
    if (!step) {shape, last} = $random;
  end
endmodule

// The model walks through a burst a beat at a time, and ends a piece where the next beat cannot join it.
// The map inverts an address's highest bit. For the splitter, three pages in eight have stripes.
module axi_pieces_check #(parameter KIND = "split", LONGEST = 5, BUS_SIZE = 4, WIDEST = 2, CYCLES = 2) (input wire clk, rst_n);
  localparam FIXED = 0, INCR = 1, WRAP = 2, SPLITS = KIND == "split";
  reg valid, ready, lock, running, stays, joins, has_piece;
  reg [1:0] burst, kind;
  reg [2:0] asked_size, whole_size, size;
  reg [3:0] carried;
  reg [7:0] len, wholes;
  reg [15:0] start, address, first, window;
  reg [64:0] pieces[0:1023];
  wire ready_o, valid_o;
  wire [15:0] map_address;
  wire [64:0] shown;  // the outputs from place_o on
  integer now, count, next, waiting, left, beats, due[0:1023];

  function [3:0] granule(input [15:0] any_address);
    granule = SPLITS && any_address[14:12] < 3 ? 5 + any_address[14:12] : 12;
  endfunction

  nocgen_axi_pieces #(KIND, 16, 16, 3, 4, LONGEST, BUS_SIZE, WIDEST) u_pieces (
      clk, rst_n, valid, ready_o, start, len, asked_size, burst, lock, carried, map_address, map_address ^ 16'h8000,
      map_address[15:13], granule(map_address), valid_o, ready, shown[64:62], shown[61:46], shown[45:38], shown[37:35],
      shown[34:33], shown[32], shown[31:28], shown[27], shown[26:8], shown[7:0]
  );

  task split;
    begin
      size = whole_size > WIDEST ? WIDEST : whole_size;
      window = (burst == WRAP ? len + 1 : 1) << whole_size;
      stays = burst != INCR && size == whole_size && len < 1 << LONGEST && window <= 1 << granule(start);
      kind = stays ? burst : INCR;
      {address, first, left, beats, wholes} = {start, start, len + 32'd1, 40'd0};
      while (left > 0) begin
        address = ((address >> size) + 1) << size;
        joins = address % (1 << granule(start)) != 0 && beats + 1 < 1 << LONGEST;
        if (address % (1 << whole_size) == 0) left = left - 1;
        if (burst != INCR && address % window == 0) {joins, address} = {1'b0, burst == FIXED ? start : address - window};
        if (left == 0 || !(joins || stays)) begin
          pieces[count%1024] = {first[15:13], first ^ 16'h8000, beats[7:0], size, kind,
                                lock && count == waiting + next && left == 0 && beats < 16, carried, left == 0,
                                whole_size, kind, size, beats[3:0], first[6:0], wholes};
          due[count%1024] = now + CYCLES;
          {count, beats, first, wholes} = {count + 32'd1, 32'd0, address, 8'd0};
        end else {beats, wholes} = {beats + 32'd1, wholes + (stays || address % (1 << whole_size) == 0)};
      end
    end
  endtask

  always @(posedge clk) begin
    {now, next} = {now + 32'd1, next + (has_piece && ready)};
    if (!rst_n) {now, next, count} = 0;
    running = rst_n;
    #1 {carried, lock, start} = $random;
    {valid, ready} = {!`ONE_IN(4), !`ONE_IN(6)};
    burst = `BELOW(3);
    asked_size = `BELOW(BUS_SIZE + 1 + SPLITS);
    whole_size = asked_size > BUS_SIZE ? BUS_SIZE : asked_size;
    len = burst == WRAP ? (2 << `BELOW(LONGEST > 1 ? 4 : 2)) - 1 : `BELOW(burst == INCR && `ONE_IN(2) ? 4 << LONGEST % 8 : 3);
    if (burst == WRAP) start = start >> whole_size << whole_size;
    if (start[11:0] + (len + 1 << whole_size) > 4096) start[11] = 1'b0;
    waiting = count - next;
    #1 if (valid && ready_o) split;
    has_piece = next < count && due[next%1024] <= now;
    `CHECK(valid_o == has_piece, "a piece comes at the wrong time")
    `CHECK(ready_o == (CYCLES == 0 ? running && waiting == 0 : waiting - (has_piece && ready) < CYCLES),
           "a burst is taken at the wrong time")
    if (valid_o) `CHECK(shown == pieces[next%1024], "a piece is wrong")
  end
endmodule

module axi_parts_tb;
  `ROUNDS(12, 100)
  axi_arithmetic_check u_arithmetic (clk);
  axi_merge_check #(1, 1) u_merge (clk, rst_n);
  axi_merge_check #(18, 5) u_merge_in_rows (clk, rst_n);
  axi_write_buffer_check #(6) u_buffer (clk, rst_n);
  axi_write_buffer_check #(4) u_even_buffer (clk, rst_n);
  axi_beats_check #(4, 2, 3) u_narrowed_beats (clk, rst_n);
  axi_beats_check #(2, 3, 1) u_widened_beats (clk, rst_n);
  axi_beats_check #(2, 2, 0) u_single_beats (clk, rst_n);
  axi_joiner_check #(2, 4, 3, 2) u_joiner (clk, rst_n);
  axi_joiner_check #(3, 2, 1, 1) u_selector (clk, rst_n);
  axi_pieces_check #("split", 5, 4, 2, 2) u_narrower (clk, rst_n);
  axi_pieces_check #("split", 2, 3, 3, 2) u_shorter (clk, rst_n);
  axi_pieces_check #("split", 0, 3, 2, 1) u_single (clk, rst_n);
  axi_pieces_check #("cut", 4, 4, 4, 1) u_cutter (clk, rst_n);
  axi_pieces_check #("cut", 8, 3, 3, 1) u_register (clk, rst_n);
  axi_pieces_check #("skid", 8, 3, 3, 0) u_skid (clk, rst_n);
endmodule
