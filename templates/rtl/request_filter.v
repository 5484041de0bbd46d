// Stands between the input VCs and the allocators, and passes on the requests that the switching
// mode and the virtual networks' precedence allow. With neither, it is wires.
// The admission and precedence modules explain the parameters and ports.
module nocgen_request_filter #(
    parameter INPUTS = 5,                    // input ports
    parameter OUTPUTS = 5,                   // output ports
    parameter VCS = 2,                       // virtual channels of a port
    parameter DEPTH = 4,                     // the most flits that a VC holds
    parameter [0:0] STORES = 1'b0,           // a head waits until its tail has arrived
    parameter [OUTPUTS*INPUTS-1:0] ENTERS = 0,  // the turns into a ring, at bit o*INPUTS + i
    parameter NETWORKS = 1,                  // virtual networks; they divide the VCs evenly
    parameter [0:0] RANKED = 1'b0,           // the virtual networks go by precedence
    parameter [NETWORKS*8-1:0] WEIGHTS = 0,  // each network's weight, in 8 bits; 0 for strict priority
    parameter N = VCS * INPUTS               // input VCs; follows from the others
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire [N-1:0]           tail_arrives_i,
    input  wire [N-1:0]           tail_leaves_i,
    input  wire [N-1:0]           holding_i,
    input  wire [N-1:0]           request_i,
    input  wire [OUTPUTS*N-1:0]   target_i,
    input  wire [OUTPUTS*VCS-1:0] spare_i,
    output wire [N-1:0]           request_o,
    output wire [N-1:0]           may_claim_o
);
  wire [N-1:0] admitted;

  generate
    if (STORES || ENTERS != 0) begin : g_admission
      wire [N-1:0] may_start;
      nocgen_admission #(.INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .DEPTH(DEPTH), .STORES(STORES), .ENTERS(ENTERS)) u_admission (
          .clk_i(clk_i), .rst_ni(rst_ni), .tail_arrives_i(tail_arrives_i), .tail_leaves_i(tail_leaves_i),
          .target_i(target_i), .spare_i(spare_i), .may_start_o(may_start), .may_claim_o(may_claim_o)
      );
      assign admitted = request_i & (holding_i | may_start);
    end else begin : g_all_admitted
      wire unused_inputs = &{1'b0, clk_i, rst_ni, tail_arrives_i, tail_leaves_i, holding_i, target_i, spare_i};
      assign admitted = request_i;
      assign may_claim_o = {N{1'b1}};
    end

    if (RANKED) begin : g_ranked
      nocgen_precedence #(.INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .NETWORKS(NETWORKS), .WEIGHTS(WEIGHTS)) u_precedence (
          .clk_i(clk_i), .rst_ni(rst_ni), .request_i(admitted), .target_i(target_i), .request_o(request_o)
      );
    end else begin : g_equal
      assign request_o = admitted;
    end
  endgenerate
endmodule
