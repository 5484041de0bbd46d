// Chooses the input that asks with the highest rank. Inputs of equal rank take turns, whatever comes between.
// So that none starves, one waiting input at a time is watched, and goes first once others have had PATIENCE turns.
// While an input asks, the others therefore get fewer than N * (PATIENCE + 1) turns.
module nocgen_rank_arbiter #(
    parameter N = 3,            // inputs; 1 to 2**INDEX_WIDTH
    parameter INDEX_WIDTH = 2,  // bits of an input's number; at least 1
    parameter RANK_WIDTH = 2,   // bits of a rank; at least 1
    parameter PATIENCE = 14     // at least 1
) (
    input  wire                    clk_i,
    input  wire                    rst_ni,
    input  wire [N-1:0]            asks_i,
    input  wire [N*RANK_WIDTH-1:0] ranks_i,
    output wire [N-1:0]            foremost_o,  // those that may go next
    output reg  [RANK_WIDTH-1:0]   rank_o,      // the highest that asks
    output wire                    is_overdue_o,
    output wire [INDEX_WIDTH-1:0]  index_o,
    input  wire                    take_i       // only while some input asks
);
  localparam COUNT_WIDTH = $clog2(PATIENCE + 1);
  localparam [31:0] MOST = PATIENCE;
  localparam [N-1:0] FIRST = 1;

  reg [N-1:0] highest, with_bit;
  integer n, b;
  always @* begin
    highest = asks_i;
    for (b = RANK_WIDTH - 1; b >= 0; b = b - 1) begin
      for (n = 0; n < N; n = n + 1) with_bit[n] = highest[n] && ranks_i[n*RANK_WIDTH+b];
      rank_o[b] = |with_bit;
      if (rank_o[b]) highest = with_bit;
    end
  end

  reg [N-1:0] served_q;
  reg [INDEX_WIDTH-1:0] watched_q;
  reg [COUNT_WIDTH-1:0] passed_q;
  wire [N-1:0] watched = asks_i & FIRST << watched_q;
  wire [N-1:0] unserved = foremost_o & ~served_q;
  wire [INDEX_WIDTH-1:0] next_watched;

  assign is_overdue_o = |watched && passed_q == MOST[COUNT_WIDTH-1:0];
  assign foremost_o = is_overdue_o ? watched : highest;

  nocgen_ring_search #(.N(N), .INDEX_WIDTH(INDEX_WIDTH)) u_choice (
      .bits_i (|unserved ? unserved : foremost_o),
      .from_i ({INDEX_WIDTH{1'b0}}),
      .index_o(index_o)
  );
  nocgen_ring_search #(.N(N), .INDEX_WIDTH(INDEX_WIDTH), .AFTER(1'b1)) u_watch (.bits_i(asks_i), .from_i(watched_q), .index_o(next_watched));

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      {served_q, watched_q, passed_q} <= {N + INDEX_WIDTH + COUNT_WIDTH{1'b0}};
    end else if (take_i) begin
      served_q <= (|unserved ? served_q : served_q & ~foremost_o) | FIRST << index_o;
      if (|watched && index_o != watched_q) passed_q <= passed_q + 1'b1;
      else {watched_q, passed_q} <= {next_watched, {COUNT_WIDTH{1'b0}}};
    end
  end
endmodule
