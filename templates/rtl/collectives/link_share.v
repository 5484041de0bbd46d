// Shares a link between a router and the tree's VC, which sends in the cycles that the router leaves free.
// When a tree flit has waited TURN cycles, the router's credits are held back until it runs dry
// and the tree has sent up to TURN flits. So neither starves, and the tree never waits on unicast's receivers.
// ready_o and the link's outputs do not depend on the credits of this cycle.
module nocgen_link_share #(
    parameter VCS = 2,           // the router's virtual channels on the link
    parameter MOST_CREDITS = 4,  // that one of the router's VCs can be owed
    parameter ONE_CREDIT = 0,    // the router takes at most one credit a cycle
    parameter DEPTH = 3,         // of the tree's buffer at the far end
    parameter WIDTH = 8          // bits of the wider kind of flit
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             router_busy_i,
    input  wire [WIDTH-1:0] router_flit_i,
    output wire [VCS-1:0]   router_credit_o,
    input  wire             valid_i,
    output wire             ready_o,
    input  wire [WIDTH-1:0] flit_i,
    output wire             link_tree_valid_o,
    input  wire             link_tree_credit_i,
    output wire [WIDTH-1:0] link_flit_o,
    input  wire [VCS-1:0]   link_credit_i
);
  localparam TURN_WIDTH = 3;  // TURN is 8
  localparam OWED_WIDTH = $clog2(MOST_CREDITS + 1);

  reg holding_q;
  reg [TURN_WIDTH-1:0] count_q;  // cycles of waiting, or while holding, flits sent
  wire room, unused_empty, unused_next_room, unused_next_empty;

  assign ready_o = room && !router_busy_i;
  assign link_tree_valid_o = valid_i && ready_o;
  assign link_flit_o = link_tree_valid_o ? flit_i : router_flit_i;

  always @(posedge clk_i) begin
    if (!rst_ni || !valid_i || !room) {holding_q, count_q} <= {TURN_WIDTH + 1{1'b0}};
    else if (holding_q != router_busy_i) {holding_q, count_q} <= {holding_q, count_q} + 1'b1;
  end

  wire [VCS-1:0] due;

  genvar v;
  generate
    if (ONE_CREDIT != 0) begin : g_in_turn
      nocgen_arbiter #(.N(VCS)) u_turns (
          .clk_i(clk_i), .rst_ni(rst_ni), .tick_i(1'b0), .request_i(due), .used_i(|due), .hold_i({VCS{1'b0}}),
          .grant_o(router_credit_o)
      );
    end else begin : g_at_once
      assign router_credit_o = due;
    end

    for (v = 0; v < VCS; v = v + 1) begin : g_vc
      reg [OWED_WIDTH-1:0] owed_q;
      assign due[v] = !holding_q && (link_credit_i[v] || |owed_q);
      always @(posedge clk_i) begin
        if (!rst_ni) owed_q <= {OWED_WIDTH{1'b0}};
        else if (link_credit_i[v] != router_credit_o[v]) owed_q <= link_credit_i[v] ? owed_q + 1'b1 : owed_q - 1'b1;
      end
    end
  endgenerate

  nocgen_credit_counter #(.N(1), .DEPTH(DEPTH)) u_credits (
      .clk_i       (clk_i),
      .rst_ni      (rst_ni),
      .spend_i     (link_tree_valid_o),
      .refund_i    (link_tree_credit_i),
      .room_o      (room),
      .empty_o     (unused_empty),
      .next_room_o (unused_next_room),
      .next_empty_o(unused_next_empty)
  );
endmodule
