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
  // The virtual networks are AR, AW with W, R and B, each with a lane for every endpoint.
  // A manager receives no requests, and a subordinate no responses, so half of the lanes are unused.
{%- for (range, name) in outputs %}
  wire {= range =} {= name =};
  wire {= range =} unused_{= name =} = {= name =};
{%- endfor %}
{%- for instance in instances %}
{% for (range, name) in instance.wires %}
  wire {= range =} {= name =};
{%- endfor %}
  {= instance.module =} u_port_{= instance.name =} (
{= instance.connections =}
  );
{%- endfor %}

  {= design.fabric_name() =} u_fabric (
{= fabric =}
  );
endmodule
