// A router's core, as the design has it but for its widths, between any neighbours.
module {= name =} (
    input wire clk_i,
    input wire rst_ni
);
  localparam INPUTS = {= kind.inputs() =}, OUTPUTS = {= kind.outputs() =}, VCS = {= vcs =}, WIDTH = {= width =};

  wire [INPUTS*VCS-1:0] in_valid, in_credit;
  wire [INPUTS-1:0] in_last;
  wire [INPUTS*{= route_width =}-1:0] in_route;
  wire [INPUTS*WIDTH-1:0] in_flit = $anyseq;
  wire [OUTPUTS*VCS-1:0] out_valid, out_credit;

  {= design =}_any_neighbours #(
{= neighbours =}
  ) u_neighbours (
      .clk_i(clk_i), .rst_ni(rst_ni), .in_last_o(in_last), .in_valid_o(in_valid), .in_route_o(in_route),
      .in_credit_i(in_credit), .out_valid_i(out_valid), .out_credit_o(out_credit)
  );
  {= design =}_router_core #(
{= core =}
  ) u_core (
      .clk_i(clk_i), .rst_ni(rst_ni), .tag_i(1'b0), .in_valid_i(in_valid), .in_last_i(in_last), .in_route_i(in_route),
      .in_flit_i(in_flit), .in_credit_o(in_credit), .view_o(), .out_valid_o(out_valid), .out_last_o(), .out_flit_o(),
      .out_credit_i(out_credit)
  );
endmodule
