// An address map with four regions: one for each of two subordinates, one that they share in stripes, and a hole.
module nocgen_axi_any_map #(
    parameter STRIPE_SIZE = 12  // log2 of the bytes of a stripe; 12 if they are whole pages
) (
    input  wire [13:0] address_i,
    output wire        mapped_o,
    output wire        target_o,
    output wire [3:0]  granule_o
);
  wire is_striped = address_i[13:12] == 2'd2;

  assign mapped_o = address_i[13:12] != 2'd3;
  assign target_o = address_i[is_striped ? STRIPE_SIZE : 12];
  assign granule_o = is_striped ? STRIPE_SIZE : 12;
endmodule
