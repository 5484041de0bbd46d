// {= core.about =} with {= kind.inputs() =} inputs and {= kind.outputs() =} outputs, endpoint ports first.
{%- if core.is_routed %}
// Port n owns slice n of each vector. A flit is {last, header, beat}, and is routed as it arrives.
// Every output depends on registers only.
{%- else %}
// Port n owns slice n of each vector. A flit is {last, header, beat}.
{%- endif %}
module {= name =} (
{= ports =}
);
  {%- if core.is_routed %}
  localparam INPUTS = {= kind.inputs() =};
  localparam OUTPUTS = {= kind.outputs() =};
  localparam HEADER_WIDTH = {= widths.header =};
  localparam BEAT_WIDTH = {= widths.beat =};
  localparam FLIT_WIDTH = 1 + HEADER_WIDTH + BEAT_WIDTH;
  {%- if let Some(width) = in_port_width %}
  localparam [INPUTS*{= width =}-1:0] NUMBERS = {= in_port_numbers =};
  {%- endif %}

  wire [INPUTS*OUTPUTS-1:0] in_route;
  wire [INPUTS*FLIT_WIDTH-1:0] in_flit;
  {%- if has_view %}

  // For a monitor: the inputs that hold a flit, those that give one up, the outputs that get one, and the turns taken.
  wire [INPUTS-1:0] holds;
  wire [OUTPUTS*INPUTS-1:0] takes;
  reg [INPUTS-1:0] pops;
  reg [OUTPUTS-1:0] sends;
  integer o;
  always @* begin
    pops = {INPUTS{1'b0}};
    for (o = 0; o < OUTPUTS; o = o + 1) begin
      pops = pops | takes[o*INPUTS+:INPUTS];
      sends[o] = |takes[o*INPUTS+:INPUTS];
    end
  end
  assign view_o = {takes, sends, pops, holds};
  {%- else %}
  wire [INPUTS-1:0] unused_holds;
  wire [OUTPUTS*INPUTS-1:0] unused_takes;
  {%- endif %}

  genvar arrival;
  generate
    for (arrival = 0; arrival < INPUTS; arrival = arrival + 1) begin : g_arrival
      wire last;
      wire [HEADER_WIDTH-1:0] header, next_header;
      wire [BEAT_WIDTH-1:0] beat;
      wire [{= choices =}*(1+OUTPUTS)-1:0] route;
      wire [{= choices =}*(1+OUTPUTS)-1:0] unused_vcs = route;
      assign {last, header, beat} = in_flit_i[arrival*FLIT_WIDTH+:FLIT_WIDTH];
      assign in_flit[arrival*FLIT_WIDTH+:FLIT_WIDTH] = {last, next_header, beat};
      assign in_route[arrival*OUTPUTS+:OUTPUTS] = route[0+:OUTPUTS]{% if choices > 1 %} | route[1+OUTPUTS+:OUTPUTS]{% endif %};
      {= route_module =} u_route (
          {%- for pin in route_pins %}
          .{= pin.name =}({= pin.name =}),
          {%- endfor %}
          {%- if let Some(width) = in_port_width %}
          .in_port_i(NUMBERS[arrival*{= width =}+:{= width =}]),
          {%- endif %}
          .header_i(header),
          .header_o(next_header),
          .route_o (route)
      );
    end
  endgenerate
{% endif %}
  {= design =}_{= core.module =} #(
{= core.parameters =}
  ) u_core (
{= connections =}
  );
endmodule
