// Adds two IEEE 754 numbers with 8 exponent bits: FP32, or BF16 with FRACTION = 7. It keeps denormals,
// and every NaN comes out as the positive quiet NaN. The sum is truncated, for the user to round.
// The sum follows a_i and b_i by two advances: compare; align and add; normalise.
module nocgen_float_adder #(
    parameter FRACTION = 23  // bits of the fraction: 23 or 7
) (
    input  wire                clk_i,
    input  wire                advance_i,
    input  wire [FRACTION+7:0] a_i,       // without the sign
    input  wire [FRACTION+7:0] b_i,
    input  wire [FRACTION+8:0] held_a_i,  // the whole operands, one advance later
    input  wire [FRACTION+8:0] held_b_i,
    output wire [FRACTION+8:0] sum_o,
    output wire                half_o,    // the first bit that was cut off
    output wire                sticky_o   // any of the others
);
  localparam SIGN = FRACTION + 8;
  // A significand, with guard, round and sticky bits.
  localparam WIDTH = FRACTION + 4;
  localparam STEPS = $clog2(WIDTH + 1);

  // A denormal has the scale of exponent 1.
  function [7:0] scale_of(input [7:0] field);
    scale_of = field | {7'd0, field == 8'd0};
  endfunction

  // The bits of a sum whose distance from the top has this bit set.
  function [WIDTH:0] at_distances_with(input integer distance_bit);
    integer place;
    for (place = 0; place <= WIDTH; place = place + 1) at_distances_with[place] = ((WIDTH - place) >> distance_bit) % 2 == 1;
  endfunction

  reg swap_q;
  reg [STEPS-1:0] distance_q;
  wire [7:0] a_scale = scale_of(a_i[FRACTION+:8]);
  wire [7:0] b_scale = scale_of(b_i[FRACTION+:8]);
  wire [7:0] gap = b_scale > a_scale ? b_scale - a_scale : a_scale - b_scale;

  reg [WIDTH:0] total_q;
  reg [7:0] scale_q;
  reg negative_q, subtract_q, nan_q;
  wire subtract = held_a_i[SIGN] ^ held_b_i[SIGN];
  wire [SIGN:0] major = swap_q ? held_b_i : held_a_i;
  wire [SIGN-1:0] minor = swap_q ? held_a_i[SIGN-1:0] : held_b_i[SIGN-1:0];
  wire [WIDTH-1:0] unaligned = {|minor[FRACTION+:8], minor[FRACTION-1:0], 3'b000};
  wire lost = |(unaligned & ~({WIDTH{1'b1}} << distance_q));
  wire [WIDTH:0] aligned = {1'b0, unaligned >> distance_q} | {{WIDTH{1'b0}}, lost};

  always @(posedge clk_i) begin
    if (advance_i) begin
      swap_q <= b_i > a_i;
      distance_q <= gap[STEPS-1:0] | {STEPS{|gap[7:STEPS]}};

      total_q <= {1'b0, |major[FRACTION+:8], major[FRACTION-1:0], 3'b000} + (aligned ^ {WIDTH + 1{subtract}})
                 + {{WIDTH{1'b0}}, subtract};
      scale_q <= scale_of(major[FRACTION+:8]);
      {negative_q, subtract_q} <= {major[SIGN], subtract};
      nan_q <= &major[FRACTION+:8] && (|major[FRACTION-1:0] || (subtract && &minor[FRACTION+:8]));
    end
  end

  // The extra bit stops the search for the leading one at the smallest exponent.
  wire [WIDTH:0] probe = total_q | {1'b1, {WIDTH{1'b0}}} >> scale_q;
  wire [WIDTH:0] within_4 = probe | probe >> 1 | probe >> 2 | probe >> 3;
  wire [WIDTH:0] within_16 = within_4 | within_4 >> 4 | within_4 >> 8 | within_4 >> 12;
  wire [WIDTH:0] leading = probe & ~(within_16 >> 1 | within_16 >> 17);
  wire [STEPS-1:0] shift;

  genvar step;
  generate
    for (step = 0; step < STEPS; step = step + 1) begin : g_shift
      localparam [WIDTH:0] PLACES = at_distances_with(step);
      assign shift[step] = |(leading & PLACES);
    end
  endgenerate

  wire [WIDTH:0] normal = total_q << shift;
  wire [7:0] exponent = (scale_q + 8'd1 - {{8 - STEPS{1'b0}}, shift}) & {8{normal[WIDTH]}};
  wire is_finite = !(&scale_q[7:1] && (scale_q[0] || total_q[WIDTH]));

  assign sum_o[SIGN] = negative_q && !nan_q && !(subtract_q && total_q == 0);
  assign sum_o[SIGN-1:0] = is_finite ? {exponent, normal[4+:FRACTION]} : {8'hff, nan_q, {FRACTION - 1{1'b0}}};
  assign half_o = is_finite && normal[3];
  assign sticky_o = |normal[2:0];
endmodule
