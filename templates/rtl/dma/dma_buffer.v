// Holds the beats of a copy between R and W, and lets them go a burst at a time, so that W never pauses within one.
// A beat's slot has the low bits of its address, which tell where a burst ends.
module nocgen_dma_buffer #(
    parameter WIDTH = 72,   // bits of a beat
    parameter LONGEST = 4,  // log2 of the beats of the longest burst
    parameter BUFFER = 6    // log2 of the beats that it holds; at least LONGEST
) (
    input  wire               clk_i,
    input  wire               rst_ni,
    input  wire               clear_i,    // drops the beats that were never released; none other may be left
    input  wire               start_i,    // only when it is empty
    input  wire [LONGEST-1:0] beat_i,     // with start_i: the place of the first beat in its block
    input  wire               push_i,
    input  wire [WIDTH-1:0]   data_i,
    input  wire               release_i,  // a burst, whose beats have all been pushed by the end of this cycle
    input  wire [LONGEST-1:0] len_i,
    output wire               frees_o,    // a slot
    output reg                valid_o,
    input  wire               ready_i,
    output reg  [WIDTH-1:0]   data_o,
    output reg                last_o
);
  localparam [BUFFER-LONGEST:0] ZEROS = 0;

  reg [WIDTH-1:0] beats_q[0:(1<<BUFFER)-1];
  reg [BUFFER-1:0] write_q;
  reg [BUFFER:0] released_q, read_q;
  wire [BUFFER:0] first = {ZEROS, beat_i}, next = read_q + 1'b1;
  wire has_room = !valid_o || ready_i;

  assign frees_o = has_room && read_q != released_q;

  always @(posedge clk_i) begin
    if (!rst_ni || clear_i) {write_q, released_q, read_q} <= {3 * BUFFER + 2{1'b0}};
    else if (start_i) {write_q, released_q, read_q} <= {first[BUFFER-1:0], first, first};
    else begin
      if (push_i) write_q <= write_q + 1'b1;
      if (release_i) released_q <= released_q - ~{ZEROS, len_i};
      if (frees_o) read_q <= next;
    end
    if (!rst_ni) valid_o <= 1'b0;
    else if (has_room) valid_o <= frees_o;
    if (push_i) beats_q[write_q] <= data_i;
    if (has_room) {data_o, last_o} <= {beats_q[read_q[BUFFER-1:0]], &read_q[LONGEST-1:0] || next == released_q};
  end
endmodule
