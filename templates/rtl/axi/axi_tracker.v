// The requests that have not been answered, in a ring. A response belongs to the oldest with its key, so responses
// with different keys may be reordered and interleaved. An entry is used again only when its turn comes round.
module nocgen_axi_tracker #(
    parameter ENTRIES = 4,            // requests in flight; at least 1
    parameter INDEX_WIDTH = 2,        // bits of an entry's number; at least 1
    parameter KEY_WIDTH = 2,          // bits of a key; at least 1
    parameter [0:0] IN_ORDER = 1'b0,  // all keys are the same
    parameter [0:0] AT_ONCE = 1'b0    // a response may come in the cycle of add_i
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    output wire                   room_o,
    output wire [INDEX_WIDTH-1:0] next_o,      // the entry that add_i fills
    input  wire                   add_i,       // only with room_o
    input  wire [KEY_WIDTH-1:0]   add_key_i,

    input  wire [KEY_WIDTH-1:0]   response_key_i,
    output wire                   is_known_o,  // some earlier request has that key
    output wire [INDEX_WIDTH-1:0] entry_o,     // the oldest of them, or with AT_ONCE else next_o
    input  wire                   ends_i       // its last response is taken
);
  generate
    if (ENTRIES < 1 || ENTRIES > 1 << INDEX_WIDTH) begin : g_refuses_entries
      ENTRIES_must_be_1_to_what_INDEX_WIDTH_holds u_error ();
    end
  endgenerate

  nocgen_ring_index #(.SLOTS(ENTRIES), .WIDTH(INDEX_WIDTH)) u_next (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(add_i), .index_o(next_o));

  genvar e;
  generate
    if (IN_ORDER) begin : g_queue
      reg filling_q;  // tells full from empty when the two meet
      wire unused_keys = &{1'b0, add_key_i, response_key_i};
      assign room_o = next_o != entry_o || !filling_q;
      assign is_known_o = next_o != entry_o || filling_q;
      always @(posedge clk_i) filling_q <= rst_ni && (add_i == ends_i ? filling_q : add_i);
      nocgen_ring_index #(.SLOTS(ENTRIES), .WIDTH(INDEX_WIDTH)) u_oldest (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(ends_i), .index_o(entry_o));
    end else begin : g_search
      wire [ENTRIES-1:0] pending, fits;
      wire [INDEX_WIDTH-1:0] oldest;
      nocgen_ring_search #(.N(ENTRIES), .INDEX_WIDTH(INDEX_WIDTH)) u_oldest (.bits_i(fits), .from_i(next_o), .index_o(oldest));
      assign is_known_o = |fits;
      assign entry_o = !AT_ONCE || is_known_o ? oldest : next_o;
      assign room_o = !pending[next_o];

      for (e = 0; e < ENTRIES; e = e + 1) begin : g_entry
        localparam [31:0] ENTRY = e;
        reg free_q;
        reg [KEY_WIDTH-1:0] key_q;
        wire is_added = add_i && next_o == ENTRY[INDEX_WIDTH-1:0];
        assign {pending[e], fits[e]} = {!free_q, !free_q && key_q == response_key_i};
        always @(posedge clk_i) begin
          free_q <= !rst_ni || (free_q && !is_added) || (ends_i && entry_o == ENTRY[INDEX_WIDTH-1:0]);
          if (free_q) key_q <= add_key_i;
        end
      end
    end
  endgenerate
endmodule
