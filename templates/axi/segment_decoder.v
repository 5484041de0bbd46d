  // Where the walker's address leads. The managers' maps have checked its page.
  wire mapped, allowed;
  wire {= member_range =} member;
  wire [2:0] register_size;
  assign {mapped, allowed, member, register_size} =
{%- for rule in rules %}
      // {= rule.comment =}
      {% if let Some(condition) = rule.condition %}{= condition =} ? {% endif -%}
      {1'b1, {% if rule.needs.is_empty() %}1'b1{% else %}{= rule.needs.join(" && ") =}{% endif %}, {= member_width =}'d{= rule.member =}, 3'd{= rule.register_size =}}
{%- if rule.condition.is_some() %} :{% else %};{% endif %}
{%- endfor %}
{%- if has_holes %}
      {2'b01, {= member_width =}'d0, 3'd2};
{%- endif %}
