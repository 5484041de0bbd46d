// Combines two beats element by element, or passes one of them. The result follows by three advances.
// operation_i[3:0] is 1 add, 2 min, 3 max, 4 unsigned min, 5 unsigned max, 6 and, 7 or, 8 xor,
// 9 FP32 add or 10 BF16 add. For 1 to 5, operation_i[5:4] is log2 of an element's bytes.
// Floating-point sums are rounded to nearest, ties to even.
module nocgen_tree_alu #(
    parameter WIDTH = 64  // bits of a beat; a multiple of 32
) (
    input  wire             clk_i,
    input  wire             advance_i,
    input  wire [5:0]       operation_i,
    input  wire [1:0]       present_i,  // {b, a}
    input  wire [WIDTH-1:0] a_i,
    input  wire [WIDTH-1:0] b_i,
    output wire [WIDTH-1:0] result_o
);
  generate
    if (WIDTH % 32 != 0) begin : g_refuses_width
      WIDTH_must_be_a_multiple_of_32 u_error ();
    end
  endgenerate

  reg [WIDTH-1:0] a_q, b_q, integer_q;
  reg [3:0] code_q;
  reg [1:0] size_q, present_q;
  reg is_fp32_q, is_bf16_q;

  wire is_add = code_q == 4'd1;
  wire is_min = code_q == 4'd2 || code_q == 4'd4;
  wire is_max = code_q == 4'd3 || code_q == 4'd5;
  wire is_and = code_q == 4'd6;
  wire is_or = code_q == 4'd7;
  wire is_xor = code_q == 4'd8;
  wire [WIDTH-1:0] sum, chosen;
  wire [WIDTH/8-1:0] a_less;

  always @(posedge clk_i) begin
    if (advance_i) begin
      {a_q, b_q, size_q, present_q} <= {a_i, b_i, operation_i[5:4], present_i};
      code_q <= &present_i ? operation_i[3:0] : 4'd0;
      integer_q <= chosen | sum & {WIDTH{is_add}};
      {is_fp32_q, is_bf16_q} <= {code_q == 4'd9, code_q == 4'd10};
    end
  end

  genvar n;
  generate
    for (n = 0; n < WIDTH; n = n + 64) begin : g_word
      localparam BITS = WIDTH - n < 64 ? 32 : 64;
      nocgen_element_adder #(.BYTES(BITS / 8)) u_adder (
          .size_i   (size_q),
          .compare_i(code_q[2:1] != 2'b00),
          .signed_i (code_q[1]),
          .a_i      (a_q[n+:BITS]),
          .b_i      (b_q[n+:BITS]),
          .sum_o    (sum[n+:BITS]),
          .a_less_o (a_less[n/8+:BITS/8])
      );
    end

    for (n = 0; n < WIDTH; n = n + 8) begin : g_byte
      wire take_a = present_q == 2'b01 || is_or || is_xor || (a_less[n/8] ? is_min : is_max);
      wire take_b = present_q == 2'b10 || is_or || is_xor || (a_less[n/8] ? is_max : is_min);
      wire [7:0] either = a_q[n+:8] & {8{take_a}} | b_q[n+:8] & {8{take_b}};
      assign chosen[n+:8] = either ^ (a_q[n+:8] & b_q[n+:8] & {8{is_and || is_xor}});
    end

    // The FP32 adder also serves the upper BF16 element.
    for (n = 0; n < WIDTH; n = n + 32) begin : g_float
      reg [31:0] truncated_q;
      reg round_upper_q, round_lower_q, carries_q;
      wire [30:0] mask = {15'h7fff, {16{operation_i[0]}}};
      wire [31:0] held_mask = {16'hffff, {16{code_q[0]}}};
      wire [31:0] wide;
      wire [15:0] narrow;
      wire wide_half, wide_sticky, narrow_half, narrow_sticky;

      nocgen_float_adder #(.FRACTION(23)) u_wide (
          .clk_i(clk_i), .advance_i(advance_i), .a_i(a_i[n+:31] & mask), .b_i(b_i[n+:31] & mask),
          .held_a_i(a_q[n+:32] & held_mask), .held_b_i(b_q[n+:32] & held_mask),
          .sum_o(wide), .half_o(wide_half), .sticky_o(wide_sticky)
      );
      nocgen_float_adder #(.FRACTION(7)) u_narrow (
          .clk_i(clk_i), .advance_i(advance_i), .a_i(a_i[n+:15]), .b_i(b_i[n+:15]),
          .held_a_i(a_q[n+:16]), .held_b_i(b_q[n+:16]),
          .sum_o(narrow), .half_o(narrow_half), .sticky_o(narrow_sticky)
      );

      always @(posedge clk_i) begin
        if (advance_i) begin
          truncated_q <= integer_q[n+:32] | wide & {32{is_fp32_q}} | {wide[31:16], narrow} & {32{is_bf16_q}};
          round_upper_q <= is_bf16_q && wide[15] && (wide[16] || |wide[14:0] || wide_half || wide_sticky);
          round_lower_q <= is_fp32_q && wide_half && (wide[0] || wide_sticky)
                           || is_bf16_q && narrow_half && (narrow[0] || narrow_sticky);
          carries_q <= is_fp32_q;
        end
      end

      wire round_upper = round_upper_q || (carries_q && round_lower_q && &truncated_q[15:0]);
      assign result_o[n+:32] = {truncated_q[31:16] + {15'd0, round_upper}, truncated_q[15:0] + {15'd0, round_lower_q}};
    end
  endgenerate
endmodule
