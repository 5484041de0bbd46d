module {= name =} (
    input wire clk_i,
    input wire rst_ni
);
  {= inner_module =} #(
{= parameters =}
  ) u_proof (clk_i, rst_ni);
endmodule
