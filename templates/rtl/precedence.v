// Withdraws the requests that meet one of a virtual network with precedence, at their input or
// their output. VC v of input i is bit v*INPUTS + i, and the networks divide the VCs evenly.
//
// With no weights a higher network always goes first. With weights the networks take turns at
// going first. All routers count the turns from reset, so a network is first along a whole path.
// Where that network leaves an output to several others, they take turns of the output's own there.
module nocgen_precedence #(
    parameter INPUTS = 5,                    // input ports
    parameter OUTPUTS = 5,                   // output ports
    parameter VCS = 2,                       // virtual channels of a port
    parameter NETWORKS = 2,                  // virtual networks; they divide the VCs evenly
    parameter [NETWORKS*8-1:0] WEIGHTS = 0,  // each network's weight, in 8 bits; 0 for strict priority
    parameter PACE = 1,                      // the cycles that a flit takes here; a turn is that many times as long
    parameter N = VCS * INPUTS               // input VCs; follows from the others
) (
    input  wire                 clk_i,
    input  wire                 rst_ni,
    input  wire [N-1:0]         request_i,
    input  wire [OUTPUTS*N-1:0] target_i,  // a slice for each output
    output wire [N-1:0]         request_o
);
  localparam EACH = N / NETWORKS;
  // Cycles of a turn for each unit of weight. It is prime, so that the turns do not keep step with
  // packets or the routers' ticks, and no input always comes last.
  localparam UNIT = 13;
  localparam COUNT_WIDTH = 8 + $clog2(PACE);

  wire [NETWORKS-1:0] is_first;
  wire [NETWORKS*N-1:0] yields_to;
  wire [N-1:0] yields;
  wire [N-1:0] left = request_i & ~yields;

  genvar k, o;
  generate
    if (WEIGHTS == 0) begin : g_strict
      wire unused_clock = &{1'b0, clk_i, rst_ni};
      assign is_first = {NETWORKS{1'b1}};
    end else begin : g_weighted
      reg  [NETWORKS-1:0] turn_q;
      reg  [COUNT_WIDTH-1:0] cycles_q;
      wire [NETWORKS-1:0] ends;
      for (k = 0; k < NETWORKS; k = k + 1) begin : g_network
        localparam [31:0] LAST_CYCLE = WEIGHTS[k*8+:8] * UNIT * PACE - 1;
        assign ends[k] = turn_q[k] && cycles_q == LAST_CYCLE[COUNT_WIDTH-1:0];
      end
      always @(posedge clk_i) begin
        cycles_q <= !rst_ni || |ends ? {COUNT_WIDTH{1'b0}} : cycles_q + 1'b1;
        if (!rst_ni) turn_q <= {{NETWORKS - 1{1'b0}}, 1'b1};
        else if (|ends) turn_q <= {turn_q[NETWORKS-2:0], turn_q[NETWORKS-1]};
      end
      assign is_first = turn_q;
    end

    for (k = 0; k < NETWORKS; k = k + 1) begin : g_network
      localparam [N-1:0] BELOW = ~({N{1'b1}} << k * EACH);
      localparam [N-1:0] OTHERS = WEIGHTS == 0 ? BELOW : BELOW | {N{1'b1}} << (k + 1) * EACH;
      wire [EACH-1:0] asks = request_i[k*EACH+:EACH] & {EACH{is_first[k]}};
      wire [INPUTS-1:0] at_input;
      wire [OUTPUTS-1:0] at_output;
      wire [N-1:0] same_output;
      for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
        assign at_output[o] = |(asks & target_i[o*N+k*EACH+:EACH]);
      end
      nocgen_or_slices #(.N(VCS / NETWORKS), .WIDTH(INPUTS)) u_at_input (.slices_i(asks), .any_o(at_input));
      nocgen_and_or_mux #(.N(OUTPUTS), .WIDTH(N)) u_same_output (.select_i(at_output), .data_i(target_i), .data_o(same_output));
      assign yields_to[k*N+:N] = OTHERS & (same_output | {VCS{at_input}});
    end

    if (WEIGHTS != 0 && NETWORKS > 2) begin : g_stand_ins
      wire [OUTPUTS*N-1:0] waits_at;
      wire [N-1:0] waits;
      for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
        reg  [NETWORKS-1:0] latest_q;
        reg  [COUNT_WIDTH-1:0] cycles_q;
        wire [N-1:0] here = left & target_i[o*N+:N];
        wire [NETWORKS-1:0] asks, stand_in, ends;
        // Only contested cycles count, so that a pause does not cost a network its turn against a lone rival.
        wire is_contested = |(asks & ~stand_in);
        for (k = 0; k < NETWORKS; k = k + 1) begin : g_network
          localparam [31:0] LAST_CYCLE = WEIGHTS[k*8+:8] * UNIT * PACE - 1;
          assign asks[k] = |here[k*EACH+:EACH];
          assign ends[k] = latest_q[k] && cycles_q == LAST_CYCLE[COUNT_WIDTH-1:0];
          assign waits_at[o*N+k*EACH+:EACH] = here[k*EACH+:EACH] & {EACH{!stand_in[k]}};
        end
        nocgen_round_robin_arbiter #(.N(NETWORKS)) u_turns (
            .clk_i(clk_i), .rst_ni(rst_ni), .request_i(asks), .used_i(is_contested), .hold_i(~ends), .grant_o(stand_in)
        );
        always @(posedge clk_i) begin
          if (!rst_ni) latest_q <= {NETWORKS{1'b0}};
          else if (is_contested) latest_q <= stand_in;
          if (is_contested) cycles_q <= (|(stand_in & latest_q) ? cycles_q : {COUNT_WIDTH{1'b0}}) + 1'b1;
        end
      end
      nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_waits (.slices_i(waits_at), .any_o(waits));
      assign request_o = left & ~waits;
    end else begin : g_one_rival
      assign request_o = left;
    end
  endgenerate

  nocgen_or_slices #(.N(NETWORKS), .WIDTH(N)) u_yields (.slices_i(yields_to), .any_o(yields));
endmodule
