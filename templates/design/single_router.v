{%- let analysis = &design.analysis -%}
// Router {= id =} of {% if let Some(channel) = analysis.spec.channel %}the {= channel|upper =} network of {% endif %}a {= analysis.topology.title() =}, with {= analysis.program.algorithm =} routing.
{%- if !parameters.is_empty() %}
// The parameters give its place in the network.
{%- endif %}
// Ports named local face endpoints. Each port is a link in each direction:
//
{= protocol =}
// The router has crosspoints only for the turns that the routing takes here.
// rst_ni is synchronous; hold it low for two cycles.
//
{%- for (bits, field, meaning) in fields %}
//   {= bits =}{= field =} {= meaning =}
{%- endfor %}
{%- if analysis.tree.is_some() %}
//
// Links have one more VC, the collective tree's. csN and cmN are the endpoints' collective lanes.
{%- endif %}
module {= name =} {% if !parameters.is_empty() %}#(
{%- for parameter in parameters %}
    parameter {= parameter =}{% if !loop.last %},{% endif %}
{%- endfor %}
) {% endif %}(
{= ports =}
);
{%- if analysis.spec.monitor.is_some() %}
  wire [{= view_width =}-1:0] unused_view;
{%- endif %}{= tree =}
  {= inner_module =} u_router (
{= connections =}
  );
endmodule
