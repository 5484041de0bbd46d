// Says when a sender should try its other plane. A flow that never pauses would stay on a crowded one.
// The moment is random, so that two senders who crowd each other do not move together.
module nocgen_plane_pressure #(
    parameter CHANCE_BITS = 8  // under pressure, one held cycle in 2**CHANCE_BITS gives a pulse
) (
    input  wire        clk_i,
    input  wire        rst_ni,
    input  wire [31:0] seed_i,
    input  wire        held_i,  // the plane refuses a beat
    output wire        move_o
);
  // It rises only while over a quarter of the cycles are held. Acknowledgements hold fewer.
  reg [6:0] pressure_q;
  wire [CHANCE_BITS-1:0] random;
  wire draws = held_i && pressure_q[6];

  assign move_o = draws && !(|random);

  always @(posedge clk_i) begin
    if (!rst_ni || move_o) pressure_q <= 7'd0;
    else if (held_i && !(&pressure_q[6:5])) pressure_q <= pressure_q + 7'd3;
    else if (!held_i && |pressure_q) pressure_q <= pressure_q - 7'd1;
  end

  nocgen_random #(.WIDTH(CHANCE_BITS)) u_random (
      .clk_i   (clk_i),
      .rst_ni  (rst_ni),
      .seed_i  (seed_i),
      .next_i  (draws),
      .random_o(random)
  );
endmodule
