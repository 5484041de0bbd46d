{%- let analysis = design.analysis -%}
// A {= analysis.topology.title() =} with {= analysis.program.algorithm =} routing and AXI4-Stream endpoints.
// Endpoint n owns bit n, or slice n, of each port. tdest is read on a packet's first beat,
// and tid names the sender. bad_dest pulses once for each packet that is dropped because
// its tdest names no endpoint.
// Packets between two endpoints {% if analysis.program.ordered %}arrive in order{% else %}may overtake one another{% endif %}.
// rst_n is synchronous; hold it low for two cycles.
module {= design.fabric_name() =} (
{= ports =}
);
{%- if !links.is_empty() %}
  // Each link is named after the router and the port that it leaves.
{%- endif %}
{%- for link in links %}
  wire {= lane_range =} {= link =}_valid, {= link =}_credit;
  wire {= flit_range =} {= link =}_flit;
{%- endfor %}
{%- for (module, router, connections) in tiles %}

  {= module =} u_r{= router =} (
{= connections =}
  );
{%- endfor %}
{%- if !idle_outputs.is_empty() %}

  // The endpoints of removed routers.
{%- endif %}
{%- for (output, width) in idle_outputs %}
  assign {= output =} = {= width =}'d0;
{%- endfor %}
{%- for input in ignored_inputs %}
  wire unused_input{= loop.index0 =} = |{= input =};
{%- endfor %}
endmodule
