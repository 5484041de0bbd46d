// When the ports take, show and answer a request, which the designs' benches leave open, and exclusive accesses, which
// they never make. They cover the widths and the pieces.
// A request is {key, address, len, size, burst, lock, rest}.
`include "unit.vh"

`define SHAPE .LOCAL_WIDTH(13), .KEY_WIDTH(3), .ID_WIDTH(0), .REST_WIDTH(2), .BUS_SIZE(2), .LINK_SIZE(2), .TRACKS(1)
`define FIELDS(request) request[31:29], request[28:16], request[15:8], request[7:5], request[4:3], request[2], request[1:0]

// VALID may be high in reset, since the manager's own reset may end sooner.
module manager_writes_check #(parameter IN_ORDER = 1) (input wire clk, rst_n);
  localparam BEATS = 6;
  reg aw_valid, w_valid, request_ready, response, running;
  reg [31:0] request, requests[0:127];
  reg [36:0] beat, beats[0:127];  // each {user, strobes, data}
  wire aw_ready_o, w_ready_o, request_o, last_o, b_valid_o;
  wire [31:0] address;
  wire [36:0] data;
  wire [12:0] map_address;
  integer asked, announced, taken, sent, count, delivered, answered, given;

  nocgen_axi_manager_writes #(
      .ADDRESS_WIDTH(13), .LOCAL_WIDTH(13), .TARGET_WIDTH(1), .ID_WIDTH(3), .REST_WIDTH(2), .BUS_SIZE(2), .LINK_SIZE(2),
      .LONGEST(2), .BEATS(BEATS), .IN_ORDER(IN_ORDER)
  ) u_writes (
      clk, rst_n, aw_valid, aw_ready_o, `FIELDS(request), w_valid, w_ready_o, beat[31:0], beat[35:32], beat[36],
      b_valid_o, 1'b1, , , , map_address, 1'b1, 1'b0, map_address, 4'd12, request_o, request_ready, , `FIELDS(address),
      data[31:0], data[35:32], data[36], last_o, response, , 1'b0, requests[answered][31:29], 2'd0, 1'b0
  );

  always @(posedge clk) begin
    if (aw_valid && aw_ready_o) begin
      requests[asked] = request;
      {asked, announced} = {asked + 32'd1, announced + request[15:8] + 32'd1};
    end
    beats[taken] = beat;
    {taken, given} = {taken + (w_valid && w_ready_o), given + b_valid_o};
    if (request_o && request_ready) {sent, count, delivered} = {sent + 32'd1, last_o ? 32'd0 : count + 32'd1, delivered + last_o};
    answered <= rst_n ? answered + response : 0;
    if (!rst_n) {asked, announced, taken, sent, count, delivered, given} = 0;
    running = rst_n;
    #1 {request, beat} = {$random & ~32'hfc00, 5'($random), $random};
    {aw_valid, w_valid, request_ready} = {!running || `ONE_IN(4), !`ONE_IN(4), !`ONE_IN(3)};
    response = answered < delivered && `ONE_IN(2);
    #1 `CHECK(w_ready_o == (running && taken - sent < BEATS && (!IN_ORDER || taken < announced)), "data is taken at the wrong time")
    `CHECK((running || !aw_ready_o) && given + b_valid_o <= answered + response, "a handshake comes too soon")
    if (request_o) begin
      `CHECK(delivered < asked && taken - sent + count > address[15:8], "a packet starts before all of it has come")
      `CHECK({address, data, last_o} == {requests[delivered], beats[sent], count == address[15:8]}, "a flit is wrong")
    end
    if (running && !rst_n) `CHECK(given > 5, "the writes stall")
  end
endmodule

module subordinate_reads_check (input wire clk, rst_n);
  reg valid = 1'b0, may_start, ar_ready, r_valid, response_ready, running, waiting, starts;
  reg [31:0] request;
  reg [34:0] beat;  // {data, resp, last}
  reg [2:0] keys[0:3];
  wire ready_o, starts_o, ar_valid_o, r_ready_o, response_o;
  wire [31:0] address;
  wire [37:0] response;
  integer shown, answered;

  nocgen_axi_subordinate_reads #(`SHAPE, .OUTSTANDING(2)) u_reads (
      clk, rst_n, valid, ready_o, `FIELDS(request), response_o, response_ready, response[37:35], response[34:3],
      response[2:1], response[0], may_start, starts_o, ar_valid_o, ar_ready, `FIELDS(address), r_valid, r_ready_o, 3'd0,
      beat[34:3], beat[2:1], beat[0]
  );

  always @(posedge clk) begin
    {running, waiting, shown} = {rst_n, (starts || waiting) && !ar_ready, shown + starts};
    answered = answered + (r_valid && response_ready && beat[0]);
    if (!rst_n) {waiting, shown, answered} = 0;
    #1 {beat, may_start, ar_ready, response_ready} = {$random, $random};
    if (!waiting) {valid, request} = {running && !`ONE_IN(4), $random};
    starts = valid && !waiting && shown - answered < 2 && (may_start || !request[2]);
    if (starts) keys[shown%4] = request[31:29];
    r_valid = running ? shown + starts > answered && !`ONE_IN(3) : !rst_n;
    #1 `CHECK({ar_valid_o, ready_o} == {starts || waiting, (starts || waiting) && ar_ready},
              "a read is shown at the wrong time")
    `CHECK({starts_o, r_ready_o, response_o} == {starts && request[2], running && response_ready, running && r_valid},
           "a handshake is wrong")
    `CHECK(address == request, "a read changed")
    if (response_o) `CHECK(response == {keys[answered%4], beat}, "a beat is wrong")
  end
endmodule

module subordinate_writes_check #(parameter LITE = 0) (input wire clk, rst_n);
  reg valid, last, may_start, fails, aw_ready, w_ready, b_valid, response_ready;
  reg running, has_address, has_data, in_packet, failed, steps, starts, needless, answers_here, guarded;
  reg [31:0] request, held_address;
  reg [36:0] beat;  // {user, strobes, data}
  reg [37:0] held_data;
  reg [1:0] resp;
  reg [4:0] notes[0:3];  // each {needless, exclusive, key}
  wire ready_o, starts_o, ends_o, aw_valid_o, w_valid_o, b_ready_o, response_o;
  wire [2:0] key_o;
  wire [31:0] address;
  wire [37:0] data;
  wire [4:0] response;
  integer started, answered;

  nocgen_axi_subordinate_writes #(`SHAPE, .OUTSTANDING(3), .GUARDED(!LITE), .LITE(LITE)) u_writes (
      clk, rst_n, valid, ready_o, `FIELDS(request), beat[31:0], beat[35:32], beat[36], last, response_o, response_ready,
      response[4:2], response[1:0], key_o, may_start, fails, starts_o, ends_o, aw_valid_o, aw_ready, `FIELDS(address),
      w_valid_o, w_ready, data[31:0], data[35:32], data[36], data[37], b_valid, b_ready_o, 3'd0, resp
  );

  always @(posedge clk) begin
    answered = answered + ((b_valid || answers_here) && response_ready);
    has_address = (has_address && !aw_ready) || (starts && !needless);
    has_data = (has_data && !w_ready) || (steps && !needless);
    if (starts) begin
      failed = guarded && fails;
      held_address = request & ~(failed << 2);
      notes[started%4] = {needless, guarded && !fails, request[31:29]};
    end
    if (steps) {in_packet, held_data} = {!last, last, beat[36], failed ? 4'd0 : beat[35:32], beat[31:0]};
    {running, started} = {rst_n, started + starts};
    if (!rst_n) {has_address, has_data, in_packet, started, answered} = 0;

    #1 {beat, fails, resp, aw_ready, last} = {$random, $random};
    {valid, may_start, w_ready, response_ready} = $random | $random;
    if (!in_packet) request = $random;
    if (`ONE_IN(3)) beat[35:32] = 0;
    {guarded, last, needless} = {!LITE && request[2], last || LITE != 0, LITE && beat[35:32] == 0};
    starts = valid && !in_packet && started - answered < 3
        && (guarded ? may_start && !has_address && !has_data : (aw_ready || !has_address) && (w_ready || !has_data));
    steps = starts || (valid && in_packet && (w_ready || !has_data));
    answers_here = started > answered && notes[answered%4][4];
    b_valid = running ? started > answered + answers_here && `ONE_IN(3) : !rst_n;
    #1 `CHECK(ready_o == steps, "a flit is taken at the wrong time")
    `CHECK({aw_valid_o, w_valid_o, b_ready_o} == {has_address, has_data, running && response_ready && !answers_here},
           "a handshake is wrong")
    `CHECK({starts_o, key_o, response_o} == {starts && guarded, request[31:29], running && (b_valid || answers_here)},
           "a start or an answer is misreported")
    `CHECK(ends_o == (response_o && response_ready && notes[answered%4][3]), "an exclusive write ends at the wrong time")
    if (has_address) `CHECK(address == held_address, "an address is wrong")
    if (has_data) `CHECK(data == held_data, "a beat is wrong")
    if (response_o) `CHECK(response == {notes[answered%4][2:0], answers_here ? 2'd0 : resp}, "a response is wrong")
  end
endmodule

module axi_ends_tb;
  `ROUNDS(10, 100)
  manager_writes_check #(1) u_request_order (clk, rst_n);
  manager_writes_check #(0) u_id_order (clk, rst_n);
  subordinate_reads_check u_reads (clk, rst_n);
  subordinate_writes_check #(0) u_writes (clk, rst_n);
  subordinate_writes_check #(1) u_lite_writes (clk, rst_n);
endmodule
