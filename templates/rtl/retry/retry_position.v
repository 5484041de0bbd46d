// A flit's position in its VC's sequence, as {lap, slot}. Two laps tell a full replay buffer from an empty one, and a
// flit that is resent from the one that follows it in its slot.
module nocgen_retry_position #(
    parameter SLOTS = 3,  // of the replay buffer; 2 to 2**(WIDTH - 1)
    parameter WIDTH = 3   // bits of a position
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             steps_i,
    input  wire             jumps_i,  // overrules steps_i
    input  wire [WIDTH-1:0] target_i,
    output reg  [WIDTH-1:0] position_o
);
  generate
    if (SLOTS < 2 || SLOTS > 1 << WIDTH - 1) begin : g_refuses_slots
      SLOTS_must_be_2_to_half_of_what_WIDTH_holds u_error ();
    end
  endgenerate

  localparam [31:0] LAST = SLOTS - 1;
  wire wraps = position_o[WIDTH-2:0] == LAST[WIDTH-2:0];

  always @(posedge clk_i) begin
    if (!rst_ni) position_o <= {WIDTH{1'b0}};
    else if (jumps_i) position_o <= target_i;
    else if (steps_i) position_o <= wraps ? {!position_o[WIDTH-1], {WIDTH - 1{1'b0}}} : position_o + 1'b1;
  end
endmodule
