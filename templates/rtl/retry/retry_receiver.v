// The receiving half of a link with ack/nack. It takes a flit only if its frame is sound, it is the next of its VC, and
// the router has room. It answers every sound frame; retry_sender.v has the formats.
// The wires come with the sender's clock and reset, and so flits change clocks only once they are taken.
module nocgen_retry_receiver #(
    parameter VCS = 2,                            // virtual channels of a port
    parameter WIDTH = 8,                          // bits of a flit
    parameter REPLAY = 3,                         // flits that the sender keeps of each VC; at least 2
    parameter PHITS = 2,                          // cycles of a slot
    parameter PHIT_WIDTH = 13,                    // wires for frames,
    parameter CRC_WIDTH = 11,                     // the bits of their check, or 0 for none,
    parameter [31:0] POLYNOMIAL = 32'h1bb,        // and its polynomial, without the highest term
    parameter ANSWER_WIRES = 10,                  // the same three for answers
    parameter ANSWER_CRC_WIDTH = 11,              // 0 for none
    parameter [31:0] ANSWER_POLYNOMIAL = 32'h1bb, // without the highest term
    parameter STAGES = 1,                         // registers in this half, each way; at least 1
    parameter FAR_STAGES = 1,                     // those in the other half
    parameter DEPTH = 4,                          // the router's slots for each VC; the tree's VC has REPLAY
    parameter [0:0] CROSSES = 1'b0,               // the sending router has another clock
    parameter VC_CREDITS = 0,                     // as in link_receiver.v
    parameter AGE_LOW = 0,                        // where {last, age} starts in a flit
    parameter AGE_WIDTH = 0,                      // bits of a flit's age; with 0, ages do not count
    parameter TREE_VCS = 0,                       // 1 if the highest VC is the collective tree's
    parameter NETWORKS = 1,                       // virtual networks; they divide the VCs evenly
    parameter [0:0] RANKED = 1'b0,                // the virtual networks go by precedence
    parameter [NETWORKS*8-1:0] WEIGHTS = 0        // each network's weight, in 8 bits; 0 for strict priority
) (
    input  wire                    wire_clk_i,
    input  wire                    wire_rst_ni,
    input  wire [PHIT_WIDTH-1:0]   wire_phit_i,
    output wire [ANSWER_WIRES-1:0] wire_answer_o,
    input  wire                    clk_i,
    input  wire                    rst_ni,
    output wire [VCS-1:0]          valid_o,
    output wire [WIDTH-1:0]        flit_o,
    input  wire [VCS-1:0]          credit_i
);
  localparam NUMBER_WIDTH = $clog2(VCS + 1), POSITION_WIDTH = 1 + $clog2(REPLAY);
  localparam LABEL_WIDTH = 1 + POSITION_WIDTH + NUMBER_WIDTH;

  reg  [VCS-1:0] taken_q, room_q;
  reg  [WIDTH-1:0] flit_q;
  reg  [NUMBER_WIDTH-1:0] answered_q;
  reg  refused_q, epoch_q;
  wire [VCS-1:0] takes, has_room, credit, is_answered;
  wire [VCS*POSITION_WIDTH-1:0] all_expected;
  wire [WIDTH-1:0] flit;
  wire [POSITION_WIDTH-1:0] position, expected;
  wire [NUMBER_WIDTH-1:0] number;
  wire slot_ends, is_sound, epoch, is_up, unused_takes_next;

  nocgen_retry_deframer #(
      .WIDTH(WIDTH + LABEL_WIDTH), .CRC_WIDTH(CRC_WIDTH), .POLYNOMIAL(POLYNOMIAL), .PHITS(PHITS), .PHIT_WIDTH(PHIT_WIDTH),
      .STAGES(STAGES), .FAR_STAGES(FAR_STAGES)
  ) u_frames (
      .clk_i(wire_clk_i), .rst_ni(wire_rst_ni), .phit_i(wire_phit_i), .ends_o(slot_ends), .is_sound_o(is_sound),
      .word_o({flit, epoch, position, number})
  );

  genvar v;
  generate
    for (v = 0; v < VCS; v = v + 1) begin : g_vc
      localparam [31:0] NUMBER = v + 1;
      wire [POSITION_WIDTH-1:0] own_expected;
      wire has_credit;
      wire [2:0] unused_flags;
      assign has_room[v] = has_credit && is_up;
      assign takes[v] = slot_ends && is_sound && number == NUMBER[NUMBER_WIDTH-1:0] && position == own_expected && has_room[v];
      assign {is_answered[v], all_expected[v*POSITION_WIDTH+:POSITION_WIDTH]} = {answered_q == NUMBER[NUMBER_WIDTH-1:0], own_expected};
      nocgen_retry_position #(.SLOTS(REPLAY), .WIDTH(POSITION_WIDTH)) u_expected (
          .clk_i(wire_clk_i), .rst_ni(wire_rst_ni), .steps_i(takes[v]), .jumps_i(1'b0), .target_i(position), .position_o(own_expected)
      );
      nocgen_credit_counter #(.N(1), .DEPTH(v < VCS - TREE_VCS ? DEPTH : REPLAY)) u_room (
          .clk_i(wire_clk_i), .rst_ni(wire_rst_ni), .spend_i(takes[v]), .refund_i(credit[v]), .room_o(has_credit),
          .empty_o(unused_flags[0]), .next_room_o(unused_flags[1]), .next_empty_o(unused_flags[2])
      );
    end
  endgenerate

  always @(posedge wire_clk_i) begin
    {taken_q, flit_q} <= {takes, flit};
    if (slot_ends) {room_q, refused_q, epoch_q, answered_q} <= {has_room, !(|takes), epoch, is_sound ? number : {NUMBER_WIDTH{1'b0}}};
    if (!wire_rst_ni) {taken_q, room_q, answered_q} <= {2 * VCS + NUMBER_WIDTH{1'b0}};
  end

  nocgen_and_or_mux #(.N(VCS), .WIDTH(POSITION_WIDTH)) u_expected (.select_i(is_answered), .data_i(all_expected), .data_o(expected));
  nocgen_retry_framer #(
      .WIDTH(VCS + 1 + LABEL_WIDTH), .CRC_WIDTH(ANSWER_CRC_WIDTH), .POLYNOMIAL(ANSWER_POLYNOMIAL), .PHITS(PHITS),
      .PHIT_WIDTH(ANSWER_WIRES), .STAGES(STAGES)
  ) u_answers (
      .clk_i(wire_clk_i), .rst_ni(wire_rst_ni), .takes_next_o(unused_takes_next),
      .word_i({room_q, refused_q, epoch_q, expected, answered_q}), .phit_o(wire_answer_o)
  );
  nocgen_link_receiver #(
      .VCS(VCS), .WIDTH(WIDTH), .PHIT_WIDTH(WIDTH), .CREDITS((VCS - TREE_VCS) * DEPTH + TREE_VCS * REPLAY), .STAGES(0), .CROSSES(CROSSES),
      .VC_CREDITS(VC_CREDITS), .AGE_LOW(AGE_LOW), .AGE_WIDTH(AGE_WIDTH), .TREE_VCS(TREE_VCS), .NETWORKS(NETWORKS), .RANKED(RANKED),
      .WEIGHTS(WEIGHTS)
  ) u_to_router (
      .wire_clk_i(wire_clk_i), .wire_rst_ni(wire_rst_ni), .wire_valid_i(taken_q), .wire_phit_i(flit_q), .wire_credit_o(credit),
      .wire_up_o(is_up), .clk_i(clk_i), .rst_ni(rst_ni), .valid_o(valid_o), .flit_o(flit_o), .credit_i(credit_i)
  );
endmodule
