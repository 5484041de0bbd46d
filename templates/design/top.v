{%- let analysis = &design.analysis -%}
{%- if let Some(channel) = analysis.spec.channel -%}
// The network of {= channel|upper =}: those links and turns of a {= analysis.topology.title() =} that {= analysis.program.algorithm =} routing needs for it.
// Endpoint n owns bit n, or slice n, of each port. tdest comes with every beat, and tid names the sender.
{%- else -%}
// A {= analysis.topology.title() =} with {= analysis.program.algorithm =} routing and AXI4-Stream endpoints.
// Endpoint n owns bit n, or slice n, of each port. tdest is read on a packet's first beat,
// and tid names the sender. bad_dest pulses once for each packet that is dropped because
// its tdest names no endpoint.
{%- endif %}
{%- if !remark.is_empty() %}
// {= remark =}
{%- endif %}
{%- if design.networks() > 1 %}
// On virtual network k, it owns lane k*{= analysis.topology.endpoint_ids =} + n.
{%- endif %}
{%- if let Some(longest) = analysis.spec.stream.max_packet_flits && design.checks_senders() %}
// too_long pulses once for each packet that is cut into pieces of {= longest =} beats.
{%- endif %}
{%- if analysis.tree.is_some() %}
// On the coll lanes, tdest is a group and tuser an operation. bad_collective pulses once for each
// packet that is dropped because its group or operation is not built, or its sender may not contribute.
{%- endif %}
{%- if !design.clocked_dies().is_empty() %}
// An endpoint's lanes run on its die's clock. The resets must overlap for two cycles of the slowest.
{%- endif %}
// Packets between two endpoints {% if analysis.program.ordered %}arrive in order{% else %}may overtake one another{% endif %}.
// rst_n is synchronous; hold it low for two cycles.
