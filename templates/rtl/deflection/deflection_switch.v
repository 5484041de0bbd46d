// The two multiplexers of a deflection router, each a 5-input LUT for every bit. Combinational.
module nocgen_deflection_switch #(
    parameter WIDTH = 8  // bits of a flit
) (
    input  wire             turns_i,         // the row's flit turns into the column
    input  wire             is_row_taken_i,  // by that flit, or by the one that it deflects
    input  wire             in_column_i,
    input  wire [WIDTH-1:0] row_i,
    input  wire [WIDTH-1:0] column_i,
    input  wire [WIDTH-1:0] offer_i,
    output wire [WIDTH-1:0] row_o,
    output wire [WIDTH-1:0] column_o
);
  wire turns, is_row_taken;

  // A mapper that sees the logic of the select lines copies it into each bit, in twice the LUTs.
  (* keep_hierarchy = "yes" *)
  nocgen_boundary u_turns (.signal_i(turns_i), .signal_o(turns));
  (* keep_hierarchy = "yes" *)
  nocgen_boundary u_is_row_taken (.signal_i(is_row_taken_i), .signal_o(is_row_taken));

  assign row_o = !is_row_taken ? offer_i : turns ? column_i : row_i;
  assign column_o = turns ? row_i : in_column_i ? column_i : offer_i;
endmodule
