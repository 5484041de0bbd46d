// The fabric with a named AXI4-Stream interface for each endpoint and direction.
// The attributes let Vivado group the ports into interfaces; other tools ignore them.
module {= design =}_axis (
    (* X_INTERFACE_INFO = "xilinx.com:signal:clock:1.0 clk CLK" *)
    (* X_INTERFACE_PARAMETER = "{% if let Some(names) = associated %}ASSOCIATED_BUSIF {= names =}, {% endif %}ASSOCIATED_RESET rst_n" *)
    input  wire clk,
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 rst_n RST" *)
    (* X_INTERFACE_PARAMETER = "POLARITY ACTIVE_LOW" *)
    input  wire rst_n,
{% for (interface, signals) in interfaces %}
{%- for (logical, declaration) in signals %}
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 {= interface =} {= logical =}" *)
    {= declaration =},
{%- endfor %}
{% endfor %}
    output wire {= endpoint_range =} bad_dest
);
  {= design =} u_fabric (
{= connections =}
  );
endmodule
