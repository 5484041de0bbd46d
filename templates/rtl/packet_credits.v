// Credits of one VC, where a packet starts only if the longest would fit.
// With PADS, each packet takes the place of a longest one until its last flit is credited, so
// that short packets cannot split a bubble into pieces that are too small.
module nocgen_packet_credits #(
    parameter DEPTH = 8,         // the most flits that a VC holds
    parameter PACKET = 4,        // flits in the longest packet
    parameter [0:0] PADS = 1'b1  // every packet counts as the longest
) (
    input  wire clk_i,
    input  wire rst_ni,
    input  wire spend_i,
    input  wire last_i,
    input  wire refund_i,
    output wire room_o,   // for a flit
    output wire start_o,  // for one packet
    output wire spare_o,  // for two, with PADS
    output wire empty_o,
    output wire next_start_o,
    output wire next_empty_o
);
  generate
    if (PACKET > DEPTH) begin : g_refuses_packet
      PACKET_must_fit_DEPTH u_error ();
    end
  endgenerate

  localparam PLACES = DEPTH / PACKET;
  localparam [DEPTH-1:0] ONE = 1;

  // Thermometer codes of the flits that are not yet credited.
  reg  [DEPTH-1:0] flits_q;
  wire [DEPTH-1:0] kept = refund_i ? flits_q >> 1 : flits_q;
  wire [DEPTH-1:0] flits_d = spend_i ? kept << 1 | ONE : kept;
  always @(posedge clk_i) flits_q <= rst_ni ? flits_d : {DEPTH{1'b0}};

  assign room_o = !flits_q[DEPTH-1];
  assign empty_o = !flits_q[0];
  assign next_empty_o = !flits_d[0];

  generate
    if (PADS) begin : g_padded
      localparam [PLACES-1:0] FIRST = 1;
      reg  mid_packet_q;
      reg  [DEPTH-1:0] tails_q;  // which of those flits end a packet, the oldest lowest
      reg  [PLACES-1:0] packets_q;
      wire [PLACES-1:0] staying = refund_i && tails_q[0] ? packets_q >> 1 : packets_q;
      wire [PLACES-1:0] packets_d = spend_i && !mid_packet_q ? staying << 1 | FIRST : staying;
      always @(posedge clk_i) begin
        mid_packet_q <= rst_ni && (spend_i ? !last_i : mid_packet_q);
        tails_q <= ((refund_i ? tails_q >> 1 : tails_q) & kept) | ({DEPTH{last_i}} & ~kept);
        packets_q <= rst_ni ? packets_d : {PLACES{1'b0}};
      end
      assign start_o = !packets_q[PLACES-1] && !flits_q[DEPTH-PACKET];
      assign spare_o = !packets_q[PLACES-2];
      assign next_start_o = !packets_d[PLACES-1] && !flits_d[DEPTH-PACKET];
    end else begin : g_exact
      wire unused_last = last_i;
      assign {start_o, spare_o} = {2{!flits_q[DEPTH-PACKET]}};
      assign next_start_o = !flits_d[DEPTH-PACKET];
    end
  endgenerate
endmodule
