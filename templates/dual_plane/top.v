// Two planes, each a {= title =}, with AXI4-Stream endpoints that are joined to both.
// Endpoint n owns bit n, or slice n, of each stream port, and packets between two endpoints arrive
// in order. Each packet is settled, in that order, by one cycle of `acknowledged` or `lost` at lane
// plane * {= endpoints =} + n, with its destination in settled_dest. m_axis_terror marks the beat that closes
// a packet which was cut short. Tie plane_enable to 2'b11 to use both planes.
// rst_n is synchronous; hold it low for two cycles.
module {= name =} (
{= ports =}
);
  wire [1:0] open, down, plane_rst_n;
{%- for plane in planes %}
{%- let p = loop.index0 %}

  wire [{= live =}-1:0] suspect{= p =}, idle{= p =};
{%- for (range, wire) in plane.wires %}
  wire {= range =} {= wire =};
{%- endfor %}

  {= name =}_plane_control #(.ENDPOINTS({= live =}), .GRACE({= timeout =})) u_control{= p =} (
      .clk_i       (clk),
      .rst_ni      (rst_n),
      .enable_i    (plane_enable[{= p =}]),
      .suspect_i   (suspect{= p =}),
      .idle_i      (idle{= p =}),
      .open_o      (open[{= p =}]),
      .down_o      (down[{= p =}]),
      .plane_rst_no(plane_rst_n[{= p =}]),
      .failed_o    (plane_failed[{= p =}]),
      .drained_o   (plane_drained[{= p =}])
  );
  {= name =}_fabric u_plane{= p =} (
{= plane.connections =}
  );
{%- endfor %}
{%- for (id, connections) in adapters %}

  {= name =}_adapter u_n{= id =} (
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
