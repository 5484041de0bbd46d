// Chooses one of the VCs that a packet may use: the lowest empty one, or else the lowest.
// In an empty VC the packet cannot be stuck behind another. Combinational.
// Each of LANES packets chooses by itself; its VC v is bit v*LANES + lane.
module nocgen_vc_choice #(
    parameter VCS = 2,
    parameter LANES = 1
) (
    input  wire [VCS*LANES-1:0] usable_i,
    input  wire [VCS*LANES-1:0] empty_i,
    output wire [VCS*LANES-1:0] vc_o
);
  wire [2*VCS*LANES-1:0] first, unused_above;
  wire [LANES-1:0] unused_any;

  nocgen_priority #(.N(2 * VCS), .LANES(LANES)) u_lowest (
      .request_i({usable_i, usable_i & empty_i}),
      .first_o  (first),
      .above_o  (unused_above),
      .any_o    (unused_any)
  );
  assign vc_o = first[0+:VCS*LANES] | first[VCS*LANES+:VCS*LANES];
endmodule
