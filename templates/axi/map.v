// Where an address goes, and what may be sent there. Combinational.
module {= name =} (
    input  wire {= address_range =} address_i,
    output reg  mapped_o,
    output reg  {= target_range =} target_o,  // the subordinate's endpoint in the network
    output reg  {= address_range =} local_address_o,
    output reg  [2:0] widest_o,   // log2 of the bytes of a beat
    output reg  [3:0] longest_o,  // log2 of the beats of a burst
    output reg  [3:0] granule_o   // log2 of the bytes before the subordinate may change
);
  always @* begin
    mapped_o = 1'b1;
    target_o = {= target_width =}'d0;
    local_address_o = address_i;
    widest_o = 3'd{= link_size =};
    longest_o = 4'd8;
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
