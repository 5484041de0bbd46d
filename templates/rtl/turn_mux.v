// One output of a crossbar that has only some of its crosspoints. Combinational.
module nocgen_turn_mux #(
    parameter N = 3,                    // inputs
    parameter [N-1:0] CONNECTED = ~0,   // those that reach this output
    parameter INDEX_WIDTH = 2,          // bits of an input's place among those
    parameter WIDTH = 8                 // bits of each input
) (
    input  wire [INDEX_WIDTH-1:0]   place_i,
    input  wire [N*WIDTH-1:0]       data_i,
    output wire [WIDTH-1:0]         data_o,
    output wire [N*INDEX_WIDTH-1:0] places_o  // of each input; constant
);
  function integer place_of(input integer source);
    integer k;
    begin
      place_of = 0;
      for (k = 0; k < source; k = k + 1) if (CONNECTED[k]) place_of = place_of + 1;
    end
  endfunction

  localparam COUNT = CONNECTED == 0 ? 1 : place_of(N);

  wire [COUNT*WIDTH-1:0] connected;
  wire [N*WIDTH-1:0] unused_if_not_connected = data_i;

  genvar i;
  generate
    for (i = 0; i < N; i = i + 1) begin : g_input
      localparam [31:0] PLACE = place_of(i);
      assign places_o[i*INDEX_WIDTH+:INDEX_WIDTH] = PLACE[INDEX_WIDTH-1:0];
      if (CONNECTED[i] || (CONNECTED == 0 && i == 0)) begin : g_crosspoint
        assign connected[PLACE*WIDTH+:WIDTH] = data_i[i*WIDTH+:WIDTH];
      end
    end
  endgenerate

  nocgen_index_mux #(.N(COUNT), .INDEX_WIDTH(INDEX_WIDTH), .WIDTH(WIDTH)) u_crossbar (.index_i(place_i), .data_i(connected), .data_o(data_o));
endmodule
