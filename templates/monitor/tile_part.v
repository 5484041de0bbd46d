

  wire {= flit_range =} monitor_flit;
  wire {= vc_range =} monitor_valid, monitor_pop;
  wire {= send_range =} monitor_send;
  wire {= grant_range =} monitor_grant;
  wire unused_by_monitor = &{1'b0, monitor_send, monitor_grant};
{%- for (send, grant) in feeders %}

  wire [5:0] monitor_feeder{= loop.index0 =};
  {= design.name() =}_feeder #(.INPUTS({= inputs =}), .SPEEDUP({= design.analysis.spec.router.input_speedup =})) u_feeder{= loop.index0 =} (
      .clk_i(clk_i), .rst_ni(rst_ni), .send_i({= send =}), .grant_i({= grant =}), .input_o(monitor_feeder{= loop.index0 =})
  );
{%- endfor %}

  {= design.name() =}_monitor #(
      .INPUTS({= inputs =}), .OUTPUTS({= outputs =}), .VCS({= design.vcs() =}), .OTHERS({= others =}), .ROUTER_WIDTH({= design.router_id_width() =}),
      .COUNTERS(1'b{% if monitor.counters %}1{% else %}0{% endif %}), .WATCHDOG_CYCLES({= monitor.watchdog_cycles.unwrap_or(0) =})
  ) u_monitor (
      .clk_i  (clk_i),
      .rst_ni ({= reset =}),
      .id_i   (monitor_id_i),
      .flit_i (monitor_flit),
      .valid_i(monitor_valid),
      .pop_i  (monitor_pop),
      .waits_i({= waits =}),
      .homes_i({= homes =}),
      .ring_i (monitor_ring_i),
      .ring_o (monitor_ring_o)
  );
