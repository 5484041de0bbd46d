// What a subordinate owes: each request's key, and the beats that are left of its answer. An answer belongs to the oldest
// request with its ID. An entry is used again only when its turn comes round, so a forgotten request soon stops all.
module nocgen_axi_debts #(
    parameter ENTRIES = 4,     // at least 1
    parameter KEY_WIDTH = 4,   // bits that name a requester; at least 1
    parameter ID_WIDTH = 2,    // the lowest of them that the subordinate sees; 0 to KEY_WIDTH
    parameter LONGEST = 4,     // log2 of the most beats of an answer; 0 to 8
    parameter NOTE_WIDTH = 1   // bits that are kept with a request
) (
    input  wire                  clk_i,
    input  wire                  rst_ni,
    output wire                  is_empty_o,
    output wire                  room_o,
    input  wire                  add_i,  // only with room_o
    input  wire [KEY_WIDTH-1:0]  key_i,
    input  wire [7:0]            len_i,
    input  wire [NOTE_WIDTH-1:0] note_i,

    input  wire                  any_id_i,  // the oldest of all is meant
    input  wire [KEY_WIDTH-1:0]  id_i,
    output wire                  is_owed_o,
    output wire [KEY_WIDTH-1:0]  key_o,
    output wire [NOTE_WIDTH-1:0] note_o,
    output wire                  last_o,
    input  wire                  step_i     // a beat of that answer is given; only with is_owed_o
);
  localparam INDEX_WIDTH = ENTRIES > 1 ? $clog2(ENTRIES) : 1;
  localparam [KEY_WIDTH-1:0] SEEN = ~({KEY_WIDTH{1'b1}} << ID_WIDTH);
  localparam [7:0] MOST = ~(8'hff << LONGEST);

  reg [NOTE_WIDTH-1:0] notes_q[0:ENTRIES-1];
  wire [ENTRIES-1:0] pending, fits;
  wire [ENTRIES*(KEY_WIDTH+8)-1:0] entries;
  wire [INDEX_WIDTH-1:0] next, oldest;
  wire [7:0] left;

  assign {is_empty_o, room_o, is_owed_o} = {~|pending, !pending[next], |fits};
  assign {note_o, last_o} = {notes_q[oldest], (left & MOST) == 8'd0};
  always @(posedge clk_i) if (add_i) notes_q[next] <= note_i;

  nocgen_ring_index #(.SLOTS(ENTRIES), .WIDTH(INDEX_WIDTH)) u_next (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(add_i), .index_o(next));
  nocgen_ring_search #(.N(ENTRIES), .INDEX_WIDTH(INDEX_WIDTH)) u_oldest (.bits_i(fits), .from_i(next), .index_o(oldest));
  nocgen_index_mux #(.N(ENTRIES), .INDEX_WIDTH(INDEX_WIDTH), .WIDTH(KEY_WIDTH + 8)) u_entry (.index_i(oldest), .data_i(entries), .data_o({key_o, left}));

  genvar e;
  generate
    for (e = 0; e < ENTRIES; e = e + 1) begin : g_entry
      localparam [31:0] ENTRY = e;
      reg pending_q;
      reg [KEY_WIDTH-1:0] key_q;
      reg [7:0] left_q;
      wire steps = step_i && oldest == ENTRY[INDEX_WIDTH-1:0];
      assign pending[e] = pending_q;
      assign fits[e] = pending_q && (any_id_i || (key_q & SEEN) == (id_i & SEEN));
      assign entries[e*(KEY_WIDTH+8)+:KEY_WIDTH+8] = {key_q, left_q};
      always @(posedge clk_i) begin
        pending_q <= rst_ni && (pending_q ? !(steps && last_o) : add_i && next == ENTRY[INDEX_WIDTH-1:0]);
        if (!pending_q) {key_q, left_q} <= {key_i, len_i};
        else if (steps) left_q <= left - 8'd1;
      end
    end
  endgenerate
endmodule
