// Cuts a range of addresses into bursts, each within an aligned block of 2**LONGEST beats, and offers them on AR or AW.
// A burst costs a credit for each beat: a free slot of the buffer for a read, and a filled one for a write. To save a
// comparison, a burst waits for the credits of a whole block.
module nocgen_dma_bursts #(
    parameter ADDRESS_WIDTH = 32,  // bits of an address; more than SIZE + LONGEST, and up to 64
    parameter SIZE = 3,            // log2 of the bytes of a beat
    parameter LONGEST = 4,         // log2 of the beats of the longest burst
    parameter OUTSTANDING = 4,     // bursts in flight; at least 1
    parameter CREDIT_WIDTH = 6,    // bits of the count of credits; more than LONGEST
    parameter CREDITS = 63         // at the start
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire [1:0]               load_i,        // the low and the high word of first_i
    input  wire [ADDRESS_WIDTH-1:0] first_i,
    input  wire [ADDRESS_WIDTH-1:0] last_i,        // steady from start_i on
    input  wire                     start_i,
    input  wire                     stop_i,        // no more bursts start
    input  wire                     credit_i,
    input  wire                     has_all_i,     // the rest of the range needs no more credits
    output wire                     commits_o,     // in the cycle before valid_o rises
    output reg                      valid_o,
    input  wire                     ready_i,
    output reg  [ADDRESS_WIDTH-1:0] address_o,
    output reg  [LONGEST-1:0]       len_o,
    input  wire                     answered_i,    // a burst has ended
    output wire                     awaits_last_o, // the only burst in flight is the range's last
    output wire                     is_quiet_o
);
  localparam BLOCK = SIZE + LONGEST;
  localparam COUNT_WIDTH = $clog2(OUTSTANDING + 1);
  localparam [31:0] FIRST_CREDITS = CREDITS;
  localparam [COUNT_WIDTH-1:0] ONE = 1;

  reg has_more_q, is_final_q;
  reg [1:0] settled_q;  // is_final_q and len_o follow the address by a cycle each
  reg [CREDIT_WIDTH-1:0] credits_q;
  wire has_room;
  wire [COUNT_WIDTH-1:0] in_flight;
  wire [SIZE-1:0] unused_offset = last_i[SIZE-1:0];
  wire steps = valid_o && ready_i;
  wire [ADDRESS_WIDTH-1:0] next = {address_o[ADDRESS_WIDTH-1:BLOCK] + 1'b1, {BLOCK{1'b0}}};
  wire [CREDIT_WIDTH-1:0] less_the_beats = ~{{CREDIT_WIDTH - LONGEST{1'b0}}, len_o};
  wire can_pay = |credits_q[CREDIT_WIDTH-1:LONGEST] || has_all_i;

  assign commits_o = has_more_q && settled_q[1] && !valid_o && has_room && can_pay && !stop_i;
  assign awaits_last_o = !has_more_q && in_flight == ONE;
  assign is_quiet_o = !has_more_q && !(|in_flight);

  genvar half;
  generate
    for (half = 0; 32 * half < ADDRESS_WIDTH; half = half + 1) begin : g_half
      localparam WIDTH = ADDRESS_WIDTH - 32 * half < 32 ? ADDRESS_WIDTH - 32 * half : 32;
      always @(posedge clk_i) begin
        if (load_i[half]) address_o[32*half+:WIDTH] <= first_i[32*half+:WIDTH];
        else if (steps) address_o[32*half+:WIDTH] <= next[32*half+:WIDTH];
      end
    end
  endgenerate
  wire unused_in_short_addresses = load_i[1];

  always @(posedge clk_i) begin
    if (!rst_ni) {has_more_q, valid_o} <= 2'b00;
    else begin
      has_more_q <= start_i || (has_more_q && !stop_i && !(commits_o && is_final_q));
      valid_o <= commits_o || (valid_o && !ready_i);
    end
    settled_q <= start_i || steps ? 2'b00 : {settled_q[0], 1'b1};
    is_final_q <= address_o[ADDRESS_WIDTH-1:BLOCK] == last_i[ADDRESS_WIDTH-1:BLOCK];
    len_o <= (is_final_q ? last_i[SIZE+:LONGEST] : {LONGEST{1'b1}}) - address_o[SIZE+:LONGEST];
    if (start_i) credits_q <= FIRST_CREDITS[CREDIT_WIDTH-1:0];
    else credits_q <= credits_q + (commits_o ? less_the_beats : {CREDIT_WIDTH{1'b0}}) + {{CREDIT_WIDTH - 1{1'b0}}, credit_i};
  end

  nocgen_axi_tally #(.MOST(OUTSTANDING), .WIDTH(COUNT_WIDTH)) u_in_flight (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .up_i   (commits_o),
      .down_i (answered_i),
      .room_o (has_room),
      .count_o(in_flight)
  );
endmodule
