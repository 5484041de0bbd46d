// What keeps AXI's responses in order and exclusive accesses apart, against lists of the requests in flight.
`include "unit.vh"

module axi_ledger_check #(parameter OUTSTANDING = 4, ID_WIDTH = 2, TRACKS = 1, AT_ONCE = 0) (input wire clk, rst_n);
  localparam INDEX_WIDTH = OUTSTANDING > 1 ? $clog2(OUTSTANDING) : 1, IDS = 1 << ID_WIDTH;
  reg add, ends_burst, ends, room;
  reg [2:0] key, id, keys[0:127];
  reg [7:0] note, notes[0:127];
  reg [127:0] pending;
  wire room_o, is_known_o;
  wire [2:0] key_o;
  wire [7:0] note_o;
  wire [INDEX_WIDTH-1:0] burst_o;
  integer added, held, at, k, burst, bursts[0:127];

  nocgen_axi_ledger #(3, ID_WIDTH, OUTSTANDING, INDEX_WIDTH, TRACKS, 8, AT_ONCE) u_ledger (
      clk, rst_n, room_o, add, key, note, ends_burst, id, is_known_o, key_o, note_o, burst_o, ends
  );

  always @(posedge clk) begin
    pending[added] = add;
    if (ends) pending[at] = 1'b0;
    {added, held, burst} = {added + add, held + add - ends, burst + (add && ends_burst)};
    if (!rst_n) {pending, added, held, burst} = 0;
    #1 {key, id, note, ends_burst} = $random;
    // A tracker's entries are used in turn.
    room = TRACKS ? added < OUTSTANDING || !pending[added-OUTSTANDING] : held < OUTSTANDING;
    add = room && `ONE_IN(2);
    {keys[added], notes[added], bursts[added]} = {key, note, burst};
    at = AT_ONCE && add && key % IDS == id % IDS ? added : -1;
    for (k = added - 1; pending << 127 - k != 0; k = k - 1) if (pending[k] && keys[k] % IDS == id % IDS) at = k;
    ends = at >= 0 && !`ONE_IN(3);
    #1 `CHECK(room_o == room, "the requests are miscounted")
    if (TRACKS) `CHECK(is_known_o == (at >= 0 && at < added), "an earlier request is misreported")
    if (at >= 0) begin
      `CHECK({key_o, note_o} == {keys[at], TRACKS ? notes[at] : 8'd0}, "a response goes to the wrong request")
      if (TRACKS && ID_WIDTH > 0) `CHECK(burst_o == bursts[at] % OUTSTANDING, "a piece has the wrong burst")
    end
  end
endmodule

// A beat is the number of its request, and its own number in that. Each subordinate keeps the order of each ID.
module axi_responses_check #(
    parameter OUTSTANDING = 4, LONGEST = 2, SLOTS = 0, PASSES = 0, REORDERS = 0, CLASS_WIDTH = 0, HAS_NOTES = 0
) (input wire clk, rst_n);
  reg asks, fitted, mapped, target, admit, drops, response, ready, admits, has_beat, refusing, arrives, waits, pops;
  reg [2:0] id, ids[0:127];
  reg [3:0] note, notes[0:127];
  reg [7:0] len, lens[0:127], arrived[0:127], given[0:127], used;
  reg [127:0] targets;
  reg [13:0] incoming;  // {source, id, last, beat}
  wire admits_o, response_ready_o, valid_o, last_o;
  wire [2:0] id_o, class_o;
  wire [3:0] note_o;
  wire [8:0] beat_o;
  // Requests go by number. `searched` has had a beat in the last cycle, and `ended` its last beat taken.
  integer oldest, added, answered, searched, ended, shown, in_flight, reserved, head, tail, queue[0:255], k;

  nocgen_axi_responses #(3, 1, 9, OUTSTANDING, LONGEST, SLOTS, PASSES, REORDERS, CLASS_WIDTH, HAS_NOTES, HAS_NOTES, 4) u_dut (
      clk, rst_n, asks, mapped, target, id, len, note, admits_o, admit, drops, response, response_ready_o, incoming[13],
      incoming[12:10], incoming[9], incoming[8:0], valid_o, ready, id_o, class_o, note_o, last_o, beat_o
  );

  function [2:0] class_of(input [2:0] any_id);
    class_of = CLASS_WIDTH == 0 ? 0 : CLASS_WIDTH == 1 ? ^any_id : CLASS_WIDTH == 2 ? any_id[1:0] ^ any_id[2] : any_id;
  endfunction

  always @(posedge clk) begin
    fitted = rst_n && asks && !admit && reserved + len < SLOTS;
    {searched, ended} = {arrives ? answered : -32'd1, -32'd1};
    if (arrives) {arrived[answered], tail} = {arrived[answered] + 8'd1, tail + 32'd1};
    waits = response && !arrives;
    if (pops) given[shown] = given[shown] + 1;
    if (pops && !refusing) {head, reserved} = {head + 32'd1, reserved - 32'd1};
    if (pops && given[shown] > lens[shown]) {ended, refusing} = {CLASS_WIDTH > 0 && !refusing ? shown : -32'd1, 1'b0};
    if (admit) begin
      {ids[added], notes[added], lens[added], targets[added], given[added]} = {id, note, len, target, 8'd0};
      {arrived[added], refusing} = {mapped ? 8'd0 : 8'hff, !mapped};
      added = added + 1;
      if (mapped) {reserved, used[class_of(id)]} = {reserved + len + 32'd1, 1'b1};
    end
    if (!rst_n) {oldest, added, reserved, head, tail, refusing, waits, used, searched, ended} = {64{1'b1}};
    while (oldest < added && oldest != ended && given[oldest] > lens[oldest]) oldest = oldest + 1;

    #1 {note, drops} = $random;
    if (`ONE_IN(2) || ^id === 1'bx) {id, target} = $random;
    if (asks !== 1'b1 || admit) begin
      asks = !`ONE_IN(4);
      len = `BELOW(1 << LONGEST);
    end
    {mapped, ready} = {!`ONE_IN(12), !`ONE_IN(3)};
    {admits, in_flight} = {!refusing && (CLASS_WIDTH == 0 || used[class_of(id)] || ended < 0), 32'd0};
    for (k = oldest; k < added; k = k + 1) begin
      if (given[k] <= lens[k] || k == ended) begin
        in_flight = in_flight + 1;
        if (!REORDERS && class_of(ids[k]) == class_of(id) && (targets[k] != target || (HAS_NOTES && ids[k] != id))) admits = 0;
      end
    end
    admits = mapped ? admits && in_flight < OUTSTANDING && (SLOTS == 0 || reserved + len < SLOTS) : in_flight == 0;
    // A buffer of two responses or more looks at the length only after a cycle.
    if (mapped && LONGEST > 0 && SLOTS >= 2 << LONGEST && reserved + (1 << LONGEST) > SLOTS && !fitted) admits = 0;
    admit = asks && admits && !`ONE_IN(4);

    response = waits;
    if (!waits && oldest < added && !`ONE_IN(4)) begin
      answered = oldest + `BELOW(added - oldest);
      // With notes, a class has one ID, and without them its IDs may overtake one another.
      for (k = answered; k >= oldest; k = k - 1)
        if (arrived[k] <= lens[k] && {ids[k], targets[k]} == {ids[answered], targets[answered]}) answered = k;
      response = arrived[answered] <= lens[answered];
      incoming = {targets[answered], ids[answered], arrived[answered] == lens[answered], answered[4:0], arrived[answered][3:0]};
      queue[tail] = answered;
    end
    arrives = response && (SLOTS > 0 || ready);
    shown = refusing ? added - 1 : REORDERS ? oldest : queue[head];
    has_beat = refusing ? !drops
             : REORDERS ? oldest < added && arrived[oldest] - (searched == oldest) > given[oldest]
             : tail > head || (response && (SLOTS == 0 || PASSES));
    pops = has_beat && ready;

    #1 `CHECK(admits_o == admits, "a request is admitted at the wrong time")
    `CHECK({valid_o, response_ready_o} == {has_beat, SLOTS > 0 || ready}, "a response moves at the wrong time")
    if (has_beat) begin
      `CHECK({id_o, class_o, note_o} == {ids[shown], class_of(ids[shown]), HAS_NOTES ? notes[shown] : 4'hf},
             "a response has another request's ID or note")
      `CHECK({last_o, beat_o} == {given[shown] == lens[shown], refusing ? 9'd3 : {shown[4:0], given[shown][3:0]}},
             "a beat is wrong")
    end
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

module axi_order_tb;
  `ROUNDS(10, 100)
  axi_ledger_check #(5, 2, 1, 1) u_searching (clk, rst_n);
  axi_ledger_check #(2, 1, 1, 0) u_small (clk, rst_n);
  axi_ledger_check #(3, 0, 1, 1) u_without_ids (clk, rst_n);
  axi_ledger_check #(4, 3, 0, 1) u_counting (clk, rst_n);
  axi_responses_check #(.OUTSTANDING(5), .SLOTS(8), .REORDERS(1), .HAS_NOTES(1)) u_reordered (clk, rst_n);
  axi_responses_check #(.OUTSTANDING(2), .LONGEST(0), .SLOTS(2), .REORDERS(1)) u_reordered_beats (clk, rst_n);
  axi_responses_check #(.SLOTS(7), .PASSES(1), .CLASS_WIDTH(2), .HAS_NOTES(1)) u_classes (clk, rst_n);
  axi_responses_check #(.OUTSTANDING(3), .LONGEST(0), .SLOTS(2), .CLASS_WIDTH(1)) u_few_slots (clk, rst_n);
  axi_responses_check #(.OUTSTANDING(3), .LONGEST(1), .HAS_NOTES(1)) u_unguarded (clk, rst_n);
  axi_guard_check #(2) u_guard (clk, rst_n);
  axi_guard_check #(1) u_forgetful_guard (clk, rst_n);
endmodule
