// The response to a whole, from those to its parts: the first error, and EXOKAY only if all are.
// Each is {user, resp}, and the user bits are those of the latest part. Combinational.
module nocgen_axi_merge_status #(
    parameter WIDTH = 2  // bits of {user, resp}; at least 2
) (
    input  wire             first_i,
    input  wire [1:0]       so_far_i,
    input  wire             mapped_i,  // if not, the part is a DECERR
    input  wire [WIDTH-1:0] part_i,
    output reg  [WIDTH-1:0] merged_o
);
  always @* begin
    merged_o = part_i & {WIDTH{mapped_i}};
    if (!mapped_i) merged_o[1:0] = 2'b11;
    if (!first_i && so_far_i[1]) merged_o[1:0] = so_far_i;
    else if (!first_i && !merged_o[1]) merged_o[0] = merged_o[0] && so_far_i[0];
  end
endmodule
