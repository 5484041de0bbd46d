// Fixed priority: each copy picks its lowest request.
// Request r of a copy is bit r*COPIES + copy. Combinational, with logarithmic depth.
module nocgen_priority #(
    parameter N = 4,      // requesters
    parameter COPIES = 1  // independent copies that work side by side
) (
    input  wire [N*COPIES-1:0] request_i,
    output wire [N*COPIES-1:0] first_o,  // the lowest request alone
    output wire [N*COPIES-1:0] above_o,  // every position above it
    output wire [COPIES-1:0]   any_o
);
  localparam STEPS = $clog2(N);

  genvar s;
  generate
    for (s = 0; s <= STEPS; s = s + 1) begin : g_step
      wire [N*COPIES-1:0] spread;
      if (s == 0) begin : g_first
        assign spread = request_i;
      end else begin : g_next
        assign spread = g_step[s-1].spread | (g_step[s-1].spread << (COPIES << (s - 1)));
      end
    end
  endgenerate

  assign above_o = g_step[STEPS].spread << COPIES;
  assign first_o = request_i & ~above_o;
  assign any_o   = g_step[STEPS].spread[(N-1)*COPIES+:COPIES];
endmodule
