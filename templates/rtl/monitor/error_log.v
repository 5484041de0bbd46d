// Keeps the first error until the monitor is cleared, and answers for its registers at the end of the monitors' ring.
//
//   0x10  error    {recorded, 15'd0, manager[7:0], 3'd0, is a write, 1'b0, cause[2:0]}
//   0x14  address  its low word, and at 0x18 its high word
module nocgen_error_log #(
    parameter ROUTER_WIDTH = 2  // bits of a router's number; 1 to 16
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire [75:0]              error_i,  // {address, manager[7:0], is a write, cause[2:0]}; the cause 0 is none
    output reg                      irq_o,
    input  wire [ROUTER_WIDTH+42:0] asked_i,  // the ring's start, whose word stays until it has come back
    input  wire [ROUTER_WIDTH+42:0] ring_i,
    output wire [ROUTER_WIDTH+42:0] ring_o
);
  reg [75:0] error_q;
  wire clears = asked_i[35], is_ports_own = asked_i[32];
  wire is_free = !irq_o || clears;
  wire is_asked = !is_ports_own && asked_i[31:2] == 30'd1 && asked_i[1:0] != 2'd3;
  wire [95:0] words = irq_o ? {error_q[75:12], 16'h8000, error_q[11:4], 3'd0, error_q[3], 1'b0, error_q[2:0]} : 96'd0;
  wire unused_flags = &{1'b0, asked_i[ROUTER_WIDTH+42:33]};

  assign ring_o = {ring_i[ROUTER_WIDTH+42:33], is_asked ? {1'b1, words[{asked_i[1:0], 5'd0}+:32]} : ring_i[32:0]};

  always @(posedge clk_i) begin
    if (!rst_ni) irq_o <= 1'b0;
    else if (is_free) irq_o <= error_i[2:0] != 3'd0;
    if (is_free) error_q <= error_i;
  end
endmodule
