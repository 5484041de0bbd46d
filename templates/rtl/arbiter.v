// Copies of an arbiter of either kind, with a bound on how long a winner may hold.
// Request r of a copy is bit r*COPIES + copy.
// A grant that is not used stays until it is, or until its request goes, so that requests
// which come and go cannot keep pushing a steady one aside.
// Holding keeps a packet's flits together, which frees VCs sooner. The first grant that is
// used after a tick is not held, so a steady request waits for at most N - 1 of those.
module nocgen_arbiter #(
    parameter N = 4,       // requesters
    parameter COPIES = 1,  // independent copies that work side by side
    parameter [8*16-1:0] KIND = "round-robin"  // "round-robin" or "matrix"
) (
    input  wire                clk_i,
    input  wire                rst_ni,
    input  wire                tick_i,
    input  wire [N*COPIES-1:0] request_i,
    input  wire [COPIES-1:0]   used_i,  // the grant was used; never set without a request
    input  wire [N*COPIES-1:0] hold_i,  // this requester asks to stay first if it wins
    output wire [N*COPIES-1:0] grant_o
);
  generate
    if (KIND != "round-robin" && KIND != "matrix") begin : g_refuses_kind
      KIND_is_unknown u_error ();
    end
  endgenerate

  generate
    if (N == 1) begin : g_alone
      wire unused_state = &{1'b0, clk_i, rst_ni, tick_i, used_i, hold_i};
      assign grant_o = request_i;
    end else begin : g_contested
      reg [COPIES-1:0] expired_q;
      always @(posedge clk_i) expired_q <= rst_ni ? {COPIES{tick_i}} | (expired_q & ~used_i) : {COPIES{1'b0}};

      wire [N*COPIES-1:0] stays = (hold_i & {N{~expired_q}}) | {N{~used_i}};
      wire [COPIES-1:0] is_asked;
      nocgen_or_slices #(.N(N), .WIDTH(COPIES)) u_is_asked (.slices_i(request_i), .any_o(is_asked));

      if (KIND == "matrix") begin : g_matrix
        nocgen_matrix_arbiter #(.N(N), .COPIES(COPIES)) u_arbiter (
            .clk_i    (clk_i),
            .rst_ni   (rst_ni),
            .request_i(request_i),
            .used_i   (is_asked),
            .hold_i   (stays),
            .grant_o  (grant_o)
        );
      end else begin : g_round_robin
        nocgen_round_robin_arbiter #(.N(N), .COPIES(COPIES)) u_arbiter (
            .clk_i    (clk_i),
            .rst_ni   (rst_ni),
            .request_i(request_i),
            .used_i   (is_asked),
            .hold_i   (stays),
            .grant_o  (grant_o)
        );
      end
    end
  endgenerate
endmodule
