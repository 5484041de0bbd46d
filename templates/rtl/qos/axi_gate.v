// Holds a packet back until it may start. From then on it passes whole. It adds no cycle.
module nocgen_axi_gate (
    input  wire clk_i,
    input  wire rst_ni,
    input  wire may_start_i,
    output wire starts_o,
    input  wire valid_i,
    output wire ready_o,  // also while nothing is offered, since a port drops unmapped requests only then
    input  wire last_i,
    output wire valid_o,
    input  wire ready_i
);
  reg is_open_q;

  assign starts_o = valid_i && may_start_i && !is_open_q;
  assign valid_o = valid_i && (is_open_q || may_start_i);
  assign ready_o = !valid_i || (valid_o && ready_i);

  always @(posedge clk_i) begin
    if (!rst_ni) is_open_q <= 1'b0;
    else if (valid_o) is_open_q <= !(ready_i && last_i);
  end
endmodule
