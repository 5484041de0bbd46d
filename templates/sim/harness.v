// Packs the ports of the module below into whole words, for the simulator to copy.
module {= name =} (
{= ports =}
);
{%- for wire in wires %}
  wire [{= wire.width =}-1:0] {= wire.name =};
{%- endfor %}

  {= inner_module =} u_{= instance =} (
{= connections =}
  );
{% for (port, value) in outputs %}
  assign {= port =} = {= value =};
{%- endfor %}

  // After a hang, the output VCs that each input VC waits for.
  always @(posedge clk_i) begin
    if (probe_i[0]) begin
{%- for (path, inputs, outputs, low) in probes %}
      waits_o[{= low =}+:{= inputs =}*{= outputs =}*{= vcs =}*{= vcs =}] <= 0; // {= path =}
{%- endfor %}
    end
  end
endmodule
