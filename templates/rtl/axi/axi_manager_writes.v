// A manager's writes: from AW and W to the network, and from the network to B. Each stage is there only if it is needed.
// A piece is one packet, so two cannot interleave, and its address rides beside each of its beats.
// The data of an unmapped piece is taken and dropped.
//
//   AW -> pieces -> admission by order -> register -+-> beats -> network
//   W  -> guard, or registers ----------------------+
//   B  <- merge <- DECERR <- order and guard <- network
module nocgen_axi_manager_writes #(
    parameter ADDRESS_WIDTH = 32,         // bits of the manager's address; at least 13
    parameter LOCAL_WIDTH = 28,           // bits of an address in the network; at least 13
    parameter TARGET_WIDTH = 2,           // bits of a subordinate's number
    parameter ID_WIDTH = 4,               // bits of the manager's ID; at least 1
    parameter REST_WIDTH = 15,            // bits of the attributes, which are carried unchanged
    parameter USER_WIDTH = 1,             // bits of WUSER and BUSER; at least 1
    parameter BUS_SIZE = 3,               // log2 of the bytes of the manager's beat; 2 to 7
    parameter LINK_SIZE = 3,              // log2 of the bytes of a beat in the network; 2 to 7
    parameter [8*16-1:0] PIECES = "cut",  // how bursts become pieces, "cut" or "split"; see axi_pieces.v
    parameter LONGEST = 4,                // log2 of the most beats in a piece; 0 to 8
    parameter OUTSTANDING = 4,            // pieces in flight; at least 1
    parameter BEATS = 0,                  // of the guard's buffer, in which a piece is gathered before it is sent; or 0
    parameter [0:0] GUARDS_B = 1'b0,      // responses wait here, and not in the network; they always do with IN_ORDER
    // All responses come in the order of the requests, and not only each ID's. WREADY then also waits for the address.
    parameter [0:0] IN_ORDER = 1'b0,
    parameter CLASS_WIDTH = 0             // log2 of the classes of IDs that can overtake one another; 0 with IN_ORDER
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire                      aw_valid_i,
    output wire                      aw_ready_o,
    input  wire [ID_WIDTH-1:0]       aw_id_i,
    input  wire [ADDRESS_WIDTH-1:0]  aw_addr_i,
    input  wire [7:0]                aw_len_i,
    input  wire [2:0]                aw_size_i,
    input  wire [1:0]                aw_burst_i,
    input  wire                      aw_lock_i,
    input  wire [REST_WIDTH-1:0]     aw_rest_i,
    input  wire                      w_valid_i,
    output wire                      w_ready_o,
    input  wire [(8<<BUS_SIZE)-1:0]  w_data_i,
    input  wire [(1<<BUS_SIZE)-1:0]  w_strb_i,
    input  wire [USER_WIDTH-1:0]     w_user_i,
    output wire                      b_valid_o,
    input  wire                      b_ready_i,
    output wire [ID_WIDTH-1:0]       b_id_o,
    output wire [1:0]                b_resp_o,
    output wire [USER_WIDTH-1:0]     b_user_o,

    output wire [ADDRESS_WIDTH-1:0]  map_address_o,
    input  wire                      map_mapped_i,
    input  wire [TARGET_WIDTH-1:0]   map_target_i,
    input  wire [LOCAL_WIDTH-1:0]    map_local_i,
    input  wire [3:0]                map_granule_i,

    output wire                      request_valid_o,
    input  wire                      request_ready_i,  // from a register
    output wire [TARGET_WIDTH-1:0]   request_target_o,
    output wire [ID_WIDTH-1:0]       request_id_o,
    output wire [LOCAL_WIDTH-1:0]    request_addr_o,
    output wire [7:0]                request_len_o,
    output wire [2:0]                request_size_o,
    output wire [1:0]                request_burst_o,
    output wire                      request_lock_o,
    output wire [REST_WIDTH-1:0]     request_rest_o,
    output wire [(8<<LINK_SIZE)-1:0] request_data_o,
    output wire [(1<<LINK_SIZE)-1:0] request_strb_o,
    output wire [USER_WIDTH-1:0]     request_user_o,
    output wire                      request_last_o,
    input  wire                      response_valid_i,
    output wire                      response_ready_o,
    input  wire [TARGET_WIDTH-1:0]   response_source_i,
    input  wire [ID_WIDTH-1:0]       response_id_i,
    input  wire [1:0]                response_resp_i,
    input  wire [USER_WIDTH-1:0]     response_user_i
);
  generate
    if (BEATS > 0 && BEATS <= 1 << LONGEST) begin : g_refuses_beats
      BEATS_must_be_more_than_the_longest_piece u_error ();
    end
  endgenerate

  localparam BEAT_WIDTH = USER_WIDTH + (9 << BUS_SIZE);
  localparam [0:0] HAS_NOTES = PIECES == "split" || (LONGEST >= 4 && LONGEST < 8);

  reg running_q;
  always @(posedge clk_i) running_q <= rst_ni;

  wire has_room, is_awaited, data_room;
  assign aw_ready_o = running_q && has_room;
  assign w_ready_o = is_awaited && data_room;

  generate
    if (IN_ORDER) begin : g_address_first
      // Each less one: the beats of the address that has just come, and those of the earlier ones. There are three at most.
      reg [10:0] announced_q, owed_q;
      assign is_awaited = !owed_q[10] || !announced_q[10];
      always @(posedge clk_i) begin
        announced_q <= rst_ni && aw_valid_i && aw_ready_o ? {3'd0, aw_len_i} : {11{1'b1}};
        owed_q <= rst_ni ? owed_q + announced_q + {10'd0, !(w_valid_i && w_ready_o)} : {11{1'b1}};
      end
    end else begin : g_data_early
      assign is_awaited = running_q;
    end
  endgenerate

  // A burst's last piece stays in the cutter until the one before it is sent. If the next burst's data must wait for
  // its address, that address needs a register of its own, or the buffer would stand empty meanwhile.
  localparam BURST_WIDTH = ID_WIDTH + REST_WIDTH + ADDRESS_WIDTH + 14;
  wire [BURST_WIDTH-1:0] offered = {aw_id_i, aw_rest_i, aw_addr_i, aw_len_i, aw_size_i, aw_burst_i, aw_lock_i};
  wire [BURST_WIDTH-1:0] whole;
  wire has_whole, takes_whole;
  generate
    if (IN_ORDER && BEATS > 0 && PIECES == "cut" && HAS_NOTES) begin : g_next_address
      nocgen_stage #(.WIDTH(BURST_WIDTH)) u_burst (
          .clk_i  (clk_i),
          .rst_ni (rst_ni),
          .valid_i(aw_valid_i && running_q),
          .ready_o(has_room),
          .data_i (offered),
          .valid_o(has_whole),
          .ready_i(takes_whole),
          .data_o (whole)
      );
    end else begin : g_this_address
      assign {has_whole, has_room, whole} = {aw_valid_i && running_q, takes_whole, offered};
    end
  endgenerate

  // The piece that is next to be admitted.
  wire has_piece, mapped, ends_burst, admits, may_leave, lock;
  wire [TARGET_WIDTH-1:0] target;
  wire [ID_WIDTH-1:0] id;
  wire [LOCAL_WIDTH-1:0] address;
  wire [7:0] len, wholes;
  wire [2:0] size;
  wire [1:0] burst;
  wire [REST_WIDTH-1:0] rest;
  wire [18:0] shape;
  nocgen_axi_pieces #(
      .KIND         (PIECES),
      .ADDRESS_WIDTH(ADDRESS_WIDTH),
      .LOCAL_WIDTH  (LOCAL_WIDTH),
      .PLACE_WIDTH  (1 + TARGET_WIDTH),
      .REST_WIDTH   (ID_WIDTH + REST_WIDTH),
      .LONGEST      (LONGEST),
      .BUS_SIZE     (BUS_SIZE),
      .WIDEST       (BUS_SIZE < LINK_SIZE ? BUS_SIZE : LINK_SIZE)
  ) u_pieces (
      .clk_i        (clk_i),
      .rst_ni       (rst_ni),
      .valid_i      (has_whole),
      .ready_o      (takes_whole),
      .address_i    (whole[14+:ADDRESS_WIDTH]),
      .len_i        (whole[13:6]),
      .size_i       (whole[5:3]),
      .burst_i      (whole[2:1]),
      .lock_i       (whole[0]),
      .rest_i       (whole[BURST_WIDTH-1-:ID_WIDTH+REST_WIDTH]),
      .map_address_o(map_address_o),
      .map_local_i  (map_local_i),
      .map_place_i  ({map_mapped_i, map_target_i}),
      .map_granule_i(map_granule_i),
      .valid_o      (has_piece),
      .ready_i      (admits && may_leave),
      .place_o      ({mapped, target}),
      .address_o    (address),
      .len_o        (len),
      .size_o       (size),
      .burst_o      (burst),
      .lock_o       (lock),
      .rest_o       ({id, rest}),
      .last_o       (ends_burst),
      .shape_o      (shape),
      .wholes_o     (wholes)
  );

  // The piece whose beats are being sent. Meanwhile the next address is taken, so that its data can follow.
  wire is_sending, is_mapped, has_data, first, ends_whole, is_sent;
  wire [18:0] sent_shape;
  wire [7:0] sent_wholes;
  wire [BEAT_WIDTH-1:0] beat;
  wire step = is_sending && has_data && request_ready_i;
  assign request_valid_o = is_sending && has_data && is_mapped;
  assign request_user_o = beat[BEAT_WIDTH-1-:USER_WIDTH];
  nocgen_stage #(.WIDTH(TARGET_WIDTH + ID_WIDTH + LOCAL_WIDTH + REST_WIDTH + 42)) u_piece (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .valid_i(has_piece && admits),
      .ready_o(may_leave),
      .data_i ({mapped, shape, wholes, target, id, address, len, size, burst, lock, rest}),
      .valid_o(is_sending),
      .ready_i(is_sent),
      .data_o ({is_mapped, sent_shape, sent_wholes, request_target_o, request_id_o, request_addr_o, request_len_o,
                request_size_o, request_burst_o, request_lock_o, request_rest_o})
  );

  generate
    if (BEATS > 0) begin : g_guarded
      wire has_all, has_any;
      assign has_data = has_all || !first;
      // At a last beat, any data is all of it, and that is known sooner.
      assign is_sent = has_any && request_ready_i && request_last_o;
      nocgen_axi_write_buffer #(.DEPTH(BEATS), .WIDTH(BEAT_WIDTH)) u_buffer (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .push_i   (w_valid_i && w_ready_o),
          .room_o   (data_room),
          .data_i   ({w_user_i, w_strb_i, w_data_i}),
          .len_i    (sent_wholes),
          .has_all_o(has_all),
          .has_any_o(has_any),
          .pop_i    (step && ends_whole),
          .data_o   (beat)
      );
    end else begin : g_unguarded
      wire unused_when_unguarded = &{1'b0, sent_wholes, first};
      wire has_offer, has_space;
      wire [BEAT_WIDTH-1:0] offer;
      assign is_sent = step && request_last_o;
      // Data that can come with its address passes as many registers, or the next burst would wait a cycle.
      if (IN_ORDER) begin : g_after_address
        assign {has_offer, offer, data_room} = {w_valid_i && is_awaited, w_user_i, w_strb_i, w_data_i, has_space};
      end else begin : g_with_address
        nocgen_stage #(.WIDTH(BEAT_WIDTH)) u_early (
            .clk_i  (clk_i),
            .rst_ni (rst_ni),
            .valid_i(w_valid_i && is_awaited),
            .ready_o(data_room),
            .data_i ({w_user_i, w_strb_i, w_data_i}),
            .valid_o(has_offer),
            .ready_i(has_space),
            .data_o (offer)
        );
      end
      nocgen_stage #(.WIDTH(BEAT_WIDTH)) u_data (
          .clk_i  (clk_i),
          .rst_ni (rst_ni),
          .valid_i(has_offer),
          .ready_o(has_space),
          .data_i (offer),
          .valid_o(has_data),
          .ready_i(step && ends_whole),
          .data_o (beat)
      );
    end
  endgenerate

  nocgen_axi_beats #(.FROM_SIZE(BUS_SIZE), .TO_SIZE(LINK_SIZE), .LONGEST(LONGEST)) u_beats (
      .clk_i       (clk_i),
      .rst_ni      (rst_ni),
      .len_i       (request_len_o),
      .shape_i     (sent_shape),
      .data_i      (beat[0+:8<<BUS_SIZE]),
      .strobes_i   (beat[8<<BUS_SIZE+:1<<BUS_SIZE]),
      .step_i      (step),
      .first_o     (first),
      .last_o      (request_last_o),
      .ends_whole_o(ends_whole),
      .data_o      (request_data_o),
      .strobes_o   (request_strb_o)
  );

  wire has_answer, is_final, unused_last;
  wire [ID_WIDTH-1:0] id_class;
  wire [1:0] resp;
  wire takes_answer = b_ready_i || !is_final;
  wire [ID_WIDTH-1:0] unused_class = id_class;
  assign b_valid_o = has_answer && is_final;
  nocgen_axi_responses #(
      .ID_WIDTH    (ID_WIDTH),
      .TARGET_WIDTH(TARGET_WIDTH),
      .WIDTH       (USER_WIDTH + 2),
      .OUTSTANDING (OUTSTANDING),
      .LONGEST     (0),
      .SLOTS       (GUARDS_B || IN_ORDER ? OUTSTANDING : 0),
      .REORDERS    (IN_ORDER),
      .CLASS_WIDTH (CLASS_WIDTH),
      .ONE_ID      (HAS_NOTES),
      .HAS_NOTES   (HAS_NOTES)
  ) u_responses (
      .clk_i            (clk_i),
      .rst_ni           (rst_ni),
      .asks_i           (has_piece),
      .mapped_i         (mapped),
      .target_i         (target),
      .id_i             (id),
      .len_i            (8'd0),
      .note_i           (ends_burst),
      .admits_o         (admits),
      .admit_i          (has_piece && admits && may_leave),
      .drops_i          (is_sending && !is_mapped),
      .response_valid_i (response_valid_i),
      .response_ready_o (response_ready_o),
      .response_source_i(response_source_i),
      .response_id_i    (response_id_i),
      .response_last_i  (1'b1),
      .response_beat_i  ({response_user_i, response_resp_i}),
      .valid_o          (has_answer),
      .ready_i          (takes_answer),
      .id_o             (b_id_o),
      .class_o          (id_class),
      .note_o           (is_final),
      .last_o           (unused_last),
      .beat_o           ({b_user_o, resp})
  );

  generate
    if (HAS_NOTES) begin : g_merged
      localparam INDEX_WIDTH = CLASS_WIDTH > 0 ? CLASS_WIDTH : 1;
      wire unused_goes_on;
      nocgen_axi_merge #(.CLASSES(1 << CLASS_WIDTH), .CLASS_WIDTH(INDEX_WIDTH)) u_merge (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .class_i  (id_class[INDEX_WIDTH-1:0]),
          .part_i   (resp),
          .ends_i   (is_final),
          .step_i   (has_answer && takes_answer),
          .goes_on_o(unused_goes_on),
          .merged_o (b_resp_o)
      );
    end else begin : g_whole
      assign b_resp_o = resp;
    end
  endgenerate
endmodule
