{%- let group = shell.group -%}
// Joins the {= group.protocol|upper =} manager `{= group.name =}` to the networks for AR, AW with W, R and B.
module {= shell.name =} (
{= shell.ports =}
);
{= shell.glue =}

  // The fields of each network's flits.
{= shell.flits =}

{= shell.numbers =}

  wire {= target_range =} ar_target, aw_target;
  assign {ar_tdest_o, aw_tdest_o} = {endpoint_of(ar_target), endpoint_of(aw_target)};
  assign ar_tlast_o = 1'b1;
  wire unused_framing = &{1'b0, wlast, r_tlast_i, b_tlast_i};
{%- if widths.user == 0 %}
  wire unused_ruser, unused_buser;
{%- endif %}
{%- for stage in maps.iter().chain(stages.iter()) %}

{= stage =}
{%- endfor %}
endmodule
