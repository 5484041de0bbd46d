// The bitwise OR of N slices.
module nocgen_or_slices #(
    parameter N = 4,     // slices
    parameter WIDTH = 8  // bits of each
) (
    input  wire [N*WIDTH-1:0] slices_i,
    output wire [WIDTH-1:0]   any_o
);
  genvar n;
  generate
    for (n = 0; n < N; n = n + 1) begin : g_slice
      wire [WIDTH-1:0] slice = slices_i[n*WIDTH+:WIDTH];
      wire [WIDTH-1:0] so_far;
      if (n == 0) begin : g_first
        assign so_far = slice;
      end else begin : g_next
        assign so_far = g_slice[n-1].so_far | slice;
      end
    end
  endgenerate
  assign any_o = g_slice[N-1].so_far;
endmodule
