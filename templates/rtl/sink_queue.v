// The FIFO before a receiver's port, in a network whose flits cannot wait on the way.
// It is crowded only if the receiver has stalled, and its depth must hold what is still sent after that.
module nocgen_sink_queue #(
    parameter DEPTH = 4,                   // flits; at least 2
    parameter WIDTH = 8,                   // bits of a flit
    parameter [8*16-1:0] STORAGE = "auto"  // a kind of memory that reads combinationally
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             push_i,
    input  wire [WIDTH-1:0] flit_i,
    output wire             is_crowded_o,  // it holds two flits or more
    output wire             valid_o,
    input  wire             ready_i,
    output wire [WIDTH-1:0] flit_o
);
  generate
    if (DEPTH < 2) begin : g_refuses_depth
      DEPTH_must_be_at_least_2 u_error ();
    end
  endgenerate

  localparam INDEX_WIDTH = $clog2(DEPTH), COUNT_WIDTH = $clog2(DEPTH + 1);

  reg [COUNT_WIDTH-1:0] count_q;
  wire [INDEX_WIDTH-1:0] write_index, read_index;
  wire pop = valid_o && ready_i;

  assign {is_crowded_o, valid_o} = {|count_q[COUNT_WIDTH-1:1], |count_q};
  always @(posedge clk_i) begin
    if (!rst_ni) count_q <= {COUNT_WIDTH{1'b0}};
    else if (push_i != pop) count_q <= count_q + {{COUNT_WIDTH - 1{pop}}, 1'b1};
  end

  nocgen_ring_index #(.SLOTS(DEPTH), .WIDTH(INDEX_WIDTH)) u_write (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(push_i), .index_o(write_index));
  nocgen_ring_index #(.SLOTS(DEPTH), .WIDTH(INDEX_WIDTH)) u_read (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(pop), .index_o(read_index));
  nocgen_memory #(.WORDS(DEPTH), .WIDTH(WIDTH), .ADDRESS_WIDTH(INDEX_WIDTH), .KIND(STORAGE)) u_buffer (
      .clk_i          (clk_i),
      .write_i        (push_i),
      .write_address_i(write_index),
      .data_i         (flit_i),
      .read_i         (1'b1),
      .read_address_i (read_index),
      .data_o         (flit_o)
  );

`ifdef nocgen_ASSERTIONS
  localparam [31:0] FULL = DEPTH;
  nocgen_assertion u_buffers__shared (clk_i, rst_ni, push_i && count_q == FULL[COUNT_WIDTH-1:0]);
`endif
endmodule
