// Where the DMA engine is in its two queues. They have the same number of entries, and request n and its completion
// are both in slot n modulo that number. The three counts run on, modulo 2**16.
module nocgen_dma_queues #(
    parameter ADDRESS_WIDTH = 32  // bits of an address; up to 64
) (
    input  wire                     clk_i,
    input  wire                     forget_i,
    input  wire [31:0]              word_i,
    input  wire                     set_posted_i,
    input  wire                     set_consumed_i,
    input  wire                     set_size_i,    // also starts the queues afresh
    input  wire [3:0]               set_queue_i,   // the work queue's low and high word, then the completion queue's
    input  wire                     landed_i,      // a completion is in memory
    input  wire                     lost_i,        // its write has failed
    output reg  [15:0]              posted_o,
    output reg  [15:0]              completed_o,
    output reg  [15:0]              consumed_o,
    output reg                      is_halted_o,
    output reg                      has_work_o,    // and room for its completion
    output wire                     has_news_o,
    output wire [ADDRESS_WIDTH-1:0] request_address_o,
    output wire [ADDRESS_WIDTH-1:0] completion_address_o,
    output reg                      phase_o        // 1 on the first lap of the queue, 0 on the second, and so on
);
  reg [3:0] size_q;
  reg [15:0] laps_q;  // the bits of a count that are above its slot
  reg [63:0] requests_q, completions_q;

  wire [15:0] unread = completed_o - consumed_o;
  wire [63:0] slot = {48'd0, completed_o & ~laps_q};
  wire [63:0] request_address = {requests_q[63:5], 5'd0} | slot << 5;
  wire [63:0] completion_address = {completions_q[63:2], 2'd0} | slot << 2;
  wire unused_bits = &{1'b0, requests_q[4:0], completions_q[1:0], request_address, completion_address};

  assign request_address_o = request_address[ADDRESS_WIDTH-1:0];
  assign completion_address_o = completion_address[ADDRESS_WIDTH-1:0];
  // Software can see a completion, and take it, before the response to its write is back. That makes -1.
  assign has_news_o = is_halted_o || (|unread && !(&unread));

  always @(posedge clk_i) begin
    if (forget_i) {size_q, requests_q, completions_q} <= 132'd0;
    else begin
      if (set_size_i) size_q <= word_i[3:0];
      if (set_queue_i[0]) requests_q[31:0] <= word_i;
      if (set_queue_i[1]) requests_q[63:32] <= word_i;
      if (set_queue_i[2]) completions_q[31:0] <= word_i;
      if (set_queue_i[3]) completions_q[63:32] <= word_i;
    end
    if (forget_i || set_size_i) {posted_o, completed_o, consumed_o, is_halted_o} <= 49'd0;
    else begin
      if (set_posted_i) posted_o <= word_i[15:0];
      if (set_consumed_i) consumed_o <= word_i[15:0];
      if (landed_i) completed_o <= completed_o + 1'b1;
      if (lost_i) is_halted_o <= 1'b1;
    end
    laps_q <= 16'hffff << size_q;
    phase_o <= !completed_o[size_q];
    has_work_o <= posted_o != completed_o && (unread & laps_q) == 16'd0 && !is_halted_o && !landed_i && !lost_i;
  end
endmodule
