// Both streams of an endpoint of {= width =} bits{% if crosses %} with a clock of its own{% endif %}. clk_i is the fabric's clock.
module {= name =} (
{= ports =}
);
{%- for way in ways %}
{%- if !loop.first %}
{% endif %}
{%- if way.longest == 0 %}
  wire unused_{= way.name =}_too_long;
{%- endif %}
{%- if way.marks_errors %}
  wire [{= way.out_pieces =}-1:0] errors;
  assign m_terror_o = |errors;
{%- endif %}
  {= design =}_stream_converter #(
      .IN_PIECES({= way.in_pieces =}), .OUT_PIECES({= way.out_pieces =}), .PIECE_WIDTH({= piece_width =}{% if way.marks_errors %} + 1{% endif %}), .KEEP_LOW({= keep_low =}), .KEEP_WIDTH({= keep_width =}),
      .TAG_WIDTH({= tag_width =}), .LONGEST({= way.longest =}), .CROSSES(1'b{% if crosses %}1{% else %}0{% endif %})
  ) u_{= way.name =} (
{= way.connections =}
  );
{%- endfor %}
{%- if let Some(idle) = idle %}

  // No flow uses these streams.
  assign {= idle[0] =} = 0;
  wire unused_inputs = &{1'b0, {= idle[1] =}};
{%- endif %}
endmodule
