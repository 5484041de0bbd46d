// Counts events of one clock and shows the count, modulo 2**WIDTH, to another, two or three of
// its cycles later. It crosses in Gray code, so count_o may lag but is never a false value.
// A reset of the source is a jump, which the target must not act on.
module nocgen_gray_counter #(
    parameter WIDTH = 4  // bits of the count
) (
    input  wire             source_clk_i,
    input  wire             source_rst_ni,
    input  wire             increment_i,
    input  wire             target_clk_i,
    input  wire             target_rst_ni,
    output wire [WIDTH-1:0] count_o
);
  localparam [WIDTH-1:0] ONE = 1;

  reg [WIDTH-1:0] gray_q;
  wire [WIDTH-1:0] count, crossed;
  wire [WIDTH-1:0] next = count + ONE;

  always @(posedge source_clk_i) begin
    if (!source_rst_ni) gray_q <= {WIDTH{1'b0}};
    else if (increment_i) gray_q <= next ^ (next >> 1);
  end

  nocgen_synchroniser #(.WIDTH(WIDTH)) u_crossing (
      .clk_i (target_clk_i),
      .rst_ni(target_rst_ni),
      .data_i(gray_q),
      .data_o(crossed)
  );

  genvar b;
  generate
    for (b = 0; b < WIDTH; b = b + 1) begin : g_binary
      assign count[b] = ^gray_q[WIDTH-1:b];
      assign count_o[b] = ^crossed[WIDTH-1:b];
    end
  endgenerate
endmodule
