// A manager's address map at its full size, for any address, against a plain list of what the manager may reach.
module {= name =} (
    input wire clk_i,
    input wire rst_ni
);
  wire [{= own_width - 1 =}:0] own_address = $anyseq;
  wire [2:0] arprot = $anyseq, awprot = arprot;
  wire [{= width - 1 =}:0] araddr = own_address, awaddr = own_address;
{%- for way in ways %}

{= way.decoder =}
  assign {= way.channel =}_map_address = {= way.address =};
  wire {= way.channel =}_is_allowed = 1'b0
{%- for (condition, _) in way.spans %}
      || {= condition =}
{%- endfor %};
  wire {= way.channel =}_strays = 1'b0
{%- for (condition, strays) in way.spans %}
      || {= condition =} && ({= strays =})
{%- endfor %};
{%- endfor %}

  {= design =}_assertion u_axi_walls__local (
      clk_i, rst_ni, ar_map_mapped != ar_is_allowed || aw_map_mapped != aw_is_allowed || ar_strays || aw_strays
  );
endmodule
