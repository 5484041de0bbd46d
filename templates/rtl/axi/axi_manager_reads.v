// A manager's reads, from their pieces on. Responses leave in the order of the requests, at a
// beat a cycle, and narrow beats are joined. An unmapped piece is answered here, with DECERR.
//
// With BUFFERED, a piece enters the network only once each of its beats has a slot. Without, all
// pieces in flight have one subordinate and one ID, which keeps them in order.
//
// An AR flit is {piece, tag}, and an R flit {user, resp, data, tag}.
module nocgen_axi_manager_reads #(
    parameter ID_WIDTH = 4,        // bits of the manager's ID; at least 1
    parameter PIECE_WIDTH = 65,    // bits of a piece: all the signals of an address channel
    parameter LEN_LOW = 32,        // where AxLEN starts in a piece; the address is lowest
    parameter SIZE_LOW = 40,       // where AxSIZE starts
    parameter BURST_LOW = 43,      // where AxBURST starts
    parameter ID_LOW = 46,         // where AxID starts
    parameter STATUS_WIDTH = 2,    // bits of {user, resp}; at least 2
    parameter TARGET_WIDTH = 2,    // bits of an endpoint's id in the network
    parameter TAG_WIDTH = 7,       // bits that name a response's slot at its manager; 1 to 10
    parameter FLIT_WIDTH = 73,     // bits of a flit, which must hold a request and a response
    parameter BUS_SIZE = 3,        // log2 of the bytes of the endpoint's beat; 2 to 7
    parameter LINK_SIZE = 3,       // log2 of the bytes of data in a flit; 2 to 7
    parameter [0:0] NARROWS = 1,   // a link or a subordinate is narrower than the bus
    parameter [0:0] BUFFERED = 1,  // responses wait here, and not in the network
    parameter SLOT_WIDTH = 7,      // log2 of the buffer's beats, which must hold the longest piece; at most TAG_WIDTH
    parameter OUTSTANDING = 4      // pieces in flight; at least 1
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire                     piece_valid_i,
    output wire                     piece_ready_o,
    input  wire [PIECE_WIDTH-1:0]   piece_i,
    input  wire [6:0]               start_i,  // of the manager's address, which interleaving has not squeezed
    input  wire [2:0]               whole_size_i,
    input  wire                     last_i,
    input  wire                     mapped_i,
    input  wire [TARGET_WIDTH-1:0]  target_i,

    output wire                     request_valid_o,
    input  wire                     request_ready_i,
    output wire [FLIT_WIDTH-1:0]    request_flit_o,
    input  wire                     response_valid_i,
    output wire                     response_ready_o,
    input  wire [FLIT_WIDTH-1:0]    response_flit_i,

    output reg                      r_valid_o,
    input  wire                     r_ready_i,
    output reg  [ID_WIDTH-1:0]      r_id_o,
    output reg  [(8<<BUS_SIZE)-1:0] r_data_o,
    output reg  [STATUS_WIDTH-1:0]  r_status_o,
    output reg                      r_last_o
);
  generate
    if (FLIT_WIDTH < PIECE_WIDTH + TAG_WIDTH || FLIT_WIDTH < STATUS_WIDTH + (8 << LINK_SIZE) + TAG_WIDTH) begin : g_refuses_flit
      FLIT_WIDTH_must_hold_AR_and_R u_error ();
    end
  endgenerate

  localparam BYTES = 1 << BUS_SIZE;
  localparam LINK_WIDTH = 8 << LINK_SIZE;
  localparam BEAT_WIDTH = STATUS_WIDTH + LINK_WIDTH;
  // Between equal widths no beat changes lanes, and its address is not kept.
  localparam [0:0] STEERS = NARROWS || BUS_SIZE != LINK_SIZE;

  wire [7:0] asked_len = piece_i[LEN_LOW+:8];
  wire [ID_WIDTH-1:0] asked_id = piece_i[ID_LOW+:ID_WIDTH];
  wire [14:0] asked_shape = {whole_size_i, piece_i[BURST_LOW+:2], piece_i[SIZE_LOW+:3], start_i} & {15{STEERS}};
  wire pending_room, may_enter;
  wire [TAG_WIDTH-1:0] tag;

  assign request_valid_o = piece_valid_i && mapped_i && pending_room && may_enter;
  assign piece_ready_o = pending_room && may_enter && (!mapped_i || request_ready_i);
  wire issue = piece_valid_i && piece_ready_o;
  nocgen_axi_resize #(.FROM(PIECE_WIDTH + TAG_WIDTH), .TO(FLIT_WIDTH)) u_flit (
      .value_i({piece_i, tag}),
      .value_o(request_flit_o)
  );

  // The oldest piece, and its next beat.
  reg [7:0] count_q;
  reg joining_q;
  wire pending, mapped, last, beat_valid, ends_part;
  wire [ID_WIDTH-1:0] id;
  wire [7:0] len;
  wire [2:0] whole_size, size;
  wire [1:0] burst;
  wire [6:0] start, offset;
  wire [BEAT_WIDTH-1:0] beat;

  wire step = pending && (!mapped || beat_valid) && (!r_valid_o || r_ready_i);
  wire ends_piece = count_q == len;
  wire ends_whole = !NARROWS || ends_part;

  nocgen_fifo #(.DEPTH(OUTSTANDING), .WIDTH(ID_WIDTH + 25)) u_pending (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .push_i (issue),
      .room_o (pending_room),
      .data_i ({mapped_i, last_i, asked_id, asked_len, asked_shape}),
      .valid_o(pending),
      .pop_i  (step && ends_piece),
      .data_o ({mapped, last, id, len, whole_size, burst, size, start})
  );

  wire [FLIT_WIDTH-1:0] unused_flit = response_flit_i;
  wire [TARGET_WIDTH-1:0] unused_target = target_i;
  generate
    if (BUFFERED) begin : g_buffered
      wire fits;
      assign may_enter = !mapped_i || fits;
      assign response_ready_o = 1'b1;
      nocgen_axi_reorder #(.INDEX_WIDTH(SLOT_WIDTH), .TAG_WIDTH(TAG_WIDTH), .WIDTH(BEAT_WIDTH)) u_slots (
          .clk_i     (clk_i),
          .rst_ni    (rst_ni),
          .len_i     (asked_len),
          .fits_o    (fits),
          .tag_o     (tag),
          .reserve_i (issue && mapped_i),
          .fill_i    (response_valid_i),
          .fill_tag_i(response_flit_i[0+:TAG_WIDTH]),
          .data_i    (response_flit_i[TAG_WIDTH+:BEAT_WIDTH]),
          .valid_o   (beat_valid),
          .pop_i     (step && mapped),
          .data_o    (beat)
      );
    end else begin : g_direct
      reg [TARGET_WIDTH+ID_WIDTH-1:0] flow_q;
      always @(posedge clk_i) if (issue) flow_q <= {target_i, asked_id};
      assign may_enter = !pending || flow_q == {target_i, asked_id};
      assign tag = {TAG_WIDTH{1'b0}};
      assign beat_valid = response_valid_i;
      assign beat = response_flit_i[TAG_WIDTH+:BEAT_WIDTH];
      assign response_ready_o = step && mapped;
    end
  endgenerate

  wire [8*BYTES-1:0] data;
  wire [BYTES-1:0] active, unused_strobes;
  wire [STATUS_WIDTH-1:0] status;
  nocgen_axi_beat_offset u_offset (
      .start_i     (start),
      .size_i      (size),
      .burst_i     (burst),
      .len_i       (len[3:0]),
      .count_i     (count_q[6:0]),
      .whole_size_i(whole_size),
      .offset_o    (offset),
      .ends_whole_o(ends_part)
  );
  nocgen_axi_lanes #(.FROM_SIZE(LINK_SIZE), .TO_SIZE(BUS_SIZE)) u_lanes (
      .offset_i (offset),
      .size_i   (size),
      .data_i   (mapped ? beat[0+:LINK_WIDTH] : {LINK_WIDTH{1'b0}}),
      .strobes_i({1 << LINK_SIZE{1'b0}}),
      .data_o   (data),
      .strobes_o(unused_strobes),
      .active_o (active)
  );
  wire joining = NARROWS && joining_q;
  nocgen_axi_merge_status #(.WIDTH(STATUS_WIDTH)) u_status (
      .first_i (!joining),
      .so_far_i(r_status_o[1:0]),
      .mapped_i(mapped),
      .part_i  (beat[LINK_WIDTH+:STATUS_WIDTH]),
      .merged_o(status)
  );

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      r_valid_o <= 1'b0;
      joining_q <= 1'b0;
      count_q <= 8'd0;
    end else if (step) begin
      r_valid_o <= ends_whole;
      joining_q <= !ends_whole;
      count_q <= ends_piece ? 8'd0 : count_q + 8'd1;
    end else if (r_ready_i) begin
      r_valid_o <= 1'b0;
    end
    if (step) {r_id_o, r_status_o, r_last_o} <= {id, status, last && ends_piece};
  end

  // A part is at least four bytes. The first fills every lane, so that none is left unknown.
  genvar lane;
  generate
    for (lane = 0; lane < BYTES; lane = lane + 4) begin : g_word
      always @(posedge clk_i) if (step && (!joining || |active[lane+:4])) r_data_o[8*lane+:32] <= data[8*lane+:32];
    end
  endgenerate
endmodule
