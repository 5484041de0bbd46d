// Moves a beat to the byte lanes that its address has on a bus of another width. Combinational.
// The beat fits both buses. Lanes outside it carry copies or neighbours, and are clear in active_o.
module nocgen_axi_lanes #(
    parameter FROM_SIZE = 3,  // log2 of the bytes of the bus in; 2 to 7
    parameter TO_SIZE = 2     // log2 of the bytes of the bus out; 2 to 7
) (
    input  wire [6:0]                offset_i,
    input  wire [2:0]                size_i,
    input  wire [(8<<FROM_SIZE)-1:0] data_i,
    input  wire [(1<<FROM_SIZE)-1:0] strobes_i,
    output wire [(8<<TO_SIZE)-1:0]   data_o,
    output wire [(1<<TO_SIZE)-1:0]   strobes_o,  // not yet masked with active_o
    output wire [(1<<TO_SIZE)-1:0]   active_o
);
  localparam BYTES = 1 << TO_SIZE;

  wire [6:0] unused_offset = offset_i;
  wire [TO_SIZE-1:0] above_beat = {TO_SIZE{1'b1}} << size_i;
  wire [TO_SIZE-1:0] first_lane = offset_i[TO_SIZE-1:0] & above_beat;
  wire [7:0] beat_bytes = 8'd1 << size_i;
  assign active_o = ~({BYTES{1'b1}} << beat_bytes) << first_lane;

  generate
    if (FROM_SIZE > TO_SIZE) begin : g_select
      wire [FROM_SIZE-TO_SIZE-1:0] part = offset_i[FROM_SIZE-1:TO_SIZE];
      assign data_o = data_i[part*8*BYTES+:8*BYTES];
      assign strobes_o = strobes_i[part*BYTES+:BYTES];
    end else begin : g_copy
      assign data_o = {1 << (TO_SIZE - FROM_SIZE){data_i}};
      assign strobes_o = {1 << (TO_SIZE - FROM_SIZE){strobes_i}};
    end
  endgenerate
endmodule
