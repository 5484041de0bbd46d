// A router for time-division multiplexing. All routers count the slots of one period from reset, and a table says which
// input each output takes in each slot. A flit crosses a router in one cycle, and is never refused.
//
// A crowded receiver's stop goes back along each path that leads to it. The stops use the same table, read backward in
// time, so they collide no more than the flits do.
//
// Port n owns slice n of each vector, and a flit is {last, destination, beat}. Only a sender gives a destination, and
// its id must be constant. On a link, ready is that stop. Every output depends on registers only.
module nocgen_tdm_core #(
    parameter INPUTS = 3,                       // input ports; at least 1
    parameter OUTPUTS = 3,                      // output ports; at least 1
    parameter INJECTION_PORTS = 1,              // the lowest inputs, which come from endpoints
    parameter EJECTION_PORTS = 1,               // the lowest outputs, which lead to endpoints
    parameter HEADER_WIDTH = 2,                 // bits of an endpoint's id
    parameter BEAT_WIDTH = 8,                   // bits of a beat: the sender's id and the payload
    parameter [OUTPUTS*INPUTS-1:0] TURNS = ~0,  // bit o*INPUTS + i: input i reaches output o
    parameter PERIOD = 4,                       // slots; 1 to 2**SLOT_WIDTH
    parameter SLOT_WIDTH = 2,                   // bits of a slot's number
    parameter INDEX_WIDTH = 2,                  // bits of an input's place among those that reach an output
    parameter QUEUES = 4,                       // of each sender; 2 to 2**QUEUE_WIDTH
    parameter QUEUE_WIDTH = 2,                  // bits of a queue's number
    parameter DEPTH_BITS = 1,                   // a queue holds 2**DEPTH_BITS beats
    parameter SINK_DEPTH = 7,                   // beats before each receiver
    parameter [8*16-1:0] STORAGE = "auto"       // of both; a kind of memory that reads combinationally
) (
    input  wire                                                    clk_i,
    input  wire                                                    rst_ni,
    input  wire [OUTPUTS*((1+INDEX_WIDTH)<<SLOT_WIDTH)-1:0]        switch_i,  // for each output, by slot, {is used, place}
    input  wire [INJECTION_PORTS*((1+QUEUE_WIDTH)<<SLOT_WIDTH):0]  slots_i,   // see tdm_sender.v; the highest bits are spare
    input  wire [INJECTION_PORTS*(QUEUE_WIDTH<<HEADER_WIDTH):0]    queues_i,
    input  wire [INPUTS-1:0]                                       in_valid_i,
    output wire [INPUTS-1:0]                                       in_ready_o,
    input  wire [INPUTS*(1+HEADER_WIDTH+BEAT_WIDTH)-1:0]           in_flit_i,
    output wire [OUTPUTS-1:0]                                      out_valid_o,
    input  wire [OUTPUTS-1:0]                                      out_ready_i,
    output wire [OUTPUTS*(1+HEADER_WIDTH+BEAT_WIDTH)-1:0]          out_flit_o
);
  localparam FLIT_WIDTH = 1 + HEADER_WIDTH + BEAT_WIDTH;
  localparam PAYLOAD_WIDTH = BEAT_WIDTH - HEADER_WIDTH;
  localparam SWITCH_BITS = (1 + INDEX_WIDTH) << SLOT_WIDTH;
  localparam SLOT_BITS = (1 + QUEUE_WIDTH) << SLOT_WIDTH;
  localparam QUEUE_BITS = QUEUE_WIDTH << HEADER_WIDTH;
  localparam [31:0] LAST_SLOT = PERIOD - 1;

  reg [SLOT_WIDTH-1:0] back_slot_q;
  reg [INPUTS-1:0] stops_q;
  reg is_clear_q;
  wire [SLOT_WIDTH-1:0] slot;
  wire [INPUTS*(1+BEAT_WIDTH)-1:0] offers;  // each {valid, beat}
  wire [OUTPUTS*INPUTS-1:0] stopped, taken;
  wire [INPUTS-1:0] stops;
  wire unused_in_part = &{1'b0, in_flit_i, slots_i, queues_i, is_clear_q, taken, STORAGE, SINK_DEPTH[0], QUEUES[0], DEPTH_BITS[0]};

  nocgen_ring_index #(.SLOTS(PERIOD), .WIDTH(SLOT_WIDTH)) u_slot (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(1'b1), .index_o(slot));
  always @(posedge clk_i) begin
    if (!rst_ni) back_slot_q <= {SLOT_WIDTH{1'b0}};
    else back_slot_q <= |back_slot_q ? back_slot_q - 1'b1 : LAST_SLOT[SLOT_WIDTH-1:0];
    is_clear_q <= rst_ni && (is_clear_q || slot == LAST_SLOT[SLOT_WIDTH-1:0]);
    stops_q <= rst_ni ? stops : {INPUTS{1'b0}};
  end

  genvar i, o;
  generate
    for (i = 0; i < INPUTS; i = i + 1) begin : g_input
      wire [FLIT_WIDTH-1:0] flit = in_flit_i[i*FLIT_WIDTH+:FLIT_WIDTH];
      wire [OUTPUTS-1:0] stopped_by, taken_by;
      wire unused_of_input = &{1'b0, flit, taken_by};
      for (o = 0; o < OUTPUTS; o = o + 1) begin : g_turn
        assign {stopped_by[o], taken_by[o]} = {stopped[o*INPUTS+i], taken[o*INPUTS+i]};
      end
      assign stops[i] = |stopped_by;

      if (i < INJECTION_PORTS) begin : g_sender
        wire [PAYLOAD_WIDTH-1:0] payload;
        wire valid;
        assign offers[i*(1+BEAT_WIDTH)+:1+BEAT_WIDTH] = {valid, flit[PAYLOAD_WIDTH+:HEADER_WIDTH], payload};
        nocgen_tdm_sender #(
            .SLOT_WIDTH (SLOT_WIDTH),
            .QUEUES     (QUEUES),
            .QUEUE_WIDTH(QUEUE_WIDTH),
            .DEPTH_BITS (DEPTH_BITS),
            .ID_WIDTH   (HEADER_WIDTH),
            .WIDTH      (PAYLOAD_WIDTH),
            .STORAGE    (STORAGE)
        ) u_injector (
            .clk_i        (clk_i),
            .rst_ni       (rst_ni),
            .slots_i      (slots_i[i*SLOT_BITS+:SLOT_BITS]),
            .queues_i     (queues_i[i*QUEUE_BITS+:QUEUE_BITS]),
            .slot_i       (slot),
            .is_clear_i   (is_clear_q),
            .back_slot_i  (back_slot_q),
            .stop_i       (stops_q[i]),
            .valid_i      (in_valid_i[i]),
            .ready_o      (in_ready_o[i]),
            .destination_i(flit[BEAT_WIDTH+:HEADER_WIDTH]),
            .beat_i       (flit[0+:PAYLOAD_WIDTH]),
            .valid_o      (valid),
            .beat_o       (payload)
        );
      end else begin : g_link
        assign {in_ready_o[i], offers[i*(1+BEAT_WIDTH)+:1+BEAT_WIDTH]} = {stops_q[i], in_valid_i[i], flit[0+:BEAT_WIDTH]};
      end
    end

    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      wire [SWITCH_BITS-1:0] own_table = switch_i[o*SWITCH_BITS+:SWITCH_BITS];
      wire [INDEX_WIDTH-1:0] place, back_place;
      wire [INPUTS*INDEX_WIDTH-1:0] places;
      wire [BEAT_WIDTH-1:0] beat, leaving;
      wire is_used, is_used_back, is_offered, stop;
      wire unused_places = &{1'b0, places};

      assign out_flit_o[o*FLIT_WIDTH+:FLIT_WIDTH] = {1'b1, {HEADER_WIDTH{1'b0}}, leaving};
      for (i = 0; i < INPUTS; i = i + 1) begin : g_turn
        wire [INDEX_WIDTH-1:0] own = places[i*INDEX_WIDTH+:INDEX_WIDTH];
        assign taken[o*INPUTS+i] = TURNS[o*INPUTS+i] && is_used && place == own;
        assign stopped[o*INPUTS+i] = TURNS[o*INPUTS+i] && is_used_back && back_place == own && stop;
      end
      nocgen_tdm_table #(.INDEX_WIDTH(SLOT_WIDTH), .WIDTH(1 + INDEX_WIDTH)) u_forth (.table_i(own_table), .index_i(slot), .entry_o({is_used, place}));
      nocgen_tdm_table #(.INDEX_WIDTH(SLOT_WIDTH), .WIDTH(1 + INDEX_WIDTH)) u_back (.table_i(own_table), .index_i(back_slot_q), .entry_o({is_used_back, back_place}));
      nocgen_turn_mux #(.N(INPUTS), .CONNECTED(TURNS[o*INPUTS+:INPUTS]), .INDEX_WIDTH(INDEX_WIDTH), .WIDTH(1 + BEAT_WIDTH)) u_crossbar (
          .place_i (place),
          .data_i  (offers),
          .data_o  ({is_offered, beat}),
          .places_o(places)
      );

      if (o < EJECTION_PORTS) begin : g_receiver
        nocgen_sink_queue #(.DEPTH(SINK_DEPTH), .WIDTH(BEAT_WIDTH), .STORAGE(STORAGE)) u_ejector (
            .clk_i       (clk_i),
            .rst_ni      (rst_ni),
            .push_i      (is_used && is_offered),
            .flit_i      (beat),
            .is_crowded_o(stop),
            .valid_o     (out_valid_o[o]),
            .ready_i     (out_ready_i[o]),
            .flit_o      (leaving)
        );
      end else begin : g_link
        reg valid_q;
        reg [BEAT_WIDTH-1:0] beat_q;
        assign {out_valid_o[o], leaving, stop} = {valid_q, beat_q, out_ready_i[o]};
        always @(posedge clk_i) {valid_q, beat_q} <= {rst_ni && is_used && is_offered, beat};
      end
    end
  endgenerate

`ifdef nocgen_ASSERTIONS
  generate
    for (i = 0; i < INPUTS; i = i + 1) begin : g_checks
      wire [OUTPUTS-1:0] takers = g_input[i].taken_by;
      wire has_flit = offers[i*(1+BEAT_WIDTH)+BEAT_WIDTH];
      nocgen_assertion u_slots__shared (clk_i, rst_ni, has_flit && (takers == 0 || |(takers & (takers - 1'b1))));
    end
  endgenerate
`endif
endmodule
