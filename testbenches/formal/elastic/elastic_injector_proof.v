// A sender's port, between any sender and any router.
module nocgen_elastic_injector_proof #(
    parameter HEADER_WIDTH = 1  // bits of a flit's routing header
) (
    input wire clk_i,
    input wire rst_ni
);
  wire valid = $anyseq, last = $anyseq, deliverable = $anyseq, link_ready = $anyseq;
  wire [HEADER_WIDTH-1:0] header = $anyseq;

  nocgen_elastic_injector #(.HEADER_WIDTH(HEADER_WIDTH)) u_injector (
      .clk_i(clk_i), .rst_ni(rst_ni), .valid_i(valid), .ready_o(), .last_i(last), .header_i(header), .deliverable_i(deliverable),
      .started_o(), .dropped_o(), .link_valid_o(), .link_ready_i(link_ready), .link_header_o()
  );
endmodule
