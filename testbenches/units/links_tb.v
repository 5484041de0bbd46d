// Both halves of a link, on one clock: each flit and credit arrives in the very cycle that the link's shape calls for,
// and a narrow link serves its VCs in order of arrival, or by precedence, age and turn.
`include "unit.vh"

module link_check #(
    parameter PHIT_WIDTH = 8, STAGES = 1, CROSSES = 0, SCHEDULED = 0, RANKED = 0, WEIGHTS = 0, AGE_WIDTH = 0, VCS = 2,
    TREE_VCS = 0, NETWORKS = 1
) (input wire clk, rst_n);
  localparam EACH = 4, PHITS = (8 + PHIT_WIDTH - 1) / PHIT_WIDTH, QUEUED = PHITS > 1 || CROSSES, N = VCS - TREE_VCS;
  localparam FORWARD = 2 * STAGES + 4 * CROSSES, STAGES_BACK = STAGES + (STAGES > 0 ? STAGES : 1),
      BACK = STAGES_BACK + 4 * CROSSES;
  localparam OVERDUE = (1 << AGE_WIDTH) - 1;
  reg [VCS-1:0] valid, credit, asks, allowed, mid_packet;
  reg [7:0] flit;  // {last, age, ...}
  reg [40*EACH-1:0] queue[0:VCS-1];  // of {time of arrival, flit}, the oldest lowest
  reg [16*(VCS+8)-1:0] flits;  // as they left in the latest cycles, this one's lowest
  reg [16*VCS-1:0] credits;
  wire [VCS-1:0] credit_o, valid_o, wire_valid, wire_credit;
  wire [PHIT_WIDTH-1:0] wire_phit;
  wire [7:0] flit_o;
  wire wire_up;
  integer held[0:VCS-1], unspent[0:VCS-1], buffered[0:VCS-1], waited[0:VCS-1], now, sending, phits, next, first, turn,
      v, rival;

  `define LINK #( \
      .VCS(VCS), .WIDTH(8), .PHIT_WIDTH(PHIT_WIDTH), .CREDITS(VCS * EACH), .STAGES(STAGES), .CROSSES(CROSSES), \
      .VC_CREDITS(SCHEDULED * EACH), .AGE_LOW(7 - AGE_WIDTH), .AGE_WIDTH(AGE_WIDTH), .TREE_VCS(TREE_VCS), .NETWORKS(NETWORKS), \
      .RANKED(RANKED), .WEIGHTS(WEIGHTS))
  nocgen_link_sender `LINK u_sender (clk, rst_n, valid, flit, credit_o, wire_valid, wire_phit, wire_credit, wire_up);
  nocgen_link_receiver `LINK u_receiver (clk, rst_n, wire_valid, wire_phit, wire_credit, wire_up, clk, rst_n, valid_o,
      flit_o, credit);

  function integer network(input integer vc);
    network = vc * NETWORKS / N;
  endfunction

  function integer age(input integer vc);
    age = (queue[vc][6:0] >> 7 - AGE_WIDTH) + waited[vc];
  endfunction

  task choose;
    begin
      for (v = 0; v < VCS; v = v + 1) allowed[v] = held[v] > 0;
      for (v = 0; v < N && RANKED; v = v + 1)
        for (rival = 0; rival < N; rival = rival + 1)
          if (held[rival] > 0 && (WEIGHTS == 0 ? network(rival) > network(v) : network(rival) == first
              && network(v) != first))
            allowed[v] = 1'b0;
      asks = allowed;
      for (v = 0; v < N && AGE_WIDTH > 0; v = v + 1)
        for (rival = 0; rival < N; rival = rival + 1)
          if (allowed[v] && allowed[rival] && !mid_packet[v] && waited[v] < OVERDUE)
            if (mid_packet[rival] ? network(rival) == network(v) : age(rival) > age(v)) asks[v] = 1'b0;
      for (v = next + VCS - 1; v >= next; v = v - 1)
        if (asks[v%VCS] && (SCHEDULED || sending < 0 || queue[v%VCS][39:8] < queue[sending][39:8])) sending = v % VCS;
      if (sending >= 0) {phits, next, mid_packet[sending]} = {32'd0, (sending + 32'd1) % VCS, !queue[sending][7]};
    end
  endtask

  always @(posedge clk) begin
    for (v = 0; v < VCS; v = v + 1) begin
      waited[v] = sending == v && phits == 0 ? 0 : waited[v] + (held[v] > 0 && waited[v] < OVERDUE);
      if (sending == v && phits == PHITS - 1) {held[v], queue[v], sending} = {held[v] - 32'd1, queue[v] >> 40, -32'd1};
      if (valid[v] && QUEUED) queue[v][40*held[v]+:40] = {now, flit};
      held[v] = held[v] + (valid[v] && QUEUED);
      {unspent[v], buffered[v]} = {unspent[v] - valid[v] + credit_o[v], buffered[v] + valid_o[v] - credit[v]};
      if (!rst_n) {held[v], buffered[v], waited[v], unspent[v]} = EACH;
    end
    {now, phits, turn} = {now + 32'd1, phits + 32'd1, turn + 32'd1};
    if (turn == 13 * PHITS * WEIGHTS[first*8+:8]) {first, turn} = {(first + 32'd1) % NETWORKS, 32'd0};
    if (!rst_n) {now, next, first, turn, mid_packet, flits, credits, sending} = 32'hffff_ffff;

    #1 {flit, v} = {$random, `BELOW(VCS)};
    valid = rst_n && unspent[v] > 0 && !`ONE_IN(5) ? 1 << v : 0;
    for (v = 0; v < VCS; v = v + 1) credit[v] = buffered[v] > 0 && !`ONE_IN(4);
    if (sending < 0 && (!CROSSES || now >= 3 + STAGES_BACK)) choose;
    {flits, credits} = {flits << VCS + 8, credits << VCS | credit};
    if (!QUEUED) flits[0+:VCS+8] = {valid, flit};
    else if (sending >= 0 && phits == PHITS - 1) flits[0+:VCS+8] = 256 << sending | queue[sending][7:0];
    #1 `CHECK({valid_o, credit_o} == {flits[FORWARD*(VCS+8)+8+:VCS], credits[BACK*VCS+:VCS]},
              "a flit or a credit is mistimed")
    if (|valid_o) `CHECK(flit_o == flits[FORWARD*(VCS+8)+:8], "a flit changed")
    `CHECK(wire_up == (now >= 3 * CROSSES + STAGES), "the far end reports its reset wrongly")
  end
endmodule

// A receiver on a slower clock lets the higher network overtake, and loses nothing.
module slow_receiver_check (input wire clk);
  reg far_clk = 1'b0, far_rst_n = 1'b0;
  reg [1:0] valid;
  wire [1:0] valid_o;
  wire [7:0] flit_o;
  wire up;
  integer sent, received;

  nocgen_link_receiver #(.PHIT_WIDTH(8), .STAGES(0), .VC_CREDITS(4), .NETWORKS(2), .RANKED(1)) u_receiver (
      clk, far_rst_n, valid, sent[7:0], , up, far_clk, far_rst_n, valid_o, flit_o, 2'b00
  );

  // Four flits of the lower network, and then four of the higher.
  always #41 far_clk = !far_clk;
  initial #400 far_rst_n = 1'b1;
  initial sent = 0;
  always @(posedge clk) sent <= sent + |valid;
  always @* valid = up === 1'b1 && sent < 8 ? 1 << sent / 4 : 0;
  always @(posedge far_clk) begin
    if (far_rst_n && flit_o == 3 && |valid_o) `CHECK(received == 7, "the lower network was not overtaken")
    received = far_rst_n ? received + |valid_o : 0;
    if ($time > 1800 && $time < 1900) `CHECK(received == 8, "a flit is lost")
  end
endmodule

// A receiver counts a head's wait in the sender's cycles. VC 0 has one packet of age 0, and
// VC 1 a stream of packets of age AGE, of which OVERTAKERS go first.
module waiting_check #(parameter RATIO = 3, AGE_WIDTH = 7, AGE = 13, OVERTAKERS = 5);
  reg wire_clk = 1'b0, far_clk = 1'b0, rst_n = 1'b0;
  reg [1:0] valid = 0;
  wire [7:0] flit = 1 << AGE_WIDTH | (valid[1] ? AGE : 0);
  wire [1:0] valid_o;
  wire up;
  integer sent = 0, overtakers = 0, found = -1;

  nocgen_link_receiver #(.PHIT_WIDTH(8), .STAGES(0), .VC_CREDITS(12), .AGE_WIDTH(AGE_WIDTH)) u_receiver (
      wire_clk, rst_n, valid, flit, , up, far_clk, rst_n, valid_o, , 2'b00
  );

  always #5 wire_clk = !wire_clk;
  always #(5 * RATIO) far_clk = !far_clk;
  always @(posedge wire_clk) begin
    valid <= rst_n && up && sent < 13 ? (sent == 3 ? 2'b01 : 2'b10) : 2'b00;
    sent <= sent + (rst_n && up);
  end
  always @(posedge far_clk) begin
    if (rst_n && valid_o[0]) found = overtakers;
    if (rst_n && u_receiver.g_crossing.u_flits.has_flit[0]) overtakers = overtakers + valid_o[1];
  end
  initial begin
    #202 rst_n = 1'b1;
    #1500 `CHECK(found == OVERTAKERS, "a wait is counted in the wrong cycles")
  end
endmodule

// A receiver on a faster clock can return all its credits at once.
module fast_receiver_check (input wire clk);
  reg wire_clk = 1'b0, rst_n = 1'b0, credit = 1'b0;
  wire credit_o;
  integer returned = 0;

  nocgen_link_receiver #(.VCS(1), .PHIT_WIDTH(8), .CREDITS(5)) u_receiver (
      wire_clk, rst_n, 1'b0, 8'd0, credit_o, , clk, rst_n, , , credit
  );

  always #41 wire_clk = !wire_clk;
  always @(posedge wire_clk) if (rst_n) returned = returned + credit_o;
  initial begin
    #400 rst_n = 1'b1;
    #400 credit = 1'b1;
    #50 credit = 1'b0;
    #1000 `CHECK(returned == 5, "a credit is lost")
  end
endmodule

module links_tb;
  `ROUNDS(2, 350)
  link_check #(.STAGES(2)) u_long (clk, rst_n);
  link_check #(.PHIT_WIDTH(3), .STAGES(0)) u_narrow (clk, rst_n);
  link_check #(.CROSSES(1)) u_crossing (clk, rst_n);
  link_check #(.PHIT_WIDTH(4), .CROSSES(1), .SCHEDULED(1), .RANKED(1), .VCS(3), .TREE_VCS(1),
      .NETWORKS(2)) u_strict (clk, rst_n);
  link_check #(.PHIT_WIDTH(5), .SCHEDULED(1), .RANKED(1), .WEIGHTS(16'h01_02), .NETWORKS(2)) u_weighted (clk, rst_n);
  link_check #(.PHIT_WIDTH(4), .SCHEDULED(1), .AGE_WIDTH(3), .VCS(5), .TREE_VCS(1), .NETWORKS(2)) u_by_age (clk, rst_n);
  link_check #(.PHIT_WIDTH(1), .SCHEDULED(1), .RANKED(1), .WEIGHTS(16'h01_03), .NETWORKS(2),
      .AGE_WIDTH(1)) u_long_turns (clk, rst_n);
  slow_receiver_check u_slow_receiver (clk);
  waiting_check u_third_of_the_rate ();
  waiting_check #(.RATIO(2), .OVERTAKERS(7)) u_half_the_rate ();
  // The sender's count wraps around in each of the receiver's cycles, which must count all the same.
  waiting_check #(.RATIO(4), .AGE_WIDTH(2), .AGE(3), .OVERTAKERS(3)) u_beyond_the_count ();
  fast_receiver_check u_fast_receiver (clk);
endmodule
