// A token bucket for a manager's reads and writes together. A request may start while the level is not negative, and
// then takes its bytes, so a burst of any length passes.
module nocgen_axi_limiter #(
    parameter FRACTION = 10,  // bits of rate_i below a byte
    parameter DEPTH = 7       // log2 of the bytes that the bucket holds, and of the most in a request; at least 2
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire [DEPTH+FRACTION:0]   rate_i,    // the bytes of a cycle; at most twice the bucket
    output wire                      may_start_o,
    input  wire [1:0]                starts_i,  // a read, and a write
    input  wire [15:0]               lens_i,
    input  wire [5:0]                sizes_i
);
  localparam WIDTH = DEPTH + 3;

  function [WIDTH-1:0] bytes_of(input starts, input [7:0] len, input [2:0] size);
    reg [WIDTH+8:0] unused_above_width;
    begin
      unused_above_width = {{WIDTH{1'b0}}, {1'b0, len} + 9'd1} << size;
      bytes_of = starts ? unused_above_width[WIDTH-1:0] : {WIDTH{1'b0}};
    end
  endfunction

  reg [WIDTH+FRACTION-1:0] level_q;
  wire is_full = may_start_o && |level_q[DEPTH+FRACTION+:2];
  wire [WIDTH+FRACTION-1:0] gain = is_full ? {WIDTH + FRACTION{1'b0}} : {2'd0, rate_i};
  wire [WIDTH-1:0] cost = bytes_of(starts_i[0], lens_i[7:0], sizes_i[2:0]) + bytes_of(starts_i[1], lens_i[15:8], sizes_i[5:3]);

  assign may_start_o = !level_q[WIDTH+FRACTION-1];
  always @(posedge clk_i) level_q <= rst_ni ? level_q + gain - {cost, {FRACTION{1'b0}}} : {WIDTH + FRACTION{1'b0}};
endmodule
