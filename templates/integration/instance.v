{= banner =}// Paste this into your module, and compile the files of {= name =}.f with it.
{% for wire in wires %}
  {= wire =}
{%- endfor %}

  {= top =} u_{= top =} (
{= connections =}
  );
