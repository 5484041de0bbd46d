// Chooses one of the VCs that a packet may use: the lowest empty one, or else the lowest.
// In an empty VC the packet cannot be stuck behind another. Combinational.
// Each copy chooses for one packet; its VC v is bit v*COPIES + copy.
module nocgen_vc_choice #(
    parameter VCS = 2,    // virtual channels of a port
    parameter COPIES = 1  // packets that choose at once
) (
    input  wire [VCS*COPIES-1:0] usable_i,
    input  wire [VCS*COPIES-1:0] empty_i,
    output wire [VCS*COPIES-1:0] vc_o
);
  wire [VCS*COPIES-1:0] usable_empty = usable_i & empty_i;
  wire [VCS*COPIES-1:0] unused_above;
  wire [COPIES-1:0] any_empty, unused_any;

  nocgen_or_slices #(.N(VCS), .WIDTH(COPIES)) u_any_empty (
      .slices_i(usable_empty),
      .any_o   (any_empty)
  );
  nocgen_priority #(.N(VCS), .COPIES(COPIES)) u_lowest (
      .request_i(usable_empty | (usable_i & {VCS{~any_empty}})),
      .first_o  (vc_o),
      .above_o  (unused_above),
      .any_o    (unused_any)
  );
endmodule
