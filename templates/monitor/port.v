{% if !has_watchdog %}
  wire unused_alarm{= suffix =};
{%- endif %}

  {= design.name() =}_monitor_port #(.ROUTERS({= design.analysis.topology.routers.len() =}), .ROUTER_WIDTH({= design.router_id_width() =})) u_monitor_port{= suffix =} (
{= connections =}
  );
