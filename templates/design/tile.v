// A router with its endpoints' stream adapters. sN is a sender, mN a receiver, and inN and
// outN are links. The inputs above them are constants that say where the tile sits.
{%- if networks > 1 %}
// The senders and receivers are numbered virtual network by virtual network.
{%- endif %}
// Link outputs depend on the tile's own registers only, so tiles can abut.
module {= name =} (
{= ports =}
);{= built_in =}
  {%- if kind.senders > 0 || kind.receivers > 0 %}
  localparam VCS = {= vcs =};
  {%- if kind.receivers > 0 %}
  localparam EJECTION_VCS = {= ejection_vcs =};
  {%- endif %}
  localparam DEPTH = {= depth =};
  localparam HEADER_WIDTH = {= widths.header =};
  localparam BEAT_WIDTH = {= widths.beat =};
  localparam AGE_WIDTH = {= widths.age =};
  localparam FLIT_WIDTH = 1 + AGE_WIDTH + HEADER_WIDTH + BEAT_WIDTH;
  {%- endif %}
{%- for beat in sent_beats %}
{%- let n = loop.index0 %}
{%- let endpoint = n % kind.senders %}

  wire [VCS-1:0] inject{= n =}_valid, inject{= n =}_credit, s{= n =}_vcs;
  wire [FLIT_WIDTH-1:0] inject{= n =}_flit;
  wire [HEADER_WIDTH-1:0] s{= n =}_header;
  wire s{= n =}_deliverable, s{= n =}_started, s{= n =}_last, {% if networks > 1 %}s{= n =}_request, s{= n =}_grant{% else %}unused_s{= n =}_request{% endif %};
  {%- if let Some(weight) = weights.get(**n) %}
  // In place of an age, a new flit has its sender's weight less one.
  assign inject{= n =}_flit[FLIT_WIDTH-2-:AGE_WIDTH] = {= weight =};
  {%- endif %}
  {%- if widths.random > 0 %}
  wire [{= widths.random =}-1:0] s{= n =}_random;

  {= design =}_random #(.WIDTH({= widths.random =})) u_random{= n =} (
      .clk_i   (clk_i),
      .rst_ni  (rst_ni),
      .seed_i  (s{= endpoint =}_seed_i),
      .next_i  (s{= n =}_started),
      .random_o(s{= n =}_random)
  );
  {%- else %}
  wire unused_s{= n =}_started = s{= n =}_started;
{% endif %}
  {= header_module =} u_header{= n =} (
      {%- for pin in header_pins %}
      .{= pin.name =}({= pin.name =}),
      {%- endfor %}
      .tdest_i      ({= destinations[*n][0] =}),
      {%- if widths.random > 0 %}
      .random_i     (s{= n =}_random),
      {%- endif %}
      .header_o     (s{= n =}_header),
      .vcs_o        (s{= n =}_vcs),
      .deliverable_o(s{= n =}_deliverable)
  );
  {= design =}_injector #(
      .VCS(VCS), .DEPTH(DEPTH), .HEADER_WIDTH(HEADER_WIDTH), .BEAT_WIDTH(BEAT_WIDTH){% if trusts_senders %}, .TRUSTS_SENDER(1'b1){% endif %}
  ) u_injector{= n =} (
      .clk_i        (clk_i),
      .rst_ni       (rst_ni),
      .valid_i      (s{= n =}_tvalid_i),
      .ready_o      (s{= n =}_tready_o),
      .last_i       (s{= n =}_tlast_i),
      .beat_i       ({= beat =}),
      .header_i     (s{= n =}_header),
      .vcs_i        (s{= n =}_vcs),
      .deliverable_i({= destinations[*n][1] =}),
      .started_o    (s{= n =}_started),
      .dropped_o    (s{= n =}_bad_dest_o),
      .request_o    ({% if networks == 1 %}unused_{% endif %}s{= n =}_request),
      .grant_i      ({% if networks > 1 %}s{= n =}_grant{% else %}1'b1{% endif %}),
      .link_valid_o (inject{= n =}_valid),
      .link_last_o  (s{= n =}_last),
      .link_header_o(inject{= n =}_flit[BEAT_WIDTH+:HEADER_WIDTH]),
      .link_beat_o  (inject{= n =}_flit[BEAT_WIDTH-1:0]),
      .link_credit_i(inject{= n =}_credit)
  );
  {%- if let Some(longest) = longest_packet %}
  {= design =}_packet_limiter #(.LONGEST({= longest =})) u_limiter{= n =} (
      .clk_i     (clk_i),
      .rst_ni    (rst_ni),
      .send_i    (|inject{= n =}_valid),
      .last_i    (s{= n =}_last),
      .last_o    (inject{= n =}_flit[FLIT_WIDTH-1]),
      .too_long_o(s{= n =}_too_long_o)
  );
  {%- else %}
  assign inject{= n =}_flit[FLIT_WIDTH-1] = s{= n =}_last;
  {%- endif %}
{%- endfor %}
{%- for connections in merges %}

  wire [FLIT_WIDTH-1:0] merged{= loop.index0 =}_flit;
  {= design =}_network_merge #(
{= merge_parameters =}
  ) u_merge{= loop.index0 =} (
{= connections =}
  );
{%- endfor %}
{%- for beat in received_beats %}
{%- let n = loop.index0 %}

  wire [VCS-1:0] eject{= n =}_valid, eject{= n =}_credit;
  {%- let endpoint = n % kind.receivers %}
  {%- if loop.index0 < kind.receivers %}
  wire [FLIT_WIDTH-1:0] eject{= n =}_flit;
  {%- endif %}
  wire [EJECTION_VCS-1:0] {% if !is_watched %}unused_{% endif %}eject{= n =}_waits;
  wire unused_eject{= n =} = &{1'b0, eject{= n =}_valid, eject{= endpoint =}_flit[FLIT_WIDTH-2:BEAT_WIDTH]};
  {%- if ejection_vcs < vcs %}
  assign eject{= n =}_credit[VCS-1:EJECTION_VCS] = {VCS - EJECTION_VCS{1'b0}};
  {%- endif %}

  {= design =}_ejector #(.VCS(EJECTION_VCS), .DEPTH(DEPTH), .BEAT_WIDTH(BEAT_WIDTH), .STORAGE("{= storage =}")) u_ejector{= n =} (
      .clk_i        (clk_i),
      .rst_ni       (rst_ni),
      .link_valid_i (eject{= n =}_valid[EJECTION_VCS-1:0]),
      .link_last_i  (eject{= endpoint =}_flit[FLIT_WIDTH-1]),
      .link_beat_i  (eject{= endpoint =}_flit[BEAT_WIDTH-1:0]),
      .link_credit_o(eject{= n =}_credit[EJECTION_VCS-1:0]),
      .waits_o      ({% if !is_watched %}unused_{% endif %}eject{= n =}_waits),
      .valid_o      (m{= n =}_tvalid_o),
      .ready_i      (m{= n =}_tready_i),
      .last_o       (m{= n =}_tlast_o),
      .beat_o       ({= beat =})
  );
{%- endfor %}{= before =}

  {= router_module =} u_router (
{= router_connections =}
  );{= after =}
endmodule
