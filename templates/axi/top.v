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
{%- for (range, name) in wires %}
  wire {= range =} {= name =};
{%- endfor %}

  {= design.fabric_name() =} u_fabric (
{= fabric =}
  );
{%- for (module, name, connections) in instances %}

  {= module =} u_port_{= name =} (
{= connections =}
  );
{%- endfor %}

  // A manager receives no requests, and a subordinate no responses.
{%- for (input, value) in idle_inputs %}
  assign {= input =} = {= value =};
{%- endfor %}
  wire unused_lanes = &{1'b0, {= idle_outputs =}};
endmodule
