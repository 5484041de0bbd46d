// Cuts bursts into pieces that fit a narrower bus, a limit on length, and the stripes of interleaved memories, at one
// piece a cycle. A burst that fits stays as it is. Any other becomes INCR pieces, with narrower beats if need be.
// An exclusive access that does not stay one piece loses its lock. No burst crosses 4 KiB.
module nocgen_axi_splitter #(
    parameter LONGEST = 6,    // log2 of the most beats in a piece; 0 to 8
    parameter BUS_SIZE = 3,   // log2 of the bytes of a full beat that comes in; 2 to 7
    parameter WIDEST = 2,     // the same of one that goes out; 2 to BUS_SIZE
    parameter REST_WIDTH = 8  // bits that every piece carries unchanged
) (
    input  wire                  clk_i,
    input  wire                  rst_ni,
    input  wire                  valid_i,
    output wire                  ready_o,
    input  wire [11:0]           address_i,
    input  wire [7:0]            len_i,
    input  wire [2:0]            size_i,
    input  wire [1:0]            burst_i,
    input  wire                  lock_i,
    input  wire [REST_WIDTH-1:0] rest_i,

    input  wire [3:0]            granule_i,     // log2 of the bytes of a stripe at address_o; 12 if there is none
    output reg                   valid_o,
    input  wire                  ready_i,
    output reg  [11:0]           address_o,
    output wire [7:0]            len_o,
    output wire [2:0]            size_o,
    output wire [1:0]            burst_o,
    output wire                  lock_o,
    output reg  [REST_WIDTH-1:0] rest_o,
    output wire                  last_o,
    output wire [2:0]            whole_size_o,  // of the burst's own beats
    output wire [7:0]            wholes_o       // how many of those the piece touches, less one
);
  generate
    if (LONGEST < 0 || LONGEST > 8) begin : g_refuses_longest
      LONGEST_must_be_0_to_8 u_error ();
    end
    if (WIDEST > BUS_SIZE) begin : g_refuses_widest
      WIDEST_must_be_at_most_BUS_SIZE u_error ();
    end
  endgenerate

  localparam [1:0] FIXED = 2'd0, INCR = 2'd1, WRAP = 2'd2;
  localparam [31:0] FULL = BUS_SIZE, NARROW = WIDEST;
  localparam [2:0] SIZE_BITS = BUS_SIZE > 3 ? 3'd7 : 3'd3;
  localparam [7:0] MOST = ~(8'hff << LONGEST);

  reg lock_q, first_q;
  reg [7:0] len_q;    // the burst's own beats that are left, less one; a beat that is half done counts
  reg [2:0] size_q;
  reg [1:0] burst_q;
  reg [3:0] wrap_len_q;
  reg [6:0] start_q;  // where each beat of a FIXED burst starts

  wire [2:0] whole_size = size_q & SIZE_BITS;
  wire narrows = WIDEST < BUS_SIZE && {1'b0, whole_size} > NARROW[3:0];
  wire [2:0] size = narrows ? NARROW[2:0] : whole_size;
  wire [11:0] in_whole = ~(12'hfff << whole_size) & ~(12'hfff << BUS_SIZE);
  wire [11:0] in_granule = ~(12'hfff << granule_i);
  // The address bits that move.
  wire [11:0] in_window = burst_q == FIXED ? in_whole : burst_q == WRAP ? {8'd0, wrap_len_q} << whole_size | in_whole : 12'hfff;

  // Two limits on the piece beside MOST, each in its own beats, less one.
  wire [11:0] whole_left = narrows ? (~address_o & in_whole) >> WIDEST : 12'd0;
  wire [12:0] to_end = {5'd0, len_q} << (narrows ? whole_size - NARROW[2:0] : 3'd0) | {1'b0, whole_left};
  wire [11:0] to_boundary = (~address_o & in_window & in_granule) >> size;

  wire stays = first_q && burst_q != INCR && !narrows && (len_q & ~MOST) == 8'd0 && (in_window & ~in_granule) == 12'd0;
  wire [7:0] allowed = (to_boundary & ~{4'd0, MOST}) == 12'd0 ? to_boundary[7:0] & MOST : MOST;
  assign last_o = stays || ((to_end & ~{5'd0, MOST}) == 13'd0 && (to_end[7:0] & MOST) <= allowed);
  assign len_o = last_o ? to_end[7:0] & MOST : allowed;

  // Only a piece that is not the last has a next address, and its length is what is allowed.
  wire [15:0] bytes = {7'd0, {1'b0, allowed} + 9'd1} << size;
  wire [11:0] aligned = address_o & 12'hfff << size;
  wire [15:0] wholes_done = ({4'd0, aligned & in_whole} + bytes) >> whole_size;
  wire [15:0] wholes = ({4'd0, aligned & in_whole} + ({8'd0, len_o} << size)) >> whole_size;
  wire [11:0] moved = (aligned & ~in_window) | ((aligned + bytes[11:0]) & in_window);
  wire restarts = burst_q == FIXED && wholes_done[0];
  wire [15:0] unused_counts = {wholes_done[15:8], wholes[15:8]};

  assign {size_o, whole_size_o} = {size, whole_size};
  assign wholes_o = WIDEST < BUS_SIZE ? wholes[7:0] : len_o;
  assign burst_o = stays ? burst_q : INCR;
  assign lock_o = lock_q && first_q && last_o && len_o < 8'd16;
  assign ready_o = !valid_o || (ready_i && last_o);

  always @(posedge clk_i) begin
    if (!rst_ni) valid_o <= 1'b0;
    else if (ready_o) valid_o <= valid_i;

    if (valid_i && ready_o) begin
      {address_o, len_q, burst_q, lock_q, rest_o} <= {address_i, len_i, burst_i, lock_i, rest_i};
      size_q <= {1'b0, size_i} > FULL[3:0] ? FULL[2:0] : size_i;
      {wrap_len_q, start_q, first_q} <= {len_i[3:0], address_i[6:0], 1'b1};
    end else if (valid_o && ready_i) begin
      address_o <= restarts ? {address_o[11:7], start_q} : moved;
      len_q <= len_q - wholes_done[7:0];
      first_q <= 1'b0;
    end
  end
endmodule
