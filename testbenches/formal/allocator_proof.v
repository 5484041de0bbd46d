// A switch allocator under any requests. A request names one output that its input reaches, and one
// that is refused either keeps that output or goes. The router's own proof shows that its requests do.
module nocgen_allocator_proof #(
    parameter INPUTS = 5,
    parameter OUTPUTS = 5,
    parameter VCS = 2,
    parameter SPEEDUP = 1,
    parameter [OUTPUTS*INPUTS-1:0] TURNS = {OUTPUTS * INPUTS{1'b1}},
    parameter [8*16-1:0] ALLOCATOR = "input-first",
    parameter [8*16-1:0] ARBITER = "round-robin",
    parameter N = VCS * INPUTS,
    parameter INDEX_WIDTH = $clog2(OUTPUTS + 1)
) (
    input wire clk_i,
    input wire rst_ni
);
  localparam PORTS = SPEEDUP * INPUTS;
  localparam GROUP = VCS / SPEEDUP;

  wire tick = $anyseq;
  wire [N-1:0] any_request = $anyseq, any_hold = $anyseq;
  wire [N-1:0] hold = any_hold & {N{VCS > 1}};  // as in the router
  wire [N*INDEX_WIDTH-1:0] any_output = $anyseq;
  wire [N-1:0] request, won;
  wire [OUTPUTS*N-1:0] target;
  wire [OUTPUTS*PORTS-1:0] grant;

  genvar n, o;
  generate
    for (n = 0; n < N; n = n + 1) begin : g_request
      reg refused_q;
      reg [INDEX_WIDTH-1:0] output_q;
      wire [INDEX_WIDTH-1:0] index = refused_q ? output_q : any_output[n*INDEX_WIDTH+:INDEX_WIDTH];
      wire [OUTPUTS-1:0] wanted;
      for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
        assign wanted[o] = TURNS[o*INPUTS+n%INPUTS] && index == o;
        assign target[o*N+n] = wanted[o];
      end
      assign request[n] = any_request[n] && |wanted;
      always @(posedge clk_i) {refused_q, output_q} <= {rst_ni && request[n] && !won[n], index};
    end

    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      wire [N-1:0] asking = request & target[o*N+:N];
      wire [PORTS-1:0] asks, granted = grant[o*PORTS+:PORTS];
      nocgen_or_slices #(.N(GROUP), .WIDTH(PORTS)) u_asks (.slices_i(asking), .any_o(asks));

      // With outputs first, the bound is a product that is too large to prove whole, so each factor is proved.
      // A port is served within PORTS * OUTPUTS ticks. A round ends when it is first served after a tick,
      // and a VC is served within GROUP rounds.
      if (ALLOCATOR == "output-first") begin : g_in_rounds
        nocgen_tick_bound #(.N(PORTS), .MOST_TICKS(PORTS * OUTPUTS)) u_ports (
            .clk_i(clk_i), .rst_ni(rst_ni), .tick_i(tick), .refused_i(asks & ~granted)
        );
        for (n = 0; n < N; n = n + 1) begin : g_vc
          reg  ticked_q;
          wire is_refused = asking[n] && !won[n], port_is_served = granted[n%PORTS];
          always @(posedge clk_i) ticked_q <= rst_ni && is_refused && (tick || (ticked_q && !port_is_served));
          nocgen_tick_bound #(.N(1), .MOST_TICKS(GROUP - 1)) u_rounds (
              .clk_i(clk_i), .rst_ni(rst_ni), .tick_i(ticked_q && port_is_served), .refused_i(is_refused)
          );
        end
      end

      // The routers that need no claims rely on this.
      if (VCS == 1 && ALLOCATOR != "wavefront") begin : g_in_turn
        wire last = $anyseq;
        nocgen_turn_checks #(.INPUTS(PORTS)) u_turns (
            .clk_i(clk_i), .rst_ni(rst_ni), .request_i(asks), .grant_i(granted), .last_i(last)
        );
      end
    end

    if (ALLOCATOR != "output-first") begin : g_whole
      nocgen_switch_wait_checks #(.INPUTS(PORTS), .OUTPUTS(OUTPUTS), .VCS(GROUP), .ALLOCATOR(ALLOCATOR)) u_checks (
          .clk_i(clk_i), .rst_ni(rst_ni), .tick_i(tick), .refused_i(request & ~won)
      );
    end
  endgenerate

  nocgen_allocator #(
      .INPUTS(PORTS), .OUTPUTS(OUTPUTS), .VCS(GROUP), .OUT_VCS(VCS), .KIND(ALLOCATOR), .ARBITER(ARBITER)
  ) u_allocator (
      .clk_i(clk_i), .rst_ni(rst_ni), .tick_i(tick), .request_i(request), .target_i(target), .usable_i({VCS * N{1'b1}}),
      .hold_i(hold), .pick_o(), .won_o(won), .given_vc_o(), .grant_o(grant), .empty_i({OUTPUTS * VCS{1'b0}}), .granted_vc_o()
  );
endmodule
