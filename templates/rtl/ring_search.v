// The first bit that is set, going round from a place. Combinational, with logarithmic depth.
module nocgen_ring_search #(
    parameter N = 3,              // bits; 1 to 2**INDEX_WIDTH
    parameter INDEX_WIDTH = 2,    // bits of a place
    parameter [0:0] AFTER = 1'b0  // the search starts just after from_i, and ends there
) (
    input  wire [N-1:0]           bits_i,
    input  wire [INDEX_WIDTH-1:0] from_i,
    output wire [INDEX_WIDTH-1:0] index_o  // some place below N if no bit is set
);
  function [INDEX_WIDTH-1:0] lowest(input [N-1:0] bits);
    reg [N-1:0] any;
    reg [N*INDEX_WIDTH-1:0] found;
    integer span, leaf;
    begin
      any = bits;
      for (leaf = 0; leaf < N; leaf = leaf + 1) found[leaf*INDEX_WIDTH+:INDEX_WIDTH] = leaf[INDEX_WIDTH-1:0];
      for (span = 1; span < N; span = 2 * span) begin
        for (leaf = span; leaf < N; leaf = leaf + 2 * span) begin
          if (!any[leaf-span]) found[(leaf-span)*INDEX_WIDTH+:INDEX_WIDTH] = found[leaf*INDEX_WIDTH+:INDEX_WIDTH];
          any[leaf-span] = any[leaf-span] || any[leaf];
        end
      end
      lowest = found[0+:INDEX_WIDTH];
    end
  endfunction

  wire [N-1:0] before_wrapping = bits_i & {N{1'b1}} << AFTER << from_i;
  assign index_o = |before_wrapping ? lowest(before_wrapping) : lowest(bits_i);
endmodule
