{= about =}
// Combinational. Printed from the same program that the deadlock proof ran.
module {= name =} (
{= ports =}
);
{%- for wire in wires %}
  {= wire =}
{%- endfor %}
{% for (port, value) in assignments %}
  assign {= port =} = {= value =};
{%- endfor %}

  // The routing need not read every bit of these.
  wire unused_bits = &{1'b0, {= unused =}};
endmodule
