// Checks that an allocator serves a steady request within a number of ticks.
/* verilator lint_off WIDTH */  // checks compare and count with unsized numbers
module nocgen_switch_wait_checks #(
    parameter INPUTS = 5,
    parameter OUTPUTS = 5,
    parameter VCS = 2,
    parameter [8*16-1:0] ALLOCATOR = "input-first"
) (
    input wire                  clk_i,
    input wire                  rst_ni,
    input wire                  tick_i,
    input wire [VCS*INPUTS-1:0] refused_i
);
  // Every VC of its input can have a turn first, and each can wait for a turn of every other port.
  // With outputs first, each input's turn can itself wait for that input's other offers.
  localparam TURNS = ALLOCATOR == "output-first" ? INPUTS * OUTPUTS : INPUTS > OUTPUTS ? INPUTS : OUTPUTS;
  localparam MOST_TICKS = VCS * (TURNS + 1);

  genvar n;
  generate
    for (n = 0; n < VCS * INPUTS; n = n + 1) begin : g_request
      reg [MOST_TICKS:0] ticks_q;  // a thermometer code, which a proof finds easiest
      always @(posedge clk_i) begin
        if (!rst_ni || !refused_i[n]) ticks_q <= 0;
        else if (tick_i) ticks_q <= {ticks_q[MOST_TICKS-1:0], 1'b1};
      end
      nocgen_assertion u_switch_wait__local (clk_i, rst_ni, ticks_q[MOST_TICKS]);
    end
  endgenerate
endmodule
/* verilator lint_on WIDTH */
