// A register for errors on their way to the log. Of several in one cycle it keeps the lowest.
// An error is {address, manager[7:0], is a write, cause[2:0]}, and the cause 0 is none.
module nocgen_axi_error_pick #(
    parameter N = 2,      // sources; at least 1
    parameter WIDTH = 25  // bits of an error
) (
    input  wire               clk_i,
    input  wire               rst_ni,
    input  wire [N*WIDTH-1:0] errors_i,
    output reg  [WIDTH-1:0]   error_o
);
  integer n;
  always @(posedge clk_i) begin
    error_o <= errors_i[(N-1)*WIDTH+:WIDTH];
    for (n = N - 2; n >= 0; n = n - 1) if (errors_i[n*WIDTH+:3] != 3'd0) error_o <= errors_i[n*WIDTH+:WIDTH];
    if (!rst_ni) error_o[2:0] <= 3'd0;
  end
endmodule
