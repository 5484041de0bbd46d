// A manager's writes, from their pieces on. A piece and its data are one packet, so two bursts
// cannot interleave. Responses leave in the order of the requests, one for each burst. The data of
// an unmapped piece is taken and dropped, and its response is DECERR. Beats are counted by AWLEN.
//
// With BUFFERED, a packet enters the network only when all of it is here.
//
// An AW flit is {piece, tag}, a W flit {user, strobes, data}, and a B flit {user, resp, tag}.
module nocgen_axi_manager_writes #(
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
    parameter [0:0] BUFFERED = 1,  // a packet is gathered here before it is sent
    parameter BUFFER_FLITS = 68,   // more than the flits of the longest packet
    parameter OUTSTANDING = 4      // pieces in flight; 1 to 2**TAG_WIDTH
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

    input  wire                     w_valid_i,
    output wire                     w_ready_o,
    input  wire [(8<<BUS_SIZE)-1:0] w_data_i,
    input  wire [(1<<BUS_SIZE)-1:0] w_strobes_i,
    input  wire [STATUS_WIDTH-2:0]  w_user_i,  // with a zero above it

    output wire                     request_valid_o,
    input  wire                     request_ready_i,
    output wire [FLIT_WIDTH-1:0]    request_flit_o,
    output wire                     request_last_o,
    output wire [TARGET_WIDTH-1:0]  request_target_o,
    input  wire                     response_valid_i,  // always taken
    input  wire [FLIT_WIDTH-1:0]    response_flit_i,

    output reg                      b_valid_o,
    input  wire                     b_ready_i,
    output reg  [ID_WIDTH-1:0]      b_id_o,
    output reg  [STATUS_WIDTH-1:0]  b_status_o
);
  generate
    if (FLIT_WIDTH < PIECE_WIDTH + TAG_WIDTH || FLIT_WIDTH < STATUS_WIDTH - 2 + (9 << LINK_SIZE)) begin : g_refuses_flit
      FLIT_WIDTH_must_hold_AW_and_W u_error ();
    end
  endgenerate

  localparam LINK_BYTES = 1 << LINK_SIZE;
  localparam SLOT_WIDTH = OUTSTANDING > 1 ? $clog2(OUTSTANDING) : 1;
  localparam [0:0] STEERS = NARROWS || BUS_SIZE != LINK_SIZE;

  // The piece whose data is being taken.
  reg busy_q, mapped_q, last_q;
  reg [ID_WIDTH-1:0] id_q;
  reg [7:0] len_q, count_q;
  reg [2:0] whole_size_q, size_q;
  reg [1:0] burst_q;
  reg [6:0] start_q;

  wire pending_room, slot_free, may_start, flit_ready, ends_part;
  wire admitted = !busy_q && pending_room && slot_free && may_start;
  assign piece_ready_o = admitted && (!mapped_i || flit_ready);
  wire start = piece_valid_i && piece_ready_o;
  wire can_step = busy_q && (!mapped_q || flit_ready);
  wire step = can_step && w_valid_i;
  wire ends_piece = busy_q && count_q == len_q;
  assign w_ready_o = can_step && (!NARROWS || ends_part);

  always @(posedge clk_i) begin
    if (!rst_ni) busy_q <= 1'b0;
    else busy_q <= start || (busy_q && !(step && ends_piece));

    if (start) begin
      {mapped_q, last_q, whole_size_q, start_q} <= {mapped_i, last_i, whole_size_i, start_i};
      {burst_q, size_q, len_q} <= {piece_i[BURST_LOW+:2], piece_i[SIZE_LOW+:3], piece_i[LEN_LOW+:8]};
      id_q <= piece_i[ID_LOW+:ID_WIDTH];
      count_q <= 8'd0;
    end else if (step) begin
      count_q <= count_q + 8'd1;
    end
  end

  wire [6:0] offset;
  wire [8*LINK_BYTES-1:0] data;
  wire [LINK_BYTES-1:0] strobes, active;
  wire [TAG_WIDTH-1:0] tag;
  wire [FLIT_WIDTH-1:0] address_flit, data_flit;
  nocgen_axi_beat_offset u_offset (
      .start_i     (start_q),
      .size_i      (size_q),
      .burst_i     (burst_q),
      .len_i       (len_q[3:0]),
      .count_i     (count_q[6:0]),
      .whole_size_i(whole_size_q),
      .offset_o    (offset),
      .ends_whole_o(ends_part)
  );
  nocgen_axi_lanes #(.FROM_SIZE(BUS_SIZE), .TO_SIZE(LINK_SIZE)) u_lanes (
      .offset_i (offset),
      .size_i   (size_q),
      .data_i   (w_data_i),
      .strobes_i(w_strobes_i),
      .data_o   (data),
      .strobes_o(strobes),
      .active_o (active)
  );
  nocgen_axi_resize #(.FROM(PIECE_WIDTH + TAG_WIDTH), .TO(FLIT_WIDTH)) u_address (
      .value_i({piece_i, tag}),
      .value_o(address_flit)
  );
  nocgen_axi_resize #(.FROM(STATUS_WIDTH - 1 + 9 * LINK_BYTES), .TO(FLIT_WIDTH)) u_data (
      .value_i({w_user_i, STEERS ? strobes & active : strobes, data}),
      .value_o(data_flit)
  );
  wire flit_valid = busy_q ? mapped_q && w_valid_i : piece_valid_i && mapped_i && admitted;
  wire [FLIT_WIDTH-1:0] flit = busy_q ? data_flit : address_flit;

  generate
    if (BUFFERED) begin : g_buffered
      reg [TARGET_WIDTH-1:0] target_q;
      always @(posedge clk_i) if (start) target_q <= target_i;

      wire unused_valid;
      wire sent = request_valid_o && request_ready_i;
      nocgen_fifo #(.DEPTH(BUFFER_FLITS), .WIDTH(1 + FLIT_WIDTH)) u_flits (
          .clk_i  (clk_i),
          .rst_ni (rst_ni),
          .push_i (flit_valid && flit_ready),
          .room_o (flit_ready),
          .data_i ({ends_piece, flit}),
          .valid_o(unused_valid),
          .pop_i  (sent),
          .data_o ({request_last_o, request_flit_o})
      );
      // A word for each packet that is complete.
      nocgen_fifo #(.DEPTH(4), .WIDTH(TARGET_WIDTH)) u_packets (
          .clk_i  (clk_i),
          .rst_ni (rst_ni),
          .push_i (step && ends_piece && mapped_q),
          .room_o (may_start),
          .data_i (target_q),
          .valid_o(request_valid_o),
          .pop_i  (sent && request_last_o),
          .data_o (request_target_o)
      );
    end else begin : g_direct
      // An address does not claim a path before its first beat is on offer.
      reg data_waits_q;
      always @(posedge clk_i) data_waits_q <= rst_ni && w_valid_i && !w_ready_o;
      assign may_start = data_waits_q;
      assign flit_ready = request_ready_i;
      assign {request_valid_o, request_last_o, request_flit_o} = {flit_valid, ends_piece, flit};
      assign request_target_o = target_i;
    end
  endgenerate

  // The oldest piece whose data has been taken, and its response.
  reg joining_q;
  wire pending, mapped, last, answered;
  wire [ID_WIDTH-1:0] id;
  wire [STATUS_WIDTH-1:0] answer, status;
  wire retire = pending && (!mapped || answered) && (!b_valid_o || b_ready_i);
  wire [FLIT_WIDTH-1:0] unused_flit = response_flit_i;

  nocgen_fifo #(.DEPTH(OUTSTANDING), .WIDTH(ID_WIDTH + 2)) u_pending (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .push_i (step && ends_piece),
      .room_o (pending_room),
      .data_i ({mapped_q, last_q, id_q}),
      .valid_o(pending),
      .pop_i  (retire),
      .data_o ({mapped, last, id})
  );
  nocgen_axi_reorder #(.INDEX_WIDTH(SLOT_WIDTH), .TAG_WIDTH(TAG_WIDTH), .WIDTH(STATUS_WIDTH)) u_slots (
      .clk_i     (clk_i),
      .rst_ni    (rst_ni),
      .len_i     (8'd0),
      .fits_o    (slot_free),
      .tag_o     (tag),
      .reserve_i (start && mapped_i),
      .fill_i    (response_valid_i),
      .fill_tag_i(response_flit_i[0+:TAG_WIDTH]),
      .data_i    (response_flit_i[TAG_WIDTH+:STATUS_WIDTH]),
      .valid_o   (answered),
      .pop_i     (retire && mapped),
      .data_o    (answer)
  );
  nocgen_axi_merge_status #(.WIDTH(STATUS_WIDTH)) u_status (
      .first_i (!joining_q),
      .so_far_i(b_status_o[1:0]),
      .mapped_i(mapped),
      .part_i  (answer),
      .merged_o(status)
  );

  always @(posedge clk_i) begin
    if (!rst_ni) {b_valid_o, joining_q} <= 2'b00;
    else if (retire) {b_valid_o, joining_q} <= {last, !last};
    else if (b_ready_i) b_valid_o <= 1'b0;
    if (retire) {b_id_o, b_status_o} <= {id, status};
  end
endmodule
