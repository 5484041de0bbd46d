// Copies of a one-bit AND-OR multiplexer, each with select lines of its own.
// Input n of a copy is bit n*COPIES + copy.
module nocgen_sliced_mux #(
    parameter N = 4,      // inputs of each multiplexer
    parameter COPIES = 2  // independent copies that work side by side
) (
    input  wire [N*COPIES-1:0] select_i,
    input  wire [N*COPIES-1:0] data_i,
    output wire [COPIES-1:0]   data_o
);
  wire [N*COPIES-1:0] gated = select_i & data_i;

  nocgen_or_slices #(.N(N), .WIDTH(COPIES)) u_any (
      .slices_i(gated),
      .any_o   (data_o)
  );
endmodule
