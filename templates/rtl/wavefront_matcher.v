// Wavefront matching, which is always maximal. Combinational from request to grant.
// Requests on one wrapped diagonal never conflict. An arbiter picks the diagonal where
// the wave starts, and the array is laid out twice so that the wave needs no loop.
module nocgen_wavefront_matcher #(
    parameter INPUTS = 5,   // input ports
    parameter OUTPUTS = 5,  // output ports
    parameter [8*16-1:0] ARBITER = "round-robin"  // "round-robin" or "matrix"
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire                      tick_i,  // see the arbiter module
    input  wire [OUTPUTS*INPUTS-1:0] request_i,  // bit o*INPUTS + i, like the others
    input  wire [OUTPUTS*INPUTS-1:0] hold_i,     // the request asks to stay first if it wins
    output wire [OUTPUTS*INPUTS-1:0] grant_o
);
  // Diagonal d joins input i to output (i + d) % N, and is indexed by input.
  localparam N = INPUTS > OUTPUTS ? INPUTS : OUTPUTS;

  function [N*N-1:0] sweep(input [N*N-1:0] asked, input [N-1:0] first_pass);
    integer pass, k;
    reg [N-1:0] input_free, output_free, matched;
    begin
      sweep = {N * N{1'b0}};
      input_free = {N{1'b1}};
      output_free = {N{1'b1}};
      for (pass = 0; pass < 2; pass = pass + 1)
        for (k = 0; k < N; k = k + 1) begin
          matched = asked[k*N+:N] & input_free & output_free & {N{first_pass[k] == (pass == 0)}};
          sweep[k*N+:N] = sweep[k*N+:N] | matched;
          input_free = input_free & ~matched;
          output_free = output_free & ~matched;
          output_free = (output_free >> 1) | (output_free << (N - 1));
        end
    end
  endfunction

  wire [N*N-1:0] diagonals, holding, granted;
  wire [N-1:0] occupied, holds, start, unused_start, after_start;
  wire unused_any;

  genvar d, i;
  generate
    for (d = 0; d < N; d = d + 1) begin : g_diagonal
      for (i = 0; i < N; i = i + 1) begin : g_cell
        localparam OUTPUT = (i + d) % N;
        if (i < INPUTS && OUTPUT < OUTPUTS) begin : g_crosspoint
          assign diagonals[d*N+i] = request_i[OUTPUT*INPUTS+i];
          assign holding[d*N+i] = hold_i[OUTPUT*INPUTS+i];
          assign grant_o[OUTPUT*INPUTS+i] = granted[d*N+i];
        end else begin : g_padding
          wire unused_grant = granted[d*N+i];
          assign diagonals[d*N+i] = 1'b0;
          assign holding[d*N+i] = 1'b0;
        end
      end
      assign occupied[d] = |diagonals[d*N+:N];
      assign holds[d] = |(diagonals[d*N+:N] & holding[d*N+:N]);
    end
  endgenerate

  nocgen_arbiter #(.N(N), .KIND(ARBITER)) u_start (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .tick_i   (tick_i),
      .request_i(occupied),
      .used_i   (|occupied),
      .hold_i   (holds),
      .grant_o  (start)
  );
  nocgen_priority #(.N(N)) u_after_start (
      .request_i(start),
      .first_o  (unused_start),
      .above_o  (after_start),
      .any_o    (unused_any)
  );

  assign granted = sweep(diagonals, start | after_start);
endmodule
