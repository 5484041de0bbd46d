// A multiplexer with a binary select, as a tree in which two levels fit a 6-input LUT.
module nocgen_index_mux #(
    parameter N = 3,            // inputs; 1 to 2**INDEX_WIDTH
    parameter INDEX_WIDTH = 2,  // bits of the select
    parameter WIDTH = 8         // bits of each input
) (
    input  wire [INDEX_WIDTH-1:0] index_i,  // below N
    input  wire [N*WIDTH-1:0]     data_i,
    output wire [WIDTH-1:0]       data_o
);
  wire [INDEX_WIDTH-1:0] unused_index = index_i;

  genvar level, n;
  generate
    for (level = 0; level <= INDEX_WIDTH; level = level + 1) begin : g_level
      for (n = 0; (n << level) < N; n = n + 1) begin : g_node
        wire [WIDTH-1:0] data;
        if (level == 0) begin : g_leaf
          assign data = data_i[n*WIDTH+:WIDTH];
        end else if (((2 * n + 1) << (level - 1)) < N) begin : g_pair
          assign data = index_i[level-1] ? g_level[level-1].g_node[2*n+1].data : g_level[level-1].g_node[2*n].data;
        end else begin : g_odd_one
          assign data = g_level[level-1].g_node[2*n].data;
        end
      end
    end
  endgenerate
  assign data_o = g_level[INDEX_WIDTH].g_node[0].data;
endmodule
