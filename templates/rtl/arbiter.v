// Arbiter of either kind, with a bound on how long a winner may hold.
// Holding keeps a packet's flits together, which frees VCs sooner. With the bound, a
// steady request waits for fewer than N * 2**BURST_BITS used grants.
module nocgen_arbiter #(
    parameter N = 4,
    parameter [8*16-1:0] KIND = "round-robin",  // or "matrix"
    parameter BURST_BITS = 3  // a winner stays first for 2**BURST_BITS grants at most
) (
    input  wire         clk_i,
    input  wire         rst_ni,
    input  wire [N-1:0] request_i,
    input  wire         used_i,  // the grant was used; never set without a request
    input  wire         hold_i,  // the winner asks to stay first
    output wire [N-1:0] grant_o
);
  generate
    if (N == 1) begin : g_alone
      wire unused_state = &{1'b0, clk_i, rst_ni, used_i, hold_i};
      assign grant_o = request_i;
    end else begin : g_contested
      wire hold;
      if (BURST_BITS == 0) begin : g_no_bursts
        wire unused_hold = hold_i;
        assign hold = 1'b0;
      end else begin : g_bursts
        reg [BURST_BITS-1:0] burst_q;
        assign hold = hold_i && !(&burst_q);
        always @(posedge clk_i) begin
          if (!rst_ni) burst_q <= {BURST_BITS{1'b0}};
          else if (used_i) burst_q <= (burst_q + 1'b1) & {BURST_BITS{hold}};
        end
      end

      if (KIND == "matrix") begin : g_matrix
        nocgen_matrix_arbiter #(.N(N)) u_arbiter (
            .clk_i    (clk_i),
            .rst_ni   (rst_ni),
            .request_i(request_i),
            .used_i   (used_i),
            .hold_i   (hold),
            .grant_o  (grant_o)
        );
      end else begin : g_round_robin
        nocgen_round_robin_arbiter #(.N(N)) u_arbiter (
            .clk_i    (clk_i),
            .rst_ni   (rst_ni),
            .request_i(request_i),
            .used_i   (used_i),
            .hold_i   (hold),
            .grant_o  (grant_o)
        );
      end
    end
  endgenerate
endmodule
