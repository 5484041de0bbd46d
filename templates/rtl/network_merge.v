// Lets the injectors of an endpoint's virtual networks take turns on its link, a flit at a time.
module nocgen_network_merge #(
    parameter NETWORKS = 2,                 // virtual networks; they divide the VCs evenly
    parameter WIDTH = 8,                    // bits of a flit
    parameter [0:0] RANKED = 1'b0,          // the virtual networks go by precedence
    parameter [NETWORKS*8-1:0] WEIGHTS = 0  // each network's weight, in 8 bits; 0 for strict priority
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire [NETWORKS-1:0]       request_i,
    input  wire [NETWORKS*WIDTH-1:0] flit_i,
    output wire [NETWORKS-1:0]       grant_o,
    output wire [WIDTH-1:0]          flit_o  // the first network's while none asks
);
  wire [NETWORKS-1:0] request;

  generate
    if (RANKED) begin : g_ranked
      nocgen_precedence #(.INPUTS(1), .OUTPUTS(1), .VCS(NETWORKS), .NETWORKS(NETWORKS), .WEIGHTS(WEIGHTS)) u_precedence (
          .clk_i(clk_i), .rst_ni(rst_ni), .request_i(request_i), .target_i({NETWORKS{1'b1}}), .request_o(request)
      );
    end else begin : g_equal
      assign request = request_i;
    end
  endgenerate

  nocgen_round_robin_arbiter #(.N(NETWORKS)) u_turns (
      .clk_i(clk_i), .rst_ni(rst_ni), .request_i(request), .used_i(|request), .hold_i({NETWORKS{1'b0}}), .grant_o(grant_o)
  );
  nocgen_and_or_mux #(.N(NETWORKS), .WIDTH(WIDTH)) u_flit (
      .select_i({grant_o[NETWORKS-1:1], !(|grant_o[NETWORKS-1:1])}), .data_i(flit_i), .data_o(flit_o)
  );
endmodule
