// LANES arbiters of either kind, with a bound on how long a winner may hold.
// Request r of a lane is bit r*LANES + lane.
// A grant that is not used stays until it is, or until its request goes, so that requests
// which come and go cannot keep pushing a steady one aside.
// Holding keeps a packet's flits together, which frees VCs sooner. With the bound, a
// steady request waits for at most (N - 1) * 2**BURST_BITS used grants.
module nocgen_arbiter #(
    parameter N = 4,
    parameter LANES = 1,
    parameter [8*16-1:0] KIND = "round-robin",  // or "matrix"
    parameter BURST_BITS = 3  // a winner stays first for 2**BURST_BITS grants at most
) (
    input  wire               clk_i,
    input  wire               rst_ni,
    input  wire [N*LANES-1:0] request_i,
    input  wire [LANES-1:0]   used_i,  // the grant was used; never set without a request
    input  wire [LANES-1:0]   hold_i,  // the winner asks to stay first
    output wire [N*LANES-1:0] grant_o
);
  genvar b;
  generate
    if (N == 1) begin : g_alone
      wire unused_state = &{1'b0, clk_i, rst_ni, used_i, hold_i};
      assign grant_o = request_i;
    end else begin : g_contested
      // Counts the grants in a row that were held.
      wire [LANES-1:0] hold;
      for (b = 0; b <= BURST_BITS; b = b + 1) begin : g_count
        wire [LANES-1:0] all_ones;  // in the bits below b
        if (b == 0) begin : g_none
          assign all_ones = {LANES{1'b1}};
        end else begin : g_bit
          reg [LANES-1:0] burst_q;
          always @(posedge clk_i) begin
            if (!rst_ni) burst_q <= {LANES{1'b0}};
            else burst_q <= (burst_q & ~used_i) | ((burst_q ^ g_count[b-1].all_ones) & used_i & hold);
          end
          assign all_ones = g_count[b-1].all_ones & burst_q;
        end
      end
      assign hold = hold_i & ~g_count[BURST_BITS].all_ones;

      wire [LANES-1:0] is_asked;
      nocgen_or_slices #(.N(N), .WIDTH(LANES)) u_is_asked (
          .slices_i(request_i),
          .any_o   (is_asked)
      );

      if (KIND == "matrix") begin : g_matrix
        nocgen_matrix_arbiter #(.N(N), .LANES(LANES)) u_arbiter (
            .clk_i    (clk_i),
            .rst_ni   (rst_ni),
            .request_i(request_i),
            .used_i   (is_asked),
            .hold_i   (hold | ~used_i),
            .grant_o  (grant_o)
        );
      end else begin : g_round_robin
        nocgen_round_robin_arbiter #(.N(N), .LANES(LANES)) u_arbiter (
            .clk_i    (clk_i),
            .rst_ni   (rst_ni),
            .request_i(request_i),
            .used_i   (is_asked),
            .hold_i   (hold | ~used_i),
            .grant_o  (grant_o)
        );
      end
    end
  endgenerate
endmodule
