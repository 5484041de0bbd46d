// The buffer of the tree's VC at the end of a link. Credits, or room_o, keep it from overflowing.
// Every output depends on registers only.
module nocgen_tree_buffer #(
    parameter DEPTH = 3,  // flits; at least 1
    parameter WIDTH = 8,  // bits of a flit
    parameter [WIDTH-1:0] STORED = {WIDTH{1'b1}}  // the bits to keep; the others are always zero
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             push_i,
    input  wire [WIDTH-1:0] flit_i,
    output wire             room_o,
    output wire             credit_o,
    output wire             valid_o,
    input  wire             ready_i,
    output wire [WIDTH-1:0] flit_o
);
  reg credit_q;
  wire [WIDTH-1:0] flit;
  wire pop = valid_o && ready_i;

  assign credit_o = credit_q;
  assign flit_o = flit & STORED;

  always @(posedge clk_i) credit_q <= rst_ni && pop;

  nocgen_fifo #(.DEPTH(DEPTH), .WIDTH(WIDTH)) u_fifo (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .push_i (push_i),
      .room_o (room_o),
      .data_i (flit_i),
      .valid_o(valid_o),
      .pop_i  (pop),
      .data_o (flit)
  );
endmodule
