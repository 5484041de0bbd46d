// The parts of an endpoint's adapter to two planes, and a plane's control, cycle by cycle under random inputs.
`include "unit.vh"

// Endpoints 0, 1 and 3 exist, and a flow may have two unsettled packets.
module plane_sender_check (input wire clk, rst_n);
  localparam [7:0] EXISTS = 8'b1011;
  reg valid, last, move, full, held_last, mid_packet, swallows, dropped, drops, moving, crowded, turn;
  reg plane, offers, sends, leaves, ready, tie;
  reg [1:0] open, down, plane_ready, settle;
  reg [2:0] dest, held_dest;
  reg [5:0] settled;
  reg [7:0] beat, held_beat, flow_plane, unsettled;
  wire held_o, ready_o, dropped_o;
  wire [1:0] valid_o;
  wire [11:0] shown;
  wire [7:0] unsettled_o;
  integer count[0:7], load[0:1], d, p;

  nocgen_plane_sender #(.ENDPOINTS(4), .PRESENT(EXISTS), .ID_WIDTH(3), .BEAT_WIDTH(8), .WINDOW(2)) u_sender (
      clk, rst_n, 1'b1, open, down, held_o, move, valid, ready_o, last, dest, beat, dropped_o, valid_o, plane_ready,
      shown[11],
      shown[10:8], shown[7:0], settle, settled, unsettled_o
  );

  always @(posedge clk) begin
    if (sends && !mid_packet) begin
      if (count[held_dest] == 0 && tie) turn = !plane;
      {count[held_dest], flow_plane[held_dest], moving} = {count[held_dest] + 32'd1, plane, 1'b0};
    end
    for (p = 0; p < 2; p = p + 1) if (settle[p]) count[settled[3*p+:3]] = count[settled[3*p+:3]] - 1;
    if (move) {moving, crowded} = {1'b1, plane};
    {dropped, swallows} = {drops, drops || swallows};
    if (leaves) {full, mid_packet} = {1'b0, !held_last};
    if (valid && ready) {full, held_last, held_dest, held_beat} = {1'b1, last, dest, beat};
    if (!rst_n) {full, mid_packet, dropped, moving, turn} = 1;
    {load[0], load[1], unsettled} = 0;
    for (d = 0; d < 8; d = d + 1) begin
      if (!rst_n) count[d] = 0;
      if (count[d] > 0) {load[flow_plane[d]], unsettled[4*flow_plane[d]+d]} = {load[flow_plane[d]] + count[d], 1'b1};
    end

    #1 {last, beat, dest} = $random;
    if (!`ONE_IN(8)) dest[2] = 1'b0;
    {valid, plane_ready} = $random | $random;
    {open, down} = {!`ONE_IN(6), !`ONE_IN(6), `ONE_IN(12), `ONE_IN(12)};
    for (p = 0; p < 2; p = p + 1) begin
      d = `BELOW(4);
      {settled[3*p+:3], settle[p]} = {d[2:0], unsettled[4*p+d] && !`ONE_IN(3)};
    end
    tie = load[0] == load[1];
    swallows = mid_packet && (swallows || down[plane] === 1'b1);
    if (!mid_packet)
      plane = count[held_dest] > 0 ? flow_plane[held_dest] : !(&open) ? open[1] : moving ? !crowded : tie ? turn
        : load[1] < load[0];
    drops = full && !mid_packet && !EXISTS[held_dest] && !dropped;
    offers = full && (mid_packet ? !swallows
                                 : EXISTS[held_dest] && open[plane] && count[held_dest] < 2 && !(moving && &open
                                     && plane == crowded));
    sends = offers && plane_ready[plane];
    leaves = sends || drops || (full && swallows);
    {ready, move} = {rst_n && (!full || leaves), offers && !sends && `ONE_IN(3)};
    #1 `CHECK({ready_o, held_o, dropped_o, unsettled_o} == {ready, offers && !sends, dropped, unsettled},
              "the sender's state is wrong")
    `CHECK(offers ? {valid_o, shown} == {plane, !plane, held_last, held_dest, held_beat} : valid_o == 0,
           "a beat takes the wrong plane")
  end
endmodule

module plane_receiver_check (input wire clk, rst_n);
  reg [1:0] down, valid, last, may_acknowledge, waiting, taken;
  reg [3:0] sources;
  reg [15:0] beats;
  reg [11:0] held;  // {last, error, source, beat}
  reg ready, full, mid_packet, cut, latest, plane;
  wire [1:0] ready_o, acknowledge_o;
  wire [12:0] shown;

  nocgen_plane_receiver #(2, 8) u_receiver (
      clk, rst_n, down, valid, ready_o, last, sources, beats, may_acknowledge, acknowledge_o, shown[12], ready,
      shown[11], shown[10],
      shown[9:8], shown[7:0]
  );

  always @(posedge clk) begin
    full = full && !ready;
    if (|taken)
      {full, mid_packet, latest, held} = {1'b1, !last[plane], plane, last[plane], 1'b0, sources[2*plane+:2],
        beats[8*plane+:8]};
    else if (cut && !full) {full, mid_packet, held} = {4'b1011, held[9:8], 8'd0};
    if (!rst_n) {full, mid_packet, latest} = 0;
    #1 {last, sources, beats} = $random;
    {valid, may_acknowledge, ready} = $random | $random;
    down = {`ONE_IN(8), `ONE_IN(8)};
    {cut, waiting} = {mid_packet && (cut || down[latest]), valid & ~down};
    plane = latest ^ (!mid_packet && waiting[!latest]);
    taken = (ready || !full) && !cut && waiting[plane] && (!last[plane] || may_acknowledge[plane]) ? 1 << plane : 0;
    #1 `CHECK({ready_o, acknowledge_o} == {taken, taken & last}, "the wrong plane is served")
    `CHECK(full ? shown == {1'b1, held} : !shown[12], "the wrong beat is shown")
  end
endmodule

module plane_prober_check #(parameter INTERVAL = 3, TIMEOUT = 8) (input wire clk, rst_n);
  localparam [1:0] ACKNOWLEDGEMENT = 0, PROBE = 1, REPLY = 2;
  reg hush, open, down = 1'b0, acknowledge, out_ready, in_valid, full, wants_probe, awaits, heard, idle, has_room,
      may_acknowledge;
  reg [2:0] unsettled = 0, owed;
  reg [1:0] source, in_kind, in_source, watched, next;
  reg [3:0] note;
  wire may_acknowledge_o, acknowledged_o, lost_o, suspect_o, heard_o, idle_o;
  wire [4:0] shown;
  wire [1:0] settled_o;
  wire arrives = in_valid && !down;
  integer waited, k;

  nocgen_plane_prober #(.ENDPOINTS(3), .ID_WIDTH(2), .INTERVAL(INTERVAL), .TIMEOUT(TIMEOUT)) u_prober (
      clk, rst_n, hush, open, down, unsettled, may_acknowledge_o, acknowledge, source, shown[4], out_ready, shown[3:2],
      shown[1:0],
      in_valid, in_kind, in_source, acknowledged_o, lost_o, settled_o, suspect_o, heard_o, idle_o
  );

  always @(posedge clk) begin
    {heard, idle} = rst_n ? {arrives, !open && unsettled == 0 && !awaits} : 0;
    for (k = 0; k < 3 && !owed[next]; k = k + 1) next = (next + 1) % 3;
    if (has_room && wants_probe) {full, wants_probe, note} = {2'b10, PROBE, watched};
    else if (has_room && |owed)
      {full, note, owed, next} = {1'b1, REPLY, next, owed ^ 3'd1 << next, next == 2 ? 2'd0 : next + 2'd1};
    else if (has_room) {full, note} = {acknowledge, ACKNOWLEDGEMENT, source};
    if (arrives && in_kind == PROBE) owed[in_source] = 1'b1;
    if ((arrives && in_source == watched && in_kind == (awaits ? REPLY : ACKNOWLEDGEMENT)) || (!awaits
        && !unsettled[watched]))
      {watched, waited, awaits} = {watched == 2 ? 2'd0 : watched + 2'd1, 33'd0};
    else if (!hush && !awaits && waited == INTERVAL) {waited, awaits, wants_probe} = 2'b11;
    else if (!hush) waited = waited + 1;
    if (!rst_n || down) {full, wants_probe, owed, next, waited, awaits} = 0;
    if (!rst_n) watched = 0;

    #1 {open, out_ready, in_valid} = $random;
    {hush, down} = {`ONE_IN(6), down ? !`ONE_IN(3) : `ONE_IN(50)};
    if (`ONE_IN(6)) unsettled = $random;
    source = `BELOW(3);
    in_kind = `BELOW(3);
    in_source = `BELOW(3);
    has_room = !full || out_ready;
    may_acknowledge = has_room && !wants_probe && owed == 0 && !hush;
    acknowledge = may_acknowledge && `ONE_IN(2);
    #1 `CHECK(full ? shown == {1'b1, note} : !shown[4], "the wrong note is sent")
    `CHECK({may_acknowledge_o, suspect_o, heard_o, idle_o} == {may_acknowledge, awaits && waited >= TIMEOUT, heard, idle},
           "a report is wrong")
    `CHECK({acknowledged_o, lost_o} == {arrives && in_kind == ACKNOWLEDGEMENT, down && unsettled[watched]},
           "a packet is settled wrongly")
    if (acknowledged_o || lost_o) `CHECK(settled_o == (lost_o ? watched : in_source), "the wrong flow is settled")
  end
endmodule

module plane_control_check #(parameter SILENCE = 4, GRACE = 6) (input wire clk, rst_n);
  reg enable = 1'b1, other_serves, hushed, open, failed, given_up, drained, restarts;
  reg [1:0] suspect = 0, heard, idle;
  wire [6:0] outputs;
  integer silent, since_given_up;

  nocgen_plane_control #(.ENDPOINTS(2), .SILENCE(SILENCE), .GRACE(GRACE)) u_control (
      clk, rst_n, enable, other_serves, suspect, heard, idle, outputs[6], outputs[5], outputs[4], outputs[3],
      outputs[2], outputs[1], outputs[0]
  );

  always @(posedge clk) begin
    restarts = !rst_n || (since_given_up >= GRACE + 2 && drained && !enable);
    drained = rst_n && &idle && !open && (given_up || !enable);
    since_given_up = since_given_up + given_up;
    given_up = rst_n && (given_up || (failed && (other_serves || !enable)));
    hushed = rst_n && |suspect && !failed;
    open = enable && !hushed && !given_up;
    if (hushed && silent == SILENCE) failed = 1'b1;
    silent = hushed && heard == 0 ? silent + 1 : 0;
    if (restarts) {failed, given_up, since_given_up} = 0;
    #1 {other_serves, heard, idle} = {`ONE_IN(4), `ONE_IN(12), `ONE_IN(12), !`ONE_IN(4), !`ONE_IN(4)};
    if (`ONE_IN(8)) enable = !enable;
    if (`ONE_IN(8)) suspect = $random;
    #1 `CHECK(outputs == {hushed, open, given_up, since_given_up > GRACE, rst_n && since_given_up <= GRACE, failed,
        drained},
              "the plane's state is wrong")
  end
endmodule

// Pressure rises by three in a held cycle, up to 96, and falls by one in another. From 64 on, each held cycle draws.
module plane_pressure_check (input wire clk, rst_n);
  reg held, draws;
  wire [3:0] random;
  wire move;
  integer pressure, crowding = 3;

  nocgen_plane_pressure #(4) u_pressure (clk, rst_n, 32'd12345, held, move);
  nocgen_random #(4) u_same_draws (clk, rst_n, 32'd12345, draws, random);

  always @(posedge clk) begin
    pressure = !rst_n || move ? 0 : held ? pressure + 3 * (pressure < 96) : pressure - (pressure > 0);
    #1 if (`ONE_IN(30)) crowding = `BELOW(6);
    held = `BELOW(4) < crowding;
    draws = held && pressure >= 64;
    #1 `CHECK(move == (draws && random == 0), "a move comes at the wrong time")
  end
endmodule

module plane_parts_tb;
  `ROUNDS(10, 200)
  plane_sender_check u_sender (clk, rst_n);
  plane_receiver_check u_receiver (clk, rst_n);
  plane_prober_check #(3, 8) u_prober (clk, rst_n);
  plane_prober_check #(8, 2) u_patient_prober (clk, rst_n);
  plane_control_check u_control (clk, rst_n);
  plane_pressure_check u_pressure (clk, rst_n);

  // A reset silences the adapter's reports, whatever arrives.
  wire [3:0] settles;
  nocgen_plane_adapter u_adapter (
      .clk_i(clk), .rst_ni(rst_n), .down_i(2'b00), .note_valid_i(2'b11), .note_kind_i(4'b0100),
      .acknowledged_o(settles[1:0]), .lost_o(settles[3:2])
  );
  initial `CHECK(u_adapter.u_pressure.CHANCE_BITS == 7, "moves are not about two to a timeout of 256 cycles")
  always @(negedge clk) `CHECK(settles == (cycle % 200 != 1 && cycle % 200 != 2), "the adapter reports the wrong packets")
endmodule
