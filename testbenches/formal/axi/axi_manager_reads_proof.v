// A manager's reads, between any manager and any network.
module nocgen_axi_manager_reads_proof #(
    parameter BUS_SIZE = 2,               // these go to the port, which describes them
    parameter LINK_SIZE = 2,
    parameter [8*16-1:0] PIECES = "cut",
    parameter LONGEST = 1,
    parameter OUTSTANDING = 2,
    parameter ID_WIDTH = 1,
    parameter CLASS_WIDTH = 0,
    parameter [0:0] IN_ORDER = 1'b0,
    parameter SLOTS = 0,
    parameter [0:0] REGISTERED = 1'b0,
    parameter STRIPE_SIZE = 12,           // log2 of the bytes of a stripe of the address map
    parameter [1:0] MOST_LEN = 2'd3,      // the most beats of a burst, less one
    parameter [0:0] REORDERS = 1'b0       // responses should be able to overtake each other
) (
    input wire clk_i,
    input wire rst_ni
);
  wire ar_valid, ar_ready, ar_lock, ar_mark, r_valid, r_last, mapped, target;
  wire request_valid, request_target, request_mark, response_valid, response_ready, response_source, response_mark;
  wire response_last, delays;
  // The network holds two pieces at most. A port that may ask for more is made to wait.
  reg [1:0] held_q;
  wire r_ready = $anyseq, network_takes = $anyseq;
  wire request_ready = network_takes && (OUTSTANDING <= 2 || held_q != 2'd2);
  wire [ID_WIDTH-1:0] ar_id, r_id, request_id, response_id;
  wire [13:0] ar_addr, map_address;
  wire [7:0] ar_len, request_len;
  wire [3:0] granule;
  wire [2:0] ar_size;
  wire [1:0] under_way, ar_burst, r_resp;
  wire [(8<<BUS_SIZE)-1:0] r_data;

  nocgen_axi_any_requester #(.ID_WIDTH(ID_WIDTH), .IDS(1 << ID_WIDTH), .BUS_SIZE(BUS_SIZE), .MOST_LEN(MOST_LEN), .IN_ORDER(IN_ORDER), .REFUSES(1'b1)) u_manager (
      .clk_i(clk_i), .rst_ni(rst_ni), .valid_o(ar_valid), .ready_i(ar_ready), .id_o(ar_id), .address_o(ar_addr), .len_o(ar_len),
      .size_o(ar_size), .burst_o(ar_burst), .lock_o(ar_lock), .mark_o(ar_mark), .beat_ready_i(1'b0), .response_valid_i(r_valid),
      .response_ready_i(r_ready), .response_id_i(r_id), .response_refuses_i(&r_resp), .response_mark_i(r_data[0]),
      .response_last_i(r_last), .under_way_i(under_way),
      .is_quiet_i(request_ready && !request_valid && !delays && !(response_valid && response_ready))
  );
  nocgen_axi_any_map #(.STRIPE_SIZE(STRIPE_SIZE)) u_map (map_address, mapped, target, granule);

  nocgen_axi_manager_reads #(
      .ADDRESS_WIDTH(14), .LOCAL_WIDTH(13), .TARGET_WIDTH(1), .ID_WIDTH(ID_WIDTH), .REST_WIDTH(1), .USER_WIDTH(1),
      .BUS_SIZE(BUS_SIZE), .LINK_SIZE(LINK_SIZE), .PIECES(PIECES), .LONGEST(LONGEST), .OUTSTANDING(OUTSTANDING),
      .SLOTS(SLOTS), .REGISTERED(REGISTERED), .IN_ORDER(IN_ORDER), .CLASS_WIDTH(CLASS_WIDTH)
  ) u_port (
      .clk_i(clk_i), .rst_ni(rst_ni), .ar_valid_i(ar_valid), .ar_ready_o(ar_ready), .ar_id_i(ar_id), .ar_addr_i(ar_addr),
      .ar_len_i(ar_len), .ar_size_i(ar_size), .ar_burst_i(ar_burst), .ar_lock_i(ar_lock), .ar_rest_i(ar_mark),
      .r_valid_o(r_valid), .r_ready_i(r_ready), .r_id_o(r_id), .r_data_o(r_data), .r_resp_o(r_resp),
      .r_last_o(r_last), .map_address_o(map_address), .map_mapped_i(mapped), .map_target_i(target),
      .map_local_i(map_address[12:0]), .map_granule_i(granule), .request_valid_o(request_valid),
      .request_ready_i(request_ready), .request_target_o(request_target), .request_id_o(request_id),
      .request_len_o(request_len), .request_rest_o(request_mark), .response_valid_i(response_valid),
      .response_ready_o(response_ready), .response_source_i(response_source), .response_id_i(response_id),
      .response_data_i({8 << LINK_SIZE{response_mark}}), .response_resp_i(2'd0), .response_user_i(1'b0),
      .response_last_i(response_last)
  );

  wire sends = request_valid && request_ready, answers = response_valid && response_ready && response_last;
  always @(posedge clk_i) held_q <= !rst_ni ? 2'd0 : held_q + {1'b0, sends} - {1'b0, answers};
  nocgen_axi_any_responder #(
      .ENTRIES(OUTSTANDING > 1 ? 2 : 1), .MOST_LEN((1 << LONGEST) - 1), .KEY_WIDTH(1 + ID_WIDTH), .REORDERS(REORDERS)
  ) u_network (
      .clk_i(clk_i), .rst_ni(rst_ni), .asks_i(sends), .key_i({request_target, request_id}), .len_i(request_len),
      .mark_i(request_mark), .valid_o(response_valid), .ready_i(response_ready), .key_o({response_source, response_id}),
      .mark_o(response_mark), .last_o(response_last), .delays_o(delays), .under_way_o(under_way)
  );

  generate
    if (SLOTS > 0) begin : g_guarded
      // The beats that were asked for and have not been given. Where beats are joined, the ports do not show when a
      // part leaves its slot, so only those in the network count. That none is lost is left to the other checks.
      reg [3:0] reserved_q;
      wire frees = BUS_SIZE > LINK_SIZE ? response_valid : r_valid && r_ready && r_resp != 2'd3;
      always @(posedge clk_i) reserved_q <= !rst_ni ? 4'd0 : reserved_q + (sends ? request_len[1:0] + 4'd1 : 4'd0) - frees;
      nocgen_assertion #(2) u_axi_room__shared (clk_i, rst_ni, {response_valid && !response_ready, reserved_q > SLOTS});
      nocgen_assertion #(.IS_COVER(1)) u_full_reservation__cover (clk_i, rst_ni, reserved_q == SLOTS);
    end
  endgenerate
endmodule
