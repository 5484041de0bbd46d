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
{%- for channel in ["ar", "aw"] %}

  wire [{= widths.address - 1 =}:0] {= channel =}_map_address;
  wire {= channel =}_map_mapped;
  wire {= target_range =} {= channel =}_map_target;
  wire [{= widths.local - 1 =}:0] {= channel =}_map_local;
  wire [3:0] {= channel =}_map_granule;
  {= shell.design =}_axi_map u_{= channel =}_map (
      .address_i({= channel =}_map_address),
      .mapped_o ({= channel =}_map_mapped),
      .target_o ({= channel =}_map_target),
      .local_o  ({= channel =}_map_local),
      .granule_o({= channel =}_map_granule)
  );
{%- endfor %}

  {= shell.design =}_axi_manager_reads #(
{= reads.parameters =}
  ) u_reads (
{= reads.connections =}
  );

  {= shell.design =}_axi_manager_writes #(
{= writes.parameters =}
  ) u_writes (
{= writes.connections =}
  );
endmodule
