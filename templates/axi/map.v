// Where an address goes. Combinational.
module {= name =} (
    input  wire {= address_range =} address_i,
    output reg  mapped_o,
    output reg  {= target_range =} target_o,  // the subordinate's number
    output wire {= local_range =} local_o,    // the low bits of the address that it sees
    output reg  [3:0] granule_o  // log2 of the bytes before the subordinate may change
);
  reg {= address_range =} seen;
  wire {= address_range =} unused_high = seen;
  assign local_o = seen{= local_range =};

  always @* begin
    mapped_o = 1'b1;
    target_o = {= target_width =}'d0;
    seen = address_i;
    granule_o = 4'd12;
    {% for rule in rules -%}
    if ({= rule.condition =}) begin
      // {= rule.comment =}
{%- for assignment in rule.assignments %}
      {= assignment =}
{%- endfor %}
    end else {% endfor %}begin
      mapped_o = 1'b0;
    end
  end
endmodule
