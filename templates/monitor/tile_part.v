

  wire {= flit_range =} monitor_flit;
  wire {= stall_range =} monitor_stall;

  {= design.name() =}_monitor #(
      .INPUTS({= inputs =}), .OUTPUTS({= outputs =}), .ROUTER_WIDTH({= design.router_id_width() =}), .COUNTERS(1'b{% if monitor.counters %}1{% else %}0{% endif %}), .WATCHDOG_CYCLES({= monitor.watchdog_cycles.unwrap_or(0) =})
  ) u_monitor (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .id_i   (monitor_id_i),
      .flit_i (monitor_flit),
      .stall_i(monitor_stall),
      .ring_i (monitor_ring_i),
      .ring_o (monitor_ring_o)
  );
