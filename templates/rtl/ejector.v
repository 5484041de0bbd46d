// A router output to AXI4-Stream, at one beat a cycle. Packets of several VCs are
// buffered side by side and leave one at a time, in round-robin order.
// Every output depends on registers only, and is zero while valid_o is low.
module nocgen_ejector #(
    parameter VCS = 2,                     // virtual channels of a port
    parameter DEPTH = 4,                   // the most flits that a VC holds
    parameter BEAT_WIDTH = 8,              // bits of a beat: the sender's id and the payload
    parameter [8*16-1:0] STORAGE = "auto"  // a kind that reads combinationally
) (
    input  wire                  clk_i,
    input  wire                  rst_ni,
    input  wire [VCS-1:0]        link_valid_i,
    input  wire                  link_last_i,
    input  wire [BEAT_WIDTH-1:0] link_beat_i,
    output wire [VCS-1:0]        link_credit_o,
    output wire [VCS-1:0]        waits_o,  // for a monitor: a flit stays; this alone depends on ready_i
    output wire                  valid_o,
    input  wire                  ready_i,
    output wire                  last_o,
    output wire [BEAT_WIDTH-1:0] beat_o
);
  generate
    if (STORAGE == "block-ram" || STORAGE == "sram") begin : g_refuses_storage
      STORAGE_must_read_combinationally u_error ();
    end
  endgenerate

  reg [VCS-1:0] locked_q;  // the VC of a packet that has been shown and has not ended
  reg [VCS-1:0] credit_q;
  wire [VCS-1:0] empty, next_vc, unused_room, unused_next_room, unused_next_empty;
  wire [BEAT_WIDTH:0] oldest;

  wire [VCS-1:0] vc = |locked_q ? locked_q : next_vc;
  wire [VCS-1:0] shown = vc & ~empty;
  wire [VCS-1:0] pop = shown & {VCS{ready_i}};

  assign valid_o = |shown;
  assign {last_o, beat_o} = oldest & {BEAT_WIDTH + 1{valid_o}};
  assign link_credit_o = credit_q;
  assign waits_o = ~empty & ~pop;

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      locked_q <= {VCS{1'b0}};
      credit_q <= {VCS{1'b0}};
    end else begin
      locked_q <= last_o && ready_i ? {VCS{1'b0}} : vc;
      credit_q <= pop;
    end
  end

  nocgen_arbiter #(.N(VCS)) u_next (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .tick_i   (1'b0),
      .request_i(~empty),
      .used_i   (valid_o && !(|locked_q)),
      .hold_i   ({VCS{1'b0}}),
      .grant_o  (next_vc)
  );
  nocgen_credit_counter #(.N(VCS), .DEPTH(DEPTH)) u_occupancy (
      .clk_i       (clk_i),
      .rst_ni      (rst_ni),
      .spend_i     (link_valid_i),
      .refund_i    (pop),
      .room_o      (unused_room),
      .empty_o     (empty),
      .next_room_o (unused_next_room),
      .next_empty_o(unused_next_empty)
  );
  nocgen_flit_buffer #(.VCS(VCS), .DEPTH(DEPTH), .WIDTH(1 + BEAT_WIDTH), .STORAGE(STORAGE)) u_buffer (
      .clk_i (clk_i),
      .rst_ni(rst_ni),
      .tag_i (1'b0),
      .push_i(link_valid_i),
      .flit_i({link_last_i, link_beat_i}),
      .read_i(vc),
      .pop_i (pop),
      .flit_o(oldest)
  );

`ifdef nocgen_ASSERTIONS
  nocgen_ejector_checks #(.VCS(VCS), .DEPTH(DEPTH), .BEAT_WIDTH(BEAT_WIDTH)) u_checks (
      .clk_i(clk_i), .rst_ni(rst_ni), .link_valid_i(link_valid_i), .link_last_i(link_last_i), .link_beat_i(link_beat_i),
      .link_credit_i(link_credit_o), .vc_i(vc), .valid_i(valid_o), .ready_i(ready_i), .last_i(last_o), .beat_i(beat_o)
  );
`endif
endmodule
