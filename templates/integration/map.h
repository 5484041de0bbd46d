{= banner =}// {= title =}. An interleaved group is one region.
#ifndef {= prefix =}_MAP_H
#define {= prefix =}_MAP_H
{%- for (stem, constants) in regions %}
{% for (suffix, value) in constants %}
#define {= prefix =}_{= stem =}_{= suffix =} {= value =}
{%- endfor %}
{%- endfor %}
{%- if !managers.is_empty() %}

// The managers, as the monitor's log of errors numbers them.
{%- for manager in managers %}
#define {= prefix =}_{= manager =}_NUMBER {= loop.index0 =}u
{%- endfor %}
{%- endif %}

#endif
