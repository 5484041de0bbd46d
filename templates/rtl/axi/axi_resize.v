// Drops a vector's upper bits, or pads it with zeros.
module nocgen_axi_resize #(
    parameter FROM = 8,  // bits in
    parameter TO = 4     // bits out
) (
    input  wire [FROM-1:0] value_i,
    output wire [TO-1:0]   value_o
);
  generate
    if (TO > FROM) begin : g_pad
      assign value_o = {{TO - FROM{1'b0}}, value_i};
    end else begin : g_drop
      wire [FROM-1:0] unused_upper = value_i;
      assign value_o = value_i[TO-1:0];
    end
  endgenerate
endmodule
