// One VC's flits at the sending end of a link, each kept until the far end has taken it: go-back-N.
//
//     freed <= acked <= next <= end
//        |  taken  |  sent  | waiting |
//
// A refusal or a timeout takes `next` back to the flit that the far end expects, and starts a new epoch. Answers repeat
// their frame's epoch, so those to the frames that were still on their way are told apart, and ignored.
module nocgen_retry_replay #(
    parameter WIDTH = 8,           // bits of a flit
    parameter SLOTS = 3,           // flits that it holds, for which the router has credits
    parameter POSITION_WIDTH = 3,  // bits of a position
    parameter TIMEOUT = 9          // slots of the link; more than an answer can take
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire                      valid_i,
    input  wire [WIDTH-1:0]          flit_i,
    output wire                      owes_credit_o,
    input  wire                      credits_i,

    output wire                      offers_o,
    output wire [WIDTH-1:0]          flit_o,
    output wire [POSITION_WIDTH-1:0] position_o,
    output reg                       epoch_o,
    input  wire                      sends_i,

    input  wire                      slot_ends_i,
    input  wire                      is_full_i,   // this slot's answer is sound, and says that the VC has no room
    input  wire                      answered_i,  // it is sound, and is for this VC
    input  wire                      answer_epoch_i,
    input  wire                      refused_i,
    input  wire [POSITION_WIDTH-1:0] expected_i,

    output wire                      retries_o,   // it goes back because of an error
    output wire                      is_dead_o    // it has done so 31 times, and no flit got through
);
  localparam TIMER_WIDTH = $clog2(TIMEOUT + 1);
  localparam [31:0] LIMIT = TIMEOUT;

  reg [POSITION_WIDTH-1:0] acked_q;
  reg [TIMER_WIDTH-1:0] silent_q;
  reg [4:0] failures_q;
  reg is_held_q;
  wire [POSITION_WIDTH-1:0] freed, last;
  wire heard = answered_i && answer_epoch_i == epoch_o;
  wire awaits = acked_q != position_o && !heard;
  wire times_out = awaits && slot_ends_i && silent_q == LIMIT[TIMER_WIDTH-1:0];
  wire is_refused = heard && refused_i;
  wire goes_back = is_refused || times_out;
  wire [POSITION_WIDTH-1:0] acked = heard ? expected_i : acked_q;

  assign owes_credit_o = freed != acked_q;
  assign offers_o = position_o != last && !is_held_q;
  assign retries_o = times_out || (is_refused && !is_full_i);
  assign is_dead_o = &failures_q;

  always @(posedge clk_i) begin
    if (!rst_ni) {acked_q, epoch_o} <= {POSITION_WIDTH + 1{1'b0}};
    else {acked_q, epoch_o} <= {acked, epoch_o ^ goes_back};

    if (!rst_ni || !awaits || times_out) silent_q <= {TIMER_WIDTH{1'b0}};
    else if (slot_ends_i) silent_q <= silent_q + 1'b1;

    // It leaves the link to the other VCs, but only for as long as it is told that there is no room.
    if (!rst_ni) is_held_q <= 1'b0;
    else if (slot_ends_i) is_held_q <= is_full_i && (is_held_q || is_refused);

    if (!rst_ni || acked != acked_q) failures_q <= 5'd0;
    else if (retries_o && !is_dead_o) failures_q <= failures_q + 5'd1;
  end

  nocgen_retry_position #(.SLOTS(SLOTS), .WIDTH(POSITION_WIDTH)) u_freed (
      .clk_i(clk_i), .rst_ni(rst_ni), .steps_i(credits_i), .jumps_i(1'b0), .target_i(acked), .position_o(freed)
  );
  nocgen_retry_position #(.SLOTS(SLOTS), .WIDTH(POSITION_WIDTH)) u_next (
      .clk_i(clk_i), .rst_ni(rst_ni), .steps_i(sends_i), .jumps_i(goes_back), .target_i(acked), .position_o(position_o)
  );
  nocgen_retry_position #(.SLOTS(SLOTS), .WIDTH(POSITION_WIDTH)) u_end (
      .clk_i(clk_i), .rst_ni(rst_ni), .steps_i(valid_i), .jumps_i(1'b0), .target_i(acked), .position_o(last)
  );
  nocgen_memory #(.WORDS(SLOTS), .WIDTH(WIDTH), .ADDRESS_WIDTH(POSITION_WIDTH - 1)) u_flits (
      .clk_i          (clk_i),
      .write_i        (valid_i),
      .write_address_i(last[POSITION_WIDTH-2:0]),
      .data_i         (flit_i),
      .read_i         (1'b1),
      .read_address_i (position_o[POSITION_WIDTH-2:0]),
      .data_o         (flit_o)
  );
endmodule
