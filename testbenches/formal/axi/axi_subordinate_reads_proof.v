// A subordinate's reads, between any network and any subordinate.
module nocgen_axi_subordinate_reads_proof #(
    parameter BUS_SIZE = 2,               // these go to the port, which describes them
    parameter LINK_SIZE = 2,
    parameter [8*16-1:0] PIECES = "cut",
    parameter LONGEST = 1,
    parameter OUTSTANDING = 2,
    parameter KEY_WIDTH = 1,
    parameter ID_WIDTH = 1,
    parameter [0:0] TRACKS = 1'b1,
    parameter KEYS = 2,                   // the requesters that there are
    parameter [1:0] MOST_LEN = 2'd3,      // the most beats of a burst, less one
    parameter [0:0] REORDERS = 1'b0       // responses should be able to overtake each other
) (
    input wire clk_i,
    input wire rst_ni
);
  localparam [KEY_WIDTH-1:0] SEEN = ~({KEY_WIDTH{1'b1}} << ID_WIDTH);

  wire request_valid, request_ready, request_lock, request_mark, response_valid, response_last;
  wire ar_valid, ar_lock, ar_mark, r_valid, r_ready, r_mark, r_last, delays, is_unsteady;
  wire response_ready = $anyseq, ar_ready = $anyseq, may_start = $anyseq;
  wire [KEY_WIDTH-1:0] request_key, response_key, ar_key, r_key;
  wire [13:0] request_addr;
  wire [12:0] ar_addr;
  wire [7:0] request_len, ar_len;
  wire [2:0] request_size, ar_size;
  wire [1:0] under_way, request_burst, ar_burst;
  wire [(8<<LINK_SIZE)-1:0] response_data;

  nocgen_axi_any_requester #(.ID_WIDTH(KEY_WIDTH), .IDS(KEYS), .BUS_SIZE(LINK_SIZE), .MOST_LEN(MOST_LEN)) u_network (
      .clk_i(clk_i), .rst_ni(rst_ni), .valid_o(request_valid), .ready_i(request_ready), .id_o(request_key), .address_o(request_addr),
      .len_o(request_len), .size_o(request_size), .burst_o(request_burst), .lock_o(request_lock), .mark_o(request_mark),
      .beat_ready_i(1'b0), .response_valid_i(response_valid), .response_ready_i(response_ready), .response_id_i(response_key),
      .response_refuses_i(1'b0), .response_mark_i(response_data[0]), .response_last_i(response_last), .under_way_i(under_way),
      .is_quiet_i(!ar_valid && !delays && may_start && (!r_valid || (response_ready && !r_ready)))
  );

  nocgen_axi_subordinate_reads #(
      .LOCAL_WIDTH(13), .KEY_WIDTH(KEY_WIDTH), .ID_WIDTH(ID_WIDTH), .REST_WIDTH(1), .BUS_SIZE(BUS_SIZE),
      .LINK_SIZE(LINK_SIZE), .PIECES(PIECES), .LONGEST(LONGEST), .OUTSTANDING(OUTSTANDING), .TRACKS(TRACKS)
  ) u_port (
      .clk_i(clk_i), .rst_ni(rst_ni), .request_valid_i(request_valid), .request_ready_o(request_ready),
      .request_key_i(request_key), .request_addr_i(request_addr[12:0]), .request_len_i(request_len),
      .request_size_i(request_size), .request_burst_i(request_burst), .request_lock_i(request_lock),
      .request_rest_i(request_mark), .response_valid_o(response_valid), .response_ready_i(response_ready),
      .response_key_o(response_key), .response_data_o(response_data),
      .response_last_o(response_last), .exclusive_may_start_i(may_start), .ar_valid_o(ar_valid), .ar_ready_i(ar_ready),
      .ar_key_o(ar_key), .ar_addr_o(ar_addr), .ar_len_o(ar_len), .ar_size_o(ar_size), .ar_burst_o(ar_burst),
      .ar_lock_o(ar_lock), .ar_rest_o(ar_mark), .r_valid_i(r_valid), .r_ready_o(r_ready), .r_key_i(r_key & SEEN),
      .r_data_i({8 << BUS_SIZE{r_mark}}), .r_resp_i(2'd0), .r_last_i(r_last)
  );

  nocgen_axi_any_responder #(
      .ENTRIES(OUTSTANDING), .MOST_LEN((1 << LONGEST) - 1), .KEY_WIDTH(KEY_WIDTH), .AT_ONCE(1'b1),
      .REORDERS(REORDERS)
  ) u_subordinate (
      .clk_i(clk_i), .rst_ni(rst_ni), .asks_i(ar_valid && ar_ready), .key_i(ar_key & SEEN), .len_i(ar_len),
      .mark_i(ar_mark), .valid_o(r_valid), .ready_i(r_ready), .key_o(r_key), .mark_o(r_mark),
      .last_o(r_last), .delays_o(delays), .under_way_o(under_way)
  );

  nocgen_steady_offer #(.WIDTH(KEY_WIDTH + 28)) u_steady (
      clk_i, rst_ni, ar_valid, ar_ready, {ar_key, ar_addr, ar_len, ar_size, ar_burst, ar_lock, ar_mark}, is_unsteady
  );
  nocgen_assertion #(2) u_axi_handshakes__shared (clk_i, rst_ni, {
      is_unsteady, ar_valid && (ar_len >> LONGEST != 0 || ar_size > BUS_SIZE)
  });
endmodule
