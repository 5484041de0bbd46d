// The low address bits of a burst's beat number count_i, aligned to its size. Combinational.
// Seven bits place a beat on the widest bus.
module nocgen_axi_beat_offset (
    input  wire [6:0] start_i,
    input  wire [2:0] size_i,
    input  wire [1:0] burst_i,
    input  wire [3:0] len_i,         // matters to a WRAP burst alone
    input  wire [6:0] count_i,
    input  wire [2:0] whole_size_i,  // of the manager's beats, of which these may be parts
    output wire [6:0] offset_o,
    output wire       ends_whole_o   // this is the last part of the manager's beat
);
  localparam [1:0] FIXED = 2'd0, WRAP = 2'd2;

  wire [6:0] above_beat = 7'h7f << size_i;
  wire [6:0] moving = burst_i == FIXED ? 7'd0 : burst_i == WRAP ? {3'd0, len_i} << size_i : above_beat;
  wire [6:0] moved = start_i + (count_i << size_i);

  assign offset_o = (start_i & above_beat & ~moving) | (moved & moving);
  assign ends_whole_o = &(offset_o | ~above_beat | 7'h7f << whole_size_i);
endmodule
