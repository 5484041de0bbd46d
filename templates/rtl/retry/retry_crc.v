// The CRC of a word: the remainder of word * x**CRC_WIDTH by the polynomial, inverted so that dead wires make no valid
// frame. Each bit is one tree of XOR gates.
module nocgen_retry_crc #(
    parameter WIDTH = 8,                           // bits of the word
    parameter CRC_WIDTH = 11,                      // the polynomial's degree; at least 1
    parameter [CRC_WIDTH-1:0] POLYNOMIAL = 11'h1bb // without its highest term
) (
    input  wire [WIDTH-1:0]     word_i,
    output wire [CRC_WIDTH-1:0] crc_o
);
  // Bit i is set if x**(i + CRC_WIDTH) needs the polynomial to be subtracted. The loops nest because Verilator limits each.
  function [WIDTH-1:0] overflows(input [CRC_WIDTH-1:0] start);
    reg [CRC_WIDTH-1:0] power;
    integer low, i;
    begin
      power = start << CRC_WIDTH - 1;
      for (low = 0; low < WIDTH; low = low + 64)
        for (i = low; i < low + 64 && i < WIDTH; i = i + 1) begin
          overflows[i] = power[CRC_WIDTH-1];
          power = power[CRC_WIDTH-1] ? power << 1 ^ POLYNOMIAL : power << 1;
        end
    end
  endfunction
  localparam [WIDTH-1:0] OVERFLOWS = overflows(1);

  function [WIDTH-1:0] taps(input integer place);
    integer b;
    begin
      taps = 0;
      for (b = 0; b <= place; b = b + 1) taps = POLYNOMIAL[b] ? taps << 1 ^ OVERFLOWS : taps << 1;
    end
  endfunction

  genvar c;
  generate
    for (c = 0; c < CRC_WIDTH; c = c + 1) begin : g_bit
      localparam [WIDTH-1:0] TAPS = taps(c);
      assign crc_o[c] = ~^(word_i & TAPS);
    end
  endgenerate
endmodule
