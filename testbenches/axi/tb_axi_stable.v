// Whether a channel breaks the handshake: VALID or READY is unknown, or a stalled transfer has changed.
module nocgen_tb_axi_stable #(
    parameter WIDTH = 8
) (
    input  wire             clk,
    input  wire             rst_n,
    input  wire             valid,
    input  wire             ready,
    input  wire [WIDTH-1:0] payload,
    output reg              broken
);
  reg stalled;
  reg [WIDTH-1:0] earlier;
  wire known = (valid ^ ready) === 1'b0 || (valid ^ ready) === 1'b1;

  always @(posedge clk) begin
    stalled <= rst_n && valid && !ready;
    earlier <= payload;
    broken <= rst_n && (!known || (stalled && {valid, payload} !== {1'b1, earlier}));
  end
endmodule
