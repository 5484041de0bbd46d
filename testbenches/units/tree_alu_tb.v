// The tree's ALU against the simulator's own arithmetic, with stalls and lone operands, on values that crowd
// around the hard cases. A double holds enough bits that rounding its sum again gives the right FP32 or BF16 one.
`include "unit.vh"

module tree_alu_tb;
  `ROUNDS(1, 2500)
  localparam WIDTH = 96;
  reg advance = 1'b1;
  reg [5:0] operation;
  reg [1:0] present;
  reg [WIDTH-1:0] a, b, next_a, next_b, expected;
  reg [3*WIDTH-1:0] due;
  reg [63:0] all, x, y, z;
  wire [WIDTH-1:0] result;
  integer fed = -1, code, size, bits, at;

  nocgen_tree_alu #(WIDTH) u_alu (clk, advance, operation, present, a, b, result);

  function [31:0] random_float(input integer fraction_bits, near);
    reg [31:0] fraction, exponent;
    begin
      case (`BELOW(8))
        0: exponent = `ONE_IN(2) ? `BELOW(3) : 255 - `BELOW(3);
        1: exponent = `BELOW(256);
        2, 3, 4: exponent = near + `BELOW(3) - 1;
        default: exponent = near - `BELOW(fraction_bits + 6);
      endcase
      if (exponent > 255) exponent = near;
      fraction = 1 << `BELOW(fraction_bits) | 1 << `BELOW(fraction_bits);
      fraction = `ONE_IN(3) ? $random : (`ONE_IN(2) ? fraction : 0) ^ (`ONE_IN(2) ? -1 : 0);
      random_float = (`BELOW(2) << 8 | exponent) << fraction_bits | fraction & ~(-1 << fraction_bits);
    end
  endfunction

  function real magnitude(input [31:0] number);
    magnitude = {|number[30:23], number[22:0]} * $bitstoreal({12'd873 + (number[30:23] == 0 ? 12'd1 : number[30:23]),
        52'd0});
  endfunction

  // A BF16 number is the upper half of an FP32 one.
  function [31:0] float_sum(input [31:0] p, q, input integer fraction_bits);
    real sum, steps;
    reg [63:0] double;
    integer exponent, whole;
    begin
      sum = (p[31] ? -magnitude(p) : magnitude(p)) + (q[31] ? -magnitude(q) : magnitude(q));
      double = $realtobits(sum);
      exponent = double[62:52] > 896 ? double[62:52] - 896 : 1;
      steps = $bitstoreal({1'b0, double[62:0]}) * 2.0 ** (127 + fraction_bits - exponent);
      whole = $rtoi(steps);
      if (steps - whole > 0.5 || (steps - whole == 0.5 && whole % 2 == 1)) whole = whole + 1;
      float_sum = ((exponent - 1) << 23) + (whole << 23 - fraction_bits);
      if (float_sum > 32'h7f80_0000) float_sum = 32'h7f80_0000;
      float_sum[31] = sum == 0.0 ? p[31] && q[31] : double[63];
      if (&p[30:23] || &q[30:23]) float_sum = &p[30:23] ? p : q;
      if (p[30:0] > 31'h7f80_0000 || q[30:0] > 31'h7f80_0000 || (&p[30:23]
          && (p ^ q) == 1 << 31)) float_sum = 32'h7fc0_0000;
    end
  endfunction

  task draw_element;
    begin
      if (code >= 9) begin
        x = random_float(bits - 9, `ONE_IN(2) ? `BELOW(256) : `ONE_IN(2) ? `BELOW(4) : 254);
        y = random_float(bits - 9, x >> bits - 9 & 255);
      end else begin
        x = (`ONE_IN(2) ? {$random, $random} : (all >> `BELOW(2)) + `BELOW(2)) & all;
        y = (`ONE_IN(2) ? {$random, $random} : x ^ 64'd1 << `BELOW(bits + 8)) & all;
      end
      if (`ONE_IN(2)) {x, y} = {y, x};
      case (code)
        1: z = x + y;
        2, 3: z = ($signed(x << 64 - bits) < $signed(y << 64 - bits)) == (code == 2) ? x : y;
        4, 5: z = (x < y) == (code == 4) ? x : y;
        6: z = x & y;
        7: z = x | y;
        8: z = x ^ y;
        default: z = float_sum(x << 32 - bits, y << 32 - bits, bits - 9) >> 32 - bits;
      endcase
    end
  endtask

  always @(posedge clk) begin
    if (advance) {due, fed} = {due[2*WIDTH-1:0], expected, fed + 32'd1};
    #1 if (fed >= 3) `CHECK(result == due[2*WIDTH+:WIDTH], "a result is wrong")
    code = `ONE_IN(3) ? 1 + `BELOW(8) : 9 + `BELOW(2);
    size = `BELOW(4);
    bits = code == 9 ? 32 : code == 10 ? 16 : 8 << size;
    all = ~(~64'd0 << bits);
    {next_a, next_b, expected} = 0;
    for (at = 0; at + bits <= WIDTH; at = at + bits) begin
      draw_element;
      {next_a, next_b, expected} = {next_a | x << at, next_b | y << at, expected | (z & all) << at};
    end
    {a, b, operation, advance} = {next_a, next_b, size[1:0], code[3:0], !`ONE_IN(8)};
    present = `ONE_IN(10) ? 1 + `BELOW(2) : 3;
    if (present != 3) expected = present[0] ? a : b;
  end
endmodule
