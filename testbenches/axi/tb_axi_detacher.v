// Detaches a manager now and then, for a short while. Its model notices nothing but a stall.
module nocgen_tb_axi_detacher #(
    parameter INDEX = 0
) (
    input  wire clk,
    input  wire rst_n,
    output reg  detach,
    input  wire detached
);
  reg [31:0] noise = 32'd12345 * (INDEX + 1);

  always @(posedge clk) begin
    noise <= noise * 32'd1664525 + 32'd1013904223;
    if (!rst_n) detach <= INDEX % 2 == 0;
    else if (detach == detached && noise[31:24] < (detach ? 8'd32 : 8'd3)) detach <= !detach;
  end
endmodule
