// Combines two beats lane by lane, or passes one of them. Combinational.
// operation_i[3:0] is 1 add, 2 min, 3 max, 4 unsigned min, 5 unsigned max, 6 and, 7 or, 8 xor,
// 9 FP32 add or 10 BF16 add. For 1 to 5, operation_i[5:4] is log2 of a lane's bytes.
module nocgen_tree_alu #(
    parameter WIDTH = 64  // a multiple of 32
) (
    input  wire [5:0]       operation_i,
    input  wire [1:0]       present_i,  // {b, a}
    input  wire [WIDTH-1:0] a_i,
    input  wire [WIDTH-1:0] b_i,
    output wire [WIDTH-1:0] result_o
);
  wire [3:0] code = &present_i ? operation_i[3:0] : 4'd0;
  wire is_add = code == 4'd1;
  wire is_min = code == 4'd2 || code == 4'd4;
  wire is_max = code == 4'd3 || code == 4'd5;
  wire is_and = code == 4'd6;
  wire is_or = code == 4'd7;
  wire is_xor = code == 4'd8;
  wire is_fp32 = code == 4'd9;
  wire is_bf16 = code == 4'd10;

  wire [WIDTH-1:0] sum, chosen, float_sum;
  wire [WIDTH/8-1:0] a_less;

  genvar n;
  generate
    for (n = 0; n < WIDTH; n = n + 64) begin : g_word
      localparam BITS = WIDTH - n < 64 ? 32 : 64;
      nocgen_lane_adder #(.BYTES(BITS / 8)) u_adder (
          .lane_i   (operation_i[5:4]),
          .compare_i(operation_i[2:1] != 2'b00),
          .signed_i (operation_i[1]),
          .a_i      (a_i[n+:BITS]),
          .b_i      (b_i[n+:BITS]),
          .sum_o    (sum[n+:BITS]),
          .a_less_o (a_less[n/8+:BITS/8])
      );
    end

    for (n = 0; n < WIDTH; n = n + 8) begin : g_byte
      wire take_a = present_i == 2'b01 || is_or || is_xor || (a_less[n/8] ? is_min : is_max);
      wire take_b = present_i == 2'b10 || is_or || is_xor || (a_less[n/8] ? is_max : is_min);
      wire [7:0] either = a_i[n+:8] & {8{take_a}} | b_i[n+:8] & {8{take_b}};
      assign chosen[n+:8] = either ^ (a_i[n+:8] & b_i[n+:8] & {8{is_and || is_xor}});
    end

    // The FP32 adder also serves the upper BF16 lane. Rounding twice is harmless at over twice the precision.
    for (n = 0; n < WIDTH; n = n + 32) begin : g_float
      wire [31:0] mask = {16'hffff, {16{operation_i[0]}}};
      wire [31:0] wide;
      wire [15:0] lower;
      wire [15:0] upper = wide[31:16] + {15'd0, wide[15] && (wide[16] || |wide[14:0])};
      nocgen_float_adder #(.FRACTION(23)) u_wide (.a_i(a_i[n+:32] & mask), .b_i(b_i[n+:32] & mask), .sum_o(wide));
      nocgen_float_adder #(.FRACTION(7)) u_lower (.a_i(a_i[n+:16]), .b_i(b_i[n+:16]), .sum_o(lower));
      assign float_sum[n+:32] = wide & {32{is_fp32}} | {upper, lower} & {32{is_bf16}};
    end
  endgenerate

  assign result_o = chosen | sum & {WIDTH{is_add}} | float_sum;
endmodule
