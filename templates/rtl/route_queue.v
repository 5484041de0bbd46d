// N narrow FIFOs for what the allocators need to know about each buffered flit.
// An entry is WIDTH slices, each with a bit for every FIFO. A FIFO shifts on a pop, so its
// oldest entry comes straight from flip-flops, one cycle after its push at the earliest.
// Credits keep it from overflowing.
module nocgen_route_queue #(
    parameter N = 2,
    parameter DEPTH = 4,
    parameter WIDTH = 3,
    parameter [WIDTH-1:0] CONSTANT = {WIDTH{1'b0}}  // slices that never change, and need no storage
) (
    input  wire               clk_i,
    input  wire               rst_ni,
    input  wire [N-1:0]       push_i,
    input  wire [WIDTH*N-1:0] entry_i,
    input  wire [N-1:0]       pop_i,
    output wire [N-1:0]       front_valid_o,
    output wire [WIDTH*N-1:0] front_o,
    output wire [N-1:0]       second_valid_o,
    output wire [WIDTH*N-1:0] second_o
);
  wire [N-1:0] grows = push_i & ~pop_i;
  wire [N-1:0] shrinks = pop_i & ~push_i;

  genvar k, b;
  generate
    // Place 1 is the front. Places 0 and DEPTH + 1 are always filled and never filled.
    for (k = 0; k <= DEPTH + 1; k = k + 1) begin : g_place
      wire [N-1:0] filled;
      if (k == 0 || k > DEPTH) begin : g_constant
        assign filled = {N{k == 0}};
      end else begin : g_counted
        reg [N-1:0] filled_q;
        always @(posedge clk_i) begin
          if (!rst_ni) filled_q <= {N{1'b0}};
          else filled_q <= g_place[k+1].filled | (filled_q & ~shrinks) | (g_place[k-1].filled & grows);
        end
        assign filled = filled_q;
      end
    end

    for (k = 1; k <= DEPTH; k = k + 1) begin : g_slot
      // Every slot that is left free takes the new entry, so no write pointer is needed.
      wire [N-1:0] stays = g_place[k].filled & ~pop_i;
      wire [N-1:0] shifts = g_place[k+1].filled & pop_i;
      wire [N-1:0] loads = ~stays & ~shifts;
      for (b = 0; b < WIDTH; b = b + 1) begin : g_slice
        wire [N-1:0] arriving = entry_i[b*N+:N];
        wire [N-1:0] bits, behind;
        if (k < DEPTH) begin : g_inner
          assign behind = g_slot[k+1].g_slice[b].bits;
        end else begin : g_last
          assign behind = {N{1'b0}};
        end
        if (CONSTANT[b]) begin : g_constant
          wire unused_behind = |behind;
          assign bits = arriving;
        end else begin : g_stored
          reg [N-1:0] bits_q;
          always @(posedge clk_i) bits_q <= (bits_q & stays) | (behind & shifts) | (arriving & loads);
          assign bits = bits_q;
        end
        if (k == 1) begin : g_front
          assign front_o[b*N+:N] = bits;
          assign second_o[b*N+:N] = behind;
        end
      end
    end
  endgenerate

  assign front_valid_o  = g_place[1].filled;
  assign second_valid_o = g_place[2].filled;
endmodule
