// One direction of a manager's port, between any manager and a network that answers one piece at a time, with ones and
// OKAY. The highest region is denied. Bursts with ID 0 go anywhere. One at a time has ID 1, is denied, and is followed.
module nocgen_axi_walls_proof #(
    parameter [0:0] WRITES = 1'b0,
    parameter BUS_SIZE = 2,               // these go to the port, which describes them
    parameter LINK_SIZE = 2,
    parameter [8*16-1:0] PIECES = "cut",
    parameter LONGEST = 1,
    parameter OUTSTANDING = 1,
    parameter ID_WIDTH = 1,
    parameter CLASS_WIDTH = 0,
    parameter [0:0] IN_ORDER = 1'b0,
    parameter SLOTS = 0,
    parameter [0:0] REGISTERED = 1'b0,
    parameter BEATS = 0,
    parameter [0:0] GUARDS_B = 1'b0,
    parameter STRIPE_SIZE = 12,           // log2 of the bytes of a stripe of the address map
    parameter [1:0] MOST_LEN = 2'd3       // the most beats of a burst, less one
) (
    input wire clk_i,
    input wire rst_ni
);
  localparam [1:0] FIXED = 2'd0, INCR = 2'd1, WRAP = 2'd2;
  localparam [2:0] FULL = BUS_SIZE;

  reg is_followed_q, is_owed_q, owed_target_q, owed_id_q;
  reg [1:0] left_q, owed_len_q;

  wire [1:0] region = $anyseq, any_word = $anyseq, any_len = $anyseq, any_burst = $anyseq;
  wire valid = $anyseq, follows = $anyseq, is_narrow = $anyseq, lock = $anyseq, has_data = $anyseq, takes = $anyseq;
  wire has_room = $anyseq, answers = $anyseq;
  wire [1:0] len = any_len & MOST_LEN;
  wire [1:0] burst = any_burst == FIXED || (any_burst == WRAP && len[0]) ? any_burst : INCR;
  wire [1:0] word = burst == WRAP && BUS_SIZE == 3 && !is_narrow ? any_word & 2'b10 : any_word;
  wire [13:0] address = {region, 8'd0, word, 2'd0};
  wire [2:0] size = is_narrow ? FULL - 3'd1 : FULL;
  wire is_denied = &region, id = is_denied && follows && !is_followed_q;

  wire ready, is_answered, answer_id, answer_last, mapped, target, asks, asked_target, asked_id, asks_denied, is_whole, may_answer;
  wire [1:0] resp;
  wire [(8<<BUS_SIZE)-1:0] data;
  wire [13:0] map_address;
  wire [7:0] asked_len;
  wire [3:0] granule;
  wire network_answers = is_owed_q && answers;
  nocgen_axi_any_map #(.STRIPE_SIZE(STRIPE_SIZE)) u_map (map_address, mapped, target, granule);

  generate
    if (WRITES) begin : g_writes
      assign {answer_last, data} = {1'b1, {8 << BUS_SIZE{1'b0}}};
      nocgen_axi_manager_writes #(
          .ADDRESS_WIDTH(14), .LOCAL_WIDTH(13), .TARGET_WIDTH(1), .ID_WIDTH(ID_WIDTH), .REST_WIDTH(1), .USER_WIDTH(1),
          .BUS_SIZE(BUS_SIZE), .LINK_SIZE(LINK_SIZE), .PIECES(PIECES), .LONGEST(LONGEST), .OUTSTANDING(OUTSTANDING),
          .BEATS(BEATS), .GUARDS_B(GUARDS_B), .IN_ORDER(IN_ORDER), .CLASS_WIDTH(CLASS_WIDTH)
      ) u_port (
          .clk_i(clk_i), .rst_ni(rst_ni), .aw_valid_i(valid), .aw_ready_o(ready), .aw_id_i(id), .aw_addr_i(address),
          .aw_len_i({6'd0, len}), .aw_size_i(size), .aw_burst_i(burst), .aw_lock_i(lock), .aw_rest_i(is_denied),
          .w_valid_i(has_data), .w_data_i({8 << BUS_SIZE{1'b0}}), .w_strb_i({1 << BUS_SIZE{1'b1}}), .w_user_i(1'b0),
          .b_valid_o(is_answered), .b_ready_i(takes), .b_id_o(answer_id), .b_resp_o(resp),
          .map_address_o(map_address), .map_mapped_i(mapped), .map_target_i(target), .map_local_i(map_address[12:0]),
          .map_granule_i(granule), .request_valid_o(asks), .request_ready_i(has_room), .request_target_o(asked_target),
          .request_id_o(asked_id), .request_len_o(asked_len), .request_rest_o(asks_denied), .request_last_o(is_whole),
          .response_valid_i(network_answers), .response_ready_o(may_answer), .response_source_i(owed_target_q),
          .response_id_i(owed_id_q), .response_resp_i(2'd0), .response_user_i(1'b0)
      );
    end else begin : g_reads
      assign is_whole = 1'b1;
      nocgen_axi_manager_reads #(
          .ADDRESS_WIDTH(14), .LOCAL_WIDTH(13), .TARGET_WIDTH(1), .ID_WIDTH(ID_WIDTH), .REST_WIDTH(1), .USER_WIDTH(1),
          .BUS_SIZE(BUS_SIZE), .LINK_SIZE(LINK_SIZE), .PIECES(PIECES), .LONGEST(LONGEST), .OUTSTANDING(OUTSTANDING),
          .SLOTS(SLOTS), .REGISTERED(REGISTERED), .IN_ORDER(IN_ORDER), .CLASS_WIDTH(CLASS_WIDTH)
      ) u_port (
          .clk_i(clk_i), .rst_ni(rst_ni), .ar_valid_i(valid), .ar_ready_o(ready), .ar_id_i(id), .ar_addr_i(address),
          .ar_len_i({6'd0, len}), .ar_size_i(size), .ar_burst_i(burst), .ar_lock_i(lock), .ar_rest_i(is_denied),
          .r_valid_o(is_answered), .r_ready_i(takes), .r_id_o(answer_id), .r_data_o(data), .r_resp_o(resp), .r_last_o(answer_last),
          .map_address_o(map_address), .map_mapped_i(mapped), .map_target_i(target), .map_local_i(map_address[12:0]),
          .map_granule_i(granule), .request_valid_o(asks), .request_ready_i(has_room), .request_target_o(asked_target),
          .request_id_o(asked_id), .request_len_o(asked_len), .request_rest_o(asks_denied),
          .response_valid_i(network_answers), .response_ready_o(may_answer), .response_source_i(owed_target_q),
          .response_id_i(owed_id_q), .response_data_i({8 << LINK_SIZE{1'b1}}), .response_resp_i(2'd0), .response_user_i(1'b0),
          .response_last_i(owed_len_q == 2'd0)
      );
    end
  endgenerate

  wire is_for_followed = is_answered && answer_id;
  always @(posedge clk_i) begin
    if (!rst_ni) {is_followed_q, left_q} <= 0;
    else if (valid && ready && id) {is_followed_q, left_q} <= {1'b1, WRITES ? 2'd0 : len};
    else if (is_for_followed && takes) {is_followed_q, left_q} <= left_q == 2'd0 ? 3'd0 : {1'b1, left_q - 2'd1};

    if (!rst_ni) {is_owed_q, owed_len_q, owed_target_q, owed_id_q} <= 0;
    else if (asks && has_room && is_whole) {is_owed_q, owed_len_q, owed_target_q, owed_id_q} <= {1'b1, WRITES ? 2'd0 : asked_len[1:0], asked_target, asked_id};
    else if (network_answers && may_answer) {is_owed_q, owed_len_q} <= owed_len_q == 2'd0 ? 3'd0 : {1'b1, owed_len_q - 2'd1};
  end

  generate
    if (1) begin : g_untouched
      nocgen_assertion u_axi_walls__local (clk_i, rst_ni, asks && asks_denied);
    end
    if (1) begin : g_refused
      nocgen_assertion u_axi_walls__local (clk_i, rst_ni, is_for_followed && (resp != 2'd3 || data != 0));
    end
    if (1) begin : g_every_beat
      nocgen_assertion u_axi_walls__local (clk_i, rst_ni, is_for_followed && (!is_followed_q || answer_last != (left_q == 2'd0)));
    end
  endgenerate
  nocgen_assertion #(.IS_COVER(1)) u_denied_burst__cover (clk_i, rst_ni, is_for_followed && takes && answer_last);
  nocgen_assertion #(.IS_COVER(1)) u_denied_behind_allowed__cover (clk_i, rst_ni, is_followed_q && network_answers);
endmodule
