// The output VC that each input VC's packet holds from head to tail, and before that the VCs
// that it could take at its target. The input_vcs module explains the slices.
module nocgen_held_vcs #(
    parameter N = 10,                // input VCs, which are the bits of a slice
    parameter OUTPUTS = 5,           // output ports
    parameter VCS = 2,               // virtual channels of a port
    parameter NETWORKS = 1,          // virtual networks; they divide the VCs evenly
    parameter PORTS = 5,             // switch inputs; input VC n uses number n % PORTS
    parameter [0:0] IS_GIVEN = 1'b1  // the allocator chooses among the VCs on offer; otherwise there is just one
) (
    input  wire                     clk_i,
    input  wire [N-1:0]             holding_i,
    input  wire [OUTPUTS*N-1:0]     target_i,   // a slice for each output
    input  wire [OUTPUTS*VCS*N-1:0] offered_i,  // a slice for each VC of each output
    input  wire [VCS*PORTS-1:0]     given_i,    // for each VC, the switch inputs whose winner gets it
    output wire [VCS*N-1:0]         held_o,     // a slice for each VC; only for those that are holding
    output wire [VCS*N-1:0]         usable_o
);
  localparam NETWORK_VCS = VCS / NETWORKS;
  localparam [N-1:0] FIRST_NETWORK = {N{1'b1}} >> (N - N / NETWORKS);

  genvar o, v;
  generate
    for (v = 0; v < VCS; v = v + 1) begin : g_vc
      localparam [N-1:0] SAME_NETWORK = FIRST_NETWORK << v / NETWORK_VCS * N / NETWORKS;
      wire [OUTPUTS*N-1:0] offered_at;
      wire [N-1:0] offered;
      for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
        assign offered_at[o*N+:N] = offered_i[(o*VCS+v)*N+:N] & target_i[o*N+:N];
      end
      nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_offered (.slices_i(offered_at), .any_o(offered));

      reg  [N-1:0] held_q;
      wire [N-1:0] given = {N / PORTS{given_i[v*PORTS+:PORTS]}};
      wire [N-1:0] acquired = IS_GIVEN ? given : offered;
      always @(posedge clk_i) held_q <= (held_q & holding_i) | (acquired & ~holding_i);

      wire [N-1:0] held = NETWORK_VCS == 1 ? SAME_NETWORK : SAME_NETWORK & held_q;
      assign held_o[v*N+:N] = held;
      assign usable_o[v*N+:N] = NETWORK_VCS == 1 ? SAME_NETWORK : (held & holding_i) | (offered & ~holding_i);
    end
  endgenerate
endmodule
