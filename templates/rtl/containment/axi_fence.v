// One direction of a subordinate that can be cut off. While it is, all that it owes and all that comes is answered here
// with SLVERR and zeros, and its own answers are swallowed. So is an answer that it does not owe.
// Requests pass a register, in which one that was shown before the cut stays on show, as AXI requires, until clears_i.
module nocgen_axi_fence #(
    parameter [0:0] WRITES = 1'b1,  // a request has data, and its answer is one beat
    parameter OUTSTANDING = 4,      // requests in flight; at least 1
    parameter KEY_WIDTH = 4,        // bits that name a requester; at least 1
    parameter ID_WIDTH = 2,         // the lowest of them that the subordinate sees; 0 to KEY_WIDTH
    parameter LONGEST = 4,          // log2 of the most beats of a burst; 0 to 8
    parameter ADDRESS_WIDTH = 13,   // bits of an address
    parameter REST_WIDTH = 6,       // bits of the rest of a request
    parameter DATA_WIDTH = 8,       // bits of a beat of write data
    parameter ANSWER_WIDTH = 3,     // bits of a beat of an answer, whose lowest two are its status
    parameter TIMEOUT = 20          // cycles, or 0 for none
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire                     is_cut_i,
    input  wire                     holds_i,      // no further request is taken
    input  wire                     clears_i,
    output wire                     is_idle_o,
    output wire                     is_late_o,    // the fabric keeps the subordinate waiting
    input  wire                     is_paused_i,  // it does so in either direction, so the cycle does not count
    output wire                     expires_o,
    output wire [ADDRESS_WIDTH-1:0] owed_addr_o,  // of the request that is being answered

    input  wire                     request_valid_i,
    output wire                     request_ready_o,  // with its last beat of data
    input  wire [KEY_WIDTH-1:0]     request_key_i,
    input  wire [ADDRESS_WIDTH-1:0] request_addr_i,
    input  wire [7:0]               request_len_i,
    input  wire [REST_WIDTH-1:0]    request_rest_i,
    input  wire                     data_valid_i,     // tie both high for reads
    input  wire                     data_last_i,
    output wire                     data_ready_o,
    input  wire [DATA_WIDTH-1:0]    data_i,
    output wire                     answer_valid_o,
    input  wire                     answer_ready_i,   // from a register
    output wire [KEY_WIDTH-1:0]     answer_key_o,
    output wire                     answer_last_o,
    output wire [ANSWER_WIDTH-1:0]  answer_o,

    output wire                     request_valid_o,
    input  wire                     request_ready_i,
    output wire [KEY_WIDTH-1:0]     request_key_o,
    output wire [ADDRESS_WIDTH-1:0] request_addr_o,
    output wire [7:0]               request_len_o,
    output wire [REST_WIDTH-1:0]    request_rest_o,
    output wire                     data_valid_o,
    output wire                     data_last_o,
    input  wire                     data_ready_i,
    output wire [DATA_WIDTH-1:0]    data_o,
    input  wire                     answer_valid_i,
    output wire                     answer_ready_o,
    input  wire [KEY_WIDTH-1:0]     answer_key_i,
    input  wire [ANSWER_WIDTH-1:0]  answer_i
);
  localparam [ANSWER_WIDTH-1:0] SLVERR = 2;

  reg in_burst_q;
  wire owes_none, has_entry, request_room, data_room, is_owed;
  wire [KEY_WIDTH-1:0] owed_key;
  wire starts = request_valid_i && !in_burst_q && !holds_i && has_entry && (is_cut_i || request_room);
  wire step = data_valid_i && data_ready_o;
  wire answers = answer_valid_o && answer_ready_i;

  assign data_ready_o = (in_burst_q || starts) && (is_cut_i || data_room);
  assign request_ready_o = step && data_last_i;
  assign answer_valid_o = is_owed && (is_cut_i || answer_valid_i);
  assign answer_ready_o = is_cut_i || answer_ready_i;
  assign {answer_key_o, answer_o} = is_cut_i ? {owed_key, SLVERR} : {answer_key_i, answer_i};
  assign is_idle_o = owes_none && !in_burst_q;
  assign is_late_o = (answer_valid_o && !answer_ready_i) || (in_burst_q && !data_valid_o);
  always @(posedge clk_i) in_burst_q <= WRITES && rst_ni && (in_burst_q || starts) && !request_ready_o;

  nocgen_stage #(.WIDTH(KEY_WIDTH + ADDRESS_WIDTH + 8 + REST_WIDTH)) u_request (
      .clk_i  (clk_i),
      .rst_ni (rst_ni && !clears_i),
      .valid_i(starts && !is_cut_i),
      .ready_o(request_room),
      .data_i ({request_key_i, request_addr_i, request_len_i, request_rest_i}),
      .valid_o(request_valid_o),
      .ready_i(request_ready_i),
      .data_o ({request_key_o, request_addr_o, request_len_o, request_rest_o})
  );
  nocgen_stage #(.WIDTH(1 + DATA_WIDTH)) u_data (
      .clk_i  (clk_i),
      .rst_ni (WRITES && rst_ni && !clears_i),
      .valid_i(step && !is_cut_i),
      .ready_o(data_room),
      .data_i ({data_last_i, data_i}),
      .valid_o(data_valid_o),
      .ready_i(data_ready_i),
      .data_o ({data_last_o, data_o})
  );
  nocgen_axi_debts #(
      .ENTRIES   (OUTSTANDING),
      .KEY_WIDTH (KEY_WIDTH),
      .ID_WIDTH  (ID_WIDTH),
      .LONGEST   (WRITES ? 0 : LONGEST),
      .NOTE_WIDTH(ADDRESS_WIDTH)
  ) u_debts (
      .clk_i     (clk_i),
      .rst_ni    (rst_ni),
      .is_empty_o(owes_none),
      .room_o    (has_entry),
      .add_i     (request_ready_o),
      .key_i     (request_key_i),
      .len_i     (request_len_i),
      .note_i    (request_addr_i),
      .any_id_i  (is_cut_i),
      .id_i      (answer_key_i),
      .is_owed_o (is_owed),
      .key_o     (owed_key),
      .note_o    (owed_addr_o),
      .last_o    (answer_last_o),
      .step_i    (answers)
  );

  generate
    if (TIMEOUT > 0) begin : g_timed
      localparam WIDTH = $clog2(TIMEOUT + 1);
      localparam [31:0] LIMIT = TIMEOUT;
      reg [WIDTH-1:0] waited_q;
      // Taking further requests is no progress while an earlier one has had no answer.
      wire restarts = is_cut_i || is_idle_o || answers || (owes_none && data_valid_o && data_ready_i);
      assign expires_o = !restarts && !is_paused_i && waited_q == LIMIT[WIDTH-1:0];
      always @(posedge clk_i) begin
        if (!rst_ni || restarts) waited_q <= {WIDTH{1'b0}};
        else if (!is_paused_i) waited_q <= waited_q + 1'b1;
      end
    end else begin : g_patient
      wire unused_pause = is_paused_i;
      assign expires_o = 1'b0;
    end
  endgenerate
endmodule
