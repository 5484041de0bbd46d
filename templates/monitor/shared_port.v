

  // One port reads the monitors of all the networks{% if has_dies %} on die {= die =}{% endif %}.
  wire {= ring_range =} {= asked =}, {= joined =};
{%- for start in starts %}
  assign {= start =} = {= asked =};
{%- endfor %}{= port =}
{%- if let Some((errors, connections)) = log %}
  wire [{= ERROR_BITS - 1 =}:0] {= errors =};
  wire {= ring_range =} monitor_unlogged{= suffix =};
  {= design.name() =}_error_log #(.ROUTER_WIDTH({= design.router_id_width() =})) u_error_log{= suffix =} (
{= connections =}
  );
{%- endif %}
  {= design.name() =}_monitor_join #(
{= parameters =}
  ) u_monitor_join{= suffix =} (
{= connections =}
  );
