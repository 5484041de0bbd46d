// The stream adapters, between any sender, any sink, and a router that keeps to the link protocol.
module nocgen_adapters_proof #(
    parameter VCS = 2,
    parameter EJECTION_VCS = 1,
    parameter DEPTH = 4,
    parameter [8*16-1:0] STORAGE = "auto"
) (
    input wire clk_i,
    input wire rst_ni
);
  wire valid = $anyseq, last = $anyseq, beat = $anyseq, header = $anyseq, deliverable = $anyseq;
  wire grant = $anyseq, ready = $anyseq, ejected_beat = $anyseq;
  wire [VCS-1:0] vcs = $anyseq;
  wire [VCS-1:0] injected, injection_credit;
  wire [EJECTION_VCS-1:0] ejected, ejection_credit;
  wire ejected_last;

  nocgen_any_neighbours #(.INPUTS(1), .OUTPUTS(1), .VCS(VCS), .DEPTH(DEPTH)) u_router_input (
      .clk_i(clk_i), .rst_ni(rst_ni), .in_last_o(), .in_valid_o(), .in_route_o(), .in_credit_i({VCS{1'b0}}),
      .out_valid_i(injected), .out_credit_o(injection_credit)
  );
  nocgen_injector #(.VCS(VCS), .DEPTH(DEPTH), .HEADER_WIDTH(1), .BEAT_WIDTH(1)) u_injector (
      .clk_i(clk_i), .rst_ni(rst_ni), .valid_i(valid), .ready_o(), .last_i(last), .beat_i(beat), .header_i(header),
      .vcs_i(vcs), .deliverable_i(deliverable), .started_o(), .dropped_o(), .request_o(), .grant_i(grant),
      .link_valid_o(injected), .link_last_o(),
      .link_header_o(), .link_beat_o(), .link_credit_i(injection_credit)
  );

  nocgen_any_neighbours #(.INPUTS(1), .OUTPUTS(1), .VCS(EJECTION_VCS), .DEPTH(DEPTH)) u_router_output (
      .clk_i(clk_i), .rst_ni(rst_ni), .in_last_o(ejected_last), .in_valid_o(ejected), .in_route_o(),
      .in_credit_i(ejection_credit), .out_valid_i({EJECTION_VCS{1'b0}}), .out_credit_o()
  );
  nocgen_ejector #(.VCS(EJECTION_VCS), .DEPTH(DEPTH), .BEAT_WIDTH(1), .STORAGE(STORAGE)) u_ejector (
      .clk_i(clk_i), .rst_ni(rst_ni), .link_valid_i(ejected), .link_last_i(ejected_last), .link_beat_i(ejected_beat),
      .link_credit_o(ejection_credit), .waits_o(), .valid_o(), .ready_i(ready), .last_o(), .beat_o()
  );
endmodule
