// Both planes under the self-checking traffic, which retires each and cuts a link of each.
// `make sim` runs it. Under Verilator, main.cpp drives the clock.
module {= name =}_tb
`ifdef VERILATOR
    (input wire clk);
`else
    ;
  reg clk = 1'b0;
  always #1 clk = !clk;
`endif

  localparam LINKS = {= links_each =};

  wire rst_n;
  wire [2*LINKS-1:0] link_is_busy, link_is_cut;
{%- for (range, wire) in wires %}
  wire {= range =} {= wire =};
{%- endfor %}

  {= name =} u_fabric (
{= connections =}
  );

  // A dead link delivers no flit.
  reg [2*LINKS-1:0] was_cut = 0;
  always @(negedge clk) if (rst_n) was_cut <= link_is_cut;
{%- for (valid, width) in links %}
  assign link_is_busy[{= loop.index0 =}] = |{= valid =};
  always @(negedge clk) if (rst_n && link_is_cut[{= loop.index0 =}] != was_cut[{= loop.index0 =}])
    if (link_is_cut[{= loop.index0 =}]) force {= valid =} = {= width =}'d0; else release {= valid =};
{%- else %}
  assign link_is_busy = 2'b00;
{%- endfor %}

  {= name =}_tb_planes #(
      .ENDPOINTS({= lanes =}), .IDS({= endpoints =}), .PRESENT({= present =}), .ID_WIDTH({= id_width =}), .BEAT_WIDTH({= beat_width =}), .LINKS(LINKS),
      .INTERVAL({= interval =}), .TIMEOUT({= timeout =}), .SILENCE({= silence =})
  ) u_traffic (
      .clk         (clk),
      .rst_n       (rst_n),
      .s_valid     (s_axis_tvalid),
      .s_ready     (s_axis_tready),
      .s_last      (s_axis_tlast),
      .s_beat      ({= sent =}),
      .s_dest      (s_axis_tdest),
      .m_valid     (m_axis_tvalid),
      .m_ready     (m_axis_tready),
      .m_last      (m_axis_tlast),
      .m_error     (m_axis_terror),
      .m_beat      ({= received =}),
      .m_source    (m_axis_tid),
      .bad_dest    (bad_dest),
      .acknowledged(acknowledged),
      .lost        (lost),
      .settled_dest(settled_dest),
      .enable      (plane_enable),
      .failed      (plane_failed),
      .drained     (plane_drained),
      .link_is_busy(link_is_busy),
      .link_is_cut (link_is_cut)
  );
endmodule
