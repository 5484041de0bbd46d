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

  reg [WIDTH-1:0] words_q[0:DEPTH-1];
  reg filling_q;  // tells full from empty when the pointers meet
  wire [INDEX_WIDTH-1:0] write, read;

  assign room_o = write != read || !filling_q;
  assign valid_o = write != read || filling_q;
  assign data_o = words_q[read];

  nocgen_ring_index #(.SLOTS(DEPTH), .WIDTH(INDEX_WIDTH)) u_write (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(push_i), .index_o(write));
  nocgen_ring_index #(.SLOTS(DEPTH), .WIDTH(INDEX_WIDTH)) u_read (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(pop_i), .index_o(read));

  always @(posedge clk_i) begin
    if (!rst_ni) filling_q <= 1'b0;
    else if (push_i != pop_i) filling_q <= push_i;
    if (push_i) words_q[write] <= data_i;
  end
endmodule
