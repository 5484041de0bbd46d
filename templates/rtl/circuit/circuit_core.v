// A router for circuit switching. A probe reserves an output, and waits for it if it is taken. When it has reached the
// receiver, go comes back along the path. Beats then cross each router in one cycle, and the last frees the output.
//
// Port n owns slice n of each vector, and a flit is {last, probe, header, beat}. The probe bit is a wire of its own, which
// is set for one cycle while valid is low. On a link, ready is go. Every output depends on registers only.
module nocgen_circuit_core #(
    parameter INPUTS = 3,                       // input ports; at least 1
    parameter OUTPUTS = 3,                      // output ports; at least 1
    parameter INJECTION_PORTS = 1,              // the lowest inputs, which come from endpoints
    parameter EJECTION_PORTS = 1,               // the lowest outputs, which lead to endpoints
    parameter HEADER_WIDTH = 4,                 // bits of a flit's routing header, and of the probe bit
    parameter BEAT_WIDTH = 8,                   // bits of a beat: the sender's id and the payload
    parameter [OUTPUTS*INPUTS-1:0] TURNS = ~0,  // bit o*INPUTS + i: input i reaches output o
    parameter SINK_DEPTH = 7,                   // beats before each receiver: 3, and 2 for each link of the longest path
    parameter [8*16-1:0] STORAGE = "auto"       // of those; a kind of memory that reads combinationally
) (
    input  wire                                           clk_i,
    input  wire                                           rst_ni,
    input  wire [INPUTS-1:0]                              in_valid_i,
    output wire [INPUTS-1:0]                              in_ready_o,
    input  wire [INPUTS*OUTPUTS-1:0]                      in_route_i,
    input  wire [INPUTS*(1+HEADER_WIDTH+BEAT_WIDTH)-1:0]  in_flit_i,
    output wire [OUTPUTS-1:0]                             out_valid_o,
    input  wire [OUTPUTS-1:0]                             out_ready_i,
    output wire [OUTPUTS*(1+HEADER_WIDTH+BEAT_WIDTH)-1:0] out_flit_o,
    output wire [INPUTS-1:0]                              holds_o,  // for a monitor: a probe or a beat is in the register,
    output wire [OUTPUTS*INPUTS-1:0]                      takes_o   // and a beat takes this turn
);
  localparam FLIT_WIDTH = 1 + HEADER_WIDTH + BEAT_WIDTH;
  localparam PROBE = FLIT_WIDTH - 2;

  wire [INPUTS*FLIT_WIDTH-1:0] flits;
  wire [INPUTS*OUTPUTS-1:0] wants;
  wire [OUTPUTS*INPUTS-1:0] asks, grants, owners;
  wire [INPUTS-1:0] moves;
  wire [OUTPUTS-1:0] is_free, goes;
  wire unused_in_part = &{1'b0, STORAGE, SINK_DEPTH[0]};

  genvar i, o;
  generate
    for (i = 0; i < INPUTS; i = i + 1) begin : g_input
      wire [OUTPUTS-1:0] reach, choice, granted, owned, unused_above;
      wire unused_any;
      for (o = 0; o < OUTPUTS; o = o + 1) begin : g_turn
        assign {reach[o], granted[o], owned[o]} = {TURNS[o*INPUTS+i], grants[o*INPUTS+i], owners[o*INPUTS+i]};
        assign asks[o*INPUTS+i] = choice[o];
      end
      nocgen_circuit_input #(.OUTPUTS(OUTPUTS), .WIDTH(FLIT_WIDTH), .IS_LINK(i < INJECTION_PORTS ? 0 : 1)) u_input (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .valid_i  (in_valid_i[i]),
          .probe_i  (in_flit_i[i*FLIT_WIDTH+PROBE]),
          .ready_o  (in_ready_o[i]),
          .route_i  (in_route_i[i*OUTPUTS+:OUTPUTS] & reach),
          .flit_i   (in_flit_i[i*FLIT_WIDTH+:FLIT_WIDTH]),
          .wants_o  (wants[i*OUTPUTS+:OUTPUTS]),
          .granted_i(|granted),
          .go_i     (|(owned & goes)),
          .holds_o  (holds_o[i]),
          .moves_o  (moves[i]),
          .flit_o   (flits[i*FLIT_WIDTH+:FLIT_WIDTH])
      );
      nocgen_priority #(.N(OUTPUTS)) u_choice (
          .request_i(wants[i*OUTPUTS+:OUTPUTS] & is_free),
          .first_o  (choice),
          .above_o  (unused_above),
          .any_o    (unused_any)
      );
    end

    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      wire [FLIT_WIDTH-1:0] flit;
      wire has_beat = |takes_o[o*INPUTS+:INPUTS];
      wire unused_of_flit = &{1'b0, flit};
      assign takes_o[o*INPUTS+:INPUTS] = owners[o*INPUTS+:INPUTS] & moves;
      assign is_free[o] = ~|owners[o*INPUTS+:INPUTS];
      nocgen_held_output #(.N(INPUTS), .CONNECTED(TURNS[o*INPUTS+:INPUTS]), .WIDTH(FLIT_WIDTH)) u_output (
          .clk_i   (clk_i),
          .rst_ni  (rst_ni),
          .asks_i  (asks[o*INPUTS+:INPUTS]),
          .grants_o(grants[o*INPUTS+:INPUTS]),
          .ends_i  (has_beat && flit[FLIT_WIDTH-1]),
          .owner_o (owners[o*INPUTS+:INPUTS]),
          .flits_i (flits),
          .flit_o  (flit)
      );

      if (o < EJECTION_PORTS) begin : g_receiver
        wire [BEAT_WIDTH:0] shown;
        wire is_crowded;
        assign goes[o] = !is_crowded;
        assign out_flit_o[o*FLIT_WIDTH+:FLIT_WIDTH] = {shown[BEAT_WIDTH], {HEADER_WIDTH{1'b0}}, shown[0+:BEAT_WIDTH]};
        nocgen_sink_queue #(.DEPTH(SINK_DEPTH), .WIDTH(1 + BEAT_WIDTH), .STORAGE(STORAGE)) u_ejector (
            .clk_i       (clk_i),
            .rst_ni      (rst_ni),
            .push_i      (has_beat),
            .flit_i      ({flit[FLIT_WIDTH-1], flit[0+:BEAT_WIDTH]}),
            .is_crowded_o(is_crowded),
            .valid_o     (out_valid_o[o]),
            .ready_i     (out_ready_i[o]),
            .flit_o      (shown)
        );
      end else begin : g_link
        reg probes_q;
        assign {out_valid_o[o], goes[o]} = {has_beat, out_ready_i[o]};
        assign out_flit_o[o*FLIT_WIDTH+:FLIT_WIDTH] = {flit[FLIT_WIDTH-1], probes_q, flit[0+:PROBE]};
        always @(posedge clk_i) probes_q <= rst_ni && |grants[o*INPUTS+:INPUTS];
      end
    end
  endgenerate

`ifdef nocgen_ASSERTIONS
  generate
    for (i = 0; i < INPUTS; i = i + 1) begin : g_checks
      wire [OUTPUTS-1:0] owned = g_input[i].owned;
      nocgen_assertion #(2) u_ownership__shared (clk_i, rst_ni, {moves[i] && owned == 0, |(owned & (owned - 1'b1))});
    end
  endgenerate
`endif
endmodule
