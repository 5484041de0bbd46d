

  // One port reads the monitors of all the networks{% if has_dies %} on die {= die =}{% endif %}.
  wire {= ring_range =} {= asked =}, {= joined =};
{%- for start in starts %}
  assign {= start =} = {= asked =};
{%- endfor %}{= port =}
  {= design.name() =}_monitor_join #(
{= parameters =}
  ) u_monitor_join{= suffix =} (
{= connections =}
  );
