// The module below with its parameters, for Yosys to flatten.
module {= TOP =} (
{= ports =}
);
  {= part.module =} {% if let Some(parameters) = part.parameters %}#(
{= parameters =}
  ) {% endif %}u_{= instance =} (
{= connections =}
  );

  // Flattening joins each of these to the wire that has its name.
{%- for wire in inner_wires %}
  (* hierconn *) wire [{= inner_width =}-1:0] \{= wire =} ;
{%- endfor %}
{%- for (bits, waiting) in waits %}
  assign {= bits =} = {= waiting =};
{%- endfor %}
endmodule
