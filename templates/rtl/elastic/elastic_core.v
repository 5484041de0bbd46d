// A wormhole router without VCs: a FIFO at each input, and an arbiter at each output that grants a cycle ahead.
// A flit moves when valid and ready are both high. Every output depends on registers only.
//
// Port n owns slice n of each vector, and a flit is {last, header, beat}. A port with a long or narrow link counts
// credits instead: there valid is a pulse for each flit, and ready is a pulse for each slot that is free again.
module nocgen_elastic_core #(
    parameter INPUTS = 3,                           // input ports; at least 1
    parameter OUTPUTS = 3,                          // output ports; at least 1
    parameter EJECTION_PORTS = 1,                   // the lowest outputs, which lead to endpoints and give no header
    parameter HEADER_WIDTH = 4,                     // bits of a flit's routing header; at least 1
    parameter BEAT_WIDTH = 8,                       // bits of a beat: the sender's id and the payload
    parameter INJECTION_PORTS = 0,                  // the lowest inputs, at which the sender's id is constant and not stored
    parameter ID_WIDTH = 0,                         // the highest bits of a beat, which are that id; less than BEAT_WIDTH
    parameter [OUTPUTS*INPUTS-1:0] TURNS = ~0,      // bit o*INPUTS + i: input i reaches output o
    parameter DEPTH = 2,                            // flits in an input's FIFO
    parameter [INPUTS*16-1:0] DEPTHS = 0,           // the same for each input, if they differ
    parameter [INPUTS-1:0] IN_CREDITS = 0,          // the inputs whose senders count credits
    parameter [OUTPUTS*16-1:0] OUT_CREDITS = 0,     // each output's credits, or 0 if it has ready and valid
    parameter [0:0] SINGLE_FLITS = 1'b0,            // every packet is one flit, so last is neither read nor stored
    parameter [0:0] ADAPTIVE = 1'b0,                // a route may allow several outputs
    parameter [0:0] REGISTERED = 1'b0,              // each output has a register, and a hop takes two cycles
    parameter WEIGHT_WIDTH = 0,                     // bits of a turn's weight
    parameter [OUTPUTS*8-1:0] WEIGHT_BITS = 0,      // how many of them each output reads; with 0, its inputs weigh the same
    parameter RANK_WIDTH = 0,                       // bits of a beat that are its rank; the highest rank goes first
    parameter RANK_LOW = 0,                         // the lowest of them
    parameter PATIENCE = 14,                        // the turns for which a lower rank is passed over
    parameter [8*16-1:0] CROSSBAR = "mux",          // a select tree for each output, or "matrix"
    parameter [8*16-1:0] STORAGE = "auto"           // a kind of memory that reads combinationally
) (
    input  wire                                             clk_i,
    input  wire                                             rst_ni,
    input  wire [OUTPUTS*INPUTS*WEIGHT_WIDTH:0]             weights_i,  // each turn's, less one; the highest bit is spare
    input  wire [INPUTS-1:0]                                in_valid_i,
    output wire [INPUTS-1:0]                                in_ready_o,
    input  wire [INPUTS*OUTPUTS-1:0]                        in_route_i,
    input  wire [INPUTS*(1+HEADER_WIDTH+BEAT_WIDTH)-1:0]    in_flit_i,
    output wire [OUTPUTS-1:0]                               out_valid_o,
    input  wire [OUTPUTS-1:0]                               out_ready_i,
    output wire [OUTPUTS*(1+HEADER_WIDTH+BEAT_WIDTH)-1:0]   out_flit_o,
    output wire [INPUTS-1:0]                                holds_o,  // for a monitor: a flit is at the front,
    output wire [OUTPUTS*INPUTS-1:0]                        takes_o   // and it takes this turn; this depends on out_ready_i
);
  localparam FLIT_WIDTH = 1 + HEADER_WIDTH + BEAT_WIDTH;

  // The outputs that an input reaches.
  function [OUTPUTS-1:0] reach_of(input integer source);
    integer k;
    for (k = 0; k < OUTPUTS; k = k + 1) reach_of[k] = TURNS[k*INPUTS+source];
  endfunction

  // How many of the inputs below this one reach an output.
  function integer place_of(input integer target, input integer source);
    integer k;
    begin
      place_of = 0;
      for (k = 0; k < source; k = k + 1) if (TURNS[target*INPUTS+k]) place_of = place_of + 1;
    end
  endfunction

  wire [OUTPUTS-1:0] idle;
  wire unused_in_part = &{1'b0, weights_i, idle};

  genvar i, o;
  generate
    for (i = 0; i < INPUTS; i = i + 1) begin : g_input
      localparam [OUTPUTS-1:0] REACH = reach_of(i);
      // The header is of no use beyond the last router.
      localparam HEADER_KEPT = REACH >> EJECTION_PORTS != 0 ? HEADER_WIDTH : 0;
      localparam BEAT_KEPT = i < INJECTION_PORTS ? BEAT_WIDTH - ID_WIDTH : BEAT_WIDTH;
      localparam KEPT = (SINGLE_FLITS ? 0 : 1) + HEADER_KEPT + BEAT_KEPT;
      wire [FLIT_WIDTH-1:0] arriving = in_flit_i[i*FLIT_WIDTH+:FLIT_WIDTH];
      wire [OUTPUTS-1:0] allowed = in_route_i[i*OUTPUTS+:OUTPUTS] & REACH;
      wire [OUTPUTS-1:0] route, taken;
      wire [RANK_WIDTH+OUTPUTS-1:0] ranked_route, next_route;
      wire [HEADER_WIDTH+BEAT_KEPT-1:0] body = {arriving[BEAT_WIDTH+:HEADER_WIDTH], arriving[0+:BEAT_KEPT]};
      wire [HEADER_KEPT+BEAT_KEPT:0] word = {arriving[FLIT_WIDTH-1], body[0+:HEADER_KEPT+BEAT_KEPT]};
      wire [KEPT-1:0] front;
      wire [BEAT_WIDTH-1:0] beat;
      wire arrives;
      wire last = SINGLE_FLITS || front[KEPT-1];
      wire [HEADER_WIDTH-1:0] header;
      wire unused_of_input = &{1'b0, arriving, body, word, arrives, next_route, header, last, beat};

      for (o = 0; o < OUTPUTS; o = o + 1) begin : g_taker
        assign taken[o] = takes_o[o*INPUTS+i];
      end

      if (HEADER_KEPT > 0) begin : g_stored_header
        assign header = front[BEAT_KEPT+:HEADER_WIDTH];
      end else begin : g_no_header
        assign header = {HEADER_WIDTH{1'b0}};
      end

      // The arbiters need a rank as early as a route, so it goes the same way.
      if (RANK_WIDTH > 0) begin : g_ranked
        assign ranked_route = {arriving[RANK_LOW+:RANK_WIDTH], route};
      end else begin : g_unranked
        wire unused_rank = RANK_LOW[0];
        assign ranked_route = route;
      end

      if (BEAT_KEPT < BEAT_WIDTH) begin : g_known_id
        assign beat = {arriving[BEAT_WIDTH-1:BEAT_KEPT], front[0+:BEAT_KEPT]};
      end else begin : g_stored_id
        assign beat = front[0+:BEAT_WIDTH];
      end

      if (ADAPTIVE) begin : g_adaptive
        nocgen_elastic_choice #(.OUTPUTS(OUTPUTS)) u_choice (
            .clk_i    (clk_i),
            .rst_ni   (rst_ni),
            .arrives_i(arrives),
            .last_i   (SINGLE_FLITS || arriving[FLIT_WIDTH-1]),
            .allowed_i(allowed),
            .idle_i   (idle),
            .route_o  (route)
        );
      end else begin : g_fixed
        assign route = allowed;
      end

      nocgen_elastic_input #(
          .DEPTH  (DEPTHS == 0 ? DEPTH : {16'd0, DEPTHS[i*16+:16]}),
          .WIDTH  (KEPT),
          .OUTPUTS(RANK_WIDTH + OUTPUTS),
          .CREDITS(IN_CREDITS[i]),
          .STORAGE(STORAGE)
      ) u_input (
          .clk_i       (clk_i),
          .rst_ni      (rst_ni),
          .valid_i     (in_valid_i[i]),
          .ready_o     (in_ready_o[i]),
          .route_i     (ranked_route),
          .flit_i      (word[KEPT-1:0]),
          .arrives_o   (arrives),
          .next_route_o(next_route),
          .valid_o     (holds_o[i]),
          .pop_i       (|taken),
          .flit_o      (front)
      );
    end

    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      localparam N = place_of(o, INPUTS);
      localparam BITS = {24'd0, WEIGHT_BITS[o*8+:8]};
      if (N > 0) begin : g_used
        localparam RANK_BITS = N > 1 ? RANK_WIDTH : 0;
        wire [N-1:0] asks, takes;
        wire [N*RANK_BITS:0] ranks;
        wire [N*BITS:0] weights;
        wire [N*FLIT_WIDTH-1:0] flits;
        assign {weights[N*BITS], ranks[N*RANK_BITS]} = 2'b00;

        for (i = 0; i < INPUTS; i = i + 1) begin : g_source
          localparam PLACE = place_of(o, i);
          if (TURNS[o*INPUTS+i]) begin : g_turn
            wire [HEADER_WIDTH-1:0] header = o < EJECTION_PORTS ? {HEADER_WIDTH{1'b0}} : g_input[i].header;
            assign asks[PLACE] = g_input[i].next_route[o];
            assign flits[PLACE*FLIT_WIDTH+:FLIT_WIDTH] = {g_input[i].last, header, g_input[i].beat};
            assign takes_o[o*INPUTS+i] = takes[PLACE];
            if (RANK_BITS > 0) begin : g_rank
              assign ranks[PLACE*RANK_BITS+:RANK_BITS] = g_input[i].next_route[OUTPUTS+:RANK_BITS];
            end
            if (BITS > 0) begin : g_weight
              assign weights[PLACE*BITS+:BITS] = weights_i[(o*INPUTS+i)*WEIGHT_WIDTH+:BITS];
            end
          end else begin : g_no_turn
            wire [31:0] unused_place = PLACE;
            assign takes_o[o*INPUTS+i] = 1'b0;
          end
        end

        nocgen_elastic_output #(
            .N           (N),
            .WIDTH       (FLIT_WIDTH),
            .SINGLE_FLITS(SINGLE_FLITS),
            .WEIGHT_WIDTH(BITS),
            .RANK_WIDTH  (RANK_BITS),
            .PATIENCE    (PATIENCE),
            .REGISTERED  (REGISTERED),
            .CREDITS     ({16'd0, OUT_CREDITS[o*16+:16]}),
            .CROSSBAR    (CROSSBAR)
        ) u_output (
            .clk_i    (clk_i),
            .rst_ni   (rst_ni),
            .asks_i   (asks),
            .weights_i(weights),
            .ranks_i  (ranks),
            .flits_i  (flits),
            .takes_o  (takes),
            .is_idle_o(idle[o]),
            .valid_o  (out_valid_o[o]),
            .ready_i  (out_ready_i[o]),
            .flit_o   (out_flit_o[o*FLIT_WIDTH+:FLIT_WIDTH])
        );
      end else begin : g_unused
        wire unused_ready = &{1'b0, out_ready_i[o], BITS};
        assign {out_valid_o[o], idle[o], takes_o[o*INPUTS+:INPUTS]} = {2 + INPUTS{1'b0}};
        assign out_flit_o[o*FLIT_WIDTH+:FLIT_WIDTH] = {FLIT_WIDTH{1'b0}};
      end
    end
  endgenerate

`ifdef nocgen_ASSERTIONS
  wire [INPUTS*OUTPUTS-1:0] chosen;
  generate
    for (i = 0; i < INPUTS; i = i + 1) begin : g_chosen
      assign chosen[i*OUTPUTS+:OUTPUTS] = g_input[i].route;
    end
  endgenerate
  nocgen_elastic_checks #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .EJECTION_PORTS(EJECTION_PORTS), .HEADER_WIDTH(HEADER_WIDTH), .BEAT_WIDTH(BEAT_WIDTH),
      .TURNS(TURNS), .DEPTH(DEPTH), .DEPTHS(DEPTHS), .IN_CREDITS(IN_CREDITS), .OUT_CREDITS(OUT_CREDITS),
      .SINGLE_FLITS(SINGLE_FLITS), .REGISTERED(REGISTERED), .WEIGHT_WIDTH(WEIGHT_WIDTH), .WEIGHT_BITS(WEIGHT_BITS),
      .RANK_WIDTH(RANK_WIDTH), .PATIENCE(PATIENCE)
  ) u_checks (
      .clk_i(clk_i), .rst_ni(rst_ni), .weights_i(weights_i), .in_valid_i(in_valid_i), .in_ready_i(in_ready_o),
      .allowed_i(in_route_i), .chosen_i(chosen), .in_flit_i(in_flit_i), .out_valid_i(out_valid_o), .out_ready_i(out_ready_i),
      .out_flit_i(out_flit_o), .takes_i(takes_o)
  );
`endif
endmodule
