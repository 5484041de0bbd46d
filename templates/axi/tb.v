// The fabric between models of its managers and memories. `make sim` runs it.
// Under Verilator, main.cpp drives the clock.
module {= design.name() =}_tb
`ifdef VERILATOR
    (input wire clk);
`else
    ;
  reg clk = 1'b0;
  always #1 clk = !clk;
`endif

  localparam MODELS = {= models.len() =};
  wire [MODELS*192-1:0] status;
  wire [1:0] phase;
  wire [31:0] packets;
{%- for (ports, half_period) in clocks %}

  wire fabric_{= ports[0] =}, fabric_{= ports[1] =};
  {= design.name() =}_tb_axi_clock #(.HALF_PERIOD({= half_period =})) u_{= ports[0] =} (clk, fabric_{= ports[0] =}, fabric_{= ports[1] =});
{%- endfor %}
{% for wire in wires %}
  {= wire =}
{%- endfor %}

  {= design.name() =} u_fabric (
{= connections =}
  );

  {= design.name() =}_tb_axi_control #(
      .MANAGERS({= managers =}),
      .MODELS  (MODELS),
      .PATIENCE({= patience =})
  ) u_control (
      .clk    (fabric_clk),
      .rst_n  (fabric_rst_n),
      .status (status),
      .phase  (phase),
      .packets(packets)
  );
{%- for (name, clocking) in detachers %}

  {= design.name() =}_tb_axi_detacher #({= loop.index0 =}) u_detacher_{= name =} (fabric_{= clocking[0] =}, fabric_{= clocking[1] =}, {= name =}_detach, {= name =}_detached);
{%- endfor %}
{%- for model in models %}

{= model.before =}  {= design.name() =}_tb_{= model.kind =} #(
{= model.parameters =}
  ) u_model_{= model.name =} (
{= model.connections =}
  );
{%- endfor %}
endmodule
