// A sender's queues, one for each destination. In each slot, the table names the queue that may send a beat.
// Everything that it keeps for a queue or a slot is in a memory, which it clears in the first period after reset.
module nocgen_tdm_sender #(
    parameter SLOT_WIDTH = 2,              // bits of a slot's number; at least QUEUE_WIDTH
    parameter QUEUES = 4,                  // 2 to 2**QUEUE_WIDTH
    parameter QUEUE_WIDTH = 2,             // bits of a queue's number
    parameter DEPTH_BITS = 1,              // a queue holds 2**DEPTH_BITS beats
    parameter ID_WIDTH = 2,                // bits of a destination
    parameter WIDTH = 8,                   // bits of a beat
    parameter [8*16-1:0] STORAGE = "auto"  // of the beats; a kind of memory that reads combinationally
) (
    input  wire                                   clk_i,
    input  wire                                   rst_ni,
    input  wire [((1+QUEUE_WIDTH)<<SLOT_WIDTH)-1:0] slots_i,   // by slot, {is used, queue}
    input  wire [(QUEUE_WIDTH<<ID_WIDTH)-1:0]     queues_i,  // by destination
    input  wire [SLOT_WIDTH-1:0]                  slot_i,
    input  wire                                   is_clear_i,
    input  wire [SLOT_WIDTH-1:0]                  back_slot_i,
    input  wire                                   stop_i,    // the receiver of that slot is crowded
    input  wire                                   valid_i,
    output wire                                   ready_o,
    input  wire [ID_WIDTH-1:0]                    destination_i,
    input  wire [WIDTH-1:0]                       beat_i,
    output reg                                    valid_o,
    output reg  [WIDTH-1:0]                       beat_o
);
  generate
    if (QUEUE_WIDTH > SLOT_WIDTH) begin : g_refuses_queues
      QUEUE_WIDTH_must_be_at_most_SLOT_WIDTH u_error ();
    end
  endgenerate

  localparam ADDRESS_WIDTH = QUEUE_WIDTH + DEPTH_BITS;
  localparam [DEPTH_BITS:0] LAP = 1 << DEPTH_BITS;

  // The beats that have entered each queue and left it, with a bit for the lap.
  reg [DEPTH_BITS:0] tails_q[0:(1<<QUEUE_WIDTH)-1], heads_q[0:(1<<QUEUE_WIDTH)-1];
  reg stops_q[0:(1<<SLOT_WIDTH)-1];
  wire [QUEUE_WIDTH-1:0] of_destination, filled, served;
  wire [WIDTH-1:0] waiting, oldest;
  wire has_beat, is_used;

  wire [DEPTH_BITS:0] tail = tails_q[filled], head = heads_q[served];
  wire has_room = is_clear_i && (tail ^ heads_q[filled]) != LAP;
  wire pushes = has_beat && has_room;
  wire pops = is_clear_i && is_used && !stops_q[slot_i] && head != tails_q[served];
  wire [ADDRESS_WIDTH:0] write_address = {filled, tail << 1}, read_address = {served, head << 1};
  wire unused_low_bits = &{1'b0, write_address[0], read_address[0]};

  always @(posedge clk_i) begin
    if (pushes || !is_clear_i) tails_q[is_clear_i ? filled : slot_i[QUEUE_WIDTH-1:0]] <= is_clear_i ? tail + 1'b1 : {DEPTH_BITS + 1{1'b0}};
    if (pops || !is_clear_i) heads_q[is_clear_i ? served : slot_i[QUEUE_WIDTH-1:0]] <= is_clear_i ? head + 1'b1 : {DEPTH_BITS + 1{1'b0}};
    stops_q[back_slot_i] <= stop_i;
    {valid_o, beat_o} <= {rst_ni && pops, oldest};
  end

  nocgen_tdm_table #(.INDEX_WIDTH(ID_WIDTH), .WIDTH(QUEUE_WIDTH)) u_queue (.table_i(queues_i), .index_i(destination_i), .entry_o(of_destination));
  nocgen_tdm_table #(.INDEX_WIDTH(SLOT_WIDTH), .WIDTH(1 + QUEUE_WIDTH)) u_slot (.table_i(slots_i), .index_i(slot_i), .entry_o({is_used, served}));
  nocgen_stage #(.WIDTH(QUEUE_WIDTH + WIDTH)) u_port (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .valid_i(valid_i),
      .ready_o(ready_o),
      .data_i ({of_destination, beat_i}),
      .valid_o(has_beat),
      .ready_i(has_room),
      .data_o ({filled, waiting})
  );
  nocgen_memory #(.WORDS(QUEUES << DEPTH_BITS), .WIDTH(WIDTH), .ADDRESS_WIDTH(ADDRESS_WIDTH), .KIND(STORAGE)) u_buffer (
      .clk_i          (clk_i),
      .write_i        (pushes),
      .write_address_i(write_address[ADDRESS_WIDTH:1]),
      .data_i         (waiting),
      .read_i         (1'b1),
      .read_address_i (read_address[ADDRESS_WIDTH:1]),
      .data_o         (oldest)
  );
endmodule
