// The routes of the flits in every input VC, oldest first. A slice has N bits, one for each
// input VC. Where a route names one port, it is stored as that port's number among those
// that its input reaches, which takes fewer bits than a mask.
module nocgen_route_store #(
    parameter INPUTS = 5,             // input ports
    parameter OUTPUTS = 5,            // output ports
    parameter VCS = 2,                // virtual channels of a port
    parameter DEPTH = 4,              // the most flits that a VC holds
    parameter [INPUTS*16-1:0] DEPTHS = {INPUTS{16'd0}},  // each port's depth, in 16 bits; 0 if all are DEPTH
    parameter [INPUTS*16-1:0] MARKS = {INPUTS{16'd0}},  // by input, the flits from which on crowded_o is set; 0 for never
    parameter [OUTPUTS*INPUTS-1:0] TURNS = {OUTPUTS{{INPUTS{1'b1}}}},  // the crosspoints that exist, at bit o*INPUTS + i
    parameter ROUTE_WIDTH = 7,        // the lowest OUTPUTS bits are a port mask
    parameter [ROUTE_WIDTH-1:0] CONSTANT = 0,  // the bits that are alike in every route, and are not stored
    parameter [ROUTE_WIDTH-1:0] CONSTANT_VALUES = 0,  // the values of the CONSTANT bits
    parameter [0:0] ONE_PORT = 1'b1,  // every route names exactly one port
    parameter N = VCS * INPUTS        // input VCs; follows from the others
) (
    input  wire                          clk_i,
    input  wire                          rst_ni,
    input  wire [N-1:0]                  push_i,
    input  wire [INPUTS-1:0]             last_i,
    input  wire [ROUTE_WIDTH*INPUTS-1:0] route_i,
    input  wire [N-1:0]                  pop_i,
    output wire [N-1:0]                  popped_o,  // pop_i, a cycle later
    output wire [N-1:0]                  crowded_o,
    output wire [N-1:0]                  valid_o,
    output wire [N-1:0]                  last_o,
    output wire [ROUTE_WIDTH*N-1:0]      route_o,
    output wire [N-1:0]                  repeats_o  // a second flit is there, with the same route
);
  localparam [0:0] NUMBERED = ONE_PORT && OUTPUTS > 1;
  localparam PORT_BITS = NUMBERED ? $clog2(OUTPUTS) : OUTPUTS;
  localparam OTHER_BITS = ROUTE_WIDTH - OUTPUTS;
  localparam WIDTH = OTHER_BITS + PORT_BITS;

  // How many of the outputs below `port` an input reaches.
  function integer number_of(input integer port, input integer source);
    integer k;
    begin
      number_of = 0;
      for (k = 0; k < port; k = k + 1) if (TURNS[k*INPUTS+source]) number_of = number_of + 1;
    end
  endfunction

  // The inputs where a port's number has a bit set.
  function [INPUTS-1:0] inputs_with(input integer port, input integer position);
    integer i;
    for (i = 0; i < INPUTS; i = i + 1) inputs_with[i] = TURNS[port*INPUTS+i] && (number_of(port, i) >> position) % 2 == 1;
  endfunction

  // The inputs where that bit alone tells the port from another. No other bit need be decoded.
  function [INPUTS-1:0] inputs_needing(input integer port, input integer position);
    integer i;
    for (i = 0; i < INPUTS; i = i + 1) inputs_needing[i] = (number_of(port, i) ^ (1 << position)) < number_of(OUTPUTS, i);
  endfunction

  wire [N-1:0] second_valid, unused_second_last, differs;
  wire [WIDTH*N-1:0] arriving, front, second;

  genvar b, o;
  generate
    for (b = 0; b < WIDTH; b = b + 1) begin : g_bit
      if (NUMBERED && b < PORT_BITS) begin : g_number
        wire [OUTPUTS*INPUTS-1:0] has_bit;
        wire [INPUTS-1:0] number;
        for (o = 0; o < OUTPUTS; o = o + 1) begin : g_port
          localparam [INPUTS-1:0] HAS_BIT = inputs_with(o, b);
          assign has_bit[o*INPUTS+:INPUTS] = HAS_BIT;
        end
        nocgen_sliced_mux #(.N(OUTPUTS), .COPIES(INPUTS)) u_number (
            .select_i(route_i[0+:OUTPUTS*INPUTS]),
            .data_i  (has_bit),
            .data_o  (number)
        );
        assign arriving[b*N+:N] = {VCS{number}};
      end else begin : g_plain
        assign arriving[b*N+:N] = {VCS{route_i[(b+OUTPUTS-PORT_BITS)*INPUTS+:INPUTS]}};
        assign route_o[(b+OUTPUTS-PORT_BITS)*N+:N] = front[b*N+:N];
      end
    end

    for (o = 0; o < OUTPUTS && NUMBERED; o = o + 1) begin : g_port
      wire [PORT_BITS*N-1:0] wrong_bits;
      wire [N-1:0] is_other;
      for (b = 0; b < PORT_BITS; b = b + 1) begin : g_number_bit
        localparam [INPUTS-1:0] HAS_BIT = inputs_with(o, b);
        localparam [INPUTS-1:0] NEEDS_BIT = inputs_needing(o, b);
        assign wrong_bits[b*N+:N] = (front[b*N+:N] ^ {VCS{HAS_BIT}}) & {VCS{NEEDS_BIT}};
      end
      nocgen_or_slices #(.N(PORT_BITS), .WIDTH(N)) u_is_other (
          .slices_i(wrong_bits),
          .any_o   (is_other)
      );
      assign route_o[o*N+:N] = ~is_other;
    end
  endgenerate

  nocgen_route_queue #(
      .N(N), .DEPTH(DEPTH), .DEPTHS({VCS{DEPTHS}}), .MARKS({VCS{MARKS}}), .WIDTH(1 + WIDTH),
      .CONSTANT({1'b0, CONSTANT[OUTPUTS+:OTHER_BITS], {PORT_BITS{1'b0}}}),
      .CONSTANT_VALUES({1'b0, CONSTANT_VALUES[OUTPUTS+:OTHER_BITS], {PORT_BITS{1'b0}}})
  ) u_queue (
      .clk_i         (clk_i),
      .rst_ni        (rst_ni),
      .push_i        (push_i),
      .entry_i       ({{VCS{last_i}}, arriving}),
      .pop_i         (pop_i),
      .popped_o      (popped_o),
      .crowded_o     (crowded_o),
      .front_valid_o (valid_o),
      .front_o       ({last_o, front}),
      .second_valid_o(second_valid),
      .second_o      ({unused_second_last, second})
  );
  nocgen_or_slices #(.N(WIDTH), .WIDTH(N)) u_differs (
      .slices_i(front ^ second),
      .any_o   (differs)
  );
  assign repeats_o = second_valid & ~differs;
endmodule
