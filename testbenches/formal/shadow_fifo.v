// The plainest FIFO, for checks to compare the real ones with. With no use for its data, it counts.
/* verilator lint_off WIDTH */  // checks compare and count with unsized numbers
module nocgen_shadow_fifo #(
    parameter DEPTH = 4,
    parameter WIDTH = 1
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             push_i,
    input  wire [WIDTH-1:0] entry_i,
    input  wire             pop_i,
    output wire [WIDTH-1:0] oldest_o,
    output wire             is_empty_o,
    output wire             is_full_o
);
  reg  [DEPTH-1:0] filled_q;
  reg  [DEPTH*WIDTH-1:0] entries_q;
  wire [DEPTH:0] pushed = push_i ? {filled_q, 1'b1} : {1'b0, filled_q};
  wire [DEPTH:0] filled = {1'b0, filled_q};
  wire [(DEPTH+1)*WIDTH-1:0] entries = {entry_i, entries_q};
  wire [(DEPTH+1)*WIDTH-1:0] kept;

  genvar k;
  generate
    for (k = 0; k <= DEPTH; k = k + 1) begin : g_slot
      assign kept[k*WIDTH+:WIDTH] = filled[k] ? entries[k*WIDTH+:WIDTH] : entry_i;
    end
  endgenerate

  always @(posedge clk_i) begin
    filled_q  <= !rst_ni ? {DEPTH{1'b0}} : pop_i ? pushed[DEPTH:1] : pushed[DEPTH-1:0];
    entries_q <= pop_i ? kept[WIDTH+:DEPTH*WIDTH] : kept[0+:DEPTH*WIDTH];
  end

  assign oldest_o = entries_q[WIDTH-1:0];
  assign is_empty_o = !filled_q[0];
  assign is_full_o = filled_q[DEPTH-1];
endmodule
/* verilator lint_on WIDTH */
