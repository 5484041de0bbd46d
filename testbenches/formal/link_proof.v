// A link that is more than wires, between any two routers that keep to their credits.
/* verilator lint_off WIDTH */  // checks compare and count with unsized numbers
module nocgen_link_proof #(
    parameter PHITS = 2,  // of one bit each
    parameter STAGES = 1,
    parameter [0:0] CROSSES = 1'b0,
    parameter [0:0] RANKED = 1'b0,  // the two VCs are virtual networks with strict priority
    parameter AGE_WIDTH = 0
) (
    input wire clk_i,
    input wire rst_ni
);
  localparam VCS = 2;
  localparam VC_CREDITS = RANKED || AGE_WIDTH > 0 ? 1 : 0;

  wire [PHITS-1:0] flit = $anyseq;
  wire [VCS-1:0] valid, credit, wire_valid, wire_credit, far_valid, far_credit;
  wire [PHITS-1:0] far_flit;
  wire wire_phit, wire_up;

  nocgen_any_neighbours #(.INPUTS(1), .OUTPUTS(1), .VCS(VCS), .DEPTH(1)) u_routers (
      .clk_i(clk_i), .rst_ni(rst_ni), .in_last_o(), .in_valid_o(valid), .in_route_o(), .in_credit_i(credit),
      .out_valid_i(far_valid), .out_credit_o(far_credit)
  );
  nocgen_link_sender #(
      .VCS(VCS), .WIDTH(PHITS), .PHIT_WIDTH(1), .CREDITS(VCS), .STAGES(STAGES - STAGES / 2), .CROSSES(CROSSES),
      .VC_CREDITS(VC_CREDITS), .AGE_WIDTH(AGE_WIDTH), .NETWORKS(1 + RANKED), .RANKED(RANKED)
  ) u_sender (
      .clk_i(clk_i), .rst_ni(rst_ni), .valid_i(valid), .flit_i(flit), .credit_o(credit),
      .wire_valid_o(wire_valid), .wire_phit_o(wire_phit), .wire_credit_i(wire_credit), .wire_up_i(wire_up)
  );
  nocgen_link_receiver #(
      .VCS(VCS), .WIDTH(PHITS), .PHIT_WIDTH(1), .CREDITS(VCS), .STAGES(STAGES / 2), .CROSSES(CROSSES),
      .VC_CREDITS(VC_CREDITS), .AGE_WIDTH(AGE_WIDTH), .NETWORKS(1 + RANKED), .RANKED(RANKED)
  ) u_receiver (
      .wire_clk_i(clk_i), .wire_rst_ni(rst_ni), .wire_valid_i(wire_valid), .wire_phit_i(wire_phit), .wire_credit_o(wire_credit),
      .wire_up_o(wire_up), .clk_i(clk_i), .rst_ni(rst_ni), .valid_o(far_valid), .flit_o(far_flit), .credit_i(far_credit)
  );

  // Generous: both flits' phits, the stages, and a crossing that has just left reset.
  localparam MOST_CYCLES = VCS * PHITS + 2 * STAGES + (CROSSES ? 10 : 2);

  genvar v;
  generate
    for (v = 0; v < VCS; v = v + 1) begin : g_vc
      reg [PHITS-1:0] flit_q;
      reg [MOST_CYCLES:0] flit_age_q, credit_age_q;  // one-hot, while one is on its way
      always @(posedge clk_i) begin
        if (valid[v]) flit_q <= flit;
        flit_age_q <= !rst_ni || far_valid[v] ? 0 : {flit_age_q, valid[v]};
        credit_age_q <= !rst_ni || credit[v] ? 0 : {credit_age_q, far_credit[v]};
      end
      nocgen_assertion #(2) u_delivery__local (clk_i, rst_ni, {
          far_valid[v] && (flit_age_q == 0 || far_flit != flit_q), flit_age_q[MOST_CYCLES]
      });
      nocgen_assertion #(2) u_credits__local (clk_i, rst_ni, {credit[v] && credit_age_q == 0, credit_age_q[MOST_CYCLES]});
    end
  endgenerate
  nocgen_assertion #(.IS_COVER(1)) u_returned_credit__cover (clk_i, rst_ni, |credit);
endmodule
/* verilator lint_on WIDTH */
