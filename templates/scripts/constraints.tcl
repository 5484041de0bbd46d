{= banner =}
# The clocks, and the paths between them. {% if has_rates %}The periods are in ns, from [clocks].{% else %}Copy this file and give it your periods, in ns.{% endif %}
{%- for (port, period) in clocks %}
set period_{= port =} {= period =}
{%- endfor %}
{% for (port, _) in clocks %}
create_clock -name {= port =} -period $period_{= port =} [get_ports {= port =}]
{%- endfor %}

# A Gray count is safe only if its bits arrive within one cycle of one another, and a FIFO's word
# must arrive before its count does. So these paths are bounded, not cut: set_clock_groups
# -asynchronous or a full set_false_path between the clocks would override the bounds.
{%- for (from, to) in crossings %}
set_max_delay {% if is_for_vivado %}-datapath_only{% else %}-ignore_clock_latency{% endif %} -from [get_clocks {= from =}] -to [get_clocks {= to =}] [expr {min($period_{= from =}, $period_{= to =})}]
{%- if !is_for_vivado %}
set_false_path -hold -from [get_clocks {= from =}] -to [get_clocks {= to =}]
{%- endif %}
{%- endfor %}
