

  // The monitors' ring leaves their port, passes the routers by rising id, and returns.
  wire {= ring_range =} {= rings =};{= ends =}
{%- for (entry, exit) in gaps %}

  // A router that is not here still takes a cycle, which keeps the alarms in order.
  {= design.name() =}_pipe #(.CONTROL_WIDTH({= design.monitor_ring_width() =}-32), .DATA_WIDTH(32)) u_{= entry =} (
      .clk_i    (clk),
      .rst_ni   ({= reset =}),
      .control_i({= entry =}[{= design.monitor_ring_width() =}-1:32]),
      .data_i   ({= entry =}[31:0]),
      .control_o({= exit =}[{= design.monitor_ring_width() =}-1:32]),
      .data_o   ({= exit =}[31:0])
  );
{%- endfor %}
{%- for (near, far, shape) in links %}

  wire [{= link_vcs =}-1:0] {= near =}_waits;
  {= design.name() =}_link_watch #(.VCS({= link_vcs =}), .DELAY({= shape.delay() =}), .DEPTH({= shape.most_on_the_way() =})) u_{= near =}_watch (
      .clk_i(clk), .rst_ni(rst_n), .sent_i({= near =}_valid), .arrived_i({= far =}_valid), .waits_o({= near =}_waits)
  );
{%- endfor %}
