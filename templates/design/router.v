// A {= router.pipeline =} router with {= kind.inputs() =} inputs and {= kind.outputs() =} outputs, endpoint ports first.
// Port n owns slice n of each vector. A flit is {last, {% if widths.age > 0 %}age, {% endif %}header, beat},
// and is routed as it arrives. Every output depends on registers only.
module {= name =} (
{= ports =}
);
  localparam INPUTS = {= kind.inputs() =};
  localparam OUTPUTS = {= kind.outputs() =};
  localparam VCS = {= vcs =};
  localparam AGE_WIDTH = {= widths.age =};
  localparam HEADER_WIDTH = {= widths.header =};
  localparam BEAT_WIDTH = {= widths.beat =};
  localparam ROUTE_WIDTH = {= route_width =};
  localparam STORED_WIDTH = AGE_WIDTH + HEADER_WIDTH + BEAT_WIDTH;
  localparam FLIT_WIDTH = 1 + STORED_WIDTH;

  // The core's IMPLIED has, for each input, the bits of {header, source} that always equal this router's own.
  localparam TAG_WIDTH = HEADER_WIDTH + {= widths.id =};
  wire [TAG_WIDTH-1:0] own_tag = {= own_tag =};

  wire [INPUTS*VCS-1:0] in_valid;
  wire [INPUTS-1:0] in_last;
  {%- if !is_monitored %}
  wire [{= view_width =}-1:0] unused_view;
  {%- endif %}
  wire [INPUTS*ROUTE_WIDTH-1:0] in_route;
  wire [INPUTS*STORED_WIDTH-1:0] in_stored;
  wire [OUTPUTS-1:0] out_last;
  wire [OUTPUTS*STORED_WIDTH-1:0] out_stored;

  genvar arrival, departure;
  generate
    for (arrival = 0; arrival < INPUTS; arrival = arrival + 1) begin : g_arrival
      {%- if in_port_width.is_some() %}
      localparam [INPUTS*{= in_port_width.unwrap() =}-1:0] NUMBERS = {= in_port_numbers =};
      {%- endif %}
      wire [HEADER_WIDTH-1:0] header, next_header;
      wire [BEAT_WIDTH-1:0] beat;
      {%- if widths.age > 0 %}
      wire [AGE_WIDTH-1:0] age;
      {%- endif %}
      {= design =}_pipe #(.STAGES({= input_stages =}), .CONTROL_WIDTH(VCS), .DATA_WIDTH(FLIT_WIDTH)) u_link (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .control_i(in_valid_i[arrival*VCS+:VCS]),
          .data_i   (in_flit_i[arrival*FLIT_WIDTH+:FLIT_WIDTH]),
          .control_o(in_valid[arrival*VCS+:VCS]),
          .data_o   ({in_last[arrival], {% if widths.age > 0 %}age, {% endif %}header, beat})
      );
      {= route_module =} u_route (
          {%- for pin in pins %}
          .{= pin.name =}({= pin.name =}),
          {%- endfor %}
          {%- if let Some(width) = in_port_width %}
          .in_port_i(NUMBERS[arrival*{= width =}+:{= width =}]),
          {%- endif %}
          .header_i(header),
          .header_o(next_header),
          .route_o (in_route[arrival*ROUTE_WIDTH+:ROUTE_WIDTH])
      );
      assign in_stored[arrival*STORED_WIDTH+:STORED_WIDTH] = {% if widths.age > 0 %}{age, {% else %}{= "{" =}{% endif %}next_header, beat};
    end

    for (departure = 0; departure < OUTPUTS; departure = departure + 1) begin : g_departure
      assign out_flit_o[departure*FLIT_WIDTH+:FLIT_WIDTH] = {out_last[departure], out_stored[departure*STORED_WIDTH+:STORED_WIDTH]};
    end
  endgenerate

  {= design =}_router_core #(
{= core_parameters =}
  ) u_core (
      .clk_i       (clk_i),
      .rst_ni      (rst_ni),
      .tag_i       (own_tag),
      .in_valid_i  (in_valid),
      .in_last_i   (in_last),
      .in_route_i  (in_route),
      .in_flit_i   (in_stored),
      .in_credit_o (in_credit_o),
      .view_o      ({% if is_monitored %}view_o{% else %}unused_view{% endif %}),
      .out_valid_o (out_valid_o),
      .out_last_o  (out_last),
      .out_flit_o  (out_stored),
      .out_credit_i(out_credit_i)
  );
endmodule
