{% for stage in stages %}{= stage =}

{% endfor -%}
{% for crossing in crossings -%}
{% for wire in crossing.wires %}  {= wire =}
{% endfor %}  {= design =}_async_fifo #(.WIDTH({= crossing.width =})) u_{= crossing.channel =}_crossing (
{= crossing.connections =}
  );

{% endfor %}  // A whole AXI4 bus, with the network's widths.
{%- for line in lines %}
  {= line =}
{%- endfor %}
{%- if !unused.is_empty() %}
  wire unused_signals = &{1'b0, {= unused =}};
{%- endif %}
