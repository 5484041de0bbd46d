// A subordinate's writes: from the network to AW and W, and from B to the network. Each stage is there only if it is
// needed. AW and W have a register each, so neither VALID waits for the other's READY.
//
//   network -> pieces -> beats -> ledger -> AW and W
//   network <- merge <- ledger <- B
//
// An exclusive write that has failed already goes on as a plain one with no strobes: it changes nothing, and its OKAY
// keeps its place. AXI4-Lite may ignore WSTRB, so there a write with no strobes is not shown at all. It is answered
// here, with OKAY, after the writes before it.
module nocgen_axi_subordinate_writes #(
    parameter LOCAL_WIDTH = 28,            // bits of an address in the network; at least 13
    parameter KEY_WIDTH = 6,               // bits that name a requester: its ID, and its manager's number; at least 1
    parameter ID_WIDTH = 6,                // the lowest of them that the subordinate sees; 0 to KEY_WIDTH
    parameter REST_WIDTH = 15,             // bits of the attributes, which are carried unchanged
    parameter USER_WIDTH = 1,              // bits of WUSER; at least 1
    parameter BUS_SIZE = 3,                // log2 of the bytes of the subordinate's beat; 2 to 7
    parameter LINK_SIZE = 3,               // log2 of the bytes of a beat in the network; 2 to 7
    parameter [8*16-1:0] PIECES = "none",  // how requests become pieces: not at all, or "cut" or "split"; see axi_pieces.v
    parameter LONGEST = 8,                 // log2 of the most beats in a piece; 0 to 8
    parameter OUTSTANDING = 4,             // pieces in flight; at least 1
    parameter [0:0] TRACKS = 1'b0,         // needed for pieces, for AXI4-Lite, and for a key wider than the ID
    parameter [0:0] GUARDED = 1'b0,        // the exclusive ports lead to a guard
    parameter [0:0] LITE = 1'b0            // every piece is one beat, and there is no ID
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire                      request_valid_i,
    output wire                      request_ready_o,
    input  wire [KEY_WIDTH-1:0]      request_key_i,
    input  wire [LOCAL_WIDTH-1:0]    request_addr_i,
    input  wire [7:0]                request_len_i,
    input  wire [2:0]                request_size_i,
    input  wire [1:0]                request_burst_i,
    input  wire                      request_lock_i,
    input  wire [REST_WIDTH-1:0]     request_rest_i,
    input  wire [(8<<LINK_SIZE)-1:0] request_data_i,
    input  wire [(1<<LINK_SIZE)-1:0] request_strb_i,
    input  wire [USER_WIDTH-1:0]     request_user_i,
    input  wire                      request_last_i,
    output wire                      response_valid_o,
    input  wire                      response_ready_i,  // from a register
    output wire [KEY_WIDTH-1:0]      response_key_o,
    output wire [1:0]                response_resp_o,

    output wire [KEY_WIDTH-1:0]      exclusive_key_o,
    input  wire                      exclusive_may_start_i,
    input  wire                      exclusive_fails_i,
    output wire                      exclusive_starts_o,
    output wire                      exclusive_ends_o,

    output wire                      aw_valid_o,
    input  wire                      aw_ready_i,
    output wire [KEY_WIDTH-1:0]      aw_key_o,
    output wire [LOCAL_WIDTH-1:0]    aw_addr_o,
    output wire [7:0]                aw_len_o,
    output wire [2:0]                aw_size_o,
    output wire [1:0]                aw_burst_o,
    output wire                      aw_lock_o,
    output wire [REST_WIDTH-1:0]     aw_rest_o,
    output wire                      w_valid_o,
    input  wire                      w_ready_i,
    output wire [(8<<BUS_SIZE)-1:0]  w_data_o,
    output wire [(1<<BUS_SIZE)-1:0]  w_strb_o,
    output wire [USER_WIDTH-1:0]     w_user_o,
    output wire                      w_last_o,
    input  wire                      b_valid_i,
    output wire                      b_ready_o,
    input  wire [KEY_WIDTH-1:0]      b_key_i,
    input  wire [1:0]                b_resp_i
);
  generate
    if (!TRACKS && (PIECES != "none" || LITE)) begin : g_refuses_untracked
      PIECES_and_LITE_need_TRACKS u_error ();
    end
  endgenerate

  localparam BYTES = 1 << BUS_SIZE;
  localparam LINK_WIDTH = USER_WIDTH + (9 << LINK_SIZE);
  localparam INDEX_WIDTH = OUTSTANDING > 1 ? $clog2(OUTSTANDING) : 1;

  reg running_q, in_packet_q;
  always @(posedge clk_i) begin
    running_q <= rst_ni;
    if (!rst_ni) in_packet_q <= 1'b0;
    else if (request_valid_i && request_ready_o) in_packet_q <= !request_last_i;
  end

  // The piece and the beat that are next to be shown.
  wire has_beat, step, first, last, ends_whole, ends_burst, lock;
  wire [KEY_WIDTH-1:0] key;
  wire [LOCAL_WIDTH-1:0] address;
  wire [7:0] len;
  wire [2:0] size;
  wire [1:0] burst;
  wire [REST_WIDTH-1:0] rest;
  wire [18:0] shape;
  wire [LINK_WIDTH-1:0] arriving = {request_user_i, request_strb_i, request_data_i};
  wire [LINK_WIDTH-1:0] whole;
  wire [8*BYTES-1:0] data;
  wire [BYTES-1:0] strobes;

  generate
    if (PIECES != "none") begin : g_pieces
      wire takes_address, takes_data, has_piece, has_data, unused_place;
      wire [LOCAL_WIDTH-1:0] piece_address;
      wire [7:0] unused_wholes;
      assign request_ready_o = takes_data && (in_packet_q || takes_address);
      assign has_beat = has_piece && has_data;
      nocgen_axi_pieces #(
          .KIND         (PIECES),
          .ADDRESS_WIDTH(LOCAL_WIDTH),
          .LOCAL_WIDTH  (LOCAL_WIDTH),
          .PLACE_WIDTH  (1),
          .REST_WIDTH   (KEY_WIDTH + REST_WIDTH),
          .LONGEST      (LONGEST),
          .BUS_SIZE     (LINK_SIZE),
          .WIDEST       (BUS_SIZE < LINK_SIZE ? BUS_SIZE : LINK_SIZE)
      ) u_pieces (
          .clk_i        (clk_i),
          .rst_ni       (rst_ni),
          .valid_i      (request_valid_i && !in_packet_q && takes_data),
          .ready_o      (takes_address),
          .address_i    (request_addr_i),
          .len_i        (request_len_i),
          .size_i       (request_size_i),
          .burst_i      (request_burst_i),
          .lock_i       (request_lock_i),
          .rest_i       ({request_key_i, request_rest_i}),
          .map_address_o(piece_address),
          .map_local_i  (piece_address),
          .map_place_i  (1'b0),
          .map_granule_i(4'd12),
          .valid_o      (has_piece),
          .ready_i      (step && last),
          .place_o      (unused_place),
          .address_o    (address),
          .len_o        (len),
          .size_o       (size),
          .burst_o      (burst),
          .lock_o       (lock),
          .rest_o       ({key, rest}),
          .last_o       (ends_burst),
          .shape_o      (shape),
          .wholes_o     (unused_wholes)
      );
      nocgen_stage #(.WIDTH(LINK_WIDTH)) u_whole (
          .clk_i  (clk_i),
          .rst_ni (rst_ni),
          .valid_i(request_valid_i && (in_packet_q || takes_address)),
          .ready_o(takes_data),
          .data_i (arriving),
          .valid_o(has_data),
          .ready_i(step && ends_whole),
          .data_o (whole)
      );
    end else begin : g_whole
      wire unused_ends = ends_whole;
      assign {has_beat, request_ready_o, ends_burst, whole} = {request_valid_i, step, 1'b1, arriving};
      assign {key, address, len, size} = {request_key_i, request_addr_i, request_len_i, request_size_i};
      assign {burst, lock, rest} = {request_burst_i, request_lock_i, request_rest_i};
      assign shape = {size, burst, size, len[3:0], address[6:0]};
    end

    if (PIECES != "none" || BUS_SIZE != LINK_SIZE) begin : g_counted
      wire unused_framing = in_packet_q;
      nocgen_axi_beats #(.FROM_SIZE(LINK_SIZE), .TO_SIZE(BUS_SIZE), .LONGEST(LONGEST)) u_beats (
          .clk_i       (clk_i),
          .rst_ni      (rst_ni),
          .len_i       (len),
          .shape_i     (shape),
          .data_i      (whole[0+:8<<LINK_SIZE]),
          .strobes_i   (whole[8<<LINK_SIZE+:1<<LINK_SIZE]),
          .step_i      (step),
          .first_o     (first),
          .last_o      (last),
          .ends_whole_o(ends_whole),
          .data_o      (data),
          .strobes_o   (strobes)
      );
    end else begin : g_framed
      wire [18:0] unused_shape = shape;
      assign {first, last, ends_whole} = {!in_packet_q, request_last_i, 1'b1};
      assign {strobes, data} = whole[0+:9*BYTES];
    end
  endgenerate

  reg failed_q;
  wire room, address_room, data_room;
  wire needless = LITE && strobes == {BYTES{1'b0}};
  wire is_guarded = GUARDED && lock;
  wire fails = is_guarded && exclusive_fails_i;
  // An exclusive write waits for empty registers, or ARVALID would depend on AWREADY and WREADY through the guard.
  wire starts_exclusively = has_beat && first && is_guarded && room && !aw_valid_o && !w_valid_o && exclusive_may_start_i;
  wire start = step && first;

  assign step = has_beat && data_room && (!first || (room && address_room && (!is_guarded || starts_exclusively)));
  assign {exclusive_key_o, exclusive_starts_o} = {key, starts_exclusively};
  always @(posedge clk_i) if (start) failed_q <= fails;

  nocgen_stage #(.WIDTH(KEY_WIDTH + LOCAL_WIDTH + 14 + REST_WIDTH)) u_address (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .valid_i(start && !needless),
      .ready_o(address_room),
      .data_i ({key, address, len, size, burst, lock && !fails, rest}),
      .valid_o(aw_valid_o),
      .ready_i(aw_ready_i),
      .data_o ({aw_key_o, aw_addr_o, aw_len_o, aw_size_o, aw_burst_o, aw_lock_o, aw_rest_o})
  );
  nocgen_stage #(.WIDTH(USER_WIDTH + 9 * BYTES + 1)) u_data (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .valid_i(step && !needless),
      .ready_o(data_room),
      .data_i ({whole[LINK_WIDTH-1-:USER_WIDTH], strobes & {BYTES{!(GUARDED && (first ? fails : failed_q))}}, data, last}),
      .valid_o(w_valid_o),
      .ready_i(w_ready_i),
      .data_o ({w_user_o, w_strb_o, w_data_o, w_last_o})
  );

  wire is_known, was_needless, was_exclusive, goes_on;
  wire [INDEX_WIDTH-1:0] answered_burst;
  wire [INDEX_WIDTH-1:0] unused_burst = answered_burst;
  wire answers_here = LITE && is_known && was_needless;
  wire has_answer = running_q && (b_valid_i || answers_here);
  wire ends = has_answer && response_ready_i;
  wire [1:0] resp = answers_here ? 2'b00 : b_resp_i;

  assign b_ready_o = running_q && response_ready_i && !answers_here;
  assign response_valid_o = has_answer && !goes_on;
  assign exclusive_ends_o = ends && was_exclusive;

  nocgen_axi_ledger #(
      .KEY_WIDTH  (KEY_WIDTH),
      .ID_WIDTH   (ID_WIDTH),
      .OUTSTANDING(OUTSTANDING),
      .INDEX_WIDTH(INDEX_WIDTH),
      .TRACKS     (TRACKS),
      .NOTE_WIDTH (3)
  ) u_ledger (
      .clk_i        (clk_i),
      .rst_ni       (rst_ni),
      .room_o       (room),
      .add_i        (start),
      .key_i        (key),
      .note_i       ({needless, is_guarded && !fails, !ends_burst}),
      .ends_burst_i (ends_burst),
      .response_id_i(b_key_i),
      .is_known_o   (is_known),
      .key_o        (response_key_o),
      .note_o       ({was_needless, was_exclusive, goes_on}),
      .burst_o      (answered_burst),
      .ends_i       (ends)
  );

  generate
    if (PIECES != "none") begin : g_merged
      localparam CLASS_WIDTH = ID_WIDTH > 0 ? INDEX_WIDTH : 1;
      wire unused_goes_on;
      nocgen_axi_merge #(.CLASSES(ID_WIDTH > 0 ? OUTSTANDING : 1), .CLASS_WIDTH(CLASS_WIDTH)) u_merge (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .class_i  (answered_burst[CLASS_WIDTH-1:0]),
          .part_i   (resp),
          .ends_i   (!goes_on),
          .step_i   (ends),
          .goes_on_o(unused_goes_on),
          .merged_o (response_resp_o)
      );
    end else begin : g_single
      assign response_resp_o = resp;
    end
  endgenerate
endmodule
