// Copies each flit on its way down to every branch that has a member of its group.
// The branches take it in their own time, and the next flit follows when all have.
// valid_o does not depend on ready_i.
module nocgen_tree_fork #(
    parameter BRANCHES = 3,    // endpoints and links below this router; at least 1
    parameter GROUPS = 2,      // groups of endpoints; 1 to 2**GROUP_WIDTH
    parameter GROUP_WIDTH = 1  // bits of a group's number
) (
    input  wire                       clk_i,
    input  wire                       rst_ni,
    input  wire [BRANCHES*GROUPS-1:0] groups_i,  // for each branch, the groups that have a member on it
    input  wire                       valid_i,
    output wire                       ready_o,
    input  wire [GROUP_WIDTH-1:0]     group_i,
    output wire [BRANCHES-1:0]        valid_o,
    input  wire [BRANCHES-1:0]        ready_i
);
  generate
    if (GROUPS > 1 << GROUP_WIDTH) begin : g_refuses_groups
      GROUPS_must_fit_GROUP_WIDTH u_error ();
    end
  endgenerate

  reg [BRANCHES-1:0] served_q;

  genvar n;
  generate
    for (n = 0; n < BRANCHES; n = n + 1) begin : g_branch
      wire [GROUPS-1:0] groups = groups_i[n*GROUPS+:GROUPS];
      assign valid_o[n] = valid_i && groups[group_i] && !served_q[n];
    end
  endgenerate

  assign ready_o = &(ready_i | ~valid_o);

  always @(posedge clk_i) served_q <= !rst_ni || ready_o ? {BRANCHES{1'b0}} : served_q | valid_o & ready_i;
endmodule
