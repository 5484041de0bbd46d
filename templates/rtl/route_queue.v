// N narrow FIFOs for what the allocators need to know about each buffered flit.
// An entry is WIDTH slices, each with a bit for every FIFO. The oldest entry comes straight
// from flip-flops, one cycle after its push at the earliest. The entries behind it shift a
// cycle after a pop, so pop_i, which settles late, has little to drive.
// Credits keep it from overflowing.
module nocgen_route_queue #(
    parameter N = 2,                  // FIFOs
    parameter DEPTH = 4,              // the most entries that one holds
    parameter [N*16-1:0] DEPTHS = 0,  // each FIFO's, unless all are DEPTH
    parameter [N*16-1:0] MARKS = 0,   // for each, the entries from which on crowded_o is set; 0 for never
    parameter WIDTH = 3,              // bits of an entry
    parameter [WIDTH-1:0] CONSTANT = {WIDTH{1'b0}},  // slices that never change, and need no storage
    parameter [WIDTH-1:0] CONSTANT_VALUES = {WIDTH{1'b0}}  // the values of the CONSTANT bits
) (
    input  wire               clk_i,
    input  wire               rst_ni,
    input  wire [N-1:0]       push_i,
    input  wire [WIDTH*N-1:0] entry_i,
    input  wire [N-1:0]       pop_i,
    output wire [N-1:0]       popped_o,  // pop_i, a cycle later
    output wire [N-1:0]       crowded_o,
    output wire [N-1:0]       front_valid_o,
    output wire [WIDTH*N-1:0] front_o,
    output wire [N-1:0]       second_valid_o,
    output wire [WIDTH*N-1:0] second_o
);
  // The FIFOs whose number in a list is from `low` to `high`.
  function [N-1:0] having(input [N*16-1:0] numbers, input integer low, input integer high);
    integer n;
    begin
      having = {N{1'b0}};
      for (n = 0; n < N && numbers != 0; n = n + 1)
        having[n] = {16'd0, numbers[n*16+:16]} >= low && {16'd0, numbers[n*16+:16]} <= high;
    end
  endfunction

  reg [N-1:0] popped_q;
  always @(posedge clk_i) popped_q <= rst_ni ? pop_i : {N{1'b0}};

  genvar k, b;
  generate
    // Place 1 is the front. Places 0 and DEPTH + 1 are always filled and never filled.
    for (k = 0; k <= DEPTH + 1; k = k + 1) begin : g_place
      wire [N-1:0] stored, filled, filled_by_push, crowded;
      if (k == 0 || k > DEPTH) begin : g_constant
        assign stored = {N{k == 0}};
        assign filled = stored;
        assign filled_by_push = stored;
        assign crowded = {N{1'b0}};
      end else begin : g_counted
        localparam [N-1:0] ABSENT = having(DEPTHS, 1, k - 1), MARKED = having(MARKS, k, k);
        wire [N-1:0] filled_d = k == 1 ? g_place[k+1].filled_by_push | (filled_by_push & ~pop_i) : filled_by_push;
        reg  [N-1:0] filled_q;
        always @(posedge clk_i) filled_q <= rst_ni ? filled_d & ~ABSENT : {N{1'b0}};
        assign stored = filled_q;
        assign filled = k == 1 ? stored : g_place[k+1].stored | (stored & ~popped_q);
        assign filled_by_push = filled | (g_place[k-1].filled & push_i & ~ABSENT);
        assign crowded = g_place[k-1].crowded | (filled & MARKED);
      end
      wire unused_at_the_ends = &{1'b0, filled, filled_by_push, crowded};
    end

    for (k = 1; k <= DEPTH; k = k + 1) begin : g_slot
      localparam [N-1:0] ENDS = having(DEPTHS, 1, k);
      wire [N-1:0] filled = g_place[k].filled;
      for (b = 0; b < WIDTH; b = b + 1) begin : g_slice
        wire [N-1:0] arriving = entry_i[b*N+:N];
        reg  [N-1:0] bits_q;
        wire [N-1:0] bits;
        if (k > 1 && k < DEPTH) begin : g_shifted
          assign bits = (bits_q & ~popped_q) | (g_slot[k+1].g_slice[b].bits_q & popped_q & ~ENDS);
        end else begin : g_in_place
          assign bits = bits_q;
        end

        // Every slot that is free takes the new entry, so no write pointer is needed.
        if (k == 1 && DEPTH > 1) begin : g_front
          wire [N-1:0] follows = g_place[2].filled;
          always @(posedge clk_i)
            bits_q <= (((bits & filled) | (arriving & ~filled)) & ~pop_i)
                      | (((g_slot[2].g_slice[b].bits & follows) | (arriving & ~follows)) & pop_i);
        end else begin : g_behind
          always @(posedge clk_i) bits_q <= (bits & filled) | (arriving & ~filled);
        end
      end
    end

    for (b = 0; b < WIDTH; b = b + 1) begin : g_read
      assign front_o[b*N+:N] = CONSTANT[b] ? {N{CONSTANT_VALUES[b]}} : g_slot[1].g_slice[b].bits;
      if (DEPTH > 1) begin : g_second
        assign second_o[b*N+:N] = CONSTANT[b] ? {N{CONSTANT_VALUES[b]}} : g_slot[2].g_slice[b].bits;
      end else begin : g_no_second
        assign second_o[b*N+:N] = {N{1'b0}};
      end
    end
  endgenerate

  assign popped_o = popped_q;
  assign crowded_o = g_place[DEPTH].crowded;
  assign front_valid_o = g_place[1].filled;
  assign second_valid_o = g_place[2].filled;
endmodule
