// A manager's reads: from AR to the network, and from the network to R. Each stage is there only if it is needed.
//
//   AR -> pieces -> admission by order and room -> network
//   R  <- joiner <- DECERR <- order and guard   <- network
module nocgen_axi_manager_reads #(
    parameter ADDRESS_WIDTH = 32,         // bits of the manager's address; at least 13
    parameter LOCAL_WIDTH = 28,           // bits of an address in the network; at least 13
    parameter TARGET_WIDTH = 2,           // bits of a subordinate's number
    parameter ID_WIDTH = 4,               // bits of the manager's ID; at least 1
    parameter REST_WIDTH = 15,            // bits of the attributes, which are carried unchanged
    parameter USER_WIDTH = 1,             // bits of RUSER; at least 1
    parameter BUS_SIZE = 3,               // log2 of the bytes of the manager's beat; 2 to 7
    parameter LINK_SIZE = 3,              // log2 of the bytes of a beat in the network; 2 to 7
    parameter [8*16-1:0] PIECES = "cut",  // how bursts become pieces; see axi_pieces.v
    parameter LONGEST = 4,                // log2 of the most beats in a piece; 0 to 8
    parameter OUTSTANDING = 4,            // pieces in flight; at least 1
    parameter [0:0] REGISTERED = 1'b0,    // an admitted piece passes a register, for a faster clock
    parameter SLOTS = 0,                  // beats of the guard's buffer, or 0 for none
    parameter [0:0] IN_ORDER = 1'b0,      // all responses come in the order of the requests, and not only each ID's
    parameter CLASS_WIDTH = 0             // log2 of the classes of IDs that can overtake one another; 0 with IN_ORDER
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire                      ar_valid_i,
    output wire                      ar_ready_o,
    input  wire [ID_WIDTH-1:0]       ar_id_i,
    input  wire [ADDRESS_WIDTH-1:0]  ar_addr_i,
    input  wire [7:0]                ar_len_i,
    input  wire [2:0]                ar_size_i,
    input  wire [1:0]                ar_burst_i,
    input  wire                      ar_lock_i,
    input  wire [REST_WIDTH-1:0]     ar_rest_i,
    output wire                      r_valid_o,
    input  wire                      r_ready_i,
    output wire [ID_WIDTH-1:0]       r_id_o,
    output wire [(8<<BUS_SIZE)-1:0]  r_data_o,
    output wire [1:0]                r_resp_o,
    output wire [USER_WIDTH-1:0]     r_user_o,
    output wire                      r_last_o,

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
    input  wire                      response_valid_i,
    output wire                      response_ready_o,
    input  wire [TARGET_WIDTH-1:0]   response_source_i,
    input  wire [ID_WIDTH-1:0]       response_id_i,
    input  wire [(8<<LINK_SIZE)-1:0] response_data_i,
    input  wire [1:0]                response_resp_i,
    input  wire [USER_WIDTH-1:0]     response_user_i,
    input  wire                      response_last_i
);
  localparam [0:0] STEERS = BUS_SIZE != LINK_SIZE;
  localparam [0:0] HAS_NOTES = STEERS || PIECES == "split" || (LONGEST >= 4 && LONGEST < 8);
  localparam NOTE_WIDTH = STEERS ? 20 : 1;
  localparam REQUEST_WIDTH = TARGET_WIDTH + ID_WIDTH + LOCAL_WIDTH + 14 + REST_WIDTH;

  reg running_q;
  always @(posedge clk_i) running_q <= rst_ni;

  // The piece that is next to be admitted.
  wire has_room, has_piece, mapped, ends_burst, admits, may_leave, lock;
  wire [TARGET_WIDTH-1:0] target;
  wire [ID_WIDTH-1:0] id;
  wire [LOCAL_WIDTH-1:0] address;
  wire [7:0] len;
  wire [2:0] size;
  wire [1:0] burst;
  wire [REST_WIDTH-1:0] rest;
  wire [18:0] shape;
  wire [7:0] unused_wholes;
  assign ar_ready_o = running_q && has_room;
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
      .valid_i      (ar_valid_i && running_q),
      .ready_o      (has_room),
      .address_i    (ar_addr_i),
      .len_i        (ar_len_i),
      .size_i       (ar_size_i),
      .burst_i      (ar_burst_i),
      .lock_i       (ar_lock_i),
      .rest_i       ({ar_id_i, ar_rest_i}),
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
      .wholes_o     (unused_wholes)
  );

  wire [REQUEST_WIDTH-1:0] admitted = {target, id, address, len, size, burst, lock, rest};
  wire [REQUEST_WIDTH-1:0] request;
  wire is_sent = has_piece && mapped && admits;
  assign {request_target_o, request_id_o, request_addr_o, request_len_o} = request[REQUEST_WIDTH-1:6+REST_WIDTH];
  assign {request_size_o, request_burst_o, request_lock_o, request_rest_o} = request[5+REST_WIDTH:0];
  generate
    if (REGISTERED) begin : g_registered
      nocgen_stage #(.WIDTH(REQUEST_WIDTH)) u_request (
          .clk_i  (clk_i),
          .rst_ni (rst_ni),
          .valid_i(is_sent),
          .ready_o(may_leave),
          .data_i (admitted),
          .valid_o(request_valid_o),
          .ready_i(request_ready_i),
          .data_o (request)
      );
    end else begin : g_direct
      assign {request_valid_o, may_leave, request} = {is_sent, request_ready_i, admitted};
    end
  endgenerate

  // A note says whether its piece ends the burst, and above that gives its shape.
  wire [19:0] full_note = {shape, ends_burst};
  wire [NOTE_WIDTH-1:0] note;
  wire [ID_WIDTH-1:0] id_class;
  wire has_beat, is_whole, ends_piece;
  wire [1:0] resp;
  wire [(8<<LINK_SIZE)-1:0] data;
  wire takes_beat = r_ready_i || !is_whole;
  wire unused_in_part = &{1'b0, full_note, id_class};
  assign r_valid_o = has_beat && is_whole;
  assign r_last_o = ends_piece && note[0];
  nocgen_axi_responses #(
      .ID_WIDTH    (ID_WIDTH),
      .TARGET_WIDTH(TARGET_WIDTH),
      .WIDTH       (USER_WIDTH + (8 << LINK_SIZE) + 2),
      .OUTSTANDING (OUTSTANDING),
      .LONGEST     (LONGEST),
      .SLOTS       (SLOTS),
      .PASSES      (1'b1),
      .REORDERS    (IN_ORDER && SLOTS > 0),
      .CLASS_WIDTH (CLASS_WIDTH),
      .ONE_ID      (IN_ORDER || HAS_NOTES),
      .HAS_NOTES   (HAS_NOTES),
      .NOTE_WIDTH  (NOTE_WIDTH)
  ) u_responses (
      .clk_i            (clk_i),
      .rst_ni           (rst_ni),
      .asks_i           (has_piece),
      .mapped_i         (mapped),
      .target_i         (target),
      .id_i             (id),
      .len_i            (len),
      .note_i           (full_note[NOTE_WIDTH-1:0]),
      .admits_o         (admits),
      .admit_i          (has_piece && admits && may_leave),
      .drops_i          (1'b0),
      .response_valid_i (response_valid_i),
      .response_ready_o (response_ready_o),
      .response_source_i(response_source_i),
      .response_id_i    (response_id_i),
      .response_last_i  (response_last_i),
      .response_beat_i  ({response_user_i, response_data_i, response_resp_i}),
      .valid_o          (has_beat),
      .ready_i          (takes_beat),
      .id_o             (r_id_o),
      .class_o          (id_class),
      .note_o           (note),
      .last_o           (ends_piece),
      .beat_o           ({r_user_o, data, resp})
  );

  generate
    if (STEERS) begin : g_steered
      localparam INDEX_WIDTH = CLASS_WIDTH > 0 ? CLASS_WIDTH : 1;
      nocgen_axi_joiner #(.FROM_SIZE(LINK_SIZE), .TO_SIZE(BUS_SIZE), .CLASSES(1 << CLASS_WIDTH), .CLASS_WIDTH(INDEX_WIDTH)) u_joiner (
          .clk_i     (clk_i),
          .rst_ni    (rst_ni),
          .class_i   (id_class[INDEX_WIDTH-1:0]),
          .shape_i   (note[NOTE_WIDTH-1-:19]),
          .last_i    (ends_piece),
          .resp_i    (resp),
          .data_i    (data),
          .step_i    (has_beat && takes_beat),
          .is_whole_o(is_whole),
          .resp_o    (r_resp_o),
          .data_o    (r_data_o)
      );
    end else begin : g_straight
      assign {is_whole, r_resp_o, r_data_o} = {1'b1, resp, data};
    end
  endgenerate
endmodule
