// Takes one work request at a time through its steps, and keeps its first error. A request that has failed still goes
// through every step, but starts no burst.
module nocgen_dma_sequencer (
    input  wire       clk_i,
    input  wire       rst_ni,
    input  wire       go_i,
    output wire       is_busy_o,
    // Fetching the request
    output wire       is_fetching_o,
    output reg        arvalid_o,
    input  wire       arready_i,
    input  wire       rvalid_i,
    input  wire       rlast_i,
    input  wire       r_fails_i,
    output wire       decode_o,
    // Checking it
    input  wire       is_known_i,    // its operation
    input  wire       is_empty_i,
    output reg        side_o,        // 0 while the source is checked, and 1 for the destination
    output wire       add_o,
    input  wire       has_key_i,     // these four come two cycles after add_o
    input  wire       has_right_i,
    input  wire       is_inside_i,
    input  wire       overflows_i,
    // Copying
    output wire       start_o,
    output wire       is_copying_o,
    output reg        has_failed_o,
    input  wire       is_quiet_i,    // no burst is in flight, and none will start
    // Writing the completion
    output wire       clear_o,
    output wire       post_o,
    output reg  [3:0] status_o,
    output wire       has_id_o,
    output wire       is_posting_o,
    output reg        awvalid_o,
    input  wire       awready_i,
    input  wire       bvalid_i,
    input  wire       b_fails_i,
    output wire       landed_o,
    output wire       lost_o
);
  localparam IDLE = 0, FETCH = 1, DECODE = 2, ADD_SOURCE = 3, CHECK_SOURCE = 4, ADD_DESTINATION = 5;
  localparam CHECK_DESTINATION = 6, JUDGE = CHECK_DESTINATION + 1, START = 8, COPY = 9, CLEAR = 10, POST = 11;
  localparam RELEASE = 12, LAND = 13, STEPS = 14;
  // From BAD_KEY on, the destination's status is one more than the source's.
  localparam [3:0] OK = 4'd0, FETCH_ERROR = 4'd1, BAD_OPERATION = 4'd2, BAD_KEY = 4'd4, NO_RIGHT = 4'd6;
  localparam [3:0] OUTSIDE = 4'd8, READ_ERROR = 4'd10, WRITE_ERROR = 4'd11;

  reg [STEPS-1:0] step_q, waits;  // a bit for each step
  reg [3:0] error;
  wire [STEPS-1:0] leaves = step_q & ~waits;
  wire judges = step_q[ADD_DESTINATION] || step_q[JUDGE];

  assign is_busy_o = !step_q[IDLE];
  assign {is_fetching_o, decode_o, is_copying_o} = {step_q[FETCH], step_q[DECODE], step_q[COPY]};
  assign add_o = step_q[ADD_SOURCE] || step_q[ADD_DESTINATION];
  assign start_o = step_q[START] && !has_failed_o && !is_empty_i;
  assign {clear_o, post_o, is_posting_o} = {step_q[CLEAR], step_q[POST], step_q[LAND]};
  assign has_id_o = status_o != FETCH_ERROR;
  assign {landed_o, lost_o} = {leaves[LAND] && !b_fails_i, leaves[LAND] && b_fails_i};

  always @* begin
    waits = {STEPS{1'b0}};
    {waits[IDLE], waits[FETCH], waits[COPY], waits[LAND]} = ~{go_i, rvalid_i && rlast_i, is_quiet_i, bvalid_i};
  end

  always @* begin
    if (rvalid_i && r_fails_i) error = step_q[FETCH] ? FETCH_ERROR : READ_ERROR;
    else if (bvalid_i && b_fails_i) error = WRITE_ERROR;
    else if (step_q[DECODE] && !is_known_i) error = BAD_OPERATION;
    else if (judges && !has_key_i) error = BAD_KEY | {3'd0, step_q[JUDGE]};
    else if (judges && !has_right_i) error = NO_RIGHT | {3'd0, step_q[JUDGE]};
    else if (judges && !is_empty_i && (overflows_i || !is_inside_i)) error = OUTSIDE | {3'd0, step_q[JUDGE]};
    else error = OK;
  end

  always @(posedge clk_i) begin
    if (!rst_ni) {step_q, arvalid_o, awvalid_o} <= {{STEPS - 1{1'b0}}, 1'b1, 2'b00};
    else begin
      step_q <= (step_q & waits) | {leaves[STEPS-2:0], leaves[STEPS-1]};
      arvalid_o <= leaves[IDLE] || (arvalid_o && !arready_i);
      awvalid_o <= step_q[RELEASE] || (awvalid_o && !awready_i);
    end
    side_o <= step_q[CHECK_SOURCE] || step_q[ADD_DESTINATION];
    if (step_q[IDLE]) {has_failed_o, status_o} <= {1'b0, OK};
    else if (!has_failed_o) {has_failed_o, status_o} <= {error != OK, error};
  end
endmodule
