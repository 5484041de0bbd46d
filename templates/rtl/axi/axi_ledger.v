// The requests that a subordinate has not finished, and for each response the requester that it is for.
// If the subordinate's ID holds the whole key, and nothing else must be remembered, this only counts.
module nocgen_axi_ledger #(
    parameter KEY_WIDTH = 6,           // bits that name a requester: its ID, and its manager's number; at least 1
    parameter ID_WIDTH = 4,            // the lowest of them that the subordinate sees; 0 to KEY_WIDTH
    parameter OUTSTANDING = 4,         // requests in flight; at least 1
    parameter INDEX_WIDTH = 2,         // bits that number them; at least 1
    parameter [0:0] TRACKS = 1'b0,     // each request has an entry; needed for notes, and for a key wider than the ID
    parameter NOTE_WIDTH = 1,          // bits that are kept with a request
    parameter [0:0] AT_ONCE = 1'b0     // a response may come in the cycle of add_i
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    output wire                   room_o,
    input  wire                   add_i,       // only with room_o
    input  wire [KEY_WIDTH-1:0]   key_i,
    input  wire [NOTE_WIDTH-1:0]  note_i,
    input  wire                   ends_burst_i,

    input  wire [KEY_WIDTH-1:0]   response_id_i,
    output wire                   is_known_o,  // if all have one ID: some earlier request is in flight
    output wire [KEY_WIDTH-1:0]   key_o,
    output wire [NOTE_WIDTH-1:0]  note_o,
    output wire [INDEX_WIDTH-1:0] burst_o,     // the same for the pieces of one burst, and for no other in flight
    input  wire                   ends_i       // the request's last response is taken
);
  generate
    if (ID_WIDTH > KEY_WIDTH) begin : g_refuses_id
      ID_WIDTH_must_be_at_most_KEY_WIDTH u_error ();
    end

    if (TRACKS) begin : g_tracked
      localparam SEEN = ID_WIDTH > 0 ? ID_WIDTH : 1;
      localparam [KEY_WIDTH-1:0] HIDDEN = {KEY_WIDTH{1'b1}} << ID_WIDTH;
      reg [INDEX_WIDTH+NOTE_WIDTH+KEY_WIDTH-1:0] entries_q[0:OUTSTANDING-1];
      wire [INDEX_WIDTH-1:0] next, entry, burst;
      wire [KEY_WIDTH-1:0] hidden;
      wire [INDEX_WIDTH+NOTE_WIDTH+KEY_WIDTH-1:0] added = {ID_WIDTH > 0 ? burst : {INDEX_WIDTH{1'b0}}, note_i, key_i & HIDDEN};

      assign {burst_o, note_o, hidden} = AT_ONCE && !is_known_o ? added : entries_q[entry];
      assign key_o = (hidden & HIDDEN) | (response_id_i & ~HIDDEN);
      always @(posedge clk_i) if (add_i) entries_q[next] <= added;

      nocgen_ring_index #(.SLOTS(OUTSTANDING), .WIDTH(INDEX_WIDTH)) u_burst (
          .clk_i  (clk_i),
          .rst_ni (rst_ni),
          .step_i (add_i && ends_burst_i),
          .index_o(burst)
      );
      nocgen_axi_tracker #(
          .ENTRIES    (OUTSTANDING),
          .INDEX_WIDTH(INDEX_WIDTH),
          .KEY_WIDTH  (SEEN),
          .IN_ORDER   (ID_WIDTH == 0),
          .AT_ONCE    (AT_ONCE)
      ) u_tracker (
          .clk_i         (clk_i),
          .rst_ni        (rst_ni),
          .room_o        (room_o),
          .next_o        (next),
          .add_i         (add_i),
          .add_key_i     (key_i[SEEN-1:0]),
          .response_key_i(response_id_i[SEEN-1:0]),
          .is_known_o    (is_known_o),
          .entry_o       (entry),
          .ends_i        (ends_i)
      );
    end else begin : g_counted
      localparam COUNT_WIDTH = $clog2(OUTSTANDING + 1);
      wire [COUNT_WIDTH-1:0] unused_count;
      wire unused_request = &{1'b0, key_i, note_i, ends_burst_i};
      assign {is_known_o, key_o, note_o, burst_o} = {1'b1, response_id_i, {NOTE_WIDTH + INDEX_WIDTH{1'b0}}};
      nocgen_axi_tally #(.MOST(OUTSTANDING), .WIDTH(COUNT_WIDTH)) u_in_flight (
          .clk_i  (clk_i),
          .rst_ni (rst_ni),
          .up_i   (add_i),
          .down_i (ends_i),
          .room_o (room_o),
          .count_o(unused_count)
      );
    end
  endgenerate
endmodule
