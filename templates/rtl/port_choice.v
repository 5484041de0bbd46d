// Adaptive routing: each head picks the least congested of the outputs that can take it now.
// A blocked head never commits to a port. One that asked in vain stays with its port or else
// pauses for a cycle, so that it cannot keep its input's turn by moving from port to port.
// The input_vcs module explains the slices.
module nocgen_port_choice #(
    parameter N = 10,      // input VCs, which are the bits of a slice
    parameter OUTPUTS = 5  // output ports
) (
    input  wire                       clk_i,
    input  wire                       rst_ni,
    input  wire [OUTPUTS*OUTPUTS-1:0] better_i,   // per output, those less congested
    input  wire [N-1:0]               holding_i,  // the packet has an output VC
    input  wire [N-1:0]               refused_i,  // its head asks for one, and gets none
    // A slice for each output.
    input  wire [OUTPUTS*N-1:0]       reaches_i,       // the crossbar has this turn
    input  wire [OUTPUTS*N-1:0]       first_choice_i,  // the ports of the route's first choice
    input  wire [OUTPUTS*N-1:0]       can_send_i,
    input  wire [OUTPUTS*N-1:0]       can_start_i,
    input  wire [OUTPUTS*N-1:0]       has_reserved_i,  // the VC that it has claimed there is free
    output wire [OUTPUTS*N-1:0]       may_ask_o,
    output wire [OUTPUTS*N-1:0]       target_o,
    output wire [OUTPUTS*N-1:0]       held_port_o,
    output wire [OUTPUTS*N-1:0]       home_port_o
);
  reg  [N-1:0] refused_q;
  reg  [OUTPUTS*N-1:0] held_q;
  wire [OUTPUTS*N-1:0] holding = {OUTPUTS{holding_i}};
  wire [OUTPUTS*N-1:0] possible = (can_send_i & holding) | (can_start_i & ~holding);
  wire [OUTPUTS*N-1:0] has_better, unused_above;
  wire [N-1:0] unused_any;

  // A claimer whose home VC is free settles on it, since only a steady request is sure to win.
  wire [OUTPUTS*N-1:0] settles_at = may_ask_o & has_reserved_i;
  wire [N-1:0] settles;
  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_settles (.slices_i(settles_at), .any_o(settles));

  genvar o;
  generate
    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      nocgen_and_or_mux #(.N(OUTPUTS), .WIDTH(N)) u_better (
          .select_i(better_i[o*OUTPUTS+:OUTPUTS]),
          .data_i  (possible),
          .data_o  (has_better[o*N+:N])
      );
    end
  endgenerate

  nocgen_priority #(.N(OUTPUTS), .COPIES(N)) u_home (
      .request_i(first_choice_i),
      .first_o  (home_port_o),
      .above_o  (unused_above),
      .any_o    (unused_any)
  );

  assign may_ask_o = reaches_i & (held_q | ~{OUTPUTS{refused_q}});
  assign target_o = (possible & ~has_better & ~{OUTPUTS{settles}}) | settles_at;
  assign held_port_o = held_q;

  always @(posedge clk_i) begin
    held_q <= (held_q & holding) | (target_o & ~holding);
    if (!rst_ni) refused_q <= {N{1'b0}};
    else refused_q <= refused_i;
  end
endmodule
