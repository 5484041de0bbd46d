// Allocators give a matching of requests, with a usable VC for each winner, and starve nobody.
// The wavefront's matching is maximal.
`include "check.vh"

module allocator_check #(
    parameter INPUTS = 3,
    parameter OUTPUTS = 4,
    parameter VCS = 2,
    parameter [8*16-1:0] KIND = "input-first",
    parameter [8*16-1:0] ARBITER = "round-robin"
) (
    input wire clk,
    input wire rst_n
);
  localparam N = VCS * INPUTS;
  localparam PATIENCE = 4 * N * OUTPUTS;

  reg [N-1:0] request = 0, hold = 0;
  reg [OUTPUTS*N-1:0] target = 0;
  reg [VCS*N-1:0] usable = 0;
  reg [OUTPUTS*VCS-1:0] empty = 0, expected_vc;
  reg [OUTPUTS*INPUTS-1:0] expected_grant;
  reg [INPUTS-1:0] input_won;
  reg [OUTPUTS-1:0] output_won;
  reg [VCS-1:0] given, choices;
  wire [N-1:0] pick, won, given_vc;
  wire [OUTPUTS*INPUTS-1:0] grant;
  wire [OUTPUTS*VCS-1:0] granted_vc;
  integer wanted[0:N-1];
  integer waited[0:N-1];
  integer n, i, o, v;
  reg tick = 0;

  nocgen_allocator #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .KIND(KIND), .ARBITER(ARBITER)
  ) u_allocator (
      .clk_i(clk), .rst_ni(rst_n), .tick_i(tick), .request_i(request), .target_i(target), .usable_i(usable),
      .hold_i(hold), .pick_o(pick), .won_o(won), .given_vc_o(given_vc), .grant_o(grant), .empty_i(empty),
      .granted_vc_o(granted_vc)
  );

  always @(posedge clk) begin
    tick <= !tick;
    {input_won, output_won, expected_grant, expected_vc} = 0;
    for (n = 0; n < N; n = n + 1)
      if (rst_n && won[n]) begin
        i = n % INPUTS;
        o = wanted[n];
        `CHECK(request[n] && pick[n], "a winner did not ask, or was not picked")
        `CHECK(!input_won[i] && !output_won[o], "a port is matched twice")
        {input_won[i], output_won[o], expected_grant[o*INPUTS+i]} = 3'b111;
        for (v = 0; v < VCS; v = v + 1) {given[v], choices[v]} = {given_vc[v*INPUTS+i], usable[v*N+n]};
        if (|(choices & empty[o*VCS+:VCS])) choices = choices & empty[o*VCS+:VCS];
        `CHECK(given == (choices & -choices), "the VC is not the lowest usable one, empty if possible")
        expected_vc[o*VCS+:VCS] = given;
      end
    if (rst_n) begin
      `CHECK(grant == expected_grant && granted_vc == expected_vc, "the grants disagree with the winners")
      `CHECK(|won == |request, "nobody won")
    end
    for (n = 0; n < N; n = n + 1) begin
      if (rst_n && request[n] && KIND == "wavefront")
        `CHECK(input_won[n%INPUTS] || output_won[wanted[n]], "the matching is not maximal")
      waited[n] = rst_n && request[n] && !won[n] ? waited[n] + 1 : 0;
      `CHECK(waited[n] < PATIENCE, "a request starves")
      hold[n] <= ($random & 3) != 0;
      if (!request[n] || won[n] === 1'b1) begin
        request[n] <= ($random & 7) != 0;
        wanted[n] = ($random & 255) % OUTPUTS;
        for (o = 0; o < OUTPUTS; o = o + 1) target[o*N+n] <= o == wanted[n];
        i = ($random & 255) % VCS;
        for (v = 0; v < VCS; v = v + 1) usable[v*N+n] <= v == i || ($random & 1) == 1;
      end
    end
    for (n = 0; n < OUTPUTS * VCS; n = n + 1) empty[n] <= ($random & 3) == 0;
  end
endmodule

module allocator_tb (input wire clk);
  `RUN_FOR(1500)
  allocator_check #(3, 4, 2, "input-first", "round-robin") u_input_first (clk, rst_n);
  allocator_check #(4, 2, 3, "input-first", "matrix") u_input_first_matrix (clk, rst_n);
  allocator_check #(3, 3, 3, "output-first", "round-robin") u_output_first (clk, rst_n);
  allocator_check #(2, 3, 1, "output-first", "matrix") u_output_first_matrix (clk, rst_n);
  allocator_check #(5, 3, 2, "wavefront", "round-robin") u_wavefront (clk, rst_n);
  allocator_check #(3, 4, 1, "wavefront", "matrix") u_wavefront_matrix (clk, rst_n);
endmodule
