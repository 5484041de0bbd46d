// Where an address of {= users =} goes. Combinational.
{%- if checks_security %}
// The highest bit of address_i is AxPROT[1], which is set in an access that is not secure.
{%- endif %}
module {= name =} {% if has_ways %}#(
    parameter [0:0] WRITES = 1'b0  // the access is a write
) {% endif %}(
    input  wire {= input_range =} address_i,
    output reg  mapped_o,
{%- if tells_cause %}
    output reg  denied_o,  // it is not mapped, though the system has something there
{%- endif %}
    output reg  {= target_range =} target_o,  // the subordinate's number
    output wire {= local_range =} local_o,    // the low bits of the address that it sees
    output reg  [3:0] granule_o  // log2 of the bytes before the subordinate may change
);
  reg {= address_range =} seen;
  wire {= address_range =} unused_high = seen;
  assign local_o = seen{= local_range =};
{%- if let Some(value) = system_address %}
  wire {= address_range =} address = {= value =};
{%- endif %}

  always @* begin
    mapped_o = 1'b1;
{%- if tells_cause %}
    denied_o = 1'b1;
{%- endif %}
    target_o = {= target_width =}'d0;
    seen = {= address =};
    granule_o = 4'd12;
    {% for rule in rules -%}
    if ({= rule.condition =}) begin
      // {= rule.comment =}
{%- for assignment in rule.assignments %}
      {= assignment =}
{%- endfor %}
    end else {% endfor %}begin
      mapped_o = 1'b0;
{%- if tells_cause %}
      denied_o = 1'b0;
{%- endif %}
    end
  end
endmodule
