// The requests that a subordinate has not finished. A response belongs to the oldest with its ID,
// so the subordinate may reorder and interleave different IDs. Requests with one ID form a chain.
module nocgen_axi_tracker #(
    parameter ENTRIES = 4,
    parameter ID_WIDTH = 2,
    parameter NOTE_WIDTH = 8,
    parameter COUNT_WIDTH = 6
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    output wire                   room_o,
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
  localparam INDEX_WIDTH = ENTRIES > 1 ? $clog2(ENTRIES) : 1;
  localparam WORD_WIDTH = INDEX_WIDTH + COUNT_WIDTH + NOTE_WIDTH;

  wire [ENTRIES-1:0] used, vacancy, answered, ahead, unused_above;
  wire [ENTRIES*WORD_WIDTH-1:0] words;
  wire [ENTRIES*INDEX_WIDTH-1:0] indices;
  wire [INDEX_WIDTH-1:0] answered_index, ahead_index;

  assign found_o = |answered;
  wire finish = found_o && taken_i && last_i;
  wire [ENTRIES-1:0] finished = answered & {ENTRIES{finish}};
  wire [COUNT_WIDTH-1:0] next_count = count_o + 1'b1;

  nocgen_priority #(.N(ENTRIES)) u_vacancy (.request_i(~used), .first_o(vacancy), .above_o(unused_above), .any_o(room_o));
  nocgen_and_or_mux #(.N(ENTRIES), .WIDTH(WORD_WIDTH)) u_answered (
      .select_i(answered),
      .data_i  (words),
      .data_o  ({answered_index, count_o, note_o})
  );
  nocgen_and_or_mux #(.N(ENTRIES), .WIDTH(INDEX_WIDTH)) u_ahead (.select_i(ahead), .data_i(indices), .data_o(ahead_index));

  genvar e;
  generate
    for (e = 0; e < ENTRIES; e = e + 1) begin : g_entry
      localparam [31:0] INDEX = e;
      reg used_q, oldest_q, youngest_q;
      reg [ID_WIDTH-1:0] id_q;
      reg [INDEX_WIDTH-1:0] ahead_q;
      reg [COUNT_WIDTH-1:0] count_q;
      reg [NOTE_WIDTH-1:0] note_q;
      wire add = add_i && vacancy[e];

      assign used[e] = used_q;
      assign answered[e] = response_i && used_q && oldest_q && id_q == response_id_i;
      assign ahead[e] = add_i && used_q && youngest_q && id_q == add_id_i;
      assign indices[e*INDEX_WIDTH+:INDEX_WIDTH] = INDEX[INDEX_WIDTH-1:0];
      assign words[e*WORD_WIDTH+:WORD_WIDTH] = {INDEX[INDEX_WIDTH-1:0], count_q, note_q};

      always @(posedge clk_i) begin
        used_q <= rst_ni && (add || (used_q && !finished[e]));
        if (add) begin
          {id_q, ahead_q, note_q} <= {add_id_i, ahead_index, note_i};
          oldest_q <= !(|(ahead & ~finished));
          youngest_q <= 1'b1;
          count_q <= {COUNT_WIDTH{1'b0}};
        end else begin
          if (finish && ahead_q == answered_index) oldest_q <= 1'b1;
          if (ahead[e]) youngest_q <= 1'b0;
          if (answered[e] && taken_i) count_q <= next_count;
        end
      end
    end
  endgenerate
endmodule
