{%- let group = shell.group -%}
// Joins the {% if group.segment.is_some() %}segment{% else %}{= group.protocol|upper =} subordinate{% endif %} `{= group.name =}` to the networks for AR, AW with W, R and B.
module {= shell.name =} (
{= shell.ports =}
);
{= shell.glue =}
{%- for inbox in inboxes %}

{= inbox =}
{%- endfor %}

  // The fields of each network's flits.
{= shell.flits =}

{= shell.numbers =}

  // A key is a requester's ID and its manager's number. The subordinate's IDs are the low bits of the keys that it is shown.
  wire {= key_range =} ar_key, aw_key, r_key, b_key, ar_shown_key, aw_shown_key, r_shown_key, b_shown_key, write_key;
  wire [{= widths.local - 1 =}:0] ar_shown_addr, aw_shown_addr;{= fenced_wires =}
{%- for line in lines %}
  {= line =}
{%- endfor %}
  assign {r_tlast_o, b_tlast_o} = 2'b11;
  wire unused_in_part = &{1'b0, ar_tlast_i, ar_tid_i, aw_tid_i, ar_id, aw_id, rid, bid, r_key, b_key, ar_shown_key, aw_shown_key,
                          ar_shown_addr, aw_shown_addr};
{%- if widths.user == 0 %}
  wire unused_wuser;
{%- endif %}

  wire read_may_start, read_starts, write_may_start, write_fails, write_starts, write_ends;
{%- if let Some(guard) = guard %}
  {= shell.design =}_axi_exclusive_guard #(.KEY_WIDTH({= guard.key_width =}), .ID_WIDTH({= guard.id_width =}), .ENTRY_WIDTH({= guard.entry_width =})) u_guard (
      .clk_i            (clk_i),
      .rst_ni           (rst_ni),
      .read_may_start_o (read_may_start),
      .read_starts_i    (read_starts),
      .read_key_i       ({{= guard.read_key =}{= guard.padding =}}),
      .write_may_start_o(write_may_start),
      .write_fails_o    (write_fails),
      .write_starts_i   (write_starts),
      .write_key_i      ({write_key{= guard.padding =}}),
      .write_ends_i     (write_ends)
  );
{%- else %}
  assign {read_may_start, write_may_start, write_fails} = 3'b110;
  wire unused_guard = &{1'b0, write_key, read_starts, write_starts, write_ends};
{%- endif %}
{%- for stage in stages %}

{= stage =}
{%- endfor %}
endmodule
