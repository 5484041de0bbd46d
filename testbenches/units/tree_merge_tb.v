// A merge takes whole packets in turn, adds the terms of a shared group, and passes on only the second of its requests.
// Groups 0 and 2 have members on both sides. A flit is {control, term, last, group, tag, data}.
`include "unit.vh"

module tree_merge_check #(parameter REDUCTION = 1) (input wire clk, rst_n);
  localparam [2:0] SHARED = 3'b101;
  reg [42:0] flits[0:1], flit;
  reg [1:0] valid = 0, mid_packet, picked, paired;
  reg [2:0] asked;
  reg [43:0] merged;
  reg [3*44-1:0] stages;  // each {valid, flit}, the oldest highest
  reg ready, second_first, has_room, moves, absorbed;
  wire [1:0] ready_o;
  wire [43:0] shown;
  integer side;

  nocgen_tree_merge #(REDUCTION, 3, 2, 6, 32) u_merge (
      clk, rst_n, SHARED, valid, ready_o, {flits[1], flits[0]}, shown[43], ready, shown[42:0]
  );

  always @(posedge clk) begin
    if (has_room) stages = {stages[87:0], merged};
    if (moves) {mid_packet, second_first, valid} <= {picked & ~{flits[1][40], flits[0][40]}, picked[0], valid & ~picked};
    if (moves && flit[42] && SHARED[flit[39:38]]) asked[flit[39:38]] = !asked[flit[39:38]];
    if (!rst_n) {mid_packet, second_first, valid, asked, stages} <= 0;
    #1 ready = !`ONE_IN(4);
    for (side = 0; side < 2; side = side + 1)
      if (!valid[side]) begin
        flit = flits[side];
        {valid[side], flit[40], flit[31:0]} = {!`ONE_IN(4), `ONE_IN(2), $random};
        if (!mid_packet[side]) begin
          flit[42:41] = REDUCTION ? `BELOW(3) : 0;
          flit[39:38] = flit[41] ? `BELOW(2) : `BELOW(3);
          flit[37:32] = flit[41] ? 6'h21 : $random;
        end
        flit[40] = flit[40] || flit[42];
        flits[side] = flit;
      end
    for (side = 0; side < 2; side = side + 1) paired[side] = valid[side] && flits[side][41] && SHARED[flits[side][39:38]];
    picked = |mid_packet ? mid_packet : &paired ? 2'b11 : (valid & ~paired) == 2'b11 ? 1 << second_first : valid & ~paired;
    has_room = ready || (REDUCTION && !stages[131]);
    moves = picked != 0 && (valid & picked) == picked && has_room;
    flit = flits[!picked[0]];
    if (&picked) {flit[40], flit[31:0]} = {flit[40] && flits[1][40], flit[31:0] + flits[1][31:0]};
    absorbed = flit[42] && SHARED[flit[39:38]] && !asked[flit[39:38]];
    merged = {picked != 0 && (valid & picked) == picked && !absorbed, flit};
    #1 `CHECK(ready_o == (moves ? picked : 0), "the wrong side is taken")
    if (!REDUCTION) stages[88+:44] = merged;
    `CHECK(stages[131] ? shown == stages[88+:44] : !shown[43], "the wrong flit goes up")
  end
endmodule

// Of five branches, each reaches the top, and a merge reports a flit that stays in it.
module tree_gather_check (input wire clk, rst_n);
  reg [4:0] valid;
  reg ready;
  wire [4:0] ready_o, waits_o;
  wire valid_o;
  wire [12:0] flit_o;
  integer branch;

  nocgen_tree_gather #(.BRANCHES(5), .REDUCTION(0), .DATA_WIDTH(3)) u_gather (
      clk, rst_n, 10'h3ff, valid, ready_o, {13'h404, 13'h403, 13'h402, 13'h401, 13'h400}, waits_o, valid_o, ready, flit_o
  );

  localparam [24:0] MERGES_ABOVE = {5'b01011, 5'b01011, 5'b00101, 5'b00101, 5'b00011};
  always @(posedge clk) begin
    #1 branch = `BELOW(5);
    {valid, ready} = {`ONE_IN(6) ? 5'd0 : 5'd1 << branch, `ONE_IN(2)};
    #1 `CHECK({valid_o, ready_o} == {|valid, ready ? valid : 5'd0} && (!valid_o || flit_o == 13'h400 + branch),
              "a branch is miswired")
    `CHECK(waits_o == (valid_o && !ready ? MERGES_ABOVE[5*branch+:5] : 0), "a wait is misreported")
  end
endmodule

// Group g has a member on each branch whose bit is set in g. They all ask, and one request reaches the top.
module tree_requests_check (input wire clk, rst_n);
  reg [4:0] valid;
  wire [4:0] ready_o;
  wire valid_o;
  wire [4:0] group = tree_merge_tb.cycle / 14 + 1;
  integer requests;

  nocgen_tree_gather #(.BRANCHES(5), .GROUPS(32), .GROUP_WIDTH(5)) u_gather (
      clk, rst_n, {32'hffff0000, 32'hff00ff00, 32'hf0f0f0f0, 32'hcccccccc, 32'haaaaaaaa}, valid, ready_o,
      {5{3'b101, group, 38'd0}}, , valid_o, 1'b1,
  );

  always @(posedge clk) begin
    valid <= tree_merge_tb.cycle % 14 == 1 ? group : valid & ~ready_o & {5{rst_n}};
    requests = tree_merge_tb.cycle % 14 < 2 ? 0 : requests + valid_o;
    if (tree_merge_tb.cycle % 14 == 13) `CHECK(requests == 1, "a group's requests do not become one")
  end
endmodule

module tree_merge_tb;
  `ROUNDS(6, 70)
  tree_merge_check #(1) u_reducing (clk, rst_n);
  tree_merge_check #(0) u_copying (clk, rst_n);
  tree_gather_check u_gather (clk, rst_n);
  tree_requests_check u_requests (clk, rst_n);
endmodule
