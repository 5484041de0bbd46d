// Takes one direction's requests off the network at once, so that a subordinate's backlog waits here. The managers
// send no more than their queues hold. A flit is {request, beat}, and a packet's request is kept once. It adds two cycles.
//
// With several queues, the request with the highest rank goes next. Only one of rank TOP, or one that is overdue, goes
// beyond the subordinate's share for lower ranks, so that bounds the work which a later request can find before it.
module nocgen_axi_inbox #(
    parameter QUEUES = 2,                                     // at least 1
    parameter [QUEUES*32-1:0] REQUESTS = {32'd4, 32'd2},      // that each queue holds; at least 1
    parameter [QUEUES*32-1:0] BEATS = {32'd20, 32'd2},        // the same of beats, if there are any
    parameter REQUEST_WIDTH = 12,                             // bits of a request, whose highest are its rank
    parameter BEAT_WIDTH = 4,                                 // bits of a beat; 0 for reads
    parameter RANK_WIDTH = 1,                                 // with several queues, at least 1; so are all that follow
    parameter TOP = 1,                                        // the highest rank that comes here
    parameter LEN_LOW = 2,                                    // the lowest bit of a request's length
    parameter LONGEST = 4,                                    // its bits; 0 to 8
    parameter OUTSTANDING = 4,                                // requests in the subordinate, a quarter of which are kept for TOP
    parameter ROOM = 20                                       // lower ranks go on while it has fewer beats than this
) (
    input  wire                                clk_i,
    input  wire                                rst_ni,
    input  wire                                valid_i,
    output wire                                ready_o,
    input  wire [QUEUES-1:0]                   queue_i,  // one-hot
    input  wire                                last_i,
    input  wire [REQUEST_WIDTH+BEAT_WIDTH-1:0] flit_i,
    output wire                                valid_o,
    input  wire                                ready_i,
    output wire                                last_o,
    output wire [REQUEST_WIDTH+BEAT_WIDTH-1:0] flit_o,
    input  wire                                answered_i  // the last response to a request leaves
);
  localparam INDEX_WIDTH = QUEUES > 1 ? $clog2(QUEUES) : 1;
  localparam [QUEUES-1:0] FIRST = 1;

  reg in_packet_q;
  wire [QUEUES-1:0] has_request, request_room, beat_room;
  wire [QUEUES*REQUEST_WIDTH-1:0] requests;
  wire [REQUEST_WIDTH-1:0] request;
  wire [INDEX_WIDTH-1:0] chosen, served;
  wire may_go, has_space, is_serving, has_beat;
  wire [QUEUES-1:0] pushes = valid_i ? queue_i & beat_room & (request_room | {QUEUES{in_packet_q}}) : {QUEUES{1'b0}};
  wire goes = |has_request && may_go && has_space;
  wire [QUEUES-1:0] pops = goes ? FIRST << chosen : {QUEUES{1'b0}};

  assign ready_o = !valid_i || |pushes;
  assign valid_o = is_serving && has_beat;
  always @(posedge clk_i) begin
    if (!rst_ni) in_packet_q <= 1'b0;
    else if (|pushes) in_packet_q <= BEAT_WIDTH > 0 && !last_i;
  end

  nocgen_index_mux #(.N(QUEUES), .INDEX_WIDTH(INDEX_WIDTH), .WIDTH(REQUEST_WIDTH)) u_request (.index_i(chosen), .data_i(requests), .data_o(request));
  nocgen_stage #(.WIDTH(INDEX_WIDTH + REQUEST_WIDTH)) u_served (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .valid_i(goes),
      .ready_o(has_space),
      .data_i ({chosen, request}),
      .valid_o(is_serving),
      .ready_i(valid_o && ready_i && last_o),
      .data_o ({served, flit_o[BEAT_WIDTH+:REQUEST_WIDTH]})
  );

  genvar q;
  generate
    for (q = 0; q < QUEUES; q = q + 1) begin : g_requests
      nocgen_fifo #(.DEPTH(REQUESTS[q*32+:32]), .WIDTH(REQUEST_WIDTH)) u_queue (
          .clk_i  (clk_i),
          .rst_ni (rst_ni),
          .push_i (pushes[q] && !in_packet_q),
          .room_o (request_room[q]),
          .data_i (flit_i[BEAT_WIDTH+:REQUEST_WIDTH]),
          .valid_o(has_request[q]),
          .pop_i  (pops[q]),
          .data_o (requests[q*REQUEST_WIDTH+:REQUEST_WIDTH])
      );
    end

    if (BEAT_WIDTH > 0) begin : g_writes
      wire [QUEUES*(BEAT_WIDTH+2)-1:0] beats;
      wire [QUEUES-1:0] steps = valid_o && ready_i ? FIRST << served : {QUEUES{1'b0}};
      for (q = 0; q < QUEUES; q = q + 1) begin : g_beats
        nocgen_fifo #(.DEPTH(BEATS[q*32+:32]), .WIDTH(BEAT_WIDTH + 1)) u_queue (
            .clk_i  (clk_i),
            .rst_ni (rst_ni),
            .push_i (pushes[q]),
            .room_o (beat_room[q]),
            .data_i ({last_i, flit_i[0+:BEAT_WIDTH]}),
            .valid_o(beats[q*(BEAT_WIDTH+2)+BEAT_WIDTH+1]),
            .pop_i  (steps[q]),
            .data_o (beats[q*(BEAT_WIDTH+2)+:BEAT_WIDTH+1])
        );
      end
      nocgen_index_mux #(.N(QUEUES), .INDEX_WIDTH(INDEX_WIDTH), .WIDTH(BEAT_WIDTH + 2)) u_beat (
          .index_i(served),
          .data_i (beats),
          .data_o ({has_beat, last_o, flit_o[0+:BEAT_WIDTH]})
      );
    end else begin : g_reads
      wire unused_by_reads = &{1'b0, served, BEATS};
      assign {has_beat, last_o, beat_room} = {2 + QUEUES{1'b1}};
    end

    if (QUEUES > 1) begin : g_ranked
      localparam [31:0] TOP_RANK = TOP;
      wire [QUEUES*RANK_WIDTH-1:0] ranks;
      wire [QUEUES-1:0] unused_foremost;
      wire [RANK_WIDTH-1:0] rank;
      wire is_overdue, has_room, has_share;
      wire [REQUEST_WIDTH+7:0] from_len = {8'd0, request} >> LEN_LOW;
      wire [REQUEST_WIDTH+7:0] unused_beyond_len = from_len;
      for (q = 0; q < QUEUES; q = q + 1) begin : g_rank
        assign ranks[q*RANK_WIDTH+:RANK_WIDTH] = requests[(q+1)*REQUEST_WIDTH-1-:RANK_WIDTH];
      end
      assign may_go = has_share || (has_room && (is_overdue || rank == TOP_RANK[RANK_WIDTH-1:0]));
      nocgen_rank_arbiter #(.N(QUEUES), .INDEX_WIDTH(INDEX_WIDTH), .RANK_WIDTH(RANK_WIDTH)) u_arbiter (
          .clk_i       (clk_i),
          .rst_ni      (rst_ni),
          .asks_i      (has_request),
          .ranks_i     (ranks),
          .foremost_o  (unused_foremost),
          .rank_o      (rank),
          .is_overdue_o(is_overdue),
          .index_o     (chosen),
          .take_i      (goes)
      );
      nocgen_axi_budget #(.MOST(OUTSTANDING), .SPARE(OUTSTANDING / 4), .ROOM(ROOM), .LONGEST(LONGEST)) u_inside (
          .clk_i      (clk_i),
          .rst_ni     (rst_ni),
          .has_room_o (has_room),
          .has_share_o(has_share),
          .add_i      (goes),
          .len_i      (from_len[7:0] & ~(8'hff << LONGEST)),
          .ends_i     (answered_i)
      );
    end else begin : g_in_order
      wire unused_in_order = &{1'b0, answered_i, RANK_WIDTH[0], TOP[0], LEN_LOW[0], LONGEST[0], OUTSTANDING[0], ROOM[0]};
      assign {may_go, chosen} = 2'b10;
    end
  endgenerate
endmodule
