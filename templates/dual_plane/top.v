// Two planes, each a {= title =}, with AXI4-Stream endpoints that are joined to both.
// Endpoint n owns bit n, or slice n, of each stream port, and packets between two endpoints arrive
// in order. Each packet is settled, in that order, by one cycle of `acknowledged` or `lost` at lane
// plane * {= lanes =} + n, with its destination in settled_dest. m_axis_terror marks the beat that closes
// a packet which was cut short. Tie plane_enable to 2'b11 to use both planes.
{%- if let Some(stride) = stride %}
// On virtual network k, read n as k * {= stride =} + the endpoint's id.
{%- endif %}
// Dead links are found with these times, in cycles: interval={= interval =} timeout={= timeout =} silence={= silence =}
// rst_n is synchronous; hold it low for two cycles.
module {= name =} (
{= ports =}
);
  wire [1:0] hush, open, given_up, down, plane_rst_n;
  // Only one of two failed planes may count on the other, so that they are never given up together.
  wire [1:0] serves = plane_enable & ~given_up & {1'b1, !plane_failed[0]};
{%- for plane in planes %}
{%- let p = loop.index0 %}

  wire [{= live =}-1:0] suspect{= p =}, heard{= p =}, idle{= p =};
{%- for (range, wire) in plane.wires %}
  wire {= range =} {= wire =};
{%- endfor %}

  {= name =}_plane_control #(.ENDPOINTS({= live =}), .SILENCE({= silence =}), .GRACE({= timeout =})) u_control{= p =} (
      .clk_i         (clk),
      .rst_ni        (rst_n),
      .enable_i      (plane_enable[{= p =}]),
      .other_serves_i(serves[{= 1 - p =}]),
      .suspect_i     (suspect{= p =}),
      .heard_i       (heard{= p =}),
      .idle_i        (idle{= p =}),
      .hush_o        (hush[{= p =}]),
      .open_o        (open[{= p =}]),
      .given_up_o    (given_up[{= p =}]),
      .down_o        (down[{= p =}]),
      .plane_rst_no  (plane_rst_n[{= p =}]),
      .failed_o      (plane_failed[{= p =}]),
      .drained_o     (plane_drained[{= p =}])
  );
  {= name =}_fabric u_plane{= p =} (
{= plane.connections =}
  );
{%- endfor %}
{%- for (lane, connections) in adapters %}

  {= name =}_adapter u_{= lane =} (
{= connections =}
  );
{%- endfor %}
{%- if !undriven.is_empty() %}

  // The endpoints of removed routers.
{%- endif %}
{%- for wires in undriven %}
  assign {= wires =} = 0;
{%- endfor %}
{%- for wires in unread %}
  wire unused_input{= loop.index0 =} = |{= wires =};
{%- endfor %}
endmodule
