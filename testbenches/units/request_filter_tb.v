// Heads wait for their tails and for a ring's bubble, and networks go first by rank or for their weights' share of time.
`include "unit.vh"

// The network that goes first, counted from reset.
module turn_model #(parameter NETWORKS = 2, parameter [NETWORKS*8-1:0] WEIGHTS = 0) (input wire clk, rst_n,
    output integer first);
  integer cycles;
  always @(posedge clk)
    if (!rst_n) {first, cycles} <= 0;
    else if (cycles + 1 == 13 * WEIGHTS[first*8+:8]) {first, cycles} <= {(first + 32'd1) % NETWORKS, 32'd0};
    else cycles <= cycles + 1;
endmodule

// Of the networks that ask for one output, the one that may have it. It keeps it for its weight's share of contested cycles.
module stand_in_model #(parameter NETWORKS = 2, parameter [NETWORKS*8-1:0] WEIGHTS = 0) (input wire clk, rst_n,
    input wire [NETWORKS-1:0] asks, output integer chosen);
  integer next, latest, cycles, k;
  always @(asks or next) for (k = next + NETWORKS - 1; k >= next; k = k - 1) if (asks[k%NETWORKS]) chosen = k % NETWORKS;
  always @(posedge clk)
    if (!rst_n) {next, latest} <= {32'd0, -32'd1};
    else if (asks & asks - 1) begin
      cycles = chosen == latest ? cycles + 1 : 1;
      latest <= chosen;
      next <= (chosen + (cycles == 13 * WEIGHTS[chosen*8+:8])) % NETWORKS;
    end
endmodule

module request_filter_check #(parameter STORES = 0, ENTERS = 0, VCS = 2, NETWORKS = 1, RANKED = 0, WEIGHTS = 0) (
    input wire clk, rst_n
);
  localparam N = 2 * VCS;
  reg [N-1:0] arrives, leaves, holding, request, admitted, expected, may_claim;
  reg [3*N-1:0] target;
  reg [3*VCS-1:0] spare;
  reg enters, partial;
  wire [N-1:0] request_o, may_claim_o;
  wire [31:0] first;
  reg [3*NETWORKS-1:0] asks;
  wire [3*32-1:0] chosen;
  integer tails[0:N-1], wants[0:N-1], n, rival;

  nocgen_request_filter #(
      .INPUTS(2), .OUTPUTS(3), .VCS(VCS), .DEPTH(3), .STORES(STORES), .ENTERS(ENTERS), .NETWORKS(NETWORKS), .RANKED(RANKED),
      .WEIGHTS(WEIGHTS)
  ) u_filter (clk, rst_n, arrives, leaves, holding, request, target, spare, request_o, may_claim_o);
  turn_model #(NETWORKS, WEIGHTS) u_turns (clk, rst_n, first);
  stand_in_model #(NETWORKS, WEIGHTS) u_stand_ins[2:0] (clk, rst_n, asks, chosen);

  function precedes(input integer network, other);
    precedes = RANKED && (WEIGHTS == 0 ? network > other : network == first && other != first);
  endfunction

  always @(posedge clk) begin
    for (n = 0; n < N; n = n + 1) tails[n] = rst_n ? tails[n] + arrives[n] - leaves[n] : 0;
    #1 {holding, request, spare, target} = {$random, $random} << 3 * N;
    for (n = 0; n < N; n = n + 1) begin
      {arrives[n], leaves[n], wants[n]} = {tails[n] < 3 && `ONE_IN(3), tails[n] > 0 && `ONE_IN(2), `BELOW(3)};
      target[wants[n]*N+n] = 1'b1;
      {enters, partial} = {ENTERS[wants[n]*2+n%2], STORES && tails[n] == 0};
      admitted[n] = request[n] && (holding[n] || (!partial && (!enters || spare[wants[n]*VCS+n/2])));
      may_claim[n] = !partial && !enters;
    end
    expected = admitted;
    for (n = 0; n < N; n = n + 1)
      for (rival = 0; rival < N; rival = rival + 1)
        if (admitted[rival] && (wants[rival] == wants[n] || rival % 2 == n % 2))
          if (precedes(rival * NETWORKS / N, n * NETWORKS / N)) expected[n] = 1'b0;
    asks = 0;
    for (n = 0; n < N; n = n + 1) if (expected[n]) asks[wants[n]*NETWORKS+n*NETWORKS/N] = 1'b1;
    #1 for (n = 0; n < N; n = n + 1) if (WEIGHTS != 0 && chosen[wants[n]*32+:32] != n * NETWORKS / N) expected[n] = 1'b0;
    `CHECK({request_o, may_claim_o} == {expected, may_claim}, "the wrong requests pass")
  end
endmodule

module network_merge_check #(parameter RANKED = 0, WEIGHTS = 0) (input wire clk, rst_n);
  reg [2:0] request;
  reg [23:0] flits;
  wire [2:0] grant;
  wire [7:0] flit;
  wire [31:0] first, chosen;
  integer next, winner, k;

  nocgen_network_merge #(.NETWORKS(3), .WIDTH(8), .RANKED(RANKED), .WEIGHTS(WEIGHTS)) u_merge (clk, rst_n, request,
      flits, grant, flit);
  turn_model #(3, WEIGHTS) u_turns (clk, rst_n, first);
  stand_in_model #(3, WEIGHTS) u_stand_in (clk, rst_n, request[first] ? 3'd0 : request, chosen);

  always @(posedge clk) begin
    next = !rst_n ? 0 : |request ? (winner + 1) % 3 : next;
    #1 {request, flits} = $random;
    #1 winner = 0;
    for (k = 2; k >= 0; k = k - 1) if (request[(next+k)%3]) winner = (next + k) % 3;
    if (RANKED && WEIGHTS == 0) winner = request[2] ? 2 : request[1];
    else if (RANKED && |request) winner = request[first] ? first : chosen;
    #1 `CHECK(grant == (request & 1 << winner) && flit == flits[winner*8+:8], "the wrong network sends")
  end
endmodule

// The networks that ask share a link exactly by their weights, whatever the weights of those that do not.
module weighted_share_check #(parameter [3:0] ASKS = 0, parameter WEIGHTS = 0, CYCLES = 0) (input wire clk, rst_n);
  wire [3:0] grant;
  integer cycles, grants[0:3], total, k;

  nocgen_network_merge #(.NETWORKS(4), .WIDTH(1), .RANKED(1), .WEIGHTS(WEIGHTS)) u_merge (clk, rst_n, ASKS, 4'd0, grant, );

  always @(posedge clk) begin
    {cycles, total} = {rst_n ? cycles + 32'd1 : 32'd0, 32'd0};
    for (k = 0; k < 4; k = k + 1) {grants[k], total} = {rst_n ? grants[k] + grant[k] : 32'd0, total + ASKS[k] * WEIGHTS[k*8+:8]};
    for (k = 0; k < 4; k = k + 1)
      if (cycles == CYCLES) `CHECK(grants[k] * total == CYCLES * ASKS[k] * WEIGHTS[k*8+:8], "a share is not its weight's")
  end
endmodule

module request_filter_tb;
  `ROUNDS(2, 220)
  request_filter_check u_wires (clk, rst_n);
  request_filter_check #(.STORES(1), .NETWORKS(2)) u_stores (clk, rst_n);
  request_filter_check #(.ENTERS(6'b01_00_10)) u_enters (clk, rst_n);
  request_filter_check #(.STORES(1), .ENTERS(6'b10_01_00), .VCS(4), .NETWORKS(2), .RANKED(1)) u_strict (clk, rst_n);
  request_filter_check #(.VCS(3), .NETWORKS(3), .RANKED(1), .WEIGHTS(24'h01_03_02)) u_weighted (clk, rst_n);
  network_merge_check u_merge (clk, rst_n);
  network_merge_check #(1) u_strict_merge (clk, rst_n);
  network_merge_check #(1, 24'h02_01_03) u_weighted_merge (clk, rst_n);
  weighted_share_check #(4'b0101, 32'h02_03_02_01, 13 * 8) u_two_of_four (clk, rst_n);
  weighted_share_check #(4'b1011, 32'h02_08_05_01, 13 * 16) u_three_of_four (clk, rst_n);
endmodule
