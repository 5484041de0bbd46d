// A FIFO of write data that tells whether it holds all the beats of a piece. Its outputs depend on registers only.
module nocgen_axi_write_buffer #(
    parameter DEPTH = 6,  // beats; at least 2
    parameter WIDTH = 8   // bits of a beat
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             push_i,  // only with room_o
    output wire             room_o,
    input  wire [WIDTH-1:0] data_i,
    input  wire [7:0]       len_i,   // beats, less one; below DEPTH
    output wire             has_all_o,
    output wire             has_any_o,
    input  wire             pop_i,
    output wire [WIDTH-1:0] data_o
);
  localparam INDEX_WIDTH = $clog2(DEPTH);
  localparam COUNT_WIDTH = $clog2(DEPTH + 1);

  reg [WIDTH-1:0] words_q[0:DEPTH-1];
  wire [INDEX_WIDTH-1:0] write, read;
  wire [COUNT_WIDTH-1:0] count;

  assign has_any_o = |count;
  assign data_o = words_q[read];
  always @(posedge clk_i) if (push_i) words_q[write] <= data_i;

  nocgen_ring_index #(.SLOTS(DEPTH), .WIDTH(INDEX_WIDTH)) u_write (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(push_i), .index_o(write));
  nocgen_ring_index #(.SLOTS(DEPTH), .WIDTH(INDEX_WIDTH)) u_read (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(pop_i), .index_o(read));
  nocgen_axi_exceeds #(.WIDTH(COUNT_WIDTH)) u_has_all (.count_i(count), .len_i(len_i), .is_enough_o(has_all_o));
  nocgen_axi_tally #(.MOST(DEPTH), .WIDTH(COUNT_WIDTH)) u_count (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .up_i   (push_i),
      .down_i (pop_i),
      .room_o (room_o),
      .count_o(count)
  );
endmodule
