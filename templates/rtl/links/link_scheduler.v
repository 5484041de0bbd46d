// Chooses which VC's flit uses a slow link next, by the rules of the routers: first the virtual
// networks' precedence, then the packets' ages, then in turn. Combinational from valid_i to pick_o.
module nocgen_link_scheduler #(
    parameter VCS = 2,                       // virtual channels of a port
    parameter TREE_VCS = 0,                  // the highest VCs; they are in no network, have no age, and never yield
    parameter NETWORKS = 2,                  // virtual networks; they divide the VCs evenly
    parameter [0:0] RANKED = 1'b1,           // the virtual networks go by precedence
    parameter [NETWORKS*8-1:0] WEIGHTS = 0,  // each network's weight, in 8 bits; 0 for strict priority
    parameter PACE = 1,                      // the cycles that a flit takes on the link
    parameter AGE_WIDTH = 2                  // with 0, ages do not count
) (
    input  wire                          clk_i,
    input  wire                          rst_ni,
    input  wire [VCS-1:0]                valid_i,
    input  wire [VCS*(1+AGE_WIDTH)-1:0]  front_i,  // {last, age} of each VC's oldest flit
    input  wire [AGE_WIDTH:0]            step_i,   // what this cycle adds to a wait; 1 to 2**AGE_WIDTH
    input  wire                          takes_i,  // the link takes the pick, if there is one
    output wire [VCS-1:0]                pick_o
);
  localparam N = VCS - TREE_VCS;
  localparam NETWORK_VCS = N / NETWORKS;

  wire [N-1:0] allowed, yields;
  wire [VCS-1:0] request;
  wire unused_without_ages = |{front_i, step_i};

  genvar a, b;
  generate
    if (RANKED) begin : g_ranked
      nocgen_precedence #(.INPUTS(1), .OUTPUTS(1), .VCS(N), .NETWORKS(NETWORKS), .WEIGHTS(WEIGHTS), .PACE(PACE)) u_precedence (
          .clk_i(clk_i), .rst_ni(rst_ni), .request_i(valid_i[N-1:0]), .target_i({N{1'b1}}), .request_o(allowed)
      );
    end else begin : g_equal
      assign allowed = valid_i[N-1:0];
    end

    // A head yields to an older head, and to a packet of its network that is under way, until it is overdue.
    if (AGE_WIDTH > 0) begin : g_by_age
      for (a = 0; a < N; a = a + 1) begin : g_contender
        reg  mid_packet_q;
        reg  [AGE_WIDTH-1:0] waited_q;
        wire [AGE_WIDTH:0] front = front_i[a*(1+AGE_WIDTH)+:1+AGE_WIDTH];
        wire [AGE_WIDTH:0] age = {1'b0, front[AGE_WIDTH-1:0]} + {1'b0, waited_q};
        wire [AGE_WIDTH:0] waited = {1'b0, waited_q} + step_i;
        wire is_overdue = &waited_q;
        wire leaves = takes_i && pick_o[a];
        wire [N-1:0] is_ahead;
        for (b = 0; b < N; b = b + 1) begin : g_rival
          assign is_ahead[b] = g_contender[b].mid_packet_q ? a / NETWORK_VCS == b / NETWORK_VCS : g_contender[b].age > age;
        end
        assign yields[a] = !mid_packet_q && !is_overdue && |(is_ahead & allowed);

        always @(posedge clk_i) begin
          if (!rst_ni) mid_packet_q <= 1'b0;
          else if (leaves) mid_packet_q <= !front[AGE_WIDTH];

          if (!rst_ni || leaves) waited_q <= {AGE_WIDTH{1'b0}};
          else if (valid_i[a]) waited_q <= waited[AGE_WIDTH-1:0] | {AGE_WIDTH{waited[AGE_WIDTH]}};
        end
      end
    end else begin : g_in_turn
      assign yields = {N{1'b0}};
    end

    for (a = 0; a < VCS; a = a + 1) begin : g_request
      assign request[a] = a < N ? allowed[a%N] && !yields[a%N] : valid_i[a];
    end
  endgenerate

  nocgen_round_robin_arbiter #(.N(VCS)) u_turns (
      .clk_i(clk_i), .rst_ni(rst_ni), .request_i(request), .used_i(takes_i && |request), .hold_i({VCS{1'b0}}), .grant_o(pick_o)
  );
endmodule
