// A flag for each class, all clear after reset, of which one is read and written at a time.
// From 16 on they are rows of four in a memory, and only a row's own flag is reset. That halves their LUTs.
module nocgen_axi_flags #(
    parameter CLASSES = 16,    // at least 1
    parameter CLASS_WIDTH = 4  // bits of a class; at least 1
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire [CLASS_WIDTH-1:0] class_i,
    output wire                   flag_o,
    input  wire                   write_i,
    input  wire                   flag_i
);
  localparam LOW = CLASSES >= 16 ? 2 : 0;
  localparam ROWS = (CLASSES + (1 << LOW) - 1) >> LOW;
  localparam ROW_WIDTH = CLASS_WIDTH - LOW;

  reg [ROWS-1:0] set_q;
  wire [ROW_WIDTH-1:0] row = CLASSES > 1 ? class_i[CLASS_WIDTH-1:LOW] : {ROW_WIDTH{1'b0}};

  integer n;
  always @(posedge clk_i) begin
    for (n = 0; n < ROWS; n = n + 1) begin
      if (!rst_ni) set_q[n] <= 1'b0;
      else if (write_i && row == n[ROW_WIDTH-1:0]) set_q[n] <= LOW > 0 || flag_i;
    end
  end

  generate
    if (LOW > 0) begin : g_rows
      reg [3:0] rows_q[0:ROWS-1];
      wire [3:0] flags = set_q[row] ? rows_q[row] : 4'd0;
      wire [3:0] chosen = 4'd1 << class_i[1:0];
      assign flag_o = set_q[row] && |(rows_q[row] & chosen);
      always @(posedge clk_i) if (write_i) rows_q[row] <= flag_i ? flags | chosen : flags & ~chosen;
    end else begin : g_each
      assign flag_o = set_q[row];
    end
  endgenerate
endmodule
