// The fabric under the self-checking traffic. `make sim` runs it.
// Under Verilator, main.cpp drives the clock.
module {= design.name() =}_tb
`ifdef VERILATOR
    (input wire clk);
`else
    ;
  reg clk = 1'b0;
  always #1 clk = !clk;
`endif

  wire rst_n;
{%- for (range, name) in wires %}
  wire {= range =} {= name =};
{%- endfor %}
{%- let endpoints = design.analysis.topology.endpoint_ids %}
{%- if stream.keep_width == 0 %}
  wire [{= endpoints =}-1:0] s_axis_tkeep, m_axis_tkeep;
  assign m_axis_tkeep = 0;
{%- endif %}
{%- if stream.user_width == 0 %}
  wire [{= endpoints =}-1:0] s_axis_tuser, m_axis_tuser;
  assign m_axis_tuser = 0;
{%- endif %}

  {= design.name() =} u_fabric (
{= connections =}
  );

  {= design.name() =}_tb_traffic #(
      .ENDPOINTS     ({= endpoints =}),
      .PRESENT       ({= present =}),
      .ID_WIDTH      ({= design.widths.id =}),
      .DATA_WIDTH    ({= stream.data_width =}),
      .KEEP_WIDTH    ({= stream.keep_width =}),
      .USER_WIDTH    ({= stream.user_width =}),
      .ORDERED       (1'b{% if design.analysis.program.ordered %}1{% else %}0{% endif %}),
      .LONGEST_PACKET({= longest_packet =}),
      .PATIENCE      ({= design.longest_silence() =})
  ) u_traffic (
      .clk     (clk),
      .rst_n   (rst_n),
      .s_tvalid(s_axis_tvalid),
      .s_tready(s_axis_tready),
      .s_tlast (s_axis_tlast),
      .s_tdata (s_axis_tdata),
      .s_tkeep (s_axis_tkeep),
      .s_tuser (s_axis_tuser),
      .s_tdest (s_axis_tdest),
      .m_tvalid(m_axis_tvalid),
      .m_tready(m_axis_tready),
      .m_tlast (m_axis_tlast),
      .m_tdata (m_axis_tdata),
      .m_tkeep (m_axis_tkeep),
      .m_tuser (m_axis_tuser),
      .m_tid   (m_axis_tid),
      .bad_dest(bad_dest)
  );
endmodule
