// Wiring only: turns a row-major bit matrix into a column-major one.
module nocgen_transpose #(
    parameter ROWS = 2,    // rows of rows_i
    parameter COLUMNS = 3  // bits in a row
) (
    input  wire [ROWS*COLUMNS-1:0] rows_i,
    output wire [COLUMNS*ROWS-1:0] columns_o
);
  genvar r, c;
  generate
    for (c = 0; c < COLUMNS; c = c + 1) begin : g_column
      wire [ROWS-1:0] column;
      wire [(c+1)*ROWS-1:0] so_far;
      for (r = 0; r < ROWS; r = r + 1) begin : g_row
        assign column[r] = rows_i[r*COLUMNS+c];
      end
      if (c == 0) begin : g_first
        assign so_far = column;
      end else begin : g_next
        assign so_far = {column, g_column[c-1].so_far};
      end
    end
  endgenerate
  assign columns_o = g_column[COLUMNS-1].so_far;
endmodule
