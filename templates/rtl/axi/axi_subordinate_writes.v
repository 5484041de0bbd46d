// A subordinate's writes. A packet's address waits in a register while its data is shown, so
// AWVALID and WVALID rise without regard to the other's READY. An exclusive write that has failed
// already goes on as a plain one with no strobes: it changes nothing, and its OKAY keeps its place.
//
// AXI4-Lite may ignore WSTRB, so there an address is shown only with its data, and a write with no
// strobes is not shown at all. It is answered here, with OKAY, after the writes before it.
module nocgen_axi_subordinate_writes #(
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
    parameter OUTSTANDING = 4,   // pieces in flight; at least 1
    parameter [0:0] LITE = 0     // every piece is one beat, and has one ID
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire                     request_valid_i,
    output wire                     request_ready_o,
    input  wire [FLIT_WIDTH-1:0]    request_flit_i,
    input  wire                     request_last_i,
    input  wire [TARGET_WIDTH-1:0]  request_source_i,
    input  wire [ID_WIDTH-1:0]      request_id_i,

    input  wire                     exclusive_may_start_i,
    input  wire                     exclusive_fails_i,
    output wire                     exclusive_starts_o,
    output wire                     exclusive_ends_o,

    output wire                     aw_valid_o,
    input  wire                     aw_ready_i,
    output reg  [ID_WIDTH-1:0]      aw_id_o,
    output reg  [PIECE_WIDTH-1:0]   aw_piece_o,
    output wire                     w_valid_o,
    input  wire                     w_ready_i,
    output wire [(8<<BUS_SIZE)-1:0] w_data_o,
    output wire [(1<<BUS_SIZE)-1:0] w_strobes_o,
    output wire [STATUS_WIDTH-2:0]  w_user_o,  // its highest bit means nothing
    output wire                     w_last_o,
    input  wire                     b_valid_i,
    output wire                     b_ready_o,
    input  wire [ID_WIDTH-1:0]      b_id_i,
    input  wire [STATUS_WIDTH-1:0]  b_status_i,

    output wire                     response_valid_o,
    input  wire                     response_ready_i,
    output wire [FLIT_WIDTH-1:0]    response_flit_o,
    output wire [TARGET_WIDTH-1:0]  response_target_o
);
  generate
    if (FLIT_WIDTH < PIECE_WIDTH + TAG_WIDTH || FLIT_WIDTH < STATUS_WIDTH - 2 + (9 << LINK_SIZE)) begin : g_refuses_flit
      FLIT_WIDTH_must_hold_AW_and_W u_error ();
    end
  endgenerate

  localparam BYTES = 1 << BUS_SIZE;
  localparam LINK_BYTES = 1 << LINK_SIZE;

  reg running_q, has_address_q, in_data_q, failed_q;
  reg [6:0] count_q;
  wire room, alone;

  wire [PIECE_WIDTH-1:0] piece = request_flit_i[TAG_WIDTH+:PIECE_WIDTH];
  wire fails = piece[LOCK_LOW] && exclusive_fails_i;
  wire address_taken = aw_valid_o && aw_ready_i;
  // An exclusive write waits for an empty register, or ARVALID would depend on AWREADY through the guard.
  wire address_free = !has_address_q || (address_taken && !piece[LOCK_LOW]);
  wire offered = request_valid_i && !in_data_q && room;
  assign exclusive_starts_o = offered && piece[LOCK_LOW] && !has_address_q && exclusive_may_start_i;
  wire start = offered && address_free && (!piece[LOCK_LOW] || exclusive_may_start_i);
  wire step = w_valid_o && w_ready_i;
  wire has_data = request_valid_i && in_data_q;
  wire needless = LITE && has_data && w_strobes_o == {BYTES{1'b0}};
  wire answers_here = needless && alone;
  wire skip = answers_here && response_ready_i;

  assign request_ready_o = start || step || skip;
  assign aw_valid_o = has_address_q && (!LITE || !in_data_q || w_valid_o);
  assign w_valid_o = has_data && !needless;
  assign w_last_o = request_last_i;
  assign b_ready_o = running_q && response_ready_i;

  always @(posedge clk_i) begin
    running_q <= rst_ni;
    if (!rst_ni) begin
      has_address_q <= 1'b0;
      in_data_q <= 1'b0;
    end else begin
      has_address_q <= start || (has_address_q && !address_taken && !skip);
      in_data_q <= start || (in_data_q && !(step && request_last_i) && !skip);
    end

    if (start) begin
      {aw_id_o, aw_piece_o, failed_q} <= {request_id_i, piece, fails};
      if (fails) aw_piece_o[LOCK_LOW] <= 1'b0;
      count_q <= 7'd0;
    end else if (step) begin
      count_q <= count_q + 7'd1;
    end
  end

  wire [8*LINK_BYTES-1:0] data;
  wire [LINK_BYTES-1:0] link_strobes;
  wire [BYTES-1:0] strobes, active;
  wire [6:0] offset;
  wire unused_ends;
  nocgen_axi_resize #(.FROM(FLIT_WIDTH), .TO(STATUS_WIDTH - 1 + 9 * LINK_BYTES)) u_beat (
      .value_i(request_flit_i),
      .value_o({w_user_o, link_strobes, data})
  );
  nocgen_axi_beat_offset u_offset (
      .start_i     (aw_piece_o[6:0]),
      .size_i      (aw_piece_o[SIZE_LOW+:3]),
      .burst_i     (aw_piece_o[BURST_LOW+:2]),
      .len_i       (aw_piece_o[LEN_LOW+:4]),
      .count_i     (count_q),
      .whole_size_i(3'd0),
      .offset_o    (offset),
      .ends_whole_o(unused_ends)
  );
  nocgen_axi_lanes #(.FROM_SIZE(LINK_SIZE), .TO_SIZE(BUS_SIZE)) u_lanes (
      .offset_i (offset),
      .size_i   (aw_piece_o[SIZE_LOW+:3]),
      .data_i   (data),
      .strobes_i(link_strobes),
      .data_o   (w_data_o),
      .strobes_o(strobes),
      .active_o (active)
  );
  assign w_strobes_o = (BUS_SIZE > LINK_SIZE ? strobes & active : strobes) & {BYTES{!failed_q}};

  wire [TAG_WIDTH-1:0] tag;
  wire exclusive, unused_count;
  nocgen_axi_tracker #(
      .ENTRIES    (OUTSTANDING),
      .ID_WIDTH   (ID_WIDTH),
      .NOTE_WIDTH (1 + TARGET_WIDTH + TAG_WIDTH),
      .COUNT_WIDTH(1),
      .AT_ONCE    (1'b0)
  ) u_tracker (
      .clk_i        (clk_i),
      .rst_ni       (rst_ni),
      .room_o       (room),
      .alone_o      (alone),
      .add_i        (start),
      .add_id_i     (request_id_i),
      .note_i       ({piece[LOCK_LOW] && !fails, request_source_i, request_flit_i[0+:TAG_WIDTH]}),
      .response_i   (b_valid_i || answers_here),
      .response_id_i(b_id_i),
      .last_i       (1'b1),
      .taken_i      (response_ready_i),
      .found_o      (response_valid_o),
      .note_o       ({exclusive, response_target_o, tag}),
      .count_o      (unused_count)
  );
  assign exclusive_ends_o = response_valid_o && response_ready_i && exclusive;
  wire [STATUS_WIDTH-1:0] status = answers_here ? {STATUS_WIDTH{1'b0}} : b_status_i;
  nocgen_axi_resize #(.FROM(STATUS_WIDTH + TAG_WIDTH), .TO(FLIT_WIDTH)) u_flit (
      .value_i({status, tag}),
      .value_o(response_flit_o)
  );
endmodule
