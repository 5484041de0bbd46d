// Finds the last byte of a request's source, and then of its destination, with one adder. Each sum is in last_o for
// its check, and the source's then moves on to source_last_o.
module nocgen_dma_ranges #(
    parameter ADDRESS_WIDTH = 32  // bits of an address
) (
    input  wire                     clk_i,
    input  wire                     add_i,
    input  wire [ADDRESS_WIDTH-1:0] first_i,
    input  wire                     is_far_i,     // first_i has lost high bits
    input  wire [31:0]              span_i,       // bytes, less one
    output reg  [ADDRESS_WIDTH-1:0] last_o,
    output reg  [ADDRESS_WIDTH-1:0] source_last_o,
    output reg                      overflows_o   // the range goes beyond the highest address
);
  wire [ADDRESS_WIDTH+31:0] span = {{ADDRESS_WIDTH{1'b0}}, span_i};
  wire [ADDRESS_WIDTH:0] sum = {1'b0, first_i} + {1'b0, span[ADDRESS_WIDTH-1:0]};

  always @(posedge clk_i) begin
    if (add_i) begin
      {source_last_o, last_o} <= {last_o, sum[ADDRESS_WIDTH-1:0]};
      overflows_o <= sum[ADDRESS_WIDTH] || is_far_i || |span[ADDRESS_WIDTH+:32];
    end
  end
endmodule
