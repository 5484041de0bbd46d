// The sending half of a link with ack/nack. To its router it is a buffer of REPLAY flits for each VC, with credits.
//
//   a frame     {flit, epoch, position, VC + 1}, where a VC of 0 means that the slot is idle
//   an answer   {the VCs with room, refused, the frame's epoch, the position expected next, VC + 1}
module nocgen_retry_sender #(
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
    parameter TIMEOUT = 9,                        // slots; more than an answer can take
    parameter AGE_LOW = 0,                        // where {last, age} starts in a flit
    parameter AGE_WIDTH = 0,                      // bits of a flit's age; with 0, ages do not count
    parameter TREE_VCS = 0,                       // 1 if the highest VC is the collective tree's
    parameter NETWORKS = 1,                       // virtual networks; they divide the VCs evenly
    parameter [0:0] RANKED = 1'b0,                // the virtual networks go by precedence
    parameter [NETWORKS*8-1:0] WEIGHTS = 0        // each network's weight, in 8 bits; 0 for strict priority
) (
    input  wire                    clk_i,
    input  wire                    rst_ni,
    input  wire [VCS-1:0]          valid_i,
    input  wire [WIDTH-1:0]        flit_i,
    output wire [VCS-1:0]          credit_o,
    output wire [PHIT_WIDTH-1:0]   wire_phit_o,
    input  wire [ANSWER_WIRES-1:0] wire_answer_i,
    output reg                     retried_o,
    output reg                     dead_o
);
  localparam NUMBER_WIDTH = $clog2(VCS + 1), POSITION_WIDTH = 1 + $clog2(REPLAY);
  localparam LABEL_WIDTH = 1 + POSITION_WIDTH + NUMBER_WIDTH;

  reg  [WIDTH+LABEL_WIDTH-1:0] frame_q;
  wire [WIDTH+LABEL_WIDTH-1:0] frame;
  wire [VCS*(WIDTH+LABEL_WIDTH)-1:0] frames;
  wire [VCS*(1+AGE_WIDTH)-1:0] fronts;
  wire [VCS-1:0] offers, pick, owes_credit, has_room, retries, is_dead;
  wire [POSITION_WIDTH-1:0] expected;
  wire [NUMBER_WIDTH-1:0] answered;
  wire picks, slot_ends, is_sound, refused, answer_epoch;

  genvar v;
  generate
    for (v = 0; v < VCS; v = v + 1) begin : g_vc
      localparam [31:0] NUMBER = v + 1;
      wire [WIDTH-1:0] flit;
      wire [POSITION_WIDTH-1:0] position;
      wire epoch;
      assign frames[v*(WIDTH+LABEL_WIDTH)+:WIDTH+LABEL_WIDTH] = {flit, epoch, position, NUMBER[NUMBER_WIDTH-1:0]};
      assign fronts[v*(1+AGE_WIDTH)+:1+AGE_WIDTH] = flit[AGE_LOW+:1+AGE_WIDTH];
      nocgen_retry_replay #(.WIDTH(WIDTH), .SLOTS(REPLAY), .POSITION_WIDTH(POSITION_WIDTH), .TIMEOUT(TIMEOUT)) u_replay (
          .clk_i         (clk_i),
          .rst_ni        (rst_ni),
          .valid_i       (valid_i[v]),
          .flit_i        (flit_i),
          .owes_credit_o (owes_credit[v]),
          .credits_i     (credit_o[v]),
          .offers_o      (offers[v]),
          .flit_o        (flit),
          .position_o    (position),
          .epoch_o       (epoch),
          .sends_i       (picks && pick[v]),
          .slot_ends_i   (slot_ends),
          .is_full_i     (is_sound && !has_room[v]),
          .answered_i    (slot_ends && is_sound && answered == NUMBER[NUMBER_WIDTH-1:0]),
          .answer_epoch_i(answer_epoch),
          .refused_i     (refused),
          .expected_i    (expected),
          .retries_o     (retries[v]),
          .is_dead_o     (is_dead[v])
      );
    end

    if (VCS > 1) begin : g_shared
      localparam [AGE_WIDTH:0] STEP = 1;
      nocgen_link_scheduler #(
          .VCS(VCS), .TREE_VCS(TREE_VCS), .NETWORKS(NETWORKS), .RANKED(RANKED), .WEIGHTS(WEIGHTS), .PACE(PHITS), .AGE_WIDTH(AGE_WIDTH)
      ) u_scheduler (
          .clk_i(clk_i), .rst_ni(rst_ni), .valid_i(offers), .front_i(fronts), .step_i(STEP), .takes_i(picks), .pick_o(pick)
      );
      nocgen_and_or_mux #(.N(VCS), .WIDTH(WIDTH + LABEL_WIDTH)) u_frame (.select_i(pick), .data_i(frames), .data_o(frame));
      // An adaptive router counts one credit a cycle.
      nocgen_round_robin_arbiter #(.N(VCS)) u_credit (
          .clk_i(clk_i), .rst_ni(rst_ni), .request_i(owes_credit), .used_i(|owes_credit), .hold_i({VCS{1'b0}}), .grant_o(credit_o)
      );
    end else begin : g_alone
      wire unused_alone = &{1'b0, fronts, frames[0], TREE_VCS[0], RANKED, WEIGHTS};
      assign {pick, credit_o, frame} = {offers, owes_credit, frames[WIDTH+LABEL_WIDTH-1:1], offers};
    end
  endgenerate

  always @(posedge clk_i) begin
    frame_q <= frame;
    {retried_o, dead_o} <= {|retries, |is_dead};
    if (!rst_ni) {frame_q[NUMBER_WIDTH-1:0], retried_o, dead_o} <= {NUMBER_WIDTH + 2{1'b0}};
  end

  nocgen_retry_framer #(
      .WIDTH(WIDTH + LABEL_WIDTH), .CRC_WIDTH(CRC_WIDTH), .POLYNOMIAL(POLYNOMIAL), .PHITS(PHITS), .PHIT_WIDTH(PHIT_WIDTH), .STAGES(STAGES)
  ) u_frames (
      .clk_i(clk_i), .rst_ni(rst_ni), .takes_next_o(picks), .word_i(frame_q), .phit_o(wire_phit_o)
  );
  nocgen_retry_deframer #(
      .WIDTH(VCS + 1 + LABEL_WIDTH), .CRC_WIDTH(ANSWER_CRC_WIDTH), .POLYNOMIAL(ANSWER_POLYNOMIAL), .PHITS(PHITS),
      .PHIT_WIDTH(ANSWER_WIRES), .STAGES(STAGES), .FAR_STAGES(FAR_STAGES)
  ) u_answers (
      .clk_i(clk_i), .rst_ni(rst_ni), .phit_i(wire_answer_i), .ends_o(slot_ends), .is_sound_o(is_sound),
      .word_o({has_room, refused, answer_epoch, expected, answered})
  );
endmodule
