// Takes responses in any order, and gives them in the order of their requests, two cycles later at the earliest.
// Each beat has a slot that was reserved with its request, so a response is never refused.
module nocgen_axi_reorder #(
    parameter ENTRIES = 4,     // requests in flight; at least 1
    parameter KEY_WIDTH = 4,   // bits of a key; responses with one key come in order
    parameter NOTE_WIDTH = 4,  // bits that are kept with a request
    parameter WIDTH = 8,       // bits of a beat
    parameter SLOT_WIDTH = 5   // log2 of the slots; with 0, every response is one beat
) (
    input  wire                  clk_i,
    input  wire                  rst_ni,
    input  wire                  add_i,  // only while an entry is free, and a slot for each beat
    input  wire [KEY_WIDTH-1:0]  add_key_i,
    input  wire [7:0]            len_i,
    input  wire [NOTE_WIDTH-1:0] note_i,

    input  wire                  fill_i,
    input  wire [KEY_WIDTH-1:0]  fill_key_i,
    input  wire                  fill_last_i,
    input  wire [WIDTH-1:0]      data_i,

    output wire                  valid_o,
    input  wire                  pop_i,
    output wire                  last_o,
    output wire [NOTE_WIDTH-1:0] note_o,
    output wire [WIDTH-1:0]      data_o
);
  localparam INDEX_WIDTH = ENTRIES > 1 ? $clog2(ENTRIES) : 1;

  reg [NOTE_WIDTH-1:0] notes_q[0:ENTRIES-1];
  reg [ENTRIES-1:0] begun_q;
  // The search takes a cycle of its own.
  reg filling_q;
  reg [INDEX_WIDTH-1:0] entry_q;
  reg [WIDTH-1:0] data_q;
  wire [INDEX_WIDTH-1:0] next, entry, head;
  wire unused_room, unused_known;
  wire ends = pop_i && last_o;

  assign note_o = notes_q[head];

  nocgen_ring_index #(.SLOTS(ENTRIES), .WIDTH(INDEX_WIDTH)) u_head (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(ends), .index_o(head));
  nocgen_axi_tracker #(.ENTRIES(ENTRIES), .INDEX_WIDTH(INDEX_WIDTH), .KEY_WIDTH(KEY_WIDTH)) u_tracker (
      .clk_i         (clk_i),
      .rst_ni        (rst_ni),
      .room_o        (unused_room),
      .next_o        (next),
      .add_i         (add_i),
      .add_key_i     (add_key_i),
      .response_key_i(fill_key_i),
      .is_known_o    (unused_known),
      .entry_o       (entry),
      .ends_i        (fill_i && fill_last_i)
  );

  integer n;
  always @(posedge clk_i) begin
    filling_q <= rst_ni && fill_i;
    if (fill_i) {entry_q, data_q} <= {entry, data_i};
    if (add_i) notes_q[next] <= note_i;
    for (n = 0; n < ENTRIES; n = n + 1) begin
      if (!rst_ni || (ends && head == n[INDEX_WIDTH-1:0])) begun_q[n] <= 1'b0;
      else if (filling_q && entry_q == n[INDEX_WIDTH-1:0]) begun_q[n] <= 1'b1;
    end
  end

  generate
    if (SLOT_WIDTH > 0) begin : g_bursts
      // A place is a slot with a bit above it, since one request may have all the slots.
      reg [SLOT_WIDTH:0] starts_q[0:ENTRIES-1];
      reg [SLOT_WIDTH:0] cursors_q[0:ENTRIES-1];
      reg [SLOT_WIDTH:0] reserved_q, read_q;
      reg [WIDTH:0] words_q[0:(1<<SLOT_WIDTH)-1];
      reg last_q;
      wire [SLOT_WIDTH:0] place = begun_q[entry_q] ? cursors_q[entry_q] : starts_q[entry_q];
      wire [SLOT_WIDTH+8:0] len = {{SLOT_WIDTH + 1{1'b0}}, len_i};
      wire [SLOT_WIDTH+8:0] unused_len = len;

      assign valid_o = begun_q[head] && cursors_q[head] != read_q;
      assign {last_o, data_o} = words_q[read_q[SLOT_WIDTH-1:0]];

      always @(posedge clk_i) begin
        if (!rst_ni) reserved_q <= {SLOT_WIDTH + 1{1'b0}};
        else if (add_i) reserved_q <= reserved_q + len[SLOT_WIDTH:0] + 1'b1;
        if (!rst_ni) read_q <= {SLOT_WIDTH + 1{1'b0}};
        else if (pop_i) read_q <= read_q + 1'b1;
        if (fill_i) last_q <= fill_last_i;
        if (add_i) starts_q[next] <= reserved_q;
        if (filling_q) cursors_q[entry_q] <= place + 1'b1;
        if (filling_q) words_q[place[SLOT_WIDTH-1:0]] <= {last_q, data_q};
      end
    end else begin : g_single_beats
      reg [WIDTH-1:0] words_q[0:ENTRIES-1];
      wire [7:0] unused_len = len_i;
      assign {valid_o, last_o, data_o} = {begun_q[head], 1'b1, words_q[head]};
      always @(posedge clk_i) if (filling_q) words_q[entry_q] <= data_q;
    end
  endgenerate
endmodule
