// A subordinate's reads: from the network to AR, and from R to the network. Each stage is there only if it is needed,
// and only cutting bursts into pieces adds a cycle.
// A read counts from the cycle in which it is first shown, since many RAMs raise RVALID with ARREADY.
//
//   network -> pieces -> ledger -> AR
//   network <- joiner <- ledger <- R
module nocgen_axi_subordinate_reads #(
    parameter LOCAL_WIDTH = 28,            // bits of an address in the network; at least 13
    parameter KEY_WIDTH = 6,               // bits that name a requester: its ID, and its manager's number; at least 1
    parameter ID_WIDTH = 6,                // the lowest of them that the subordinate sees; 0 to KEY_WIDTH
    parameter REST_WIDTH = 15,             // bits of the attributes, which are carried unchanged
    parameter BUS_SIZE = 3,                // log2 of the bytes of the subordinate's beat; 2 to 7
    parameter LINK_SIZE = 3,               // log2 of the bytes of a beat in the network; 2 to 7
    parameter [8*16-1:0] PIECES = "none",  // how requests become pieces: not at all, or "cut" or "split"; see axi_pieces.v
    parameter LONGEST = 8,                 // log2 of the most beats in a piece; 0 to 8
    parameter OUTSTANDING = 4,             // pieces in flight; at least 1
    parameter [0:0] TRACKS = 1'b0          // needed unless ID and widths fit, and there are no pieces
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
    output wire                      response_valid_o,
    input  wire                      response_ready_i,  // from a register
    output wire [KEY_WIDTH-1:0]      response_key_o,
    output wire [(8<<LINK_SIZE)-1:0] response_data_o,
    output wire [1:0]                response_resp_o,
    output wire                      response_last_o,

    input  wire                      exclusive_may_start_i,
    output wire                      exclusive_starts_o,

    output wire                      ar_valid_o,
    input  wire                      ar_ready_i,
    output wire [KEY_WIDTH-1:0]      ar_key_o,
    output wire [LOCAL_WIDTH-1:0]    ar_addr_o,
    output wire [7:0]                ar_len_o,
    output wire [2:0]                ar_size_o,
    output wire [1:0]                ar_burst_o,
    output wire                      ar_lock_o,
    output wire [REST_WIDTH-1:0]     ar_rest_o,
    input  wire                      r_valid_i,
    output wire                      r_ready_o,
    input  wire [KEY_WIDTH-1:0]      r_key_i,
    input  wire [(8<<BUS_SIZE)-1:0]  r_data_i,
    input  wire [1:0]                r_resp_i,
    input  wire                      r_last_i
);
  generate
    if (!TRACKS && (PIECES != "none" || BUS_SIZE != LINK_SIZE)) begin : g_refuses_untracked
      PIECES_and_another_width_need_TRACKS u_error ();
    end
  endgenerate

  localparam [0:0] STEERS = BUS_SIZE != LINK_SIZE;
  localparam INDEX_WIDTH = OUTSTANDING > 1 ? $clog2(OUTSTANDING) : 1;

  wire has_piece, ends_burst;
  wire [18:0] shape;
  wire taken = ar_valid_o && ar_ready_i;

  generate
    if (PIECES != "none") begin : g_pieces
      wire [LOCAL_WIDTH-1:0] address;
      wire [7:0] unused_wholes;
      wire unused_place;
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
          .valid_i      (request_valid_i),
          .ready_o      (request_ready_o),
          .address_i    (request_addr_i),
          .len_i        (request_len_i),
          .size_i       (request_size_i),
          .burst_i      (request_burst_i),
          .lock_i       (request_lock_i),
          .rest_i       ({request_key_i, request_rest_i}),
          .map_address_o(address),
          .map_local_i  (address),
          .map_place_i  (1'b0),
          .map_granule_i(4'd12),
          .valid_o      (has_piece),
          .ready_i      (taken),
          .place_o      (unused_place),
          .address_o    (ar_addr_o),
          .len_o        (ar_len_o),
          .size_o       (ar_size_o),
          .burst_o      (ar_burst_o),
          .lock_o       (ar_lock_o),
          .rest_o       ({ar_key_o, ar_rest_o}),
          .last_o       (ends_burst),
          .shape_o      (shape),
          .wholes_o     (unused_wholes)
      );
    end else begin : g_whole
      assign {has_piece, request_ready_o, ends_burst} = {request_valid_i, taken, 1'b1};
      assign {ar_key_o, ar_addr_o, ar_len_o, ar_size_o} = {request_key_i, request_addr_i, request_len_i, request_size_i};
      assign {ar_burst_o, ar_lock_o, ar_rest_o} = {request_burst_i, request_lock_i, request_rest_i};
      assign shape = {ar_size_o, ar_burst_o, ar_size_o, ar_len_o[3:0], ar_addr_o[6:0]};
    end
  endgenerate

  reg shown_q, running_q;
  wire room, unused_known, is_whole, goes_on;
  wire [18:0] answered_shape;
  wire [INDEX_WIDTH-1:0] burst;
  wire shows = has_piece && !shown_q && room && (!ar_lock_o || exclusive_may_start_i);
  wire step = r_valid_i && r_ready_o;
  wire unused_in_part = &{1'b0, answered_shape, burst};

  assign ar_valid_o = shows || shown_q;
  assign exclusive_starts_o = shows && ar_lock_o;
  assign r_ready_o = running_q && response_ready_i;
  assign response_valid_o = running_q && r_valid_i && is_whole;
  assign response_last_o = r_last_i && !goes_on;
  always @(posedge clk_i) {running_q, shown_q} <= {rst_ni, rst_ni && ar_valid_o && !ar_ready_i};

  nocgen_axi_ledger #(
      .KEY_WIDTH  (KEY_WIDTH),
      .ID_WIDTH   (ID_WIDTH),
      .OUTSTANDING(OUTSTANDING),
      .INDEX_WIDTH(INDEX_WIDTH),
      .TRACKS     (TRACKS),
      .NOTE_WIDTH (20),
      .AT_ONCE    (1'b1)
  ) u_ledger (
      .clk_i        (clk_i),
      .rst_ni       (rst_ni),
      .room_o       (room),
      .add_i        (shows),
      .key_i        (ar_key_o),
      .note_i       ({shape & {19{STEERS}}, !ends_burst}),
      .ends_burst_i (ends_burst),
      .response_id_i(r_key_i),
      .is_known_o   (unused_known),
      .key_o        (response_key_o),
      .note_o       ({answered_shape, goes_on}),
      .burst_o      (burst),
      .ends_i       (step && r_last_i)
  );

  generate
    if (STEERS) begin : g_steered
      nocgen_axi_joiner #(
          .FROM_SIZE  (BUS_SIZE),
          .TO_SIZE    (LINK_SIZE),
          .CLASSES    (ID_WIDTH > 0 ? OUTSTANDING : 1),
          .CLASS_WIDTH(ID_WIDTH > 0 ? INDEX_WIDTH : 1)
      ) u_joiner (
          .clk_i     (clk_i),
          .rst_ni    (rst_ni),
          .class_i   (burst[(ID_WIDTH > 0 ? INDEX_WIDTH : 1)-1:0]),
          .shape_i   (answered_shape),
          .last_i    (r_last_i),
          .resp_i    (r_resp_i),
          .data_i    (r_data_i),
          .step_i    (step),
          .is_whole_o(is_whole),
          .resp_o    (response_resp_o),
          .data_o    (response_data_o)
      );
    end else begin : g_straight
      assign {is_whole, response_resp_o, response_data_o} = {1'b1, r_resp_i, r_data_i};
    end
  endgenerate
endmodule
