// The fabric with a named AXI4-Stream interface for each endpoint and direction.
// The attributes let Vivado group the ports into interfaces; other tools ignore them.
module {= design =}_axis (
{%- for (clock, reset, associated) in clocks %}
    (* X_INTERFACE_INFO = "xilinx.com:signal:clock:1.0 {= clock =} CLK" *)
    (* X_INTERFACE_PARAMETER = "{% if !associated.is_empty() %}ASSOCIATED_BUSIF {= associated =}, {% endif %}ASSOCIATED_RESET {= reset =}" *)
    input  wire {= clock =},
    (* X_INTERFACE_INFO = "xilinx.com:signal:reset:1.0 {= reset =} RST" *)
    (* X_INTERFACE_PARAMETER = "POLARITY ACTIVE_LOW" *)
    input  wire {= reset =},
{%- endfor %}
{% for (interface, signals) in interfaces %}
{%- for (logical, declaration) in signals %}
{%- if let Some(logical) = logical %}
    (* X_INTERFACE_INFO = "xilinx.com:interface:axis:1.0 {= interface =} {= logical =}" *)
{%- endif %}
    {= declaration =},
{%- endfor %}
{% endfor %}
    {= others =}
);
{%- for converter in converters %}
{%- for (range, wire) in converter.wires %}
  wire {= range =} {= wire =};
{%- endfor %}

  {= converter.module =} u_{= converter.lane =} (
{= converter.connections =}
  );
{% endfor %}
{%- if let Some((range, of_converters)) = cuts %}
  wire {= range =} link_too_long;
  assign too_long = link_too_long | {= of_converters =};
{% endif %}
  {= design =} u_fabric (
{= connections =}
  );
endmodule
