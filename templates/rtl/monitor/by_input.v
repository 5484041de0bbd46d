// For each input, whether any of its places is marked. The first places are the inputs' VCs, VC v of
// input i at v*INPUTS + i. Each of the others says which input it belongs to.
module nocgen_by_input #(
    parameter INPUTS = 2,  // the router's inputs; 1 to 64
    parameter VCS = 2,     // virtual channels of a port
    parameter OTHERS = 1   // other places where a flit can wait; at least 1
) (
    input  wire [OTHERS+VCS*INPUTS-1:0] places_i,
    input  wire [OTHERS*6-1:0]          homes_i,
    output wire [INPUTS-1:0]            inputs_o
);
  localparam [INPUTS-1:0] ONE = 1;

  reg [INPUTS-1:0] marked;
  integer n;
  always @* begin
    marked = {INPUTS{1'b0}};
    for (n = 0; n < VCS; n = n + 1) marked = marked | places_i[n*INPUTS+:INPUTS];
    for (n = 0; n < OTHERS; n = n + 1) marked = marked | ONE << homes_i[n*6+:6] & {INPUTS{places_i[VCS*INPUTS+n]}};
  end

  assign inputs_o = marked;
endmodule
