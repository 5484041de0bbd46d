// Packs the ports of the module below into whole words, for the simulator to copy.
module {= name =} (
{= ports =}
);
{%- for wire in wires %}
  wire [{= wire.width =}-1:0] {= wire.name =};
{%- endfor %}

  {= part.module =} {% if let Some(parameters) = part.parameters %}#(
{= parameters =}
  ) {% endif %}u_{= inside.instance =} (
{= connections =}
  );
{% for (port, value) in outputs %}
  assign {= port =} = {= value =};
{%- endfor %}

  // After a hang: for each output VC, the input VCs that wait for it.
{%- for probe in inside.probes %}
  for (genvar o = 0; o < {= probe.outputs =}; o++) begin : g_probe{= loop.index0 =}
    for (genvar v = 0; v < {= probe.vcs =}; v++) begin : g_vc
      always @(posedge clk_i)
        if (probe_i[0])
          waits_o[{= probe.low =} + (o * {= probe.vcs =} + v) * {= probe.input_vcs =} +: {= probe.input_vcs =}] = {= probe.waiting =};
    end
  end
{%- endfor %}
endmodule
