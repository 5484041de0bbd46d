// Picks one of the outputs that adaptive routing allows: an idle one if there is any, and of those the lowest.
// The rest of a packet follows its head.
module nocgen_elastic_choice #(
    parameter OUTPUTS = 3  // of the router
) (
    input  wire               clk_i,
    input  wire               rst_ni,
    input  wire               arrives_i,
    input  wire               last_i,
    input  wire [OUTPUTS-1:0] allowed_i,
    input  wire [OUTPUTS-1:0] idle_i,
    output wire [OUTPUTS-1:0] route_o
);
  reg in_packet_q;
  reg [OUTPUTS-1:0] route_q;
  wire [OUTPUTS-1:0] first, unused_above;
  wire unused_any;

  nocgen_priority #(.N(OUTPUTS)) u_first (
      .request_i(|(allowed_i & idle_i) ? allowed_i & idle_i : allowed_i),
      .first_o  (first),
      .above_o  (unused_above),
      .any_o    (unused_any)
  );
  assign route_o = in_packet_q ? route_q : first;

  always @(posedge clk_i) begin
    if (!rst_ni) in_packet_q <= 1'b0;
    else if (arrives_i) in_packet_q <= !last_i;
    route_q <= route_o;
  end
endmodule
