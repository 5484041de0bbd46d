// Free slots in each of N buffers of DEPTH slots, all free after reset.
// The counts are thermometer codes, so both flags come straight from flip-flops.
module nocgen_credit_counter #(
    parameter N = 2,
    parameter DEPTH = 4
) (
    input  wire         clk_i,
    input  wire         rst_ni,
    input  wire [N-1:0] spend_i,   // a flit is sent; only where room_o is set
    input  wire [N-1:0] refund_i,  // a slot was freed
    output wire [N-1:0] room_o,    // at least one slot is free
    output wire [N-1:0] empty_o    // every slot is free
);
  wire [N-1:0] up = refund_i & ~spend_i;
  wire [N-1:0] down = spend_i & ~refund_i;

  // Level k is set where more than k slots are free. A constant level lies at each end.
  reg  [DEPTH*N-1:0]     levels_q;
  wire [(DEPTH+2)*N-1:0] padded = {{N{1'b0}}, levels_q, {N{1'b1}}};

  genvar k;
  generate
    for (k = 0; k < DEPTH; k = k + 1) begin : g_level
      wire [N-1:0] below = padded[k*N+:N];
      wire [N-1:0] here = padded[(k+1)*N+:N];
      wire [N-1:0] above = padded[(k+2)*N+:N];
      always @(posedge clk_i) begin
        if (!rst_ni) levels_q[k*N+:N] <= {N{1'b1}};
        else levels_q[k*N+:N] <= above | (here & ~down) | (below & up);
      end
    end
  endgenerate

  assign room_o  = levels_q[N-1:0];
  assign empty_o = levels_q[(DEPTH-1)*N+:N];
endmodule
