// A shared buffer is a FIFO for each VC, under any pushes that its credits allow.
// The router's own proof has private FIFOs in its place, which keeps that proof small.
module nocgen_pool_proof #(
    parameter VCS = 2,
    parameter DEPTH = 2
) (
    input wire clk_i,
    input wire rst_ni
);
  wire [VCS-1:0] any_push = $anyseq, any_read = $anyseq;
  wire flit = $anyseq, pops = $anyseq;
  wire [VCS-1:0] is_blocked, is_empty, oldest;
  wire [VCS-1:0] push = any_push & -any_push & ~is_blocked;
  wire [VCS-1:0] read = any_read & -any_read & ~is_empty;
  wire [VCS-1:0] pop = read & {VCS{pops}};
  wire word;

  nocgen_link_model #(.VCS(VCS), .DEPTH(DEPTH), .FLOW("shared")) u_link (
      .clk_i(clk_i), .rst_ni(rst_ni), .send_i(push), .credit_i(pop), .is_blocked_o(is_blocked), .lacks_packet_o(),
      .all_credited_o(is_empty)
  );
  nocgen_flit_buffer #(.VCS(VCS), .DEPTH(DEPTH), .WIDTH(1), .POOLED(1'b1)) u_buffer (
      .clk_i(clk_i), .rst_ni(rst_ni), .tag_i(1'b0), .push_i(push), .flit_i(flit), .read_i(read), .pop_i(pop), .flit_o(word)
  );

  genvar v;
  generate
    for (v = 0; v < VCS; v = v + 1) begin : g_vc
      nocgen_shadow_fifo #(.DEPTH(DEPTH)) u_flits (
          .clk_i(clk_i), .rst_ni(rst_ni), .push_i(push[v]), .entry_i(flit), .pop_i(pop[v]), .oldest_o(oldest[v]),
          .is_empty_o(), .is_full_o()
      );
    end
  endgenerate

  nocgen_assertion u_delivery__local (clk_i, rst_ni, |(read & (oldest ^ {VCS{word}})));
  nocgen_assertion #(.IS_COVER(1)) u_full_pool__cover (clk_i, rst_ni, &is_blocked);
endmodule
