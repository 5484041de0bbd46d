// Takes a work request apart as its beats arrive. Its eight words are the source (two), the destination (two), the
// length, the source's key, the destination's key, and {operation, id}. The addresses go straight to their counters.
module nocgen_dma_request #(
    parameter ADDRESS_WIDTH = 32,  // bits of an address; up to 64
    parameter SIZE = 3             // log2 of the bytes of a beat; 2 to 7
) (
    input  wire                     clk_i,
    input  wire                     is_fetching_i,
    input  wire [6:5]               address_i,   // of the request
    input  wire                     valid_i,
    input  wire [(8<<SIZE)-1:0]     data_i,
    input  wire                     decode_i,    // once, after the last beat
    output wire [3:0]               load_o,      // which words of the two addresses are here
    output wire [ADDRESS_WIDTH-1:0] source_o,
    output wire [ADDRESS_WIDTH-1:0] destination_o,
    output wire [1:0]               is_far_o,    // the source, or in bit 1 the destination, has too many bits
    output reg  [31:0]              span_o,      // after decode_i: the length, less one
    output reg                      is_empty_o,  // after decode_i
    output reg  [63:0]              keys_o,
    output reg                      is_read_o,
    output reg                      is_write_o,
    output reg  [15:0]              id_o
);
  localparam [15:0] READ = 16'd1, WRITE = 16'd2;
  localparam [63:0] BEYOND = {64{1'b1}} << ADDRESS_WIDTH;

  reg [2:0] beat_q;
  reg [3:0] is_far_q;
  wire [255:0] words;
  wire [7:0] is_here;
  wire [6:5] unused_in_narrow_beats = address_i;

  genvar word;
  generate
    if (SIZE <= 5) begin : g_whole_beats
      assign words = {32 >> SIZE{data_i}};
    end else begin : g_part_of_a_beat
      assign words = data_i[{address_i[SIZE-1:5], 8'd0}+:256];
    end
    // A word's register follows the bus until its beat has come, which keeps valid_i off the enables.
    for (word = 0; word < 8; word = word + 1) begin : g_word
      localparam [31:0] BEAT = word >> SIZE - 2;
      assign is_here[word] = is_fetching_i && (SIZE >= 5 || beat_q == BEAT[2:0]);
      if (word < 4) begin : g_address
        always @(posedge clk_i) if (is_here[word]) is_far_q[word] <= |(words[32*word+:32] & BEYOND[32*(word%2)+:32]);
      end
    end
  endgenerate

  assign load_o = is_here[3:0];
  assign {source_o, destination_o} = {words[0+:ADDRESS_WIDTH], words[64+:ADDRESS_WIDTH]};
  assign is_far_o = {|is_far_q[3:2], |is_far_q[1:0]};

  always @(posedge clk_i) begin
    if (!is_fetching_i) beat_q <= 3'd0;
    else if (valid_i) beat_q <= beat_q + 1'b1;
    if (is_here[4]) span_o <= words[128+:32];
    else if (decode_i) {is_empty_o, span_o} <= {1'b0, span_o} - 1'b1;
    if (is_here[5]) keys_o[31:0] <= words[160+:32];
    if (is_here[6]) keys_o[63:32] <= words[192+:32];
    if (is_here[7]) {is_read_o, is_write_o, id_o} <= {words[240+:16] == READ, words[240+:16] == WRITE, words[224+:16]};
  end
endmodule
