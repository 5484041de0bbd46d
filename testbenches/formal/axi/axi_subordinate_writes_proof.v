// A subordinate's writes, between any network and any subordinate.
module nocgen_axi_subordinate_writes_proof #(
    parameter BUS_SIZE = 2,               // these go to the port, which describes them
    parameter LINK_SIZE = 2,
    parameter [8*16-1:0] PIECES = "cut",
    parameter LONGEST = 1,
    parameter OUTSTANDING = 2,
    parameter KEY_WIDTH = 1,
    parameter ID_WIDTH = 1,
    parameter [0:0] TRACKS = 1'b1,
    parameter [0:0] GUARDED = 1'b0,
    parameter [0:0] LITE = 1'b0,
    parameter KEYS = 2,                   // the requesters that there are
    parameter [1:0] MOST_LEN = 2'd3,      // the most beats of a burst, less one
    parameter [0:0] REORDERS = 1'b0       // responses should be able to overtake each other
) (
    input wire clk_i,
    input wire rst_ni
);
  localparam [KEY_WIDTH-1:0] SEEN = ~({KEY_WIDTH{1'b1}} << ID_WIDTH);

  wire has_address, has_beat, request_valid, request_ready, request_lock, request_mark, has_strobes;
  wire request_last, response_valid, aw_valid, aw_lock, aw_mark, w_valid, w_last, b_valid, b_ready, delays, b_mark;
  wire completes, completed_mark;
  wire response_ready = $anyseq, aw_ready = $anyseq, w_ready = $anyseq, may_start = $anyseq, fails = $anyseq;
  wire [KEY_WIDTH-1:0] request_key, response_key, aw_key, b_key, completed_key;
  wire [13:0] request_addr;
  wire [12:0] aw_addr;
  wire [7:0] request_len, aw_len;
  wire [2:0] request_size, aw_size;
  wire [1:0] under_way, request_burst, response_resp, aw_burst, is_unsteady;
  wire [(8<<BUS_SIZE)-1:0] w_data;
  wire [(1<<BUS_SIZE)-1:0] w_strobes;

  // A flit is a beat with its address. B has only its error to carry a mark, so a burst with that mark needs strobes.
  wire any_strobes = $anyseq;
  assign request_valid = has_address && has_beat;
  nocgen_any_offer u_strobes (clk_i, rst_ni, 1'b1, any_strobes, , request_valid && request_ready, has_strobes);
  nocgen_axi_any_requester #(.WRITES(1'b1), .ID_WIDTH(KEY_WIDTH), .IDS(KEYS), .BUS_SIZE(LINK_SIZE), .MOST_LEN(MOST_LEN), .MOST_QUIET_CYCLES(LITE ? 12 : 3)) u_network (
      .clk_i(clk_i), .rst_ni(rst_ni), .valid_o(has_address), .ready_i(request_valid && request_ready && request_last),
      .id_o(request_key), .address_o(request_addr), .len_o(request_len), .size_o(request_size), .burst_o(request_burst),
      .lock_o(request_lock), .mark_o(request_mark), .beat_valid_o(has_beat), .beat_ready_i(has_address && request_ready),
      .beat_last_o(request_last), .response_valid_i(response_valid), .response_ready_i(response_ready),
      .response_id_i(response_key), .response_refuses_i(1'b0), .response_mark_i(response_resp[1]), .response_last_i(1'b1),
      .under_way_i(under_way),
      .is_quiet_i(!aw_valid && !w_valid && !delays && may_start && response_ready && !(b_valid && b_ready) && has_address == has_beat)
  );

  nocgen_axi_subordinate_writes #(
      .LOCAL_WIDTH(13), .KEY_WIDTH(KEY_WIDTH), .ID_WIDTH(ID_WIDTH), .REST_WIDTH(1), .USER_WIDTH(1), .BUS_SIZE(BUS_SIZE),
      .LINK_SIZE(LINK_SIZE), .PIECES(PIECES), .LONGEST(LONGEST), .OUTSTANDING(OUTSTANDING), .TRACKS(TRACKS),
      .GUARDED(GUARDED), .LITE(LITE)
  ) u_port (
      .clk_i(clk_i), .rst_ni(rst_ni), .request_valid_i(request_valid), .request_ready_o(request_ready),
      .request_key_i(request_key), .request_addr_i(request_addr[12:0]), .request_len_i(request_len),
      .request_size_i(request_size), .request_burst_i(request_burst), .request_lock_i(request_lock),
      .request_rest_i(request_mark), .request_data_i({8 << LINK_SIZE{request_mark}}),
      .request_strb_i({1 << LINK_SIZE{has_strobes || request_mark}}), .request_user_i(1'b0), .request_last_i(request_last),
      .response_valid_o(response_valid), .response_ready_i(response_ready), .response_key_o(response_key),
      .response_resp_o(response_resp), .exclusive_may_start_i(may_start), .exclusive_fails_i(fails),
      .aw_valid_o(aw_valid), .aw_ready_i(aw_ready), .aw_key_o(aw_key), .aw_addr_o(aw_addr), .aw_len_o(aw_len),
      .aw_size_o(aw_size), .aw_burst_o(aw_burst), .aw_lock_o(aw_lock), .aw_rest_o(aw_mark), .w_valid_o(w_valid),
      .w_ready_i(w_ready), .w_data_o(w_data), .w_strb_o(w_strobes), .w_last_o(w_last),
      .b_valid_i(b_valid), .b_ready_o(b_ready), .b_key_i(b_key & SEEN), .b_resp_i({b_mark, 1'b0})
  );

  nocgen_axi_write_checks #(.KEY_WIDTH(KEY_WIDTH), .MOST(OUTSTANDING)) u_writes (
      .clk_i(clk_i), .rst_ni(rst_ni), .takes_address_i(aw_valid && aw_ready), .key_i(aw_key & SEEN), .len_i(aw_len),
      .address_mark_i(aw_mark), .takes_beat_i(w_valid && w_ready), .beat_mark_i(w_data[0]),
      .last_i(w_last), .completes_o(completes), .key_o(completed_key), .mark_o(completed_mark)
  );
  nocgen_axi_any_responder #(
      .ENTRIES(OUTSTANDING), .KEY_WIDTH(KEY_WIDTH), .AT_ONCE(1'b1), .REORDERS(REORDERS)
  ) u_subordinate (
      .clk_i(clk_i), .rst_ni(rst_ni), .asks_i(completes), .key_i(completed_key), .len_i(8'd0), .mark_i(completed_mark),
      .valid_o(b_valid), .ready_i(b_ready), .key_o(b_key), .mark_o(b_mark), .last_o(), .delays_o(delays),
      .under_way_o(under_way)
  );

  nocgen_steady_offer #(.WIDTH(KEY_WIDTH + 28)) u_steady_address (
      clk_i, rst_ni, aw_valid, aw_ready, {aw_key, aw_addr, aw_len, aw_size, aw_burst, aw_lock, aw_mark}, is_unsteady[0]
  );
  nocgen_steady_offer #(.WIDTH(2 + (1 << BUS_SIZE))) u_steady_data (
      clk_i, rst_ni, w_valid, w_ready, {w_data[0], w_strobes, w_last}, is_unsteady[1]
  );
  nocgen_assertion #(3) u_axi_handshakes__shared (clk_i, rst_ni, {
      is_unsteady, aw_valid && (aw_len >> LONGEST != 0 || aw_size > BUS_SIZE)
  });
  nocgen_assertion #(.IS_COVER(1)) u_beat_before_its_address__cover (clk_i, rst_ni, w_valid && w_ready && aw_valid && !aw_ready);
endmodule
