// Checks that each beat that a sender's port takes and keeps enters the router in that cycle, with its packet's header.
module nocgen_elastic_injector_checks #(
    parameter HEADER_WIDTH = 4  // bits of a flit's routing header
) (
    input wire                    clk_i,
    input wire                    rst_ni,
    input wire                    valid_i,
    input wire                    ready_i,
    input wire                    last_i,
    input wire [HEADER_WIDTH-1:0] header_i,
    input wire                    deliverable_i,
    input wire                    dropped_i,
    input wire                    link_valid_i,
    input wire                    link_ready_i,
    input wire [HEADER_WIDTH-1:0] link_header_i
);
  reg mid_packet_q, keeps_q, drops_q;
  reg [HEADER_WIDTH-1:0] header_q;
  wire takes = valid_i && ready_i, sends = link_valid_i && link_ready_i;
  wire keeps = mid_packet_q ? keeps_q : deliverable_i;
  wire [HEADER_WIDTH-1:0] header = mid_packet_q ? header_q : header_i;

  always @(posedge clk_i) begin
    if (takes) {keeps_q, header_q} <= {keeps, header};
    mid_packet_q <= rst_ni && (takes ? !last_i : mid_packet_q);
    drops_q <= rst_ni && takes && !mid_packet_q && !keeps;
  end

  nocgen_assertion #(5) u_sender_port__local (clk_i, rst_ni, {
      sends != (takes && keeps),
      sends && link_header_i !== header,
      dropped_i != drops_q,
      drops_q && takes && !mid_packet_q && !keeps,  // two pulses would be one
      link_ready_i && !drops_q && !ready_i
  });
  nocgen_assertion #(.IS_COVER(1)) u_stalled_sender__cover (clk_i, rst_ni, valid_i && !ready_i && mid_packet_q);
endmodule
