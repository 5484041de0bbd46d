// For a static bubble. Each packet of a ring that is found keeps its output to itself until it has moved. One of them
// goes into a spare buffer, and its claim with it. That frees a place, which passes back round the ring to the spare.
module nocgen_recovery_claims #(
    parameter INPUTS = 3,  // of the router
    parameter OUTPUTS = 3  // of the router
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire [INPUTS-1:0]         found_i,
    input  wire [INPUTS*OUTPUTS-1:0] named_i,
    input  wire [INPUTS-1:0]         granted_i,
    input  wire [INPUTS-1:0]         spared_i,         // it is granted the spare buffer
    input  wire                      spare_granted_i,
    output reg  [INPUTS-1:0]         members_o,
    output reg  [OUTPUTS-1:0]        spare_route_o,    // zero while the spare buffer is free
    output wire [OUTPUTS-1:0]        claimed_o
);
  wire [OUTPUTS-1:0] of_members, of_spared;

  assign claimed_o = of_members | spare_route_o;
  always @(posedge clk_i) begin
    members_o <= rst_ni ? found_i | (members_o & ~granted_i) : {INPUTS{1'b0}};
    spare_route_o <= !rst_ni || spare_granted_i ? {OUTPUTS{1'b0}} : spare_route_o | of_spared;
  end

  nocgen_and_or_mux #(.N(INPUTS), .WIDTH(OUTPUTS)) u_members (.select_i(members_o), .data_i(named_i), .data_o(of_members));
  nocgen_and_or_mux #(.N(INPUTS), .WIDTH(OUTPUTS)) u_spared (.select_i(spared_i), .data_i(named_i), .data_o(of_spared));
endmodule
