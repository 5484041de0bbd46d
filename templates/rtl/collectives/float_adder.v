// Adds two IEEE 754 numbers with 8 exponent bits: FP32, or BF16 with FRACTION = 7.
// It rounds to nearest even and keeps denormals. Every NaN comes out as the positive quiet NaN.
// Combinational.
module nocgen_float_adder #(
    parameter FRACTION = 23
) (
    input  wire [FRACTION+8:0] a_i,
    input  wire [FRACTION+8:0] b_i,
    output wire [FRACTION+8:0] sum_o
);
  localparam SIGN = FRACTION + 8;
  // A significand, with guard, round and sticky bits.
  localparam WIDTH = FRACTION + 4;
  localparam STEPS = $clog2(WIDTH + 1);

  wire swap = b_i[SIGN-1:0] > a_i[SIGN-1:0];
  wire subtract = a_i[SIGN] ^ b_i[SIGN];
  wire [SIGN:0] major = swap ? b_i : a_i;
  wire [SIGN-1:0] minor = swap ? a_i[SIGN-1:0] : b_i[SIGN-1:0];
  wire major_normal = |major[FRACTION+:8];
  wire minor_normal = |minor[FRACTION+:8];
  wire [7:0] exponent = major[FRACTION+:8] | {7'd0, !major_normal};
  wire [7:0] gap = exponent - (minor[FRACTION+:8] | {7'd0, !minor_normal});
  wire [STEPS-1:0] distance = gap[STEPS-1:0] | {STEPS{|gap[7:STEPS]}};

  wire [WIDTH-1:0] unaligned = {minor_normal, minor[FRACTION-1:0], 3'b000};
  wire lost = |(unaligned & ~({WIDTH{1'b1}} << distance));
  wire [WIDTH:0] aligned = {1'b0, unaligned >> distance} | {{WIDTH{1'b0}}, lost};
  wire [WIDTH:0] total = {1'b0, major_normal, major[FRACTION-1:0], 3'b000} + (aligned ^ {WIDTH + 1{subtract}})
                         + {{WIDTH{1'b0}}, subtract};

  // The extra bit stops the search for the leading one at the smallest exponent.
  reg [WIDTH:0] probe;
  reg [7:0] shift;
  integer step;
  always @* begin
    probe = total | {1'b1, {WIDTH{1'b0}}} >> exponent;
    shift = 8'd0;
    for (step = STEPS - 1; step >= 0; step = step - 1) begin
      shift[step] = ~|(probe >> (WIDTH + 1 - (1 << step)));
      if (shift[step]) probe = probe << (1 << step);
    end
  end

  wire [WIDTH:0] normal = total << shift[STEPS-1:0];
  wire [7:0] new_exponent = (exponent + 8'd1 - shift) & {8{normal[WIDTH]}};
  wire round_up = normal[3] && (normal[4] || |normal[2:0]);
  wire [SIGN-1:0] rounded = {new_exponent, normal[4+:FRACTION]} + {{SIGN - 1{1'b0}}, round_up};

  wire is_special = &major[FRACTION+:8];
  wire is_nan = is_special && (|major[FRACTION-1:0] || (subtract && &minor[FRACTION+:8]));
  wire negative = major[SIGN] && !is_nan && !(subtract && ~|total);
  assign sum_o = {negative, is_special || &new_exponent ? {8'hff, is_nan, {FRACTION - 1{1'b0}}} : rounded};
endmodule
