// A model of a two-port SRAM. To use your own, give it these parameters and ports, and
// define the macro nocgen_SRAM as its name.
// data_o must hold the word in the cycle after read_i, and may be anything otherwise.
// Out of reset, a word is never read in the cycle that it is written, nor before that.
module nocgen_sram #(
    parameter WORDS = 8,         // words that it holds
    parameter WIDTH = 8,         // bits of a word
    parameter ADDRESS_WIDTH = 3  // bits of a word's address; at least 1
) (
    input  wire                     clk_i,
    input  wire                     write_i,
    input  wire [ADDRESS_WIDTH-1:0] write_address_i,
    input  wire [WIDTH-1:0]         data_i,
    input  wire                     read_i,
    input  wire [ADDRESS_WIDTH-1:0] read_address_i,
    output wire [WIDTH-1:0]         data_o
);
  reg [WIDTH-1:0] words_q[0:WORDS-1];
  reg [WIDTH-1:0] data_q;

  always @(posedge clk_i) begin
    if (write_i) words_q[write_address_i] <= data_i;
    if (read_i) data_q <= words_q[read_address_i];
  end
  assign data_o = data_q;
endmodule
