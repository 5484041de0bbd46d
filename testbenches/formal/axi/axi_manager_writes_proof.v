// A manager's writes, between any manager and any network.
module nocgen_axi_manager_writes_proof #(
    parameter BUS_SIZE = 2,               // these go to the port, which describes them
    parameter LINK_SIZE = 2,
    parameter [8*16-1:0] PIECES = "cut",
    parameter LONGEST = 1,
    parameter OUTSTANDING = 2,
    parameter ID_WIDTH = 1,
    parameter CLASS_WIDTH = 0,
    parameter [0:0] IN_ORDER = 1'b0,
    parameter BEATS = 0,
    parameter [0:0] GUARDS_B = 1'b0,
    parameter STRIPE_SIZE = 12,           // log2 of the bytes of a stripe of the address map
    parameter [1:0] MOST_LEN = 2'd3,      // the most beats of a burst, less one
    parameter [0:0] REORDERS = 1'b0       // responses should be able to overtake each other
) (
    input wire clk_i,
    input wire rst_ni
);
  wire aw_valid, aw_ready, aw_lock, aw_mark, w_valid, w_ready, w_mark;
  wire b_valid, b_user, mapped, target, request_valid, request_target, request_lock, request_mark, w_last;
  wire request_last, response_valid, response_ready, response_source, response_mark, delays;
  wire b_ready = $anyseq, request_ready = $anyseq;
  wire [ID_WIDTH-1:0] aw_id, b_id, request_id, response_id;
  wire [13:0] aw_addr, map_address;
  wire [12:0] request_addr;
  wire [7:0] aw_len, request_len;
  wire [3:0] granule;
  wire [2:0] aw_size, request_size;
  wire [1:0] aw_burst, under_way, b_resp, request_burst;
  wire [(8<<LINK_SIZE)-1:0] request_data;

  // Dropping the beats of an unmapped burst takes the longest.
  nocgen_axi_any_requester #(
      .WRITES(1'b1), .ID_WIDTH(ID_WIDTH), .IDS(1 << ID_WIDTH), .BUS_SIZE(BUS_SIZE), .MOST_LEN(MOST_LEN), .IN_ORDER(IN_ORDER),
      .REFUSES(1'b1), .MOST_QUIET_CYCLES(BUS_SIZE > LINK_SIZE ? 12 : 7)
  ) u_manager (
      .clk_i(clk_i), .rst_ni(rst_ni), .valid_o(aw_valid), .ready_i(aw_ready), .id_o(aw_id), .address_o(aw_addr), .len_o(aw_len),
      .size_o(aw_size), .burst_o(aw_burst), .lock_o(aw_lock), .mark_o(aw_mark), .beat_valid_o(w_valid), .beat_ready_i(w_ready),
      .beat_mark_o(w_mark), .beat_last_o(w_last), .response_valid_i(b_valid), .response_ready_i(b_ready), .response_id_i(b_id),
      .response_refuses_i(&b_resp), .response_mark_i(b_user), .response_last_i(1'b1), .under_way_i(under_way),
      .is_quiet_i(request_ready && !request_valid && !delays && !(response_valid && response_ready))
  );
  nocgen_axi_any_map #(.STRIPE_SIZE(STRIPE_SIZE)) u_map (map_address, mapped, target, granule);

  nocgen_axi_manager_writes #(
      .ADDRESS_WIDTH(14), .LOCAL_WIDTH(13), .TARGET_WIDTH(1), .ID_WIDTH(ID_WIDTH), .REST_WIDTH(1), .USER_WIDTH(1),
      .BUS_SIZE(BUS_SIZE), .LINK_SIZE(LINK_SIZE), .PIECES(PIECES), .LONGEST(LONGEST), .OUTSTANDING(OUTSTANDING),
      .BEATS(BEATS), .GUARDS_B(GUARDS_B), .IN_ORDER(IN_ORDER), .CLASS_WIDTH(CLASS_WIDTH)
  ) u_port (
      .clk_i(clk_i), .rst_ni(rst_ni), .aw_valid_i(aw_valid), .aw_ready_o(aw_ready), .aw_id_i(aw_id), .aw_addr_i(aw_addr),
      .aw_len_i(aw_len), .aw_size_i(aw_size), .aw_burst_i(aw_burst), .aw_lock_i(aw_lock), .aw_rest_i(aw_mark),
      .w_valid_i(w_valid), .w_ready_o(w_ready), .w_data_i({8 << BUS_SIZE{w_mark}}), .w_strb_i({1 << BUS_SIZE{1'b1}}),
      .w_user_i(1'b0), .b_valid_o(b_valid), .b_ready_i(b_ready), .b_id_o(b_id), .b_resp_o(b_resp), .b_user_o(b_user),
      .map_address_o(map_address), .map_mapped_i(mapped), .map_target_i(target), .map_local_i(map_address[12:0]),
      .map_granule_i(granule), .request_valid_o(request_valid), .request_ready_i(request_ready),
      .request_target_o(request_target), .request_id_o(request_id), .request_addr_o(request_addr),
      .request_len_o(request_len), .request_size_o(request_size), .request_burst_o(request_burst),
      .request_lock_o(request_lock), .request_rest_o(request_mark), .request_data_o(request_data),
      .request_last_o(request_last), .response_valid_i(response_valid),
      .response_ready_o(response_ready), .response_source_i(response_source), .response_id_i(response_id),
      .response_resp_i(2'd0), .response_user_i(response_mark)
  );

  // A piece is a packet, and every flit of it has the same address.
  reg in_packet_q;
  wire sends = request_valid && request_ready, changes_address;
  always @(posedge clk_i) in_packet_q <= rst_ni && (sends ? !request_last : in_packet_q);
  nocgen_steady_offer #(.WIDTH(ID_WIDTH + 29)) u_packet (
      .clk_i(clk_i), .rst_ni(rst_ni), .valid_i(sends || in_packet_q), .ready_i(sends && request_last),
      .word_i({request_target, request_id, request_addr, request_len, request_size, request_burst, request_lock, request_mark}),
      .is_broken_o(changes_address)
  );
  nocgen_assertion u_axi_writes__shared (clk_i, rst_ni, changes_address);
  nocgen_axi_write_checks #(.MOST(1)) u_writes (
      .clk_i(clk_i), .rst_ni(rst_ni), .takes_address_i(sends && request_last), .key_i(1'b0), .len_i(request_len),
      .address_mark_i(request_mark), .takes_beat_i(sends), .beat_mark_i(request_data[0]),
      .last_i(request_last), .completes_o(), .key_o(), .mark_o()
  );

  nocgen_axi_any_responder #(.ENTRIES(OUTSTANDING), .KEY_WIDTH(1 + ID_WIDTH), .REORDERS(REORDERS)) u_network (
      .clk_i(clk_i), .rst_ni(rst_ni), .asks_i(sends && request_last), .key_i({request_target, request_id}), .len_i(8'd0),
      .mark_i(request_mark), .valid_o(response_valid), .ready_i(response_ready), .key_o({response_source, response_id}),
      .mark_o(response_mark), .last_o(), .delays_o(delays), .under_way_o(under_way)
  );

  // With a guard, the network waits for the manager neither in a packet nor with a response.
  nocgen_assertion #(2) u_axi_room__shared (clk_i, rst_ni, {
      BEATS > 0 && in_packet_q && !request_valid, (GUARDS_B || IN_ORDER) && response_valid && !response_ready
  });
  nocgen_assertion #(.IS_COVER(1)) u_beat_before_its_address__cover (clk_i, rst_ni, w_valid && !aw_valid && w_mark && aw_mark);
endmodule
