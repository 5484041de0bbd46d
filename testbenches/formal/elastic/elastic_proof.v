// An elastic router's core, with any weights, between any neighbours that keep to their credits and to its turns.
// Its parameters are the core's.
module nocgen_elastic_proof #(
    parameter INPUTS = 3,
    parameter OUTPUTS = 3,
    parameter EJECTION_PORTS = 1,
    parameter [OUTPUTS*INPUTS-1:0] TURNS = ~0,
    parameter DEPTH = 2,
    parameter [INPUTS*16-1:0] DEPTHS = 0,
    parameter [INPUTS-1:0] IN_CREDITS = 0,
    parameter [OUTPUTS*16-1:0] OUT_CREDITS = 0,
    parameter [0:0] SINGLE_FLITS = 1'b0,
    parameter [0:0] ADAPTIVE = 1'b0,
    parameter [0:0] REGISTERED = 1'b0,
    parameter WEIGHT_WIDTH = 0,
    parameter [OUTPUTS*8-1:0] WEIGHT_BITS = 0,
    parameter RANK_WIDTH = 0,
    parameter RANK_LOW = 0,
    parameter PATIENCE = 14,
    parameter [8*16-1:0] CROSSBAR = "mux",
    parameter [8*16-1:0] STORAGE = "auto"
) (
    input wire clk_i,
    input wire rst_ni
);
  wire [INPUTS*3-1:0] in_flit = $anyseq;
  wire [INPUTS-1:0] in_valid, in_ready;
  wire [INPUTS*OUTPUTS-1:0] in_route;
  wire [OUTPUTS-1:0] out_valid, out_ready;
  reg [OUTPUTS*INPUTS*WEIGHT_WIDTH:0] weights_q;
  always @(posedge clk_i) weights_q <= weights_q;

  genvar i, o;
  generate
    for (i = 0; i < INPUTS; i = i + 1) begin : g_sender
      wire [OUTPUTS-1:0] any_route = $anyseq;
      wire wants = $anyseq;
      wire [OUTPUTS-1:0] reach;
      wire lacks_credit;
      reg [OUTPUTS-1:0] route_q;  // of the packet that is under way
      for (o = 0; o < OUTPUTS; o = o + 1) begin : g_turn
        assign reach[o] = TURNS[o*INPUTS+i];
      end
      wire [OUTPUTS-1:0] allowed = any_route & reach;
      wire [OUTPUTS-1:0] route = route_q != 0 ? route_q : ADAPTIVE ? allowed : allowed & -allowed & reach;
      wire arrives = in_valid[i] && (IN_CREDITS[i] || in_ready[i]);

      assign in_valid[i] = wants && route != 0 && !(IN_CREDITS[i] && lacks_credit && !in_ready[i]);
      assign in_route[i*OUTPUTS+:OUTPUTS] = in_valid[i] ? route : any_route;
      always @(posedge clk_i) begin
        if (!rst_ni) route_q <= 0;
        else if (arrives) route_q <= SINGLE_FLITS || in_flit[i*3+2] ? 0 : route;
      end
      nocgen_shadow_fifo #(.DEPTH(DEPTHS == 0 ? DEPTH : DEPTHS[i*16+:16])) u_uncredited (
          .clk_i(clk_i), .rst_ni(rst_ni), .push_i(arrives), .entry_i(1'b0), .pop_i(in_ready[i]), .oldest_o(), .is_empty_o(),
          .is_full_o(lacks_credit)
      );
    end

    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_receiver
      localparam CREDITS = OUT_CREDITS[o*16+:16];
      wire wants = $anyseq;
      wire owes_none;
      assign out_ready[o] = wants && !(CREDITS > 0 && owes_none);
      nocgen_shadow_fifo #(.DEPTH(CREDITS > 0 ? CREDITS : 1)) u_uncredited (
          .clk_i(clk_i), .rst_ni(rst_ni), .push_i(out_valid[o]), .entry_i(1'b0), .pop_i(out_ready[o]), .oldest_o(),
          .is_empty_o(owes_none), .is_full_o()
      );
    end
  endgenerate

  nocgen_elastic_core #(
      .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .EJECTION_PORTS(EJECTION_PORTS), .HEADER_WIDTH(1), .BEAT_WIDTH(1), .TURNS(TURNS),
      .DEPTH(DEPTH), .DEPTHS(DEPTHS), .IN_CREDITS(IN_CREDITS), .OUT_CREDITS(OUT_CREDITS), .SINGLE_FLITS(SINGLE_FLITS),
      .ADAPTIVE(ADAPTIVE), .REGISTERED(REGISTERED), .WEIGHT_WIDTH(WEIGHT_WIDTH), .WEIGHT_BITS(WEIGHT_BITS),
      .RANK_WIDTH(RANK_WIDTH), .RANK_LOW(RANK_LOW), .PATIENCE(PATIENCE), .CROSSBAR(CROSSBAR), .STORAGE(STORAGE)
  ) u_core (
      .clk_i(clk_i), .rst_ni(rst_ni), .weights_i(weights_q), .in_valid_i(in_valid), .in_ready_o(in_ready), .in_route_i(in_route),
      .in_flit_i(in_flit), .out_valid_o(out_valid), .out_ready_i(out_ready), .out_flit_o(), .holds_o(), .takes_o()
  );
endmodule
