// Counts up and down, between 0 and MOST.
module nocgen_axi_tally #(
    parameter MOST = 6,  // at least 1
    parameter WIDTH = 3  // bits of the count, which must hold MOST
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             up_i,    // only with room_o
    input  wire             down_i,
    output wire             room_o,
    output reg  [WIDTH-1:0] count_o
);
  generate
    if (MOST < 1 || MOST >= 1 << WIDTH) begin : g_refuses_most
      MOST_must_be_1_to_what_WIDTH_holds u_error ();
    end
  endgenerate

  localparam [31:0] FULL = MOST;
  localparam [WIDTH-1:0] ONE = 1;

  // No lower count has all of these bits.
  assign room_o = (count_o & FULL[WIDTH-1:0]) != FULL[WIDTH-1:0];

  always @(posedge clk_i) begin
    if (!rst_ni) count_o <= {WIDTH{1'b0}};
    else if (up_i != down_i) count_o <= count_o + ({WIDTH{down_i}} | ONE);
  end
endmodule
