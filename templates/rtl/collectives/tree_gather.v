// Merges a router's branches in a fixed order, so that floating-point sums repeat bit for bit.
// The merges form a heap: place n takes places 2n + 1 and 2n + 2, and the branches are the last places.
module nocgen_tree_gather #(
    parameter BRANCHES = 3,     // endpoints and links below this router; at least 1
    parameter REDUCTION = 1,    // 1 builds reductions and barriers, and 0 leaves them out
    parameter GROUPS = 2,       // groups of endpoints; 1 to 2**GROUP_WIDTH
    parameter GROUP_WIDTH = 1,  // bits of a group's number
    parameter TAG_WIDTH = 6,    // bits of a flit's sender or operation; at least 6
    parameter DATA_WIDTH = 32,  // bits of a beat; with REDUCTION, a multiple of 32
    parameter WIDTH = 3 + GROUP_WIDTH + TAG_WIDTH + DATA_WIDTH  // bits of a flit; leave as it is
) (
    input  wire                       clk_i,
    input  wire                       rst_ni,
    input  wire [BRANCHES*GROUPS-1:0] groups_i,  // for each branch, the groups that have a member on it
    input  wire [BRANCHES-1:0]        valid_i,
    output wire [BRANCHES-1:0]        ready_o,
    input  wire [BRANCHES*WIDTH-1:0]  flit_i,
    output wire [BRANCHES-1:0]        waits_o,  // for a monitor: a flit stays in this place, which is a merge
    output wire                       valid_o,
    input  wire                       ready_i,
    output wire [WIDTH-1:0]           flit_o
);
  generate
    if (WIDTH != 3 + GROUP_WIDTH + TAG_WIDTH + DATA_WIDTH) begin : g_refuses_width
      WIDTH_must_be_left_as_it_is u_error ();
    end
  endgenerate

  localparam MERGES = BRANCHES - 1;

  genvar n;
  generate
    for (n = 0; n < MERGES + BRANCHES; n = n + 1) begin : g_place
      wire valid, ready;
      wire [GROUPS-1:0] groups;
      wire [WIDTH-1:0] flit;
    end

    for (n = 0; n < BRANCHES; n = n + 1) begin : g_branch
      assign g_place[MERGES+n].valid = valid_i[n];
      assign g_place[MERGES+n].groups = groups_i[n*GROUPS+:GROUPS];
      assign g_place[MERGES+n].flit = flit_i[n*WIDTH+:WIDTH];
      assign ready_o[n] = g_place[MERGES+n].ready;
      assign waits_o[n] = n < MERGES && g_place[n].valid && !g_place[n].ready;
    end

    for (n = 0; n < MERGES; n = n + 1) begin : g_merge
      assign g_place[n].groups = g_place[2*n+1].groups | g_place[2*n+2].groups;
      nocgen_tree_merge #(
          .REDUCTION(REDUCTION), .GROUPS(GROUPS), .GROUP_WIDTH(GROUP_WIDTH), .TAG_WIDTH(TAG_WIDTH), .DATA_WIDTH(DATA_WIDTH)
      ) u_merge (
          .clk_i   (clk_i),
          .rst_ni  (rst_ni),
          .shared_i(g_place[2*n+1].groups & g_place[2*n+2].groups),
          .valid_i ({g_place[2*n+2].valid, g_place[2*n+1].valid}),
          .ready_o ({g_place[2*n+2].ready, g_place[2*n+1].ready}),
          .flit_i  ({g_place[2*n+2].flit, g_place[2*n+1].flit}),
          .valid_o (g_place[n].valid),
          .ready_i (g_place[n].ready),
          .flit_o  (g_place[n].flit)
      );
    end
  endgenerate

  wire unused_at_top = &{1'b0, g_place[0].groups, clk_i, rst_ni};
  assign valid_o = g_place[0].valid;
  assign g_place[0].ready = ready_i;
  assign flit_o = g_place[0].flit;
endmodule
