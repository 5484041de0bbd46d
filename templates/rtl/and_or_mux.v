// One-hot multiplexer from AND-OR crosspoints. Gives zero when nothing is selected,
// so an unknown value on an unselected input goes no further.
module nocgen_and_or_mux #(
    parameter N = 4,     // inputs
    parameter WIDTH = 8  // bits of each
) (
    input  wire [N-1:0]       select_i,
    input  wire [N*WIDTH-1:0] data_i,
    output wire [WIDTH-1:0]   data_o
);
  genvar n;
  generate
    for (n = 0; n < N; n = n + 1) begin : g_input_gate
      wire [WIDTH-1:0] gated = data_i[n*WIDTH+:WIDTH] & {WIDTH{select_i[n]}};
      wire [WIDTH-1:0] so_far;
      if (n == 0) begin : g_first
        assign so_far = gated;
      end else begin : g_next
        assign so_far = g_input_gate[n-1].so_far | gated;
      end
    end
  endgenerate
  assign data_o = g_input_gate[N-1].so_far;
endmodule
