// LANES one-bit AND-OR multiplexers, each with select lines of its own.
// Input n of a lane is bit n*LANES + lane.
module nocgen_lane_mux #(
    parameter N = 4,     // inputs of each multiplexer
    parameter LANES = 2  // independent copies that work side by side
) (
    input  wire [N*LANES-1:0] select_i,
    input  wire [N*LANES-1:0] data_i,
    output wire [LANES-1:0]   data_o
);
  wire [N*LANES-1:0] gated = select_i & data_i;

  nocgen_or_slices #(.N(N), .WIDTH(LANES)) u_any (
      .slices_i(gated),
      .any_o   (data_o)
  );
endmodule
