  // The number of the {= role =} at an endpoint of the networks, and the reverse.
  function {= number_range =} number_at(input {= endpoint_range =} endpoint);
    case (endpoint)
{%- for (endpoint, number) in pairs %}
      {= endpoint =}: number_at = {= number =};
{%- endfor %}
      default: number_at = {= pairs[0].1 =};
    endcase
  endfunction
  function {= endpoint_range =} endpoint_of(input {= number_range =} number);
    case (number)
{%- for (endpoint, number) in pairs.iter().skip(1) %}
      {= number =}: endpoint_of = {= endpoint =};
{%- endfor %}
      default: endpoint_of = {= pairs[0].0 =};
    endcase
  endfunction
