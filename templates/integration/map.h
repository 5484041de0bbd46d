{= banner =}// The address map of {= name =}. An interleaved group is one region.
#ifndef {= prefix =}_MAP_H
#define {= prefix =}_MAP_H
{%- for (stem, constants) in regions %}
{% for (suffix, value) in constants %}
#define {= prefix =}_{= stem =}_{= suffix =} {= value =}
{%- endfor %}
{%- endfor %}

#endif
