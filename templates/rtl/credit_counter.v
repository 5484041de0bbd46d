// Free slots in each of N buffers of DEPTH slots, all free after reset.
// The counts are thermometer codes, so both flags come straight from flip-flops.
module nocgen_credit_counter #(
    parameter N = 2,     // buffers
    parameter DEPTH = 4  // slots of each; at least 1
) (
    input  wire         clk_i,
    input  wire         rst_ni,
    input  wire [N-1:0] spend_i,   // a flit is sent; only where room_o is set
    input  wire [N-1:0] refund_i,  // a slot was freed
    output wire [N-1:0] room_o,    // at least one slot is free
    output wire [N-1:0] empty_o,   // every slot is free
    output wire [N-1:0] next_room_o,
    output wire [N-1:0] next_empty_o
);
  generate
    if (DEPTH < 1) begin : g_refuses_depth
      DEPTH_must_be_at_least_1 u_error ();
    end
  endgenerate

  // Level k is set where at least k slots are free.
  genvar k;
  generate
    for (k = 0; k <= DEPTH + 1; k = k + 1) begin : g_level
      wire [N-1:0] free;
      if (k == 0 || k > DEPTH) begin : g_constant
        assign free = {N{k == 0}};
      end else begin : g_counted
        reg [N-1:0] free_q;
        wire [N-1:0] free_d = g_level[k+1].free | (free_q & refund_i)
                              | (~spend_i & (free_q | (g_level[k-1].free & refund_i)));
        always @(posedge clk_i) free_q <= rst_ni ? free_d : {N{1'b1}};
        assign free = free_q;
      end
    end
  endgenerate

  assign room_o  = g_level[1].free;
  assign empty_o = g_level[DEPTH].free;
  assign next_room_o  = g_level[1].g_counted.free_d;
  assign next_empty_o = g_level[DEPTH].g_counted.free_d;
endmodule
