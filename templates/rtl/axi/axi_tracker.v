// The requests that a subordinate has not finished. A response belongs to the oldest with its ID,
// so the subordinate may reorder and interleave different IDs. Requests with one ID form a chain.
module nocgen_axi_tracker #(
    parameter ENTRIES = 4,       // requests in flight; at least 1
    parameter ID_WIDTH = 2,      // bits of the subordinate's ID; at least 1
    parameter NOTE_WIDTH = 8,    // bits that are kept with a request, for its responses
    parameter COUNT_WIDTH = 6,   // bits that count a request's beats; at least 1
    parameter [0:0] AT_ONCE = 1  // a response may come in the cycle of add_i
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    output wire                   room_o,
    output wire                   alone_o,  // some ID has exactly one request
    input  wire                   add_i,  // only with room_o
    input  wire [ID_WIDTH-1:0]    add_id_i,
    input  wire [NOTE_WIDTH-1:0]  note_i,

    input  wire                   response_i,  // a beat is on offer; the others may be unknown without it
    input  wire [ID_WIDTH-1:0]    response_id_i,
    input  wire                   last_i,
    input  wire                   taken_i,
    output wire                   found_o,
    output wire [NOTE_WIDTH-1:0]  note_o,
    output wire [COUNT_WIDTH-1:0] count_o      // the request's earlier beats
);
  generate
    if (ENTRIES < 1) begin : g_refuses_entries
      ENTRIES_must_be_at_least_1 u_error ();
    end
  endgenerate

  localparam INDEX_WIDTH = ENTRIES > 1 ? $clog2(ENTRIES) : 1;

  reg [NOTE_WIDTH-1:0] notes_q[0:ENTRIES-1];
  reg [COUNT_WIDTH-1:0] counts_q[0:ENTRIES-1];
  // counts_q holds nothing until an entry has begun, which saves it a second write port.
  reg [ENTRIES-1:0] used_q, begun_q, oldest_q, youngest_q;
  wire [ENTRIES-1:0] vacancy, asks_alike, answers_alike, follows, unused_above;

  function [INDEX_WIDTH-1:0] index_of(input [ENTRIES-1:0] one_hot);
    integer at;
    begin
      index_of = {INDEX_WIDTH{1'b0}};
      for (at = 0; at < ENTRIES; at = at + 1) index_of = index_of | (at[INDEX_WIDTH-1:0] & {INDEX_WIDTH{one_hot[at]}});
    end
  endfunction

  wire [ENTRIES-1:0] none = {ENTRIES{1'b0}};
  wire [ENTRIES-1:0] added = add_i ? vacancy : none;
  wire [ENTRIES-1:0] ahead = used_q & youngest_q & asks_alike;
  wire [ENTRIES-1:0] known = response_i ? used_q & oldest_q & answers_alike : none;
  wire at_once = AT_ONCE && response_i && !(|known) && add_i && add_id_i == response_id_i;
  wire [ENTRIES-1:0] answered = at_once ? vacancy : known;
  wire [INDEX_WIDTH-1:0] answered_index = index_of(answered);
  wire [INDEX_WIDTH-1:0] ahead_index = index_of(ahead);
  wire step = found_o && taken_i;
  wire finish = step && last_i;
  wire [ENTRIES-1:0] finished = finish ? answered : none;

  assign found_o = |answered;
  assign alone_o = |(used_q & oldest_q & youngest_q);
  assign note_o = at_once ? note_i : notes_q[index_of(known)];
  assign count_o = |(known & begun_q) ? counts_q[index_of(known)] : {COUNT_WIDTH{1'b0}};

  nocgen_priority #(.N(ENTRIES)) u_vacancy (.request_i(~used_q), .first_o(vacancy), .above_o(unused_above), .any_o(room_o));

  always @(posedge clk_i) begin
    used_q <= rst_ni ? (used_q | added) & ~finished : none;
    begun_q <= (begun_q & ~added) | (step ? answered : none);
    oldest_q <= ((oldest_q | (finish ? follows : none)) & ~added) | (|(ahead & ~finished) ? none : added);
    if (add_i) youngest_q <= (youngest_q & ~ahead) | added;
    if (add_i) notes_q[index_of(vacancy)] <= note_i;
    if (step) counts_q[answered_index] <= count_o + 1'b1;
  end

  genvar e;
  generate
    for (e = 0; e < ENTRIES; e = e + 1) begin : g_entry
      reg [ID_WIDTH-1:0] id_q;
      reg [INDEX_WIDTH-1:0] ahead_q;
      always @(posedge clk_i) if (added[e]) {id_q, ahead_q} <= {add_id_i, ahead_index};
      assign asks_alike[e] = id_q == add_id_i;
      assign answers_alike[e] = id_q == response_id_i;
      assign follows[e] = ahead_q == answered_index;
    end
  endgenerate
endmodule
