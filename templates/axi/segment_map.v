// Which member of the segment `{= segment =}` has an address, and whether the access may go there. Combinational.
// The managers' maps have checked its page.
module {= name =} (
    input  wire {= address_range =} address_i,
    input  wire write_i,
    input  wire [2:0] prot_i,
    input  wire {= manager_range =} manager_i,
    output wire mapped_o,
    output wire allowed_o,
    output wire {= member_range =} member_o,
    output wire [2:0] register_size_o  // log2 of the bytes of an access there
);
  wire unused_in_part = &{1'b0, address_i, write_i, prot_i, manager_i};

  assign {mapped_o, allowed_o, member_o, register_size_o} =
{%- for rule in rules %}
      // {= rule.comment =}
      {% if let Some(condition) = rule.condition %}{= condition =} ? {% endif -%}
      {1'b1, {% if rule.needs.is_empty() %}1'b1{% else %}{= rule.needs.join(" && ") =}{% endif %}, {= member_width =}'d{= rule.member =}, 3'd{= rule.register_size =}}
{%- if rule.condition.is_some() %} :{% else %};{% endif %}
{%- endfor %}
{%- if has_holes %}
      {2'b01, {= member_width =}'d0, 3'd2};
{%- endif %}
endmodule
