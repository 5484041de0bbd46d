// Chooses one of the VCs that a packet may use: the lowest empty one, or else the lowest.
// In an empty VC the packet cannot be stuck behind another. Combinational.
module nocgen_vc_choice #(
    parameter VCS = 2
) (
    input  wire [VCS-1:0] usable_i,
    input  wire [VCS-1:0] empty_i,
    output wire [VCS-1:0] vc_o
);
  wire [VCS-1:0] usable_empty = usable_i & empty_i;
  wire [VCS-1:0] unused_above;

  nocgen_priority #(.N(VCS)) u_lowest (
      .request_i(|usable_empty ? usable_empty : usable_i),
      .first_o  (vc_o),
      .above_o  (unused_above)
  );
endmodule
