// AXI4-Stream into a router input, through one register, at one beat a cycle.
// header_i, vcs_i and deliverable_i are read on a packet's first beat, and every flit
// gets that header. An undeliverable packet is taken whole and dropped.
// ready_o depends on no stream input.
module nocgen_injector #(
    parameter VCS = 2,           // virtual channels of a port
    parameter DEPTH = 4,         // of the router's buffers
    parameter HEADER_WIDTH = 4,  // bits of a flit's routing header
    parameter BEAT_WIDTH = 8,    // bits of a beat: the sender's id and the payload
    // The sender keeps quiet in reset by itself, so ready_o need not follow rst_ni, and depends on registers only.
    parameter [0:0] TRUSTS_SENDER = 1'b0
) (
    input  wire                    clk_i,
    input  wire                    rst_ni,
    input  wire                    valid_i,
    output wire                    ready_o,
    input  wire                    last_i,
    input  wire [BEAT_WIDTH-1:0]   beat_i,
    input  wire [HEADER_WIDTH-1:0] header_i,
    input  wire [VCS-1:0]          vcs_i,      // the VCs that the packet may enter
    input  wire                    deliverable_i,
    output wire                    started_o,  // a packet's first beat is being taken
    output wire                    dropped_o,  // a one-cycle pulse for each dropped packet
    output wire                    request_o,  // for the link, which other virtual networks may share
    input  wire                    grant_i,
    output wire [VCS-1:0]          link_valid_o,
    output wire                    link_last_o,
    output wire [HEADER_WIDTH-1:0] link_header_o,
    output wire [BEAT_WIDTH-1:0]   link_beat_o,
    input  wire [VCS-1:0]          link_credit_i
);
  reg full_q, last_q, mid_packet_q, keep_q, dropped_q;
  reg [BEAT_WIDTH-1:0] beat_q;
  reg [HEADER_WIDTH-1:0] header_q;
  reg [VCS-1:0] vcs_q;  // narrows to one VC once the head has left

  wire [VCS-1:0] room, empty, unused_next_room, unused_next_empty;
  wire [VCS-1:0] usable = vcs_q & room & {VCS{full_q}};
  wire send = request_o && grant_i;
  wire take = valid_i && ready_o;
  wire keep = mid_packet_q ? keep_q : deliverable_i;

  // The pause after a drop keeps the pulses of two packets apart.
  wire has_room = !dropped_q && (!full_q || send);
  generate
    if (TRUSTS_SENDER) begin : g_trusting
      assign ready_o = has_room;
    end else begin : g_quiet_in_reset
      assign ready_o = rst_ni && has_room;
    end
  endgenerate
  assign request_o = |usable;
  assign started_o = take && !mid_packet_q;
  assign dropped_o = dropped_q;

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      full_q <= 1'b0;
      mid_packet_q <= 1'b0;
      dropped_q <= 1'b0;
    end else begin
      full_q <= take ? keep : full_q && !send;
      if (take) mid_packet_q <= !last_i;
      dropped_q <= started_o && !deliverable_i;
    end

    if (take) begin
      last_q <= last_i;
      beat_q <= beat_i;
    end
    if (started_o) begin
      header_q <= header_i;
      keep_q <= deliverable_i;
      vcs_q <= vcs_i;
    end else if (send) begin
      vcs_q <= link_valid_o;
    end
  end

  nocgen_vc_choice #(.VCS(VCS)) u_choice (
      .usable_i(usable & {VCS{grant_i}}),
      .empty_i (empty),
      .vc_o    (link_valid_o)
  );
  nocgen_credit_counter #(.N(VCS), .DEPTH(DEPTH)) u_credits (
      .clk_i       (clk_i),
      .rst_ni      (rst_ni),
      .spend_i     (link_valid_o),
      .refund_i    (link_credit_i),
      .room_o      (room),
      .empty_o     (empty),
      .next_room_o (unused_next_room),
      .next_empty_o(unused_next_empty)
  );

  assign link_last_o = last_q;
  assign link_header_o = header_q;
  assign link_beat_o = beat_q;

`ifdef nocgen_ASSERTIONS
  nocgen_injector_checks #(.VCS(VCS), .DEPTH(DEPTH), .HEADER_WIDTH(HEADER_WIDTH), .BEAT_WIDTH(BEAT_WIDTH)) u_checks (
      .clk_i(clk_i), .rst_ni(rst_ni), .valid_i(valid_i), .ready_i(ready_o), .last_i(last_i), .beat_i(beat_i),
      .header_i(header_i), .deliverable_i(deliverable_i), .dropped_i(dropped_o), .link_valid_i(link_valid_o),
      .link_last_i(link_last_o), .link_header_i(link_header_o), .link_beat_i(link_beat_o), .link_credit_i(link_credit_i)
  );
`endif
endmodule
