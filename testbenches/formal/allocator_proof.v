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
  wire tick = $anyseq;
  wire [N-1:0] any_request = $anyseq, hold = $anyseq;
  wire [N*INDEX_WIDTH-1:0] any_output = $anyseq;
  wire [N-1:0] request, won;
  wire [OUTPUTS*N-1:0] target;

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
  endgenerate

  nocgen_allocator #(
      .INPUTS(SPEEDUP * INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS / SPEEDUP), .OUT_VCS(VCS), .KIND(ALLOCATOR), .ARBITER(ARBITER)
  ) u_allocator (
      .clk_i(clk_i), .rst_ni(rst_ni), .tick_i(tick), .request_i(request), .target_i(target), .usable_i({VCS * N{1'b1}}),
      .hold_i(hold), .pick_o(), .won_o(won), .given_vc_o(), .grant_o(), .empty_i({OUTPUTS * VCS{1'b0}}), .granted_vc_o()
  );
  nocgen_switch_wait_checks #(.INPUTS(SPEEDUP * INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS / SPEEDUP), .ALLOCATOR(ALLOCATOR)) u_checks (
      clk_i, rst_ni, tick, request & ~won
  );
endmodule
