// A FIFO of any depth, with one cycle from push to valid_o. Its outputs depend on registers only.
module nocgen_fifo #(
    parameter DEPTH = 4,  // words; at least 1
    parameter WIDTH = 8   // bits of a word
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             push_i,  // only with room_o
    output wire             room_o,
    input  wire [WIDTH-1:0] data_i,
    output wire             valid_o,
    input  wire             pop_i,   // only with valid_o
    output wire [WIDTH-1:0] data_o
);
  generate
    if (DEPTH < 1) begin : g_refuses_depth
      DEPTH_must_be_at_least_1 u_error ();
    end
  endgenerate

  localparam INDEX_WIDTH = DEPTH > 1 ? $clog2(DEPTH) : 1;
  localparam [31:0] LAST = DEPTH - 1;

  reg [WIDTH-1:0] words_q[0:DEPTH-1];
  reg [INDEX_WIDTH-1:0] write_q, read_q;
  reg filling_q;  // tells full from empty when the pointers meet

  assign room_o = write_q != read_q || !filling_q;
  assign valid_o = write_q != read_q || filling_q;
  assign data_o = words_q[read_q];

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      write_q <= {INDEX_WIDTH{1'b0}};
      read_q <= {INDEX_WIDTH{1'b0}};
      filling_q <= 1'b0;
    end else begin
      if (push_i) write_q <= write_q == LAST[INDEX_WIDTH-1:0] ? {INDEX_WIDTH{1'b0}} : write_q + 1'b1;
      if (pop_i) read_q <= read_q == LAST[INDEX_WIDTH-1:0] ? {INDEX_WIDTH{1'b0}} : read_q + 1'b1;
      if (push_i != pop_i) filling_q <= push_i;
    end
    if (push_i) words_q[write_q] <= data_i;
  end
endmodule
