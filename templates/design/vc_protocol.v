{%- let analysis = &design.analysis -%}
//   valid   one bit per VC, at most one set: a flit crosses in this cycle
//   flit    the fields below
//   credit  one bit per VC, the other way: a buffer slot of that VC is free again
//
// After reset a sender has a credit for each slot, and spends one for each flit. A VC has up to this
// many slots: {= "{:?}"|format(buffers.inputs) =} at the inputs, and {= "{:?}"|format(buffers.outputs) =} beyond the outputs.
{%- if analysis.spec.link.flow_control == crate::config::FlowControl::OnOff %}
// Between routers, credit is instead a level that means stop.
{%- else if analysis.spec.router.buffers == crate::config::Buffers::Shared %}
// Between routers, each VC has one slot to itself, and they share the rest.
{%- endif %}
{%- if design.networks() > 1 %}
// Each virtual network has {= analysis.program.vcs =} of the VCs, and a packet stays in its own. VCs below count within one.
{%- endif %}
// A packet keeps its VC until its last flit; flits of different VCs may alternate.
// Packets leave a local port on {% if analysis.program.ejection_vcs == 1 %}VC 0{% else %}the lowest {= analysis.program.ejection_vcs =} VCs{% endif %}.
