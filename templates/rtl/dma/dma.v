// A DMA engine in the manner of RDMA. For each request in a work queue it checks both ends against their memory windows,
// copies the bytes, waits until they have landed, and writes a completion. It serves one request at a time.
//
// It is its own guard: it reads only what it has room for, always takes R and B, and starts a write only when it has all
// of the burst's data. All its bursts have one ID.
module nocgen_dma #(
    parameter ADDRESS_WIDTH = 32,   // bits of an address; 13 to 64
    parameter SIZE = 3,             // log2 of the bytes of a beat; 2 to 7
    parameter LONGEST = 4,          // log2 of the beats of the longest burst, as far as 4 KiB allow; 4 to 8
    parameter OUTSTANDING = 4,      // reads in flight, and writes; 1 to 64
    parameter WINDOWS = 8,          // memory windows; 1 to 64
    parameter BUFFER = LONGEST + 2  // log2 of the beats that it has room for; at least four of the longest bursts
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    output wire                     irq_o,
    output wire                     m_awid_o,
    output wire [ADDRESS_WIDTH-1:0] m_awaddr_o,
    output wire [7:0]               m_awlen_o,
    output wire [2:0]               m_awsize_o,
    output wire [1:0]               m_awburst_o,
    output wire                     m_awlock_o,
    output wire [3:0]               m_awcache_o,
    output wire [2:0]               m_awprot_o,
    output wire [3:0]               m_awqos_o,
    output wire [3:0]               m_awregion_o,
    output wire                     m_awvalid_o,
    input  wire                     m_awready_i,
    output wire [(8<<SIZE)-1:0]     m_wdata_o,
    output wire [(1<<SIZE)-1:0]     m_wstrb_o,
    output wire                     m_wlast_o,
    output wire                     m_wvalid_o,
    input  wire                     m_wready_i,
    input  wire                     m_bid_i,
    input  wire [1:0]               m_bresp_i,
    input  wire                     m_bvalid_i,
    output wire                     m_bready_o,
    output wire                     m_arid_o,
    output wire [ADDRESS_WIDTH-1:0] m_araddr_o,
    output wire [7:0]               m_arlen_o,
    output wire [2:0]               m_arsize_o,
    output wire [1:0]               m_arburst_o,
    output wire                     m_arlock_o,
    output wire [3:0]               m_arcache_o,
    output wire [2:0]               m_arprot_o,
    output wire [3:0]               m_arqos_o,
    output wire [3:0]               m_arregion_o,
    output wire                     m_arvalid_o,
    input  wire                     m_arready_i,
    input  wire                     m_rid_i,
    input  wire [(8<<SIZE)-1:0]     m_rdata_i,
    input  wire [1:0]               m_rresp_i,
    input  wire                     m_rlast_i,
    input  wire                     m_rvalid_i,
    output wire                     m_rready_o,
    input  wire [11:0]              s_awaddr_i,
    input  wire [2:0]               s_awprot_i,
    input  wire                     s_awvalid_i,
    output wire                     s_awready_o,
    input  wire [31:0]              s_wdata_i,
    input  wire [3:0]               s_wstrb_i,
    input  wire                     s_wvalid_i,
    output wire                     s_wready_o,
    output wire [1:0]               s_bresp_o,
    output wire                     s_bvalid_o,
    input  wire                     s_bready_i,
    input  wire [11:0]              s_araddr_i,
    input  wire [2:0]               s_arprot_i,
    input  wire                     s_arvalid_i,
    output wire                     s_arready_o,
    output wire [31:0]              s_rdata_o,
    output wire [1:0]               s_rresp_o,
    output wire                     s_rvalid_o,
    input  wire                     s_rready_i
);
  localparam BURST = SIZE + LONGEST > 12 ? 12 - SIZE : LONGEST;

  generate
    if (ADDRESS_WIDTH < 13 || ADDRESS_WIDTH > 64) begin : g_refuses_address_width
      ADDRESS_WIDTH_must_be_13_to_64 u_error ();
    end
    if (SIZE < 2 || SIZE > 7) begin : g_refuses_size
      SIZE_must_be_2_to_7 u_error ();
    end
    if (LONGEST < 4 || LONGEST > 8) begin : g_refuses_longest
      LONGEST_must_be_4_to_8 u_error ();
    end
    if (WINDOWS < 1 || WINDOWS > 64) begin : g_refuses_windows
      WINDOWS_must_be_1_to_64 u_error ();
    end
    if (BUFFER < BURST + 2) begin : g_refuses_buffer
      BUFFER_must_hold_four_bursts u_error ();
    end
  endgenerate

  localparam [31:0] BEAT_SIZE = SIZE, FETCH_SIZE = SIZE < 5 ? SIZE : 5, FETCH_LEN = (32 >> FETCH_SIZE) - 1;
  localparam [1:0] INCR = 2'b01;
  // Not bufferable, so a write's response comes from where its data has landed.
  localparam [3:0] MODIFIABLE = 4'b0010;

  wire write, is_taken, is_enabled, is_secure, forget, set_posted, set_consumed, set_size, set_window;
  wire is_halted, has_work, has_news, phase, is_busy, is_fetching, decode, side, add, start, is_copying, has_failed;
  wire clear, post, has_id, is_posting, landed, lost, is_empty, is_read, is_write, overflows, has_key, has_right;
  wire is_inside, is_quiet, fetch_valid, read_valid, write_valid, post_valid;
  wire [1:0] is_far;
  wire [3:0] set_queue, load, status;
  wire [7:0] read_len, write_len;
  wire [15:0] value, posted, completed, consumed, id;
  wire [31:0] span;
  wire [63:0] keys;
  wire [ADDRESS_WIDTH-1:0] request_address, completion_address, source, destination, read_address, write_address;
  wire [ADDRESS_WIDTH-1:0] last, source_last;
  wire [ADDRESS_WIDTH-1:0] first = side ? write_address : read_address;
  wire unused_bits = &{1'b0, m_bid_i, m_rid_i, m_bresp_i[0], m_rresp_i[0], s_awaddr_i[1:0], s_araddr_i[1:0],
                       s_awprot_i[2], s_awprot_i[0], s_arprot_i[2], s_arprot_i[0]};

  assign s_awready_o = s_wready_o;
  assign {m_arvalid_o, m_awvalid_o} = {fetch_valid || read_valid, post_valid || write_valid};
  assign {m_araddr_o, m_arlen_o, m_arsize_o} =
      is_fetching ? {request_address, FETCH_LEN[7:0], FETCH_SIZE[2:0]} : {read_address, read_len, BEAT_SIZE[2:0]};
  assign {m_awaddr_o, m_awlen_o, m_awsize_o} =
      is_posting ? {completion_address, 8'd0, 3'd2} : {write_address, write_len, BEAT_SIZE[2:0]};
  assign {m_arburst_o, m_arcache_o, m_arprot_o} = {INCR, MODIFIABLE, 1'b0, !is_secure, 1'b0};
  assign {m_awburst_o, m_awcache_o, m_awprot_o} = {m_arburst_o, m_arcache_o, m_arprot_o};
  assign {m_arid_o, m_arlock_o, m_arqos_o, m_arregion_o, m_awid_o, m_awlock_o, m_awqos_o, m_awregion_o} = 20'd0;
  assign {m_rready_o, m_bready_o} = 2'b11;

  nocgen_dma_port u_port (
      .clk_i         (clk_i),
      .rst_ni        (rst_ni),
      .awvalid_i     (s_awvalid_i),
      .aw_is_secure_i(!s_awprot_i[1]),
      .wvalid_i      (s_wvalid_i),
      .wstrb_i       (s_wstrb_i),
      .wready_o      (s_wready_o),
      .bvalid_o      (s_bvalid_o),
      .bready_i      (s_bready_i),
      .bresp_o       (s_bresp_o),
      .arvalid_i     (s_arvalid_i),
      .ar_is_secure_i(!s_arprot_i[1]),
      .arready_o     (s_arready_o),
      .rvalid_o      (s_rvalid_o),
      .rready_i      (s_rready_i),
      .rdata_o       (s_rdata_o),
      .rresp_o       (s_rresp_o),
      .is_secure_i   (is_secure || forget),
      .write_o       (write),
      .is_taken_i    (is_taken),
      .value_i       (value)
  );

  nocgen_dma_registers #(.ADDRESS_WIDTH(ADDRESS_WIDTH), .WINDOWS(WINDOWS)) u_registers (
      .clk_i            (clk_i),
      .rst_ni           (rst_ni),
      .write_i          (write),
      .write_address_i  (s_awaddr_i[11:2]),
      .word_i           (s_wdata_i),
      .write_is_secure_i(!s_awprot_i[1]),
      .is_taken_o       (is_taken),
      .read_address_i   (s_araddr_i[11:2]),
      .value_o          (value),
      .is_busy_i        (is_busy),
      .is_halted_i      (is_halted),
      .has_news_i       (has_news),
      .posted_i         (posted),
      .completed_i      (completed),
      .consumed_i       (consumed),
      .is_enabled_o     (is_enabled),
      .is_secure_o      (is_secure),
      .forget_o         (forget),
      .irq_o            (irq_o),
      .set_posted_o     (set_posted),
      .set_consumed_o   (set_consumed),
      .set_size_o       (set_size),
      .set_queue_o      (set_queue),
      .set_window_o     (set_window)
  );

  nocgen_dma_queues #(.ADDRESS_WIDTH(ADDRESS_WIDTH)) u_queues (
      .clk_i               (clk_i),
      .forget_i            (forget),
      .word_i              (s_wdata_i),
      .set_posted_i        (set_posted),
      .set_consumed_i      (set_consumed),
      .set_size_i          (set_size),
      .set_queue_i         (set_queue),
      .landed_i            (landed),
      .lost_i              (lost),
      .posted_o            (posted),
      .completed_o         (completed),
      .consumed_o          (consumed),
      .is_halted_o         (is_halted),
      .has_work_o          (has_work),
      .has_news_o          (has_news),
      .request_address_o   (request_address),
      .completion_address_o(completion_address),
      .phase_o             (phase)
  );

  nocgen_dma_sequencer u_sequencer (
      .clk_i        (clk_i),
      .rst_ni       (rst_ni),
      .go_i         (is_enabled && has_work),
      .is_busy_o    (is_busy),
      .is_fetching_o(is_fetching),
      .arvalid_o    (fetch_valid),
      .arready_i    (m_arready_i),
      .rvalid_i     (m_rvalid_i),
      .rlast_i      (m_rlast_i),
      .r_fails_i    (m_rresp_i[1]),
      .decode_o     (decode),
      .is_known_i   (is_read || is_write),
      .is_empty_i   (is_empty),
      .side_o       (side),
      .add_o        (add),
      .has_key_i    (has_key),
      .has_right_i  (has_right),
      .is_inside_i  (is_inside),
      .overflows_i  (overflows),
      .start_o      (start),
      .is_copying_o (is_copying),
      .has_failed_o (has_failed),
      .is_quiet_i   (is_quiet),
      .clear_o      (clear),
      .post_o       (post),
      .status_o     (status),
      .has_id_o     (has_id),
      .is_posting_o (is_posting),
      .awvalid_o    (post_valid),
      .awready_i    (m_awready_i),
      .bvalid_i     (m_bvalid_i),
      .b_fails_i    (m_bresp_i[1]),
      .landed_o     (landed),
      .lost_o       (lost)
  );

  nocgen_dma_request #(.ADDRESS_WIDTH(ADDRESS_WIDTH), .SIZE(SIZE)) u_request (
      .clk_i        (clk_i),
      .is_fetching_i(is_fetching),
      .address_i    (request_address[6:5]),
      .valid_i      (m_rvalid_i),
      .data_i       (m_rdata_i),
      .decode_i     (decode),
      .load_o       (load),
      .source_o     (source),
      .destination_o(destination),
      .is_far_o     (is_far),
      .span_o       (span),
      .is_empty_o   (is_empty),
      .keys_o       (keys),
      .is_read_o    (is_read),
      .is_write_o   (is_write),
      .id_o         (id)
  );

  nocgen_dma_ranges #(.ADDRESS_WIDTH(ADDRESS_WIDTH)) u_ranges (
      .clk_i        (clk_i),
      .add_i        (add),
      .first_i      (first),
      .is_far_i     (is_far[side]),
      .span_i       (span),
      .last_o       (last),
      .source_last_o(source_last),
      .overflows_o  (overflows)
  );

  nocgen_dma_windows #(.ADDRESS_WIDTH(ADDRESS_WIDTH), .WINDOWS(WINDOWS)) u_windows (
      .clk_i      (clk_i),
      .forget_i   (forget),
      .set_i      (set_window),
      .window_i   (s_awaddr_i[10:5]),
      .field_i    (s_awaddr_i[4:2]),
      .word_i     (s_wdata_i),
      .key_i      (side ? keys[63:32] : keys[31:0]),
      .right_i    ({side == is_write, side}),
      .first_i    (first),
      .last_i     (last),
      .has_key_o  (has_key),
      .has_right_o(has_right),
      .is_inside_o(is_inside)
  );

  nocgen_dma_mover #(
      .ADDRESS_WIDTH(ADDRESS_WIDTH),
      .SIZE(SIZE),
      .LONGEST(BURST),
      .OUTSTANDING(OUTSTANDING),
      .BUFFER(BUFFER)
  ) u_mover (
      .clk_i             (clk_i),
      .rst_ni            (rst_ni),
      .load_i            (load),
      .source_i          (source),
      .destination_i     (destination),
      .source_last_i     (source_last),
      .destination_last_i(last),
      .start_i           (start),
      .stop_i            (has_failed),
      .is_quiet_o        (is_quiet),
      .clear_i           (clear),
      .post_i            (post),
      .completion_lane_i (completion_address[SIZE-1:0]),
      .completion_i      ({phase, 11'd0, status, has_id ? id : 16'd0}),
      .arvalid_o         (read_valid),
      .arready_i         (m_arready_i),
      .araddr_o          (read_address),
      .arlen_o           (read_len),
      .rvalid_i          (m_rvalid_i && is_copying),
      .rlast_i           (m_rlast_i),
      .rdata_i           (m_rdata_i),
      .awvalid_o         (write_valid),
      .awready_i         (m_awready_i),
      .awaddr_o          (write_address),
      .awlen_o           (write_len),
      .wvalid_o          (m_wvalid_o),
      .wready_i          (m_wready_i),
      .wdata_o           (m_wdata_o),
      .wstrb_o           (m_wstrb_o),
      .wlast_o           (m_wlast_o),
      .bvalid_i          (m_bvalid_i && is_copying)
  );
endmodule
