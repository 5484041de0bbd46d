// A subordinate's reads. An AR flit is shown as it is, and each beat goes back as a flit with the
// slot that the manager has reserved for it. Neither way adds a cycle.
// A read is tracked from the cycle in which it is first shown, since many RAMs raise RVALID with ARREADY.
// A beat with an ID that nobody asked for is dropped.
module nocgen_axi_subordinate_reads #(
    parameter ID_WIDTH = 4,      // bits of the subordinate's ID; at least 1
    parameter PIECE_WIDTH = 65,  // bits of a piece: all the signals of an address channel
    parameter LEN_LOW = 32,      // where AxLEN starts in a piece; the address is lowest
    parameter SIZE_LOW = 40,     // where AxSIZE starts
    parameter BURST_LOW = 43,    // where AxBURST starts
    parameter LOCK_LOW = 45,     // where AxLOCK is
    parameter STATUS_WIDTH = 2,  // bits of {user, resp}; at least 2
    parameter TARGET_WIDTH = 2,  // bits of an endpoint's id in the network
    parameter TAG_WIDTH = 7,     // bits that name a response's slot at its manager; 1 to 10
    parameter FLIT_WIDTH = 73,   // bits of a flit, which must hold a request and a response
    parameter BUS_SIZE = 3,      // log2 of the bytes of the endpoint's beat; 2 to 7
    parameter LINK_SIZE = 3,     // log2 of the bytes of data in a flit; 2 to 7
    parameter COUNT_WIDTH = 6,   // log2 of the longest piece's beats; 1 to 8
    parameter OUTSTANDING = 4    // pieces in flight; at least 1
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire                     request_valid_i,
    output wire                     request_ready_o,
    input  wire [FLIT_WIDTH-1:0]    request_flit_i,
    input  wire [TARGET_WIDTH-1:0]  request_source_i,
    input  wire [ID_WIDTH-1:0]      request_id_i,

    input  wire                     exclusive_may_start_i,
    output wire                     exclusive_starts_o,

    output wire                     ar_valid_o,
    input  wire                     ar_ready_i,
    output wire [PIECE_WIDTH-1:0]   ar_piece_o,
    input  wire                     r_valid_i,
    output wire                     r_ready_o,
    input  wire [ID_WIDTH-1:0]      r_id_i,
    input  wire [(8<<BUS_SIZE)-1:0] r_data_i,
    input  wire [STATUS_WIDTH-1:0]  r_status_i,
    input  wire                     r_last_i,

    output wire                     response_valid_o,
    input  wire                     response_ready_i,
    output wire [FLIT_WIDTH-1:0]    response_flit_o,
    output wire [TARGET_WIDTH-1:0]  response_target_o
);
  generate
    if (FLIT_WIDTH < PIECE_WIDTH + TAG_WIDTH || FLIT_WIDTH < STATUS_WIDTH + (8 << LINK_SIZE) + TAG_WIDTH) begin : g_refuses_flit
      FLIT_WIDTH_must_hold_AR_and_R u_error ();
    end
  endgenerate

  localparam LINK_BYTES = 1 << LINK_SIZE;
  // Only a bus that is wider than the link needs a beat's address to find its lanes.
  localparam [0:0] STEERS = BUS_SIZE > LINK_SIZE;

  reg shown_q, running_q;
  wire room, unused_alone;
  wire [FLIT_WIDTH-1:0] unused_flit = request_flit_i;
  assign ar_piece_o = request_flit_i[TAG_WIDTH+:PIECE_WIDTH];
  wire lock = ar_piece_o[LOCK_LOW];
  wire [15:0] shape = {ar_piece_o[BURST_LOW+:2], ar_piece_o[SIZE_LOW+:3], ar_piece_o[LEN_LOW+:4], ar_piece_o[6:0]} & {16{STEERS}};

  wire shows = request_valid_i && !shown_q && room && (!lock || exclusive_may_start_i);

  assign ar_valid_o = shows || shown_q;
  assign request_ready_o = ar_valid_o && ar_ready_i;
  assign exclusive_starts_o = shows && lock;
  assign r_ready_o = running_q && response_ready_i;
  always @(posedge clk_i) {running_q, shown_q} <= {rst_ni, rst_ni && ar_valid_o && !ar_ready_i};

  wire [TAG_WIDTH-1:0] first_tag;
  wire [COUNT_WIDTH-1:0] count;
  wire [1:0] burst;
  wire [2:0] size;
  wire [3:0] len;
  wire [6:0] start, offset;
  nocgen_axi_tracker #(
      .ENTRIES    (OUTSTANDING),
      .ID_WIDTH   (ID_WIDTH),
      .NOTE_WIDTH (TARGET_WIDTH + TAG_WIDTH + 16),
      .COUNT_WIDTH(COUNT_WIDTH),
      .AT_ONCE    (1'b1)
  ) u_tracker (
      .clk_i        (clk_i),
      .rst_ni       (rst_ni),
      .room_o       (room),
      .alone_o      (unused_alone),
      .add_i        (shows),
      .add_id_i     (request_id_i),
      .note_i       ({request_source_i, request_flit_i[0+:TAG_WIDTH], shape}),
      .response_i   (r_valid_i),
      .response_id_i(r_id_i),
      .last_i       (r_last_i),
      .taken_i      (response_ready_i),
      .found_o      (response_valid_o),
      .note_o       ({response_target_o, first_tag, burst, size, len, start}),
      .count_o      (count)
  );

  wire [9:0] beats_before = {{10 - COUNT_WIDTH{1'b0}}, count};
  wire [TAG_WIDTH-1:0] tag = first_tag + beats_before[TAG_WIDTH-1:0];
  wire [8*LINK_BYTES-1:0] data;
  wire [LINK_BYTES-1:0] unused_strobes, unused_active;
  wire unused_ends;
  wire [9:0] unused_count = beats_before;
  nocgen_axi_beat_offset u_offset (
      .start_i     (start),
      .size_i      (size),
      .burst_i     (burst),
      .len_i       (len),
      .count_i     (beats_before[6:0]),
      .whole_size_i(size),
      .offset_o    (offset),
      .ends_whole_o(unused_ends)
  );
  nocgen_axi_lanes #(.FROM_SIZE(BUS_SIZE), .TO_SIZE(LINK_SIZE)) u_lanes (
      .offset_i (offset),
      .size_i   (size),
      .data_i   (r_data_i),
      .strobes_i({1 << BUS_SIZE{1'b0}}),
      .data_o   (data),
      .strobes_o(unused_strobes),
      .active_o (unused_active)
  );
  nocgen_axi_resize #(.FROM(STATUS_WIDTH + 8 * LINK_BYTES + TAG_WIDTH), .TO(FLIT_WIDTH)) u_flit (
      .value_i({r_status_i, data, tag}),
      .value_o(response_flit_o)
  );
endmodule
