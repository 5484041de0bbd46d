

  wire {= flit_range =} monitor_flit;
  wire {= vc_range =} monitor_valid, monitor_pop;
  wire {= send_range =} monitor_send;
  wire {= grant_range =} monitor_grant;
  wire unused_by_monitor = &{1'b0, monitor_send, monitor_grant};
{%- for output in registers %}

  // Whether the register of output {= output =} holds a flit, and that stays.
  reg monitor_holds{= output =}_q;
  wire monitor_waits{= output =} = monitor_holds{= output =}_q && !monitor_flit[{= output =}];
  always @(posedge clk_i) monitor_holds{= output =}_q <= rst_ni && (monitor_send[{= output =}] || monitor_waits{= output =});
{%- endfor %}
{%- for (send, grant) in feeders %}

  wire [5:0] monitor_feeder{= loop.index0 =};
  {= design.name() =}_feeder #(.INPUTS({= inputs =}), .SPEEDUP({= design.analysis.spec.router.input_speedup =})) u_feeder{= loop.index0 =} (
      .clk_i(clk_i), .rst_ni(rst_ni), .send_i({= send =}), .grant_i({= grant =}), .input_o(monitor_feeder{= loop.index0 =})
  );
{%- endfor %}
{%- if design.counts_retries() %}

  wire [{= design.monitor_ring_width() =}-1:0] monitor_ring;
  {= design.name() =}_retry_counters #(
      {%- for (name, skips) in skips %}{% if name.starts_with("OUTPUT") %}
      .{= name =}({= skips =}),
      {%- endif %}{% endfor %}
      .OUTPUTS({= outputs =}), .ROUTER_WIDTH({= design.router_id_width() =})
  ) u_retries (
      .clk_i(clk_i), .rst_ni({= reset =}), .id_i(monitor_id_i), .retried_i(monitor_retried_i), .dead_i(monitor_dead_i),
      .ring_i(monitor_ring_i), .ring_o(monitor_ring)
  );
{%- endif %}

  {= design.name() =}_monitor #(
      .INPUTS({= inputs =}), .OUTPUTS({= outputs =}), .VCS({= design.vcs() =}), .OTHERS({= others =}), .ROUTER_WIDTH({= design.router_id_width() =}),
      {%- for (name, skips) in skips %}
      .{= name =}({= skips =}),
      {%- endfor %}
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
      .ring_i (monitor_ring{% if !design.counts_retries() %}_i{% endif %}),
      .ring_o (monitor_ring_o)
  );
