// Each kind of allocator picks the winners that its arbiters' turns call for.
`include "unit.vh"
`include "arbiter_model.vh"

module allocator_order_check #(parameter INPUTS = 3, OUTPUTS = 2, parameter [8*16-1:0] KIND = "", ARBITER = "") (
    input wire clk, rst_n
);
  localparam N = 2 * INPUTS, SIDE = INPUTS > OUTPUTS ? INPUTS : OUTPUTS;
  reg [N-1:0] request, hold;
  reg [OUTPUTS*N-1:0] target, next_target;
  reg tick;
  wire [N-1:0] won;
  wire [OUTPUTS*INPUTS-1:0] grant;
  integer n;

  nocgen_allocator #(.INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(2), .KIND(KIND), .ARBITER(ARBITER)) u_allocator (
      .clk_i(clk), .rst_ni(rst_n), .tick_i(tick), .request_i(request), .target_i(target), .usable_i({2 * N{1'b1}}),
      .hold_i(hold), .won_o(won), .grant_o(grant), .empty_i({2 * OUTPUTS{1'b0}})
  );

  // A bit for each pair of ports: it asks, its VC would hold, its output chooses it, and it is matched.
  wire [OUTPUTS*INPUTS-1:0] asks, holds, offers, paired;
  reg [OUTPUTS*INPUTS-1:0] waved;  // the wavefront's matching
  wire [N-1:0] predicted;
  for (genvar i = 0; i < INPUTS; i = i + 1) begin : g_input
    wire [OUTPUTS-1:0] offered, held, accepted, takes, by_low, by_high;
    wire [1:0] vcs = {request[INPUTS+i], request[i]}, vc_holds = {hold[INPUTS+i], hold[i]};
    wire [1:0] first_pick;
    arbiter_model #(2, ARBITER) u_vcs (clk, rst_n, tick, vcs, vc_holds, |takes, first_pick);
    arbiter_model #(OUTPUTS, ARBITER) u_offers (clk, rst_n, tick, offered, held, |offered, accepted);
    for (genvar o = 0; o < OUTPUTS; o = o + 1) begin
      localparam PAIR = o * INPUTS + i;
      wire [1:0] wanting = vcs & {target[o*N+INPUTS+i], target[o*N+i]};
      wire [1:0] pair_pick;
      wire [1:0] pick = KIND == "input-first" ? first_pick & wanting : pair_pick;
      arbiter_model #(2, ARBITER) u_pair (clk, rst_n, tick, wanting, vc_holds, takes[o], pair_pick);
      assign {asks[PAIR], holds[PAIR], offered[o], held[o]} = {|pick, |(pick & vc_holds), offers[PAIR], holds[PAIR]};
      assign takes[o] = KIND == "input-first" ? offers[PAIR] : KIND == "output-first" ? accepted[o] : waved[PAIR];
      assign {paired[PAIR], by_high[o], by_low[o]} = {takes[o], takes[o] ? pick : 2'b00};
    end
    assign {predicted[INPUTS+i], predicted[i]} = {|by_high, |by_low};
  end
  for (genvar o = 0; o < OUTPUTS; o = o + 1)
    arbiter_model #(INPUTS, ARBITER) u_output (
        clk, rst_n, tick, asks[o*INPUTS+:INPUTS], holds[o*INPUTS+:INPUTS], |paired[o*INPUTS+:INPUTS],
        offers[o*INPUTS+:INPUTS]
    );

  reg [SIDE-1:0] occupied, holding, busy_inputs, busy_outputs;
  wire [SIDE-1:0] start;
  integer pair, step;
  function integer diagonal(input integer pair);
    diagonal = (SIDE + pair / INPUTS - pair % INPUTS) % SIDE;
  endfunction
  arbiter_model #(SIDE, ARBITER) u_start (clk, rst_n, tick, occupied, holding, |occupied, start);

  always @(posedge clk) begin
    #1 {request, hold} = $random | $random;
    next_target = 0;
    for (n = 0; n < N; n = n + 1) next_target[`BELOW(OUTPUTS)*N+n] = 1'b1;
    {target, tick} = {next_target, `ONE_IN(6)};
    if (`ONE_IN(3)) request = request & $random;
    #1 {occupied, holding} = 0;
    for (pair = 0; pair < OUTPUTS * INPUTS; pair = pair + 1)
      if (asks[pair]) {occupied[diagonal(pair)], holding[diagonal(pair)]} = {1'b1, holding[diagonal(pair)] || holds[pair]};
    #1 {waved, busy_inputs, busy_outputs} = 0;
    for (step = 0; step < SIDE && KIND == "wavefront"; step = step + 1)
      for (pair = 0; pair < OUTPUTS * INPUTS; pair = pair + 1)
        if (asks[pair] && start[(diagonal(pair)+SIDE-step)%SIDE] && !busy_inputs[pair%INPUTS] && !busy_outputs[pair/INPUTS])
          {waved[pair], busy_inputs[pair%INPUTS], busy_outputs[pair/INPUTS]} = 3'b111;
    #1 `CHECK({won, grant} == {predicted, paired}, "the wrong request takes")
  end
endmodule

module allocator_order_tb;
  `ROUNDS(4, 50)
  allocator_order_check #(3, 2, "input-first", "round-robin") u_input_first (clk, rst_n);
  allocator_order_check #(3, 3, "output-first", "matrix") u_output_first (clk, rst_n);
  allocator_order_check #(3, 4, "wavefront", "round-robin") u_wavefront (clk, rst_n);
  allocator_order_check #(3, 2, "wavefront", "matrix") u_tall_wavefront (clk, rst_n);
endmodule
