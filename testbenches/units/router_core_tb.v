// What a router promises beyond delivery. Inputs 1 and 2 send to output 1, and each round has its own traffic:
//
//   0  One stream: every flit takes the pipeline's latency, so there are no gaps between packets.
//   1  Two streams: the output stays busy, packets stay together, and the shares are equal or go by age.
//   2  A packet without end: the other input is served all the same.
//   3  One stream that may also take output 2, while output 1 is slow to give credits: it avoids output 1.
//
// With two networks, input 2 sends now and then on the higher one, and never waits.
`include "unit.vh"

module router_core_check #(
    parameter [8*16-1:0] PIPELINE = "two-cycle", ALLOCATOR = "input-first", STORAGE = "auto",
    parameter LATENCY = 2, ADAPTIVE = 0, AGE_WIDTH = 0, NETWORKS = 1
) (input wire clk, rst_n, input wire [31:0] round, now);
  localparam PACKET = 5, WIDTH = AGE_WIDTH + 10, TICKS = 6, ROUTE = 3 + 2 / NETWORKS;
  reg [5:0] valid, credit;
  reg [2:0] last;
  reg [3*ROUTE-1:0] routes;
  reg [3*WIDTH-1:0] flits;  // each {age, input, the cycle it came in}
  reg [5:0] claiming;
  reg mid_packet, ticked;
  wire [5:0] credit_o, valid_o;
  wire [2:0] last_o;
  wire [3*WIDTH-1:0] flits_o;
  wire [1:0] source = flits_o[WIDTH+8+:2];
  integer unspent[1:2], sent[1:2], delivered[1:2], owed[0:1], detours, breaks, repeats, previous, i, vc;

  nocgen_router_core #(
      .INPUTS(3), .OUTPUTS(3), .VCS(2), .DEPTH(8), .WIDTH(WIDTH), .ADAPTIVE(ADAPTIVE), .AGE_WIDTH(AGE_WIDTH), .TICK_BITS(5),
      .PIPELINE(PIPELINE), .ALLOCATOR(ALLOCATOR), .STORAGE(STORAGE), .NETWORKS(NETWORKS), .RANKED(NETWORKS > 1)
  ) u_core (
      .clk_i(clk), .rst_ni(rst_n), .tag_i(1'b0), .in_valid_i(valid), .in_last_i(last), .in_route_i(routes),
      .in_flit_i(flits),
      .in_credit_o(credit_o), .out_valid_o(valid_o), .out_last_o(last_o), .out_flit_o(flits_o), .out_credit_i(credit)
  );

  task judge;
    case (round)
      0: `CHECK(delivered[1] > 180, "a lone stream has gaps")
      1: if (NETWORKS == 1) begin
        `CHECK(delivered[1] + delivered[2] > 180 && breaks <= 2 * TICKS, "the output idles, or packets are torn apart")
        `CHECK(repeats <= TICKS, "the inputs do not take turns, a packet each")
        `CHECK(AGE_WIDTH > 0 ? delivered[2] > 2 * delivered[1] && delivered[1] > 0 : delivered[1] > 75 && delivered[2] > 75,
               "the shares are wrong")
      end
      2: `CHECK(delivered[2] >= PACKET, "a packet without end starves another")
      3: `CHECK(ADAPTIVE ? detours > 3 * delivered[1] : detours == 0, "the congested output is not avoided")
    endcase
  endtask

  always @(posedge clk) begin
    if (rst_n && |valid_o[3:2]) begin
      if (round == 0 || (NETWORKS > 1 && source == 2))
        `CHECK(flits_o[WIDTH+:8] + LATENCY == now, "a flit does not take the pipeline's latency")
      if (round == 1 && NETWORKS == 1 && AGE_WIDTH == 0 && !mid_packet && source == previous) repeats = repeats + 1;
      {delivered[source], breaks} = {delivered[source] + 32'd1, breaks + (mid_packet && source != previous)};
      {previous, mid_packet} = {source, !last_o[1]};
    end
    detours = detours + |valid_o[5:4];
    for (i = 1; i < 3; i = i + 1) begin
      {unspent[i], sent[i], owed[i-1]} = {unspent[i] - (|valid[2*i+:2]) + (|credit_o[2*i+:2]), sent[i] + (|valid[2*i+:2]),
          owed[i-1] + valid_o[i+1] - credit[i+1]};
      if (!rst_n) {sent[i], delivered[i], owed[i-1], detours, breaks, repeats, mid_packet, unspent[i]} = 8;
    end
    if (now == 199) judge;
    if (rst_n && AGE_WIDTH == 0) `CHECK(ticked || (u_core.claiming & ~claiming) == 0, "a head claims a VC before its time")
    if (rst_n && round == 0) `CHECK(u_core.tick == (now % 32 == 2 && now > 2), "a tick is not every 32nd busy cycle")
    if (rst_n && |u_core.claimed[3:2] && NETWORKS == 1) `CHECK(u_core.busy[3:2] == 0, "a claimed output is kept for one packet")
    {ticked, claiming} = {u_core.tick, u_core.claiming};
    #1 {valid, last, routes, flits, credit} = rst_n ? valid_o & 6'b110000 : 0;
    for (i = 1; i < 3; i = i + 1) begin
      vc = 2 * i + (i == 2 && NETWORKS > 1);
      valid[vc] = rst_n && unspent[i] > 0 && (i == 1 || round == 1 || (round == 2 && now > 10)) && (vc < 5 || now % 13 < PACKET);
      last[i] = sent[i] % PACKET == PACKET - 1 && (round != 2 || i == 2);
      routes[ROUTE*i+:ROUTE] = {2'b11, round == 3 && ADAPTIVE, 2'b10};
      flits[WIDTH*i+:WIDTH] = (i == 2 ? 20 << 10 : 0) | i << 8 | now;
      credit[i+1] = owed[i-1] > 0 && (round != 3 || now % 16 == 8 * i - 8);
    end
  end
endmodule

// With on/off and one VC, a link whose flits leave at once is never told to stop, and no head ever claims.
module on_off_check (input wire clk, rst_n);
  wire [1:0] credit_o, valid_o;

  nocgen_router_core #(.INPUTS(2), .OUTPUTS(2), .VCS(1), .FLOW("on-off"), .OFF_MARKS({16'd2, 16'd0})) u_core (
      .clk_i(clk), .rst_ni(rst_n), .tag_i(1'b0), .in_valid_i({rst_n, 1'b0}), .in_last_i(2'b10), .in_route_i(6'b110_000),
      .in_flit_i(16'd0), .in_credit_o(credit_o), .out_valid_o(valid_o), .out_credit_i(2'b00)
  );

  initial `CHECK(!u_core.CLAIMS, "a router whose arbiters are fair by themselves has claims")
  always @(negedge clk)
    if (router_core_tb.cycle % 200 > 4) `CHECK({credit_o, valid_o} == 4'b00_10, "a link is stopped for nothing")
endmodule

module router_core_tb;
  `ROUNDS(4, 200)
  wire [31:0] round = cycle / 200, now = cycle % 200;
  router_core_check #("single-cycle", "wavefront", "auto", 1, 1) u_adaptive (clk, rst_n, round, now);
  router_core_check #("two-cycle", "input-first", "block-ram", 2) u_two_cycle (clk, rst_n, round, now);
  router_core_check #("classic", "output-first", "auto", 4) u_classic (clk, rst_n, round, now);
  router_core_check #("two-cycle", "input-first", "auto", 2, 0, 6) u_by_age (clk, rst_n, round, now);
  router_core_check #(.NETWORKS(2)) u_ranked (clk, rst_n, round, now);
  on_off_check u_on_off (clk, rst_n);
endmodule
