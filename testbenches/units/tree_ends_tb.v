// The parts of the collective tree that do not merge, cycle by cycle. A flit is {control, term, last, group, tag, data}.
`include "unit.vh"

module tree_injector_check #(parameter MULTICAST = 1, REDUCTION = 1, DATA_WIDTH = 32) (input wire clk, rst_n);
  localparam ASKING = 0, WAITING = 1, SENDING = 2, DISCARDING = 3;
  localparam [2:0] MEMBER = 3'b101;
  reg valid, last, go, let_go, tree_ready, full, mid_packet, dropped, ready, leaves, allowed, held_last;
  reg [1:0] group, held_group;
  reg [3:0] code;
  reg [1:0] size;
  reg [6:0] tag;
  reg [DATA_WIDTH-1:0] data, held_data;
  reg term;
  wire ready_o, dropped_o, valid_o;
  wire [DATA_WIDTH+11:0] flit_o;
  integer state;

  nocgen_tree_injector #(MULTICAST, REDUCTION, 3, 2, 4, 7, DATA_WIDTH) u_injector (
      clk, rst_n, 4'd9, MEMBER, valid, ready_o, last, data, group, {size, code}, dropped_o, go, let_go, valid_o,
      tree_ready, flit_o
  );

  always @(posedge clk) begin
    allowed = group < 3 && (code == 0 ? MULTICAST : REDUCTION && MEMBER[group] && code <= 11 && !(code <= 5
        && 8 << size > DATA_WIDTH));
    state = state == ASKING && tree_ready ? WAITING : go ? SENDING : let_go ? DISCARDING : state;
    dropped = valid && ready && !mid_packet && !allowed;
    if (leaves) full = 1'b0;
    if (valid && ready && !mid_packet) begin
      state = !allowed ? DISCARDING : code == 0 ? SENDING : ASKING;
      {held_group, term, tag} = {group, code != 0, code == 0 ? 7'd9 : {1'b0, size, code}};
    end
    if (valid && ready) {full, mid_packet, held_last, held_data} = {1'b1, !last, last, data};
    if (!rst_n) {full, mid_packet, dropped, state} = SENDING;
    #1 {data, last, group, size, code} = {$random, $random, $random};
    if (`ONE_IN(4)) code = 0;
    {valid, tree_ready} = $random | $random;
    {go, let_go} = state == WAITING ? `BELOW(3) : 0;
    leaves = full && (state == DISCARDING || (state == SENDING && tree_ready));
    ready = rst_n && !dropped && (!full || leaves);
    #1 `CHECK({ready_o, dropped_o, valid_o} == {ready, dropped, full && (state == ASKING || state == SENDING)},
              "a handshake is wrong")
    if (valid_o) `CHECK(flit_o == {state == ASKING ? 3'b101 : {1'b0, term, held_last}, held_group, tag, held_data},
                        "a flit is wrong")
  end
endmodule

module tree_outlet_check (input wire clk);
  reg valid, ready, control, term, last;
  reg [1:0] group;
  reg [5:0] tag;
  reg [7:0] data;
  wire ready_o, go_o, release_o, valid_o;
  wire [20:0] shown;

  nocgen_tree_outlet #(2, 4, 6, 8) u_outlet (
      valid, ready_o, {control, term, last, group, tag, data}, go_o, release_o, valid_o, ready, shown[20], shown[19:12],
      shown[11:10], shown[9:4], shown[3:0]
  );

  always @(posedge clk) begin
    #1 {valid, ready, control, term, last, group, tag, data} = $random;
    if (control) {term, tag[3:0]} = {1'b0, `ONE_IN(2) ? 4'd11 : tag[3:0]};
    #1 if (!valid) `CHECK({go_o, release_o, valid_o, shown} == 0, "an idle outlet is not zero")
    if (valid && control && tag[3:0] != 11) `CHECK({ready_o, go_o, release_o, valid_o, shown} == 2'b11 << 23,
                                                   "an answer is shown")
    if (valid && control && tag[3:0] == 11)
      `CHECK({ready_o, go_o, release_o, valid_o, shown} == {ready, 1'b0, ready, 1'b1, last, 8'd0, group, tag, 4'd0},
             "a barrier is wrong")
    if (valid && !control)
      `CHECK({ready_o, go_o, release_o, valid_o, shown} == {ready, 3'b001, last, data, group, term ? {tag, 4'd0}
          : {6'd0, tag[3:0]}},
             "a beat is wrong")
  end
endmodule

module tree_root_check (input wire clk, rst_n);
  reg valid, ready, control, term, last, reducing, mid_packet, answers, is_request;
  reg [1:0] group, turn;
  reg [2:0] pending;
  reg [5:0] tag;
  reg [7:0] data;
  wire ready_o, valid_o;
  wire [18:0] flit = {control, term, last, group, tag, data};
  wire [18:0] flit_o;
  integer k, next;

  nocgen_tree_root #(3, 2, 6, 8) u_root (clk, rst_n, valid, ready_o, flit, valid_o, ready, flit_o);

  always @(posedge clk) begin
    if (|pending) next = (turn + (answers && ready)) % 3;
    if (answers && ready) {pending[turn], reducing} = 2'b01;
    else if (valid && ready)
      {mid_packet, reducing, pending[group]} = {!last, reducing && !(term && last), pending[group] || is_request};
    if (!rst_n) {pending, reducing, mid_packet, next} = 0;
    #1 {tag, data, term, last} = {$random, `ONE_IN(reducing && pending != 7 ? 6 : 2), !`ONE_IN(4)};
    {valid, ready} = $random | $random;
    control = !mid_packet && !`ONE_IN(3);
    group = `BELOW(3);
    if (control) {term, last, tag[3:0]} = {2'b01, `ONE_IN(3) ? 4'd11 : tag[3:0]};
    {answers, is_request} = {|pending && !reducing && !mid_packet, control && tag[3:0] != 11};
    for (k = 2; k >= 0; k = k - 1) if (pending[(next+k)%3]) turn = (next + k) % 3;
    #1 `CHECK({ready_o, valid_o} == {ready && !answers, answers || (valid && !is_request)}, "a handshake is wrong")
    if (valid_o) `CHECK(answers ? flit_o[18:8] == {3'b101, turn, 6'd0} : flit_o == flit, "the wrong flit goes down")
  end
endmodule

module tree_fork_check (input wire clk, rst_n);
  localparam [8:0] GROUPS = 9'b011_101_001;
  reg valid = 1'b0;
  reg [1:0] group;
  reg [2:0] ready, owed = 0;
  wire ready_o;
  wire [2:0] valid_o;

  nocgen_tree_fork #(3, 3, 2) u_fork (clk, rst_n, GROUPS, valid, ready_o, group, valid_o, ready);

  always @(posedge clk) begin
    owed = rst_n ? owed & ~ready : 0;
    #1 ready = $random;
    if (owed == 0) begin
      valid = !`ONE_IN(4);
      group = `BELOW(3);
      owed = valid ? {GROUPS[6+group], GROUPS[3+group], GROUPS[group]} : 0;
    end
    #1 `CHECK(valid_o == owed && ready_o == ((owed & ~ready) == 0), "a branch misses a flit, or gets it twice")
  end
endmodule

module tree_buffer_check #(parameter DEPTH = 3) (input wire clk, rst_n);
  reg push, ready, credit;
  reg [7:0] pushed, popped;
  wire room_o, credit_o, valid_o;
  wire [7:0] flit_o;
  wire [7:0] held = pushed - popped;

  nocgen_tree_buffer #(DEPTH, 8, 8'hf7) u_buffer (clk, rst_n, push, pushed, room_o, credit_o, valid_o, ready, flit_o);

  always @(posedge clk) begin
    credit = rst_n && ready && held > 0;
    {pushed, popped} <= rst_n ? {pushed + push, popped + credit} : 0;
    #1 {push, ready} = {held < DEPTH && !`ONE_IN(3), `ONE_IN(2)};
    #1 `CHECK({room_o, credit_o, valid_o} == {held < DEPTH, credit, held > 0}, "the buffer miscounts")
    if (valid_o) `CHECK(flit_o == (popped & 8'hf7), "the wrong flit is shown")
  end
endmodule

// The tree waits eight cycles, and then holds the router's credits back for eight flits.
module link_share_check #(parameter ONE_CREDIT = 0) (input wire clk, rst_n);
  reg busy, valid = 1'b0, tree_credit, holding, room;
  reg [1:0] credit, due, returned;
  wire ready_o, valid_o, flit_o;
  wire [1:0] credit_o;
  integer owed[0:1], sent, waited, turn, v;

  nocgen_link_share #(2, 4, ONE_CREDIT, 3, 1) u_share (
      clk, rst_n, busy, 1'b0, credit_o, valid, ready_o, 1'b1, valid_o, tree_credit, flit_o, credit
  );

  always @(posedge clk) begin
    if (!rst_n || !valid || !room) {holding, waited} = 0;
    else if (holding ? !busy : busy) {holding, waited} = waited == 7 ? {!holding, 32'd0} : {holding, waited + 32'd1};
    sent = rst_n ? sent + (valid && room && !busy) - tree_credit : 0;
    turn = !rst_n ? 0 : |returned ? returned[0] : turn;
    for (v = 0; v < 2; v = v + 1) owed[v] = rst_n ? owed[v] + credit[v] - returned[v] : 0;
    #1 {busy, valid, tree_credit, room} = {holding ? `ONE_IN(4) : !`ONE_IN(4), !`ONE_IN(40), sent > 0 && !`ONE_IN(5),
        sent < 3};
    for (v = 0; v < 2; v = v + 1) begin
      credit[v] = owed[v] < 4 && `ONE_IN(2);
      due[v] = !holding && (credit[v] || owed[v] > 0);
    end
    returned = ONE_CREDIT && &due ? 1 << turn : due;
    #1 `CHECK({ready_o, valid_o, flit_o} == {room && !busy, {2{valid && room && !busy}}}, "the wrong side has the link")
    `CHECK(credit_o == returned, "a credit is early, late or lost")
  end
endmodule

module tree_ends_tb;
  `ROUNDS(10, 100)
  tree_injector_check #(1, 1, 32) u_both (clk, rst_n);
  tree_injector_check #(0, 1, 64) u_reduction (clk, rst_n);
  tree_injector_check #(1, 0, 8) u_multicast (clk, rst_n);
  tree_outlet_check u_outlet (clk);
  tree_root_check u_root (clk, rst_n);
  tree_fork_check u_fork (clk, rst_n);
  tree_buffer_check #(1) u_one_slot (clk, rst_n);
  tree_buffer_check #(3) u_three_slots (clk, rst_n);
  tree_buffer_check #(4) u_four_slots (clk, rst_n);
  link_share_check #(0) u_at_once (clk, rst_n);
  link_share_check #(1) u_in_turn (clk, rst_n);
endmodule
