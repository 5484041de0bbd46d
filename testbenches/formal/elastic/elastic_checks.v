// Checks an elastic router's core from outside, against a plain FIFO for each input. Its parameters are the core's.
/* verilator lint_off WIDTH */  // checks compare and count with unsized numbers
module nocgen_elastic_checks #(
    parameter INPUTS = 3,
    parameter OUTPUTS = 3,
    parameter EJECTION_PORTS = 1,
    parameter HEADER_WIDTH = 4,
    parameter BEAT_WIDTH = 8,
    parameter [OUTPUTS*INPUTS-1:0] TURNS = ~0,
    parameter DEPTH = 2,
    parameter [INPUTS*16-1:0] DEPTHS = 0,
    parameter [INPUTS-1:0] IN_CREDITS = 0,
    parameter [OUTPUTS*16-1:0] OUT_CREDITS = 0,
    parameter [0:0] SINGLE_FLITS = 1'b0,
    parameter [0:0] REGISTERED = 1'b0,
    parameter WEIGHT_WIDTH = 0,
    parameter [OUTPUTS*8-1:0] WEIGHT_BITS = 0,
    parameter RANK_WIDTH = 0,
    parameter PATIENCE = 14
) (
    input wire                                           clk_i,
    input wire                                           rst_ni,
    input wire [OUTPUTS*INPUTS*WEIGHT_WIDTH:0]           weights_i,
    input wire [INPUTS-1:0]                              in_valid_i,
    input wire [INPUTS-1:0]                              in_ready_i,
    input wire [INPUTS*OUTPUTS-1:0]                      allowed_i,
    input wire [INPUTS*OUTPUTS-1:0]                      chosen_i,  // the output that the core picks for an arriving flit
    input wire [INPUTS*(1+HEADER_WIDTH+BEAT_WIDTH)-1:0]  in_flit_i,
    input wire [OUTPUTS-1:0]                             out_valid_i,
    input wire [OUTPUTS-1:0]                             out_ready_i,
    input wire [OUTPUTS*(1+HEADER_WIDTH+BEAT_WIDTH)-1:0] out_flit_i,
    input wire [OUTPUTS*INPUTS-1:0]                      takes_i
);
  localparam WIDTH = 1 + HEADER_WIDTH + BEAT_WIDTH;

  wire [INPUTS*WIDTH-1:0] fronts;
  wire [OUTPUTS*INPUTS-1:0] wants;
  wire [INPUTS-1:0] full;
  wire [OUTPUTS-1:0] in_packets;
  reg running_q;
  always @(posedge clk_i) running_q <= rst_ni;

  genvar i, o;
  generate
    for (i = 0; i < INPUTS; i = i + 1) begin : g_input
      wire [OUTPUTS-1:0] chosen = chosen_i[i*OUTPUTS+:OUTPUTS];
      wire [OUTPUTS-1:0] route, taken;
      wire [WIDTH-1:0] flit = {SINGLE_FLITS || in_flit_i[i*WIDTH+WIDTH-1], in_flit_i[i*WIDTH+:WIDTH-1]};
      wire arrives = in_valid_i[i] && (IN_CREDITS[i] || in_ready_i[i]), leaves = |taken;
      wire is_empty;
      reg [OUTPUTS-1:0] packet_route_q;
      reg left_q;
      always @(posedge clk_i) begin
        left_q <= rst_ni && leaves;
        if (!rst_ni) packet_route_q <= 0;
        else if (arrives) packet_route_q <= flit[WIDTH-1] ? 0 : chosen;
      end
      for (o = 0; o < OUTPUTS; o = o + 1) begin : g_turn
        assign {taken[o], wants[o*INPUTS+i]} = {takes_i[o*INPUTS+i], TURNS[o*INPUTS+i] && !is_empty && route[o]};
      end
      nocgen_shadow_fifo #(.DEPTH(DEPTHS == 0 ? DEPTH : DEPTHS[i*16+:16]), .WIDTH(OUTPUTS + WIDTH)) u_flits (
          .clk_i(clk_i), .rst_ni(rst_ni), .push_i(arrives), .entry_i({chosen, flit}), .pop_i(leaves),
          .oldest_o({route, fronts[i*WIDTH+:WIDTH]}), .is_empty_o(is_empty), .is_full_o(full[i])
      );

      nocgen_assertion u_grants__shared (clk_i, rst_ni, |(taken & (taken - 1'b1)));
      nocgen_assertion #(3) u_buffers__shared (clk_i, rst_ni, {
          arrives && full[i], leaves && is_empty, !IN_CREDITS[i] && running_q && !full[i] && !in_ready_i[i]
      });
      nocgen_assertion u_delivery__shared (
          clk_i, rst_ni, arrives && (chosen == 0 || |(chosen & (chosen - 1'b1)) || |(chosen & ~allowed_i[i*OUTPUTS+:OUTPUTS]))
      );
      nocgen_assertion u_ownership__shared (clk_i, rst_ni, arrives && packet_route_q != 0 && chosen != packet_route_q);
      if (IN_CREDITS[i]) begin : g_credits
        nocgen_assertion u_credits__shared (clk_i, rst_ni, in_ready_i[i] != left_q);
      end
    end

    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      nocgen_elastic_output_checks #(
          .INPUTS(INPUTS), .SOURCES(TURNS[o*INPUTS+:INPUTS]), .WIDTH(WIDTH), .BEAT_WIDTH(BEAT_WIDTH), .EJECTS(o < EJECTION_PORTS),
          .CREDITS(OUT_CREDITS[o*16+:16]), .REGISTERED(REGISTERED), .WEIGHT_WIDTH(WEIGHT_WIDTH), .WEIGHT_BITS(WEIGHT_BITS[o*8+:8]),
          .RANK_WIDTH(RANK_WIDTH), .PATIENCE(PATIENCE)
      ) u_output (
          .clk_i(clk_i), .rst_ni(rst_ni), .weights_i(weights_i[o*INPUTS*WEIGHT_WIDTH+:INPUTS*WEIGHT_WIDTH+1]), .fronts_i(fronts),
          .wants_i(wants[o*INPUTS+:INPUTS]), .takes_i(takes_i[o*INPUTS+:INPUTS]), .valid_i(out_valid_i[o]),
          .ready_i(out_ready_i[o]), .flit_i(out_flit_i[o*WIDTH+:WIDTH]), .in_packet_o(in_packets[o])
      );
    end

    if (!SINGLE_FLITS) begin : g_packets
      nocgen_assertion #(.IS_COVER(1)) u_long_packet__cover (clk_i, rst_ni, |in_packets);
    end
  endgenerate
  nocgen_assertion #(.IS_COVER(1)) u_full_buffer__cover (clk_i, rst_ni, |full);
endmodule
/* verilator lint_on WIDTH */
