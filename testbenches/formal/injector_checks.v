// Checks that each beat that a sender's port takes and keeps enters the router once, unchanged,
// with a credit, and on the VC and with the header of its packet.
/* verilator lint_off WIDTH */  // checks compare and count with unsized numbers
module nocgen_injector_checks #(
    parameter VCS = 2,
    parameter DEPTH = 4,
    parameter HEADER_WIDTH = 4,
    parameter BEAT_WIDTH = 8
) (
    input wire                    clk_i,
    input wire                    rst_ni,
    input wire                    valid_i,
    input wire                    ready_i,
    input wire                    last_i,
    input wire [BEAT_WIDTH-1:0]   beat_i,
    input wire [HEADER_WIDTH-1:0] header_i,
    input wire                    deliverable_i,
    input wire                    dropped_i,
    input wire [VCS-1:0]          link_valid_i,
    input wire                    link_last_i,
    input wire [HEADER_WIDTH-1:0] link_header_i,
    input wire [BEAT_WIDTH-1:0]   link_beat_i,
    input wire [VCS-1:0]          link_credit_i
);
  reg mid_packet_q, keeps_q, drops_q;
  reg [HEADER_WIDTH-1:0] header_q;
  reg [VCS-1:0] vc_q;
  wire takes = valid_i && ready_i, sends = |link_valid_i;
  wire keeps = mid_packet_q ? keeps_q : deliverable_i;
  wire [HEADER_WIDTH-1:0] header = mid_packet_q ? header_q : header_i;
  wire [HEADER_WIDTH+BEAT_WIDTH:0] expected;
  wire is_empty, is_full;
  wire [VCS-1:0] has_no_credit;

  always @(posedge clk_i) begin
    if (takes) {keeps_q, header_q} <= {keeps, header};
    mid_packet_q <= rst_ni && (takes ? !last_i : mid_packet_q);
    drops_q <= rst_ni && takes && !mid_packet_q && !keeps;
    if (!rst_ni) vc_q <= 0;
    else if (sends) vc_q <= link_last_i ? 0 : link_valid_i;
  end
  nocgen_shadow_fifo #(.DEPTH(2), .WIDTH(1 + HEADER_WIDTH + BEAT_WIDTH)) u_beats (
      .clk_i(clk_i), .rst_ni(rst_ni), .push_i(takes && keeps), .entry_i({last_i, header, beat_i}), .pop_i(sends),
      .oldest_o(expected), .is_empty_o(is_empty), .is_full_o(is_full)
  );

  genvar v;
  generate
    for (v = 0; v < VCS; v = v + 1) begin : g_vc
      nocgen_shadow_fifo #(.DEPTH(DEPTH)) u_uncredited (
          .clk_i(clk_i), .rst_ni(rst_ni), .push_i(link_valid_i[v]), .entry_i(1'b0), .pop_i(link_credit_i[v]),
          .oldest_o(), .is_empty_o(), .is_full_o(has_no_credit[v])
      );
      nocgen_assertion u_sender_port__local (clk_i, rst_ni, link_valid_i[v] && has_no_credit[v]);
    end
  endgenerate

  nocgen_assertion #(4) u_sender_port__local (clk_i, rst_ni, {
      is_full,
      sends && (is_empty || {link_last_i, link_header_i, link_beat_i} !== expected),
      sends && (|(link_valid_i & (link_valid_i - 1'b1)) || (vc_q != 0 && link_valid_i != vc_q)),
      dropped_i != drops_q
  });
  nocgen_assertion #(.IS_COVER(1)) u_stalled_sender__cover (clk_i, rst_ni, valid_i && !ready_i && !is_empty);
endmodule
/* verilator lint_on WIDTH */
