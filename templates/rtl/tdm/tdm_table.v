// Reads a constant table. It has a plane for each bit of an entry, the lowest first. Combinational.
module nocgen_tdm_table #(
    parameter INDEX_WIDTH = 2,  // bits of an entry's number
    parameter WIDTH = 3         // bits of an entry
) (
    input  wire [(WIDTH<<INDEX_WIDTH)-1:0] table_i,
    input  wire [INDEX_WIDTH-1:0]          index_i,
    output wire [WIDTH-1:0]                entry_o
);
  genvar b;
  generate
    for (b = 0; b < WIDTH; b = b + 1) begin : g_bit
      wire [(1<<INDEX_WIDTH)-1:0] plane = table_i[(b<<INDEX_WIDTH)+:(1<<INDEX_WIDTH)];
      assign entry_o[b] = plane[index_i];
    end
  endgenerate
endmodule
