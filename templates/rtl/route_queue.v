// A narrow FIFO for what the allocators need to know about each buffered flit.
// It shifts on a pop, so the oldest entry comes straight from flip-flops.
// An entry can be read one cycle after its push. Credits keep it from overflowing.
module nocgen_route_queue #(
    parameter DEPTH = 4,
    parameter WIDTH = 8
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             push_i,
    input  wire [WIDTH-1:0] entry_i,
    input  wire             pop_i,
    output wire             front_valid_o,
    output wire [WIDTH-1:0] front_o,
    output wire             second_valid_o,
    output wire [WIDTH-1:0] second_o
);
  reg  [DEPTH-1:0]       filled_q;  // thermometer code
  reg  [DEPTH*WIDTH-1:0] entries_q;
  wire [DEPTH-1:0]       filled_behind = filled_q >> 1;
  wire [DEPTH*WIDTH-1:0] entries_behind = entries_q >> WIDTH;

  // Every slot that is left free takes the new entry, so no write pointer is needed.
  integer k;
  always @(posedge clk_i) begin
    if (push_i || pop_i) begin
      for (k = 0; k < DEPTH; k = k + 1)
        if (pop_i || !filled_q[k])
          entries_q[k*WIDTH+:WIDTH] <= filled_behind[k] ? entries_behind[k*WIDTH+:WIDTH] : entry_i;
      if (push_i != pop_i) filled_q <= pop_i ? filled_behind : ~(~filled_q << 1);
    end
    if (!rst_ni) filled_q <= {DEPTH{1'b0}};
  end

  assign front_valid_o = filled_q[0];
  assign front_o = entries_q[WIDTH-1:0];
  assign second_valid_o = filled_behind[0];
  assign second_o = entries_behind[WIDTH-1:0];
endmodule
