// {= core.title =} with its endpoints' stream ports. sN is a sender, mN a receiver, and inN and
// outN are links. The inputs above them are constants that say where the tile sits.
{%- if ready_follows_links %}
// Every output depends on the tile's own registers only, but for tready, which also depends on the links in.
{%- else %}
// Every output depends on the tile's own registers only, so tiles can abut.
{%- endif %}
module {= name =} (
{= ports =}
);{= built_in =}
  {%- if !sent_beats.is_empty() || !received_beats.is_empty() %}
  localparam HEADER_WIDTH = {= widths.header =};
  localparam FLIT_WIDTH = {= widths.flit =};
  {%- endif %}
{%- for beat in sent_beats %}
{%- let n = loop.index0 %}

  wire inject{= n =}_valid, inject{= n =}_ready, inject{= n =}_last, unused_s{= n =}_vcs, s{= n =}_deliverable;
  wire [HEADER_WIDTH-1:0] s{= n =}_header, inject{= n =}_header;
  {%- if core.keeps_destination %}
  // The router itself keeps the destination for a packet's later beats.
  wire unused_of_inject{= n =} = &{1'b0, inject{= n =}_last, inject{= n =}_header};
  wire [FLIT_WIDTH-1:0] inject{= n =}_flit = {s{= n =}_tlast_i, s{= n =}_header, {= beat =}};
  {%- else %}
  wire [FLIT_WIDTH-1:0] inject{= n =}_flit = {inject{= n =}_last, inject{= n =}_header, {= beat =}};
  {%- endif %}
  {%- if widths.random > 0 %}
  wire s{= n =}_started;
  wire [{= widths.random =}-1:0] s{= n =}_random;
  {= design =}_random #(.WIDTH({= widths.random =})) u_random{= n =} (
      .clk_i   (clk_i),
      .rst_ni  (rst_ni),
      .seed_i  (s{= n =}_seed_i),
      .next_i  (s{= n =}_started),
      .random_o(s{= n =}_random)
  );
  {%- endif %}
  {= header_module =} u_header{= n =} (
      {%- for pin in header_pins %}
      .{= pin.name =}({= pin.name =}),
      {%- endfor %}
      .tdest_i      ({= destinations[*n][0] =}),
      {%- if widths.random > 0 %}
      .random_i     (s{= n =}_random),
      {%- endif %}
      .header_o     (s{= n =}_header),
      .vcs_o        (unused_s{= n =}_vcs),
      .deliverable_o(s{= n =}_deliverable)
  );
  {%- if checks_senders %}
  {%- if widths.random == 0 %}
  wire unused_s{= n =}_started;
  {%- endif %}
  {= design =}_elastic_injector #(.HEADER_WIDTH(HEADER_WIDTH)) u_injector{= n =} (
      .clk_i        (clk_i),
      .rst_ni       (rst_ni),
      .valid_i      (s{= n =}_tvalid_i),
      .ready_o      (s{= n =}_tready_o),
      .last_i       (s{= n =}_tlast_i),
      .header_i     (s{= n =}_header),
      .deliverable_i({= destinations[*n][1] =}),
      .started_o    ({% if widths.random == 0 %}unused_{% endif %}s{= n =}_started),
      .dropped_o    (s{= n =}_bad_dest_o),
      .link_valid_o (inject{= n =}_valid),
      .link_ready_i (inject{= n =}_ready),
      .link_header_o(inject{= n =}_header)
  );
  {%- else %}
  wire unused_s{= n =}_deliverable = s{= n =}_deliverable;
  assign {inject{= n =}_valid, s{= n =}_tready_o, inject{= n =}_header} = {s{= n =}_tvalid_i, inject{= n =}_ready, s{= n =}_header};
  {%- endif %}
  {%- if let Some(longest) = longest_packet %}
  {= design =}_packet_limiter #(.LONGEST({= longest =})) u_limiter{= n =} (
      .clk_i     (clk_i),
      .rst_ni    (rst_ni),
      .send_i    (inject{= n =}_valid && inject{= n =}_ready),
      .last_i    (s{= n =}_tlast_i),
      .last_o    (inject{= n =}_last),
      .too_long_o(s{= n =}_too_long_o)
  );
  {%- else %}
  assign inject{= n =}_last = s{= n =}_tlast_i;
  {%- endif %}
{%- endfor %}
{%- for beat in received_beats %}
{%- let n = loop.index0 %}

  wire eject{= n =}_valid;
  wire eject{= n =}_ready = m{= n =}_tready_i;
  wire [FLIT_WIDTH-1:0] eject{= n =}_flit;
  wire [HEADER_WIDTH-1:0] unused_eject{= n =}_header;
  assign m{= n =}_tvalid_o = eject{= n =}_valid;
  assign {m{= n =}_tlast_o, unused_eject{= n =}_header, {= beat =}} = eject{= n =}_flit;
{%- endfor %}{= before =}

  {= router_module =} u_router (
{= router_connections =}
  );{= after =}
endmodule
