// The low address bits of a piece's beat number count_i, aligned to its size. Combinational.
// Seven bits place a beat on the widest bus. axi_pieces.v says what a shape is.
module nocgen_axi_beat_offset #(
    parameter BUS_SIZE = 3  // log2 of the bytes of the widest bus that the beat passes; 2 to 7
) (
    input  wire [18:0] shape_i,
    input  wire [6:0]  count_i,
    output wire [6:0]  offset_o,     // within that bus
    output wire [2:0]  size_o,
    output wire        ends_whole_o  // this is the last part of one of the burst's own beats
);
  localparam [1:0] FIXED = 2'd0, WRAP = 2'd2;
  localparam [6:0] IN_BUS = ~(7'h7f << BUS_SIZE);
  localparam [2:0] SIZE_BITS = BUS_SIZE > 3 ? 3'd7 : 3'd3;

  wire [2:0] whole_size, size;
  wire [1:0] burst;
  wire [3:0] len;
  wire [6:0] start;
  assign {whole_size, burst, size, len, start} = shape_i;
  assign size_o = size & SIZE_BITS;

  wire [6:0] above_beat = 7'h7f << size_o;
  wire [6:0] moving = burst == FIXED ? 7'd0 : burst == WRAP ? {3'd0, len} << size_o : above_beat;
  wire [6:0] moved = start + (count_i << size_o);

  assign offset_o = ((start & above_beat & ~moving) | (moved & moving)) & IN_BUS;
  assign ends_whole_o = &(offset_o | ~above_beat | 7'h7f << (whole_size & SIZE_BITS) | ~IN_BUS);
endmodule
