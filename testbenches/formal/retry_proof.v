// A link with ack/nack, between any two routers that keep to their credits. With CHECKED, its check is one parity bit, and
// any one wire may be flipped in each frame and in each answer. The last VC is followed.
/* verilator lint_off WIDTH */  // checks compare and count with unsized numbers
module nocgen_retry_proof #(
    parameter VCS = 1,
    parameter PHITS = 1,
    parameter CHECKED = 1,
    parameter TIMEOUT = 8,
    parameter [0:0] CROSSES = 1'b0
) (
    input wire clk_i,
    input wire rst_ni
);
  localparam REPLAY = 2, LABEL = 3 + $clog2(VCS + 1), V = VCS - 1;
  localparam WIRES = (1 + LABEL + CHECKED + PHITS - 1) / PHITS, BACK = (VCS + 1 + LABEL + CHECKED + PHITS - 1) / PHITS;

  wire flit = $anyseq, far_flit, retried;
  wire [VCS-1:0] valid, credit, far_valid, far_credit;
  wire [WIRES-1:0] phit, any_flips = $anyseq;
  wire [BACK-1:0] answer, any_back_flips = $anyseq;

  // Errors are a slot apart, so no frame has two.
  reg [1:0] was_hit_q;
  wire [WIRES-1:0] flips = CHECKED && !was_hit_q[0] ? any_flips & -any_flips : 0;
  wire [BACK-1:0] back_flips = CHECKED && !was_hit_q[1] ? any_back_flips & -any_back_flips : 0;
  always @(posedge clk_i) was_hit_q <= PHITS > 1 ? {|back_flips, |flips} : 2'd0;

  nocgen_any_neighbours #(.INPUTS(1), .OUTPUTS(1), .VCS(VCS), .IN_DEPTHS(REPLAY), .OUT_DEPTHS(1)) u_routers (
      .clk_i(clk_i), .rst_ni(rst_ni), .in_last_o(), .in_valid_o(valid), .in_route_o(), .in_credit_i(credit),
      .out_valid_i(far_valid), .out_credit_o(far_credit)
  );
  nocgen_retry_sender #(
      .VCS(VCS), .WIDTH(1), .REPLAY(REPLAY), .PHITS(PHITS), .PHIT_WIDTH(WIRES), .CRC_WIDTH(CHECKED), .POLYNOMIAL(1),
      .ANSWER_WIRES(BACK), .ANSWER_CRC_WIDTH(CHECKED), .ANSWER_POLYNOMIAL(1), .TIMEOUT(TIMEOUT)
  ) u_sender (
      .clk_i(clk_i), .rst_ni(rst_ni), .valid_i(valid), .flit_i(flit), .credit_o(credit),
      .wire_phit_o(phit), .wire_answer_i(answer ^ back_flips), .retried_o(retried), .dead_o()
  );
  nocgen_retry_receiver #(
      .VCS(VCS), .WIDTH(1), .REPLAY(REPLAY), .PHITS(PHITS), .PHIT_WIDTH(WIRES), .CRC_WIDTH(CHECKED), .POLYNOMIAL(1),
      .ANSWER_WIRES(BACK), .ANSWER_CRC_WIDTH(CHECKED), .ANSWER_POLYNOMIAL(1), .DEPTH(1), .CROSSES(CROSSES)
  ) u_receiver (
      .wire_clk_i(clk_i), .wire_rst_ni(rst_ni), .wire_phit_i(phit ^ flips), .wire_answer_o(answer),
      .clk_i(clk_i), .rst_ni(rst_ni), .valid_o(far_valid), .flit_o(far_flit), .credit_i(far_credit)
  );

  // A crossing holds a flit whose credit may already be back.
  wire oldest, has_none, owes_none;
  reg is_far_full_q;
  nocgen_shadow_fifo #(.DEPTH(REPLAY + CROSSES)) u_flits (
      .clk_i(clk_i), .rst_ni(rst_ni), .push_i(valid[V]), .entry_i(flit), .pop_i(far_valid[V]), .oldest_o(oldest), .is_empty_o(has_none), .is_full_o()
  );
  nocgen_shadow_fifo #(.DEPTH(REPLAY)) u_credits (
      .clk_i(clk_i), .rst_ni(rst_ni), .push_i(valid[V]), .entry_i(1'b0), .pop_i(credit[V]), .oldest_o(), .is_empty_o(owes_none), .is_full_o()
  );
  always @(posedge clk_i) is_far_full_q <= rst_ni && (far_valid[V] || (is_far_full_q && !far_credit[V]));

  nocgen_assertion u_delivery__local (clk_i, rst_ni, far_valid[V] && (has_none || far_flit != oldest));
  nocgen_assertion u_buffers__local (clk_i, rst_ni, far_valid[V] && is_far_full_q);
  nocgen_assertion u_credits__local (clk_i, rst_ni, credit[V] && owes_none);
  nocgen_assertion #(.IS_COVER(1)) u_returned_credit__cover (clk_i, rst_ni, credit[V]);
  generate
    if (CHECKED) begin : g_errors
      nocgen_assertion #(.IS_COVER(1)) u_retry__cover (clk_i, rst_ni, retried);
    end
  endgenerate
endmodule
/* verilator lint_on WIDTH */
