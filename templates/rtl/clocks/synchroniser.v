// Two flip-flops a bit, which bring signals of another clock into this one. The input must come
// straight from registers, and at most one of its bits may change at a time.
module nocgen_synchroniser #(
    parameter WIDTH = 1  // bits, of which one at most may change at a time
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire [WIDTH-1:0] data_i,
    output wire [WIDTH-1:0] data_o
);
  (* ASYNC_REG = "TRUE" *) reg [WIDTH-1:0] caught_q;
  (* ASYNC_REG = "TRUE" *) reg [WIDTH-1:0] settled_q;

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      caught_q <= {WIDTH{1'b0}};
      settled_q <= {WIDTH{1'b0}};
    end else begin
      caught_q <= data_i;
      settled_q <= caught_q;
    end
  end

  assign data_o = settled_q;
endmodule
