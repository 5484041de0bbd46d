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

  nocgen_tick_bound #(.N(VCS * INPUTS), .MOST_TICKS(VCS * (TURNS + 1))) u_vcs (
      .clk_i(clk_i), .rst_ni(rst_ni), .tick_i(tick_i), .refused_i(refused_i)
  );
endmodule
/* verilator lint_on WIDTH */
