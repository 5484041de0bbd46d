// When the two ends of the AXI fabric take, show and answer a request, with one width throughout. The designs' benches
// cover the widths. A piece is {id, lock, burst, size, len, address}, of 2, 1, 2, 3, 8 and 13 bits, and a tag has 3.
`include "unit.vh"

`define SHAPE .ID_WIDTH(2), .PIECE_WIDTH(29), .STATUS_WIDTH(3), .TARGET_WIDTH(1), .TAG_WIDTH(3), \
    .FLIT_WIDTH(38), .BUS_SIZE(2), .LINK_SIZE(2), .LEN_LOW(13), .SIZE_LOW(21), .BURST_LOW(24)
`define RANDOM_PIECE(longest) ($random & ~(32'h1fff << 13) | (5'b01_010 << 8 | `BELOW(longest)) << 13)

module manager_reads_check #(parameter BUFFERED = 1) (input wire clk, rst_n);
  reg valid, last, mapped, target, request_ready, response, r_ready, enters, steps, full;
  reg [28:0] piece;
  reg [31:0] pieces[0:3];  // each {target, mapped, last, piece}
  reg [31:0] oldest;
  reg [34:0] beat, beats[0:7];
  reg [37:0] held;  // {id, last, status, data}
  wire ready_o, request_o, response_ready_o, r_valid_o;
  wire [37:0] request_flit, shown;
  integer issued, retired, count, reserved, filled, freed;

  nocgen_axi_manager_reads #(`SHAPE, .ID_LOW(27), .NARROWS(0), .BUFFERED(BUFFERED), .SLOT_WIDTH(3),
      .OUTSTANDING(3)) u_reads (
      clk, rst_n, valid, ready_o, piece, piece[6:0], 3'd2, last, mapped, target, request_o, request_ready, request_flit,
      response, response_ready_o, {beat, filled[2:0]}, r_valid_o, r_ready, shown[37:36], shown[31:0], shown[34:32],
          shown[35]
  );

  always @(posedge clk) begin
    if (response) beats[filled%8] = beat;
    full = steps || (full && !r_ready);
    if (steps) held = {oldest[28:27], oldest[29] && count == oldest[20:13], oldest[30] ? beats[freed%8] : 35'd3 << 32};
    if (steps)
      {freed, retired, count} = {freed + oldest[30], count == oldest[20:13] ? {retired + 32'd1, 32'd0} : {retired,
        count + 32'd1}};
    if (valid && ready_o) pieces[issued%4] = {target, mapped, last, piece};
    if (valid && ready_o) {issued, reserved} = {issued + 32'd1, mapped ? reserved + piece[20:13] + 32'd1 : reserved};
    filled <= rst_n ? filled + (response && response_ready_o) : 0;
    if (!rst_n) {issued, retired, count, reserved, freed, full} = 0;
    #1 {beat, last, request_ready} = {$random, $random};
    {valid, mapped, r_ready} = $random | $random;
    piece = `RANDOM_PIECE(4);
    {target, piece[28:27]} = `ONE_IN(4) ? $random : 0;
    {oldest, response} = {pieces[retired%4], filled < reserved && `ONE_IN(2)};
    enters = issued - retired < 3 && (BUFFERED ? !mapped || reserved + piece[20:13] < freed + 8
                                               : issued == retired || {oldest[31], oldest[28:27]} == {target,
                                                   piece[28:27]});
    steps = issued > retired && (r_ready || !full) && (!oldest[30] || (BUFFERED ? filled > freed : response));
    #1 `CHECK({ready_o, request_o} == {enters && (request_ready || !mapped), enters && valid && mapped},
              "a read enters at the wrong time")
    if (request_o) `CHECK(request_flit == {piece, BUFFERED ? reserved[2:0] : 3'd0}, "a request is wrong")
    `CHECK(response_ready_o == (BUFFERED || (steps && oldest[30])), "a response is taken at the wrong time")
    `CHECK(full ? r_valid_o && shown == held : !r_valid_o, "a beat is wrong")
  end
endmodule

module manager_writes_check #(parameter BUFFERED = 1) (input wire clk, rst_n);
  localparam BUFFER = 10, OUTSTANDING = BUFFERED ? 6 : 2, SLOTS = BUFFERED ? 8 : 2;
  reg valid, last, mapped, target, w_valid, request_ready, response, b_ready;
  reg busy, admits, has_room, starts, steps, offers, retires, full, joining, data_waited;
  reg [28:0] piece;
  reg [31:0] current, oldest, pieces[0:7];  // each {target, mapped, last, piece}
  reg [36:0] beat;
  reg [39:0] flit, flits[0:15];  // each {target, last, flit}
  reg [2:0] status, answer, answers[0:7];
  reg [4:0] held;  // {id, status}
  wire ready_o, w_ready_o, request_o, b_valid_o;
  wire [39:0] request;
  wire [4:0] shown;
  integer count, stored, sent, complete, written, retired, reserved, delivered, filled, freed, eagerness = 1;

  nocgen_axi_manager_writes #(`SHAPE, .ID_LOW(27), .NARROWS(0), .BUFFERED(BUFFERED), .BUFFER_FLITS(BUFFER),
      .OUTSTANDING(OUTSTANDING)) u_writes (
      clk, rst_n, valid, ready_o, piece, piece[6:0], 3'd2, last, mapped, target, w_valid, w_ready_o, beat[31:0],
      beat[35:32],
      {1'b0, beat[36]}, request_o, request_ready, request[37:0], request[38], request[39], response, {32'd0, status,
          filled[2:0]},
      b_valid_o, b_ready, shown[4:3], shown[2:0]
  );

  always @(posedge clk) begin
    answer = oldest[30] ? answers[freed%8] : 3'b011;
    if (joining) answer[1:0] = held[1] ? held[1:0] : answer[1] ? answer[1:0] : answer[0] && held[0];
    full = retires ? oldest[29] : full && !b_ready;
    if (retires)
      {held, joining, retired, freed} = {oldest[28:27], answer, !oldest[29], retired + 32'd1, freed + oldest[30]};
    if (response) answers[filled%8] = status;
    filled <= rst_n ? filled + response : 0;
    if (offers && has_room) flits[stored%16] = flit;
    {stored, sent} = {stored + (offers && has_room), sent + (request_o && request_ready)};
    delivered = delivered + (request_o && request_ready && request[38]);
    if (steps && count == current[20:13]) pieces[written%8] = current;
    if (steps && count == current[20:13]) {busy, written, complete} = {1'b0, written + 32'd1, complete + current[30]};
    count = count + steps;
    if (starts) {busy, current, count, reserved} = {1'b1, target, mapped, last, piece, 32'd0, reserved + mapped};
    data_waited = w_valid && !steps;
    if (!rst_n)
      {busy, full, joining, data_waited, stored, sent, complete, written, retired, reserved, delivered, freed} = 0;

    #1 {beat, last, target, status} = {$random, $random};
    {valid, mapped, w_valid, b_ready} = $random | $random;
    if (`ONE_IN(25)) eagerness = `BELOW(3);
    piece = `RANDOM_PIECE(1 + `BELOW(3));
    {oldest, request_ready, response} = {pieces[retired%8], `BELOW(2) < eagerness, filled < delivered
        && `BELOW(4) >= 1 + eagerness};
    has_room = BUFFERED ? stored - sent < BUFFER : request_ready;
    admits = !busy && written - retired < OUTSTANDING && reserved - freed < SLOTS
        && (BUFFERED ? complete - delivered < 4 : data_waited);
    starts = valid && admits && (has_room || !mapped);
    steps = w_valid && busy && (has_room || !current[30]);
    offers = busy ? w_valid && current[30] : valid && mapped && admits;
    flit = busy ? {current[31], count == current[20:13], 1'b0, beat} : {target, 7'd0, piece, reserved[2:0]};
    retires = written > retired && (b_ready || !full) && (!oldest[30] || filled > freed);
    #1 `CHECK({ready_o, w_ready_o} == {admits && (has_room || !mapped), busy && (has_room || !current[30])},
              "a write is taken at the wrong time")
    `CHECK(request_o == (BUFFERED ? complete > delivered : offers), "a packet enters at the wrong time")
    if (request_o) `CHECK(request == (BUFFERED ? flits[sent%16] : {target, flit[38:0]}), "a flit is wrong")
    `CHECK(full ? b_valid_o && shown == held : !b_valid_o, "a response is wrong")
  end
endmodule

module subordinate_reads_check (input wire clk, rst_n);
  reg valid = 1'b0, source, may_start, ar_ready, r_valid, r_last, response_ready, running, waiting, starts;
  reg [31:0] request;
  reg [34:0] beat;
  reg [3:0] notes[0:3];  // each {source, tag}
  wire ready_o, starts_o, ar_valid_o, r_ready_o, response_o;
  wire [28:0] piece_o;
  wire [38:0] response;
  integer shown, answered, count;

  nocgen_axi_subordinate_reads #(`SHAPE, .LOCK_LOW(26), .COUNT_WIDTH(3), .OUTSTANDING(2)) u_reads (
      clk, rst_n, valid, ready_o, {6'd0, request}, source, 2'd1, may_start, starts_o, ar_valid_o, ar_ready, piece_o,
      r_valid, r_ready_o,
      2'd1, beat[31:0], beat[34:32], r_last, response_o, response_ready, response[37:0], response[38]
  );

  always @(posedge clk) begin
    {running, waiting, shown} = {rst_n, (starts || waiting) && !ar_ready, shown + starts};
    if (r_valid && response_ready) {answered, count} = r_last ? {answered + 32'd1, 32'd0} : {answered, count + 32'd1};
    if (!rst_n) {waiting, shown, answered, count} = 0;
    #1 {beat, may_start, ar_ready, r_last, response_ready} = {$random, $random};
    if (!waiting) {valid, source, request} = {rst_n && !`ONE_IN(4), `ONE_IN(2), $random};
    starts = valid && !waiting && shown - answered < 2 && (may_start || !request[29]);
    if (starts) notes[shown%4] = {source, request[2:0]};
    r_valid = shown + starts > answered && !`ONE_IN(3);
    #1 `CHECK({ar_valid_o, ready_o} == {starts || waiting, (starts || waiting) && ar_ready},
              "a read is shown at the wrong time")
    `CHECK({starts_o, r_ready_o, response_o} == {starts && request[29], running && response_ready, r_valid},
           "a handshake is wrong")
    `CHECK(piece_o == request[31:3], "a read changed")
    if (r_valid) `CHECK(response == {notes[answered%4][3], beat, notes[answered%4][2:0] + count[2:0]}, "a beat is wrong")
  end
endmodule

module subordinate_writes_check #(parameter LITE = 0) (input wire clk, rst_n);
  reg valid, last, source, may_start, fails, aw_ready, w_ready, b_valid, response_ready;
  reg running, has_address, in_data, failed, starts, needless, answers_here, shows_address, shows_data, lock;
  reg [37:0] flit;
  reg [28:0] piece;
  reg [2:0] status;
  reg [4:0] notes[0:3];  // each {exclusive, source, tag}
  wire ready_o, starts_o, ends_o, aw_valid_o, w_valid_o, b_ready_o, response_o;
  wire [30:0] address;
  wire [38:0] data, response;
  integer started, answered;

  nocgen_axi_subordinate_writes #(`SHAPE, .LOCK_LOW(26), .OUTSTANDING(3), .LITE(LITE)) u_writes (
      clk, rst_n, valid, ready_o, flit, last, source, 2'd1, may_start, fails, starts_o, ends_o, aw_valid_o, aw_ready,
      address[30:29],
      address[28:0], w_valid_o, w_ready, data[31:0], data[35:32], data[37:36], data[38], b_valid, b_ready_o, 2'd1,
          status, response_o,
      response_ready, response[37:0], response[38]
  );

  always @(posedge clk) begin
    answered = answered + ((b_valid || answers_here) && response_ready);
    if ((shows_address && aw_ready) || (answers_here && response_ready)) has_address = 1'b0;
    if ((shows_data && w_ready && last) || (answers_here && response_ready)) in_data = 1'b0;
    if (starts) begin
      {has_address, in_data, failed, piece} = {2'b11, lock && fails, flit[31:30], lock && !fails, flit[28:3]};
      notes[started%4] = {lock && !fails, source, flit[2:0]};
    end
    {running, started} = {rst_n, started + starts};
    if (!rst_n) {has_address, in_data, started, answered} = 0;
    #1 {flit, source, fails, status, aw_ready, last} = {$random, $random};
    {valid, may_start, w_ready, response_ready} = $random | $random;
    if (`ONE_IN(3)) flit[35:32] = 0;
    {lock, last} = {flit[29], last || LITE != 0};
    needless = LITE && valid && in_data && (failed || flit[35:32] == 0);
    {answers_here, shows_data} = {needless && started - answered == 1, valid && in_data && !needless};
    shows_address = has_address && (!LITE || !in_data || shows_data);
    starts = valid && !in_data && started - answered < 3 && (lock ? may_start && !has_address : aw_ready || !has_address);
    b_valid = started - (has_address || in_data) > answered && `ONE_IN(4);
    #1 `CHECK(ready_o == (starts || (shows_data && w_ready) || (answers_here && response_ready)),
              "a flit is taken at the wrong time")
    `CHECK({aw_valid_o, w_valid_o, b_ready_o} == {shows_address, shows_data, running && response_ready},
           "a handshake is wrong")
    `CHECK({starts_o, response_o} == {starts && lock, b_valid || answers_here}, "a start or an answer is misreported")
    `CHECK(ends_o == (response_o && response_ready && notes[answered%4][4]), "an exclusive write ends at the wrong time")
    if (shows_address) `CHECK(address == {2'd1, piece}, "an address is wrong")
    if (shows_data) `CHECK(data == {last, flit[37:36], failed ? 4'd0 : flit[35:32], flit[31:0]}, "a beat is wrong")
    if (response_o) `CHECK(response == {notes[answered%4][3], 32'd0, b_valid ? status : 3'd0, notes[answered%4][2:0]},
                           "a response is wrong")
  end
endmodule

module axi_ends_tb;
  `ROUNDS(10, 100)
  manager_reads_check #(1) u_buffered_reads (clk, rst_n);
  manager_reads_check #(0) u_direct_reads (clk, rst_n);
  manager_writes_check #(1) u_buffered_writes (clk, rst_n);
  manager_writes_check #(0) u_direct_writes (clk, rst_n);
  subordinate_reads_check u_subordinate_reads (clk, rst_n);
  subordinate_writes_check #(0) u_subordinate_writes (clk, rst_n);
  subordinate_writes_check #(1) u_lite_writes (clk, rst_n);
endmodule
