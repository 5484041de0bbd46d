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

  // After a hang: for each output VC, the input VCs that wait for it.
{%- for (path, inputs, outputs, low) in probes %}
  for (genvar o = 0; o < {= outputs =}; o++) begin : g_probe{= loop.index0 =}
    for (genvar v = 0; v < {= vcs =}; v++) begin : g_vc
      localparam N = {= vcs =} * {= inputs =};
      `define INPUTS {= path =}.u_router.u_core.u_inputs
      always @(posedge clk_i)
        if (probe_i[0])
          waits_o[{= low =} + (o * {= vcs =} + v) * N +: N] = `INPUTS.valid_o & `INPUTS.routed[o*N+:N]
              & (`INPUTS.holding_q & `INPUTS.g_output[o].u_offer.g_vc[v].held | `INPUTS.seeking & `INPUTS.g_output[o].u_offer.g_vc[v].allowed);
      `undef INPUTS
    end
  end
{%- endfor %}
endmodule
