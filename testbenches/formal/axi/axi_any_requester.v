// A manager, or a network with managers behind it, that asks for any legal bursts and checks their responses.
// It has two bursts open at most, each in a slot. The slot's number is the burst's mark, which travels in its
// attributes and its write data, and must come back with its response.
module nocgen_axi_any_requester #(
    parameter [0:0] WRITES = 1'b0,    // bursts have data, which may come before or after the address, and one response
    parameter ID_WIDTH = 1,           // bits of an ID
    parameter IDS = 2,                // how many of their values occur
    parameter BUS_SIZE = 2,           // log2 of the bytes of a full beat; 2 or 3
    parameter [1:0] MOST_LEN = 2'd3,  // the most beats of a burst, less one; 0, 1 or 3
    parameter [0:0] IN_ORDER = 1'b0,  // the order of responses holds across IDs too
    parameter [0:0] REFUSES = 1'b0,   // the highest region is not mapped
    parameter MOST_QUIET_CYCLES = 3   // for which the port may work with no sign of it
) (
    input  wire                clk_i,
    input  wire                rst_ni,
    output wire                valid_o,
    input  wire                ready_i,
    output wire [ID_WIDTH-1:0] id_o,
    output wire [13:0]         address_o,  // the two highest bits choose a region
    output wire [7:0]          len_o,
    output wire [2:0]          size_o,
    output wire [1:0]          burst_o,
    output wire                lock_o,
    output wire                mark_o,
    output wire                beat_valid_o,
    input  wire                beat_ready_i,
    output wire                beat_mark_o,
    output wire                beat_last_o,
    input  wire                response_valid_i,
    input  wire                response_ready_i,
    input  wire [ID_WIDTH-1:0] response_id_i,
    input  wire                response_refuses_i,
    input  wire                response_mark_i,
    input  wire                response_last_i,
    input  wire [1:0]          under_way_i,  // by mark: a piece is being sent on, or is not yet answered
    input  wire                is_quiet_i    // on its far side the port offers nothing, takes nothing and lacks nothing
);
  localparam [1:0] FIXED = 2'd0, INCR = 2'd1, WRAP = 2'd2;
  localparam [2:0] FULL = BUS_SIZE;
  localparam [ID_WIDTH-1:0] ID_BITS = IDS - 1;
  localparam WIDTH = ID_WIDTH + 10;

  wire [ID_WIDTH-1:0] any_id = $anyseq;
  wire [1:0] region = $anyseq, any_word = $anyseq, any_len = $anyseq, any_burst = $anyseq;
  wire is_narrow = $anyseq, lock = $anyseq, wants = $anyseq;
  wire [1:0] len = any_len & MOST_LEN;
  // A WRAP burst has two or four beats, and is aligned to them.
  wire [1:0] burst = any_burst == FIXED || (any_burst == WRAP && len[0]) ? any_burst : INCR;
  wire [1:0] word = burst == WRAP && BUS_SIZE == 3 && !is_narrow ? any_word & 2'b10 : any_word;

  reg [1:0] open_q, unasked_q, unwritten_q, count_q;
  reg newest_q;
  reg [MOST_QUIET_CYCLES:0] quiet_q;
  wire slot = open_q[!newest_q] ? newest_q : !newest_q;
  wire [1:0] opened = {1'b0, wants && !(&open_q)} << slot;
  wire [2*WIDTH-1:0] bursts;
  wire [1:0] has_id, is_refused, is_at_last_beat, is_longest;

  function older_of(input [1:0] slots);
    older_of = &slots ? !newest_q : slots[1];
  endfunction

  wire shown_narrow;
  assign {mark_o, beat_mark_o} = {older_of(unasked_q), older_of(unwritten_q)};
  assign {id_o, address_o[13:12], address_o[3:2], shown_narrow, burst_o, lock_o, len_o[1:0]} = mark_o ? bursts[WIDTH+:WIDTH] : bursts[0+:WIDTH];
  assign {address_o[11:4], address_o[1:0], len_o[7:2], size_o} = {16'd0, shown_narrow ? FULL - 3'd1 : FULL};
  assign beat_last_o = count_q == (beat_mark_o ? bursts[WIDTH+:2] : bursts[0+:2]);
  nocgen_any_offer u_address (clk_i, rst_ni, |unasked_q, 1'b0, valid_o, ready_i, );
  nocgen_any_offer u_data (clk_i, rst_ni, |unwritten_q, 1'b0, beat_valid_o, beat_ready_i, );

  wire writes = beat_valid_o && beat_ready_i;
  wire [1:0] unasked = unasked_q & ~({1'b0, ready_i && valid_o} << mark_o);
  wire [1:0] unwritten = unwritten_q & ~({1'b0, writes && beat_last_o} << beat_mark_o);
  // A response is for the oldest burst with its ID.
  wire answered = older_of(has_id);
  wire [1:0] steps = {1'b0, response_valid_i && response_ready_i} << answered;
  wire [1:0] closed = steps & {2{response_last_i}};
  wire waits = |(open_q & ~unasked_q) || valid_o;
  wire is_quiet = is_quiet_i && !response_valid_i && !(valid_o && ready_i) && (beat_valid_o ? !beat_ready_i : unwritten_q == 0);

  genvar n;
  generate
    for (n = 0; n < 2; n = n + 1) begin : g_slot
      reg [WIDTH-1:0] burst_q;
      reg [1:0] beats_q;
      assign bursts[n*WIDTH+:WIDTH] = burst_q;
      assign has_id[n] = open_q[n] && burst_q[10+:ID_WIDTH] == response_id_i;
      assign {is_refused[n], is_longest[n]} = {REFUSES && &burst_q[9:8], burst_q[1:0] == MOST_LEN};
      assign is_at_last_beat[n] = WRITES || beats_q == burst_q[1:0];
      always @(posedge clk_i) begin
        if (!rst_ni || closed[n]) {burst_q, beats_q} <= 0;
        else if (opened[n]) burst_q <= {any_id & ID_BITS, region, word, is_narrow, burst, lock, len};
        else if (steps[n]) beats_q <= (beats_q + 2'd1) & MOST_LEN;
      end
    end
  endgenerate

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      {open_q, unasked_q, unwritten_q, count_q, quiet_q, newest_q} <= 1;
    end else begin
      {open_q, unasked_q, unwritten_q} <= {(open_q & ~closed) | opened, unasked | opened, (unwritten | opened) & {2{WRITES}}};
      if (|opened) newest_q <= slot;
      if (writes) count_q <= beat_last_o ? 2'd0 : (count_q + 2'd1) & MOST_LEN;
      quiet_q <= is_quiet && waits ? ~(~quiet_q << 1) : 0;
    end
  end

  wire is_unsteady;
  nocgen_steady_offer #(.WIDTH(ID_WIDTH + 2)) u_steady (
      clk_i, rst_ni, response_valid_i, response_ready_i, {response_id_i, response_mark_i, response_last_i}, is_unsteady
  );
  wire is_awaited = |has_id && !unasked[answered] && !unwritten[answered];
  wire is_own = is_refused[answered] ? response_refuses_i : response_mark_i == answered;

  nocgen_assertion u_axi_handshakes__shared (clk_i, rst_ni, is_unsteady);
  nocgen_assertion #(3) u_axi_responses__shared (clk_i, rst_ni, {
      response_valid_i && (!is_awaited || response_last_i != is_at_last_beat[answered]),
      |(under_way_i & ~open_q),
      quiet_q[MOST_QUIET_CYCLES]
  });
  nocgen_assertion u_axi_order__shared (
      clk_i, rst_ni, response_valid_i && |has_id && (!is_own || (IN_ORDER && answered != older_of(open_q)))
  );

  nocgen_assertion #(.IS_COVER(1)) u_stalled_response__cover (clk_i, rst_ni, response_valid_i && !response_ready_i && &open_q);
  nocgen_assertion #(.IS_COVER(1)) u_longest_burst__cover (clk_i, rst_ni, |(closed & is_longest & ~is_refused));
  generate
    if (REFUSES) begin : g_refuses
      nocgen_assertion #(.IS_COVER(1)) u_refused_burst__cover (clk_i, rst_ni, |(closed & is_refused));
    end
  endgenerate
endmodule
