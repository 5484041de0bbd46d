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
  integer tails[0:N-1], wants[0:N-1], n, rival;

  nocgen_request_filter #(
      .INPUTS(2), .OUTPUTS(3), .VCS(VCS), .DEPTH(3), .STORES(STORES), .ENTERS(ENTERS), .NETWORKS(NETWORKS), .RANKED(RANKED),
      .WEIGHTS(WEIGHTS)
  ) u_filter (clk, rst_n, arrives, leaves, holding, request, target, spare, request_o, may_claim_o);
  turn_model #(NETWORKS, WEIGHTS) u_turns (clk, rst_n, first);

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
    #1 `CHECK({request_o, may_claim_o} == {expected, may_claim}, "the wrong requests pass")
  end
endmodule

module network_merge_check #(parameter RANKED = 0, WEIGHTS = 0) (input wire clk, rst_n);
  reg [2:0] request;
  reg [23:0] flits;
  wire [2:0] grant;
  wire [7:0] flit;
  wire [31:0] first;
  integer next, winner, k;

  nocgen_network_merge #(.NETWORKS(3), .WIDTH(8), .RANKED(RANKED), .WEIGHTS(WEIGHTS)) u_merge (clk, rst_n, request,
      flits, grant, flit);
  turn_model #(3, WEIGHTS) u_turns (clk, rst_n, first);

  always @(posedge clk) begin
    next = !rst_n ? 0 : |request ? (winner + 1) % 3 : next;
    #1 {request, flits} = $random;
    winner = 0;
    for (k = 2; k >= 0; k = k - 1) if (request[(next+k)%3]) winner = (next + k) % 3;
    if (RANKED && WEIGHTS == 0) winner = request[2] ? 2 : request[1];
    else if (RANKED && request[first]) winner = first;
    #1 `CHECK(grant == (request & 1 << winner) && flit == flits[winner*8+:8], "the wrong network sends")
  end
endmodule

module request_filter_tb;
  `ROUNDS(2, 130)
  request_filter_check u_wires (clk, rst_n);
  request_filter_check #(.STORES(1), .NETWORKS(2)) u_stores (clk, rst_n);
  request_filter_check #(.ENTERS(6'b01_00_10)) u_enters (clk, rst_n);
  request_filter_check #(.STORES(1), .ENTERS(6'b10_01_00), .VCS(4), .NETWORKS(2), .RANKED(1)) u_strict (clk, rst_n);
  request_filter_check #(.VCS(3), .NETWORKS(3), .RANKED(1), .WEIGHTS(24'h01_03_02)) u_weighted (clk, rst_n);
  network_merge_check u_merge (clk, rst_n);
  network_merge_check #(1) u_strict_merge (clk, rst_n);
  network_merge_check #(1, 24'h02_01_03) u_weighted_merge (clk, rst_n);
endmodule
