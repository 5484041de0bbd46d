// An AXI4 interconnect on a {= design.analysis.topology.title() =}. Connect managers to s_axi_*, and subordinates to m_axi_*.
// Resets are synchronous; hold them low together for two cycles of the slowest clock.
// The attributes let Vivado group the ports into interfaces; other tools ignore them.
// The proof of freedom from deadlock assumes that
{%- for assumption in design.analysis.spec.assumptions %}
//   - {= assumption =}
{%- endfor %}
module {= design.name() =} (
{= ports =}
);
  // AR, AW with W, R and B each have a network, with a lane for every endpoint.
  // A manager receives no requests, and a subordinate no responses, so half of the lanes are not built.
{%- for (range, name) in outputs %}
  wire {= range =} {= name =};
  wire {= range =} unused_{= name =} = {= name =};
{%- endfor %}
{%- for instance in instances %}
{% for (range, name) in instance.wires %}
  wire {= range =} {= name =};
{%- endfor %}
  {= instance.module =} {= instance.name =} (
{= instance.connections =}
  );
{%- endfor %}{= added =}
endmodule
