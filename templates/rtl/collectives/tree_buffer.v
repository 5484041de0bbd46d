// The buffer of the tree's VC at the end of a link. Credits, or room_o, keep it from overflowing.
// Every output depends on registers only.
module nocgen_tree_buffer #(
    parameter DEPTH = 3,  // at least 2
    parameter WIDTH = 8,
    parameter [WIDTH-1:0] STORED = {WIDTH{1'b1}}  // the other bits are always zero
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
  localparam ADDRESS_WIDTH = $clog2(DEPTH);
  localparam integer LAST = DEPTH - 1;

  reg [WIDTH-1:0] slots_q[0:DEPTH-1];
  reg [ADDRESS_WIDTH-1:0] write_q, read_q;
  reg growing_q, credit_q;  // where the pointers meet, it is full if it last grew

  wire pop = valid_o && ready_i;

  assign valid_o = write_q != read_q || growing_q;
  assign room_o = write_q != read_q || !growing_q;
  assign credit_o = credit_q;
  assign flit_o = slots_q[read_q] & STORED;

  function [ADDRESS_WIDTH-1:0] after(input [ADDRESS_WIDTH-1:0] slot);
    after = slot == LAST[ADDRESS_WIDTH-1:0] ? {ADDRESS_WIDTH{1'b0}} : slot + 1'b1;
  endfunction

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      write_q <= {ADDRESS_WIDTH{1'b0}};
      read_q <= {ADDRESS_WIDTH{1'b0}};
      growing_q <= 1'b0;
      credit_q <= 1'b0;
    end else begin
      if (push_i) write_q <= after(write_q);
      if (pop) read_q <= after(read_q);
      if (push_i != pop) growing_q <= push_i;
      credit_q <= pop;
    end

    if (push_i) slots_q[write_q] <= flit_i;
  end
endmodule
