{= about =}
module {= name =} (
{= ports =}
);
{%- if !wires.is_empty() %}
  // Each link is named after the router and the port that it leaves.
{%- endif %}
{%- for wire in wires %}
  wire {= wire =};
{%- endfor %}{= added =}
{%- for instance in instances %}

  {= instance.module =} {% if let Some(parameters) = instance.parameters %}#(
{= parameters =}
  ) {% endif %}{= instance.name =} (
{= instance.connections =}
  );
{%- endfor %}
{%- if !idle_outputs.is_empty() %}

  // The lanes that are not built.
{%- endif %}
{%- for (output, width) in idle_outputs %}
  assign {= output =} = {= width =}'d0;
{%- endfor %}
{%- for input in ignored_inputs %}
  wire unused_input{= loop.index0 =} = |{= input =};
{%- endfor %}
endmodule
