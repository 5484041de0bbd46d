// Checks that a receiver's port obeys AXI4-Stream, and shows each flit once, unchanged, a packet at a time.
/* verilator lint_off WIDTH */  // checks compare and count with unsized numbers
module nocgen_ejector_checks #(
    parameter VCS = 2,
    parameter DEPTH = 4,
    parameter BEAT_WIDTH = 8
) (
    input wire                  clk_i,
    input wire                  rst_ni,
    input wire [VCS-1:0]        link_valid_i,
    input wire                  link_last_i,
    input wire [BEAT_WIDTH-1:0] link_beat_i,
    input wire [VCS-1:0]        link_credit_i,
    input wire [VCS-1:0]        vc_i,  // the one being shown
    input wire                  valid_i,
    input wire                  ready_i,
    input wire                  last_i,
    input wire [BEAT_WIDTH-1:0] beat_i
);
  reg stalled_q;
  reg [BEAT_WIDTH:0] shown_q;
  reg [VCS-1:0] packet_vc_q, taken_q;
  wire [VCS-1:0] shown = vc_i & {VCS{valid_i}};
  wire [VCS-1:0] taken = shown & {VCS{ready_i}};
  wire [VCS-1:0] is_empty;

  always @(posedge clk_i) begin
    stalled_q <= rst_ni && valid_i && !ready_i;
    shown_q <= {last_i, beat_i};
    taken_q <= rst_ni ? taken : 0;
    if (!rst_ni) packet_vc_q <= 0;
    else if (valid_i) packet_vc_q <= ready_i && last_i ? 0 : shown;
  end

  genvar v;
  generate
    for (v = 0; v < VCS; v = v + 1) begin : g_vc
      wire [BEAT_WIDTH:0] expected;
      nocgen_shadow_fifo #(.DEPTH(DEPTH), .WIDTH(1 + BEAT_WIDTH)) u_beats (
          .clk_i(clk_i), .rst_ni(rst_ni), .push_i(link_valid_i[v]), .entry_i({link_last_i, link_beat_i}), .pop_i(taken[v]),
          .oldest_o(expected), .is_empty_o(is_empty[v]), .is_full_o()
      );
      nocgen_assertion u_receiver_port__local (clk_i, rst_ni, shown[v] && (is_empty[v] || {last_i, beat_i} !== expected));
    end
  endgenerate

  wire has_beat = |(~is_empty & (packet_vc_q == 0 ? {VCS{1'b1}} : packet_vc_q));
  nocgen_assertion #(4) u_receiver_port__local (clk_i, rst_ni, {
      stalled_q && (!valid_i || {last_i, beat_i} !== shown_q),
      valid_i != has_beat,  // so valid does not wait for ready
      valid_i && (shown == 0 || |(shown & (shown - 1'b1)) || (packet_vc_q != 0 && shown != packet_vc_q)),
      link_credit_i != taken_q
  });
  nocgen_assertion #(.IS_COVER(1)) u_stalled_receiver__cover (clk_i, rst_ni, stalled_q && ready_i);
endmodule
/* verilator lint_on WIDTH */
