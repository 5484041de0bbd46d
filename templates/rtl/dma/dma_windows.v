// The DMA engine's memory windows, and the check of a range of addresses against one. A key is {tag, window}, and a
// window's KEY register is {tag, 4'd0, rights}. The whole check sees the window as it is in one cycle, and its
// results come in the next.
module nocgen_dma_windows #(
    parameter ADDRESS_WIDTH = 32,  // bits of an address; up to 64
    parameter WINDOWS = 8          // 1 to 64
) (
    input  wire                     clk_i,
    input  wire                     forget_i,
    input  wire                     set_i,
    input  wire [5:0]               window_i,  // below WINDOWS
    input  wire [2:0]               field_i,   // FIRST low and high, LAST low and high, KEY
    input  wire [31:0]              word_i,
    input  wire [31:0]              key_i,
    input  wire [1:0]               right_i,   // {remote, write}: the number of the bit that is needed
    input  wire [ADDRESS_WIDTH-1:0] first_i,
    input  wire [ADDRESS_WIDTH-1:0] last_i,
    output reg                      has_key_o,
    output reg                      has_right_o,
    output reg                      is_inside_o
);
  localparam INDEX_WIDTH = WINDOWS > 1 ? $clog2(WINDOWS) : 1;
  localparam [31:0] COUNT = WINDOWS;

  reg [WINDOWS-1:0] is_open_q;
  reg [27:0] keys_q[0:WINDOWS-1];
  wire [INDEX_WIDTH-1:0] written = window_i[INDEX_WIDTH-1:0], index = key_i[INDEX_WIDTH-1:0];
  wire [5:0] unused_window = window_i;
  wire [ADDRESS_WIDTH-1:0] first, last;
  wire [23:0] tag;
  wire [3:0] rights;
  assign {tag, rights} = keys_q[index];

  genvar half;
  generate
    for (half = 0; 32 * half < ADDRESS_WIDTH; half = half + 1) begin : g_half
      localparam WIDTH = ADDRESS_WIDTH - 32 * half < 32 ? ADDRESS_WIDTH - 32 * half : 32;
      localparam [31:0] HALF = half;
      reg [WIDTH-1:0] firsts_q[0:WINDOWS-1], lasts_q[0:WINDOWS-1];
      assign {first[32*half+:WIDTH], last[32*half+:WIDTH]} = {firsts_q[index], lasts_q[index]};
      always @(posedge clk_i) if (set_i && field_i == {2'd0, HALF[0]}) firsts_q[written] <= word_i[WIDTH-1:0];
      always @(posedge clk_i) if (set_i && field_i == {2'd1, HALF[0]}) lasts_q[written] <= word_i[WIDTH-1:0];
    end
  endgenerate

  integer window;
  always @(posedge clk_i) begin
    // A new bound closes the window, so that it is never open with half of its bounds.
    for (window = 0; window < WINDOWS; window = window + 1) begin
      if (forget_i) is_open_q[window] <= 1'b0;
      else if (set_i && written == window[INDEX_WIDTH-1:0]) is_open_q[window] <= field_i[2] && |word_i[3:0];
    end
    if (set_i && field_i[2]) keys_q[written] <= {word_i[31:8], word_i[3:0]};
    has_key_o <= key_i[7:0] < COUNT[7:0] && is_open_q[index] && key_i[31:8] == tag;
    has_right_o <= rights[right_i];
    is_inside_o <= first <= first_i && last_i <= last;
  end
endmodule
