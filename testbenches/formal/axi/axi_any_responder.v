// A subordinate, or a network with subordinates behind it. It answers each piece, after any delay. Pieces with one key
// are answered in order, and the beats of others in any order among them.
// A response has its piece's mark.
module nocgen_axi_any_responder #(
    parameter ENTRIES = 2,           // the most pieces that it may be given at a time; 1 or 2
    parameter [1:0] MOST_LEN = 2'd0, // the most beats of a response, less one; 0, 1 or 3
    parameter KEY_WIDTH = 1,         // bits of a key
    parameter [0:0] AT_ONCE = 1'b0,  // it may answer in the cycle in which it is asked
    parameter [0:0] REORDERS = 1'b0  // pieces with different keys should reach it together
) (
    input  wire                 clk_i,
    input  wire                 rst_ni,
    input  wire                 asks_i,
    input  wire [KEY_WIDTH-1:0] key_i,
    input  wire [7:0]           len_i,
    input  wire                 mark_i,
    output wire                 valid_o,
    input  wire                 ready_i,
    output wire [KEY_WIDTH-1:0] key_o,
    output wire                 mark_o,
    output wire                 last_o,
    output wire                 delays_o,    // it owes a beat, and offers none
    output wire [1:0]           under_way_o  // by mark: it is given a piece, or still owes an answer
);
  localparam WIDTH = KEY_WIDTH + 3;

  // Two slots, used in turn where they can be. A port does likewise, which makes for a short proof.
  reg [1:0] filled_q;
  reg newest_q;
  wire slot = ENTRIES > 1 && (filled_q[!newest_q] ? newest_q : !newest_q);
  wire newest = asks_i ? slot : newest_q;
  wire [1:0] added = {1'b0, asks_i} << slot;
  wire [1:0] known = AT_ONCE ? filled_q | added : filled_q;
  wire [1:0] marks;
  wire [2*WIDTH-1:0] pieces;
  wire chosen;
  wire step = valid_o && ready_i, ends = step && last_o;

  genvar n;
  generate
    for (n = 0; n < 2; n = n + 1) begin : g_slot
      reg [WIDTH-1:0] piece_q;  // {key, mark, the beats that are left less one}
      wire [WIDTH-1:0] piece = added[n] ? {key_i, mark_i, len_i[1:0] & MOST_LEN} : piece_q;
      wire [1:0] left = piece[1:0] - {1'b0, step && !last_o && chosen == n};
      assign pieces[n*WIDTH+:WIDTH] = AT_ONCE ? piece : piece_q;
      assign marks[n] = piece[2];
      always @(posedge clk_i) begin
        piece_q <= rst_ni && !(ends && chosen == n) ? {piece[WIDTH-1:2], left & MOST_LEN} : 0;
        filled_q[n] <= rst_ni && (filled_q[n] || added[n]) && !(ends && chosen == n);
      end
    end
  endgenerate
  always @(posedge clk_i) newest_q <= rst_ni ? newest : ENTRIES > 1;

  wire any_slot = $anyseq;
  wire have_one_key = pieces[3+:KEY_WIDTH] == pieces[WIDTH+3+:KEY_WIDTH];
  wire choice = !(&known) ? known[1] : have_one_key ? !newest : any_slot;
  nocgen_any_offer u_offer (
      .clk_i(clk_i), .rst_ni(rst_ni), .may_start_i(|known), .word_i(choice), .valid_o(valid_o),
      .ready_i(ready_i), .word_o(chosen)
  );
  // What is shown without VALID is anything.
  wire [WIDTH-1:0] noise = $anyseq;
  wire [1:0] shown_left;
  assign {key_o, mark_o, shown_left} = !valid_o ? noise : chosen ? pieces[WIDTH+:WIDTH] : pieces[0+:WIDTH];
  assign last_o = shown_left == 2'd0;
  assign delays_o = |filled_q && !valid_o;
  assign under_way_o = {|((filled_q | added) & marks), |((filled_q | added) & ~marks)};

  wire is_full = &filled_q[ENTRIES-1:0];
  nocgen_assertion u_axi_room__shared (clk_i, rst_ni, asks_i && is_full);
  nocgen_assertion u_axi_responses__shared (clk_i, rst_ni, asks_i && len_i > MOST_LEN);
  nocgen_assertion #(.IS_COVER(1)) u_full_flight__cover (clk_i, rst_ni, is_full);
  generate
    if (REORDERS) begin : g_reorders
      nocgen_assertion #(.IS_COVER(1)) u_reordered_response__cover (clk_i, rst_ni, step && &known && chosen == newest);
    end
  endgenerate
endmodule
