// The fabric under the self-checking traffic. `make sim` runs it.
// Under Verilator, main.cpp drives the clock.
module {= name =}_tb
`ifdef VERILATOR
    (input wire clk);
`else
    ;
  reg clk = 1'b0;
  always #1 clk = !clk;
`endif

  wire rst_n;
{%- if has_collectives %}
  reg freeze = 1'b0, finish = 1'b0;
  wire done;
{%- endif %}
{%- for (range, name) in wires %}
  wire {= range =} {= name =};
{%- endfor %}
{%- for (wire, value) in assignments %}
  assign {= wire =} = {= value =};
{%- endfor %}
{%- for instance in instances %}

  {= instance.module =} {% if let Some(parameters) = instance.parameters %}#(
{= parameters =}
  ) {% endif %}{= instance.name =} (
{= instance.connections =}
  );
{%- endfor %}
{%- if has_collectives %}

  // Collectives run through all the phases of unicast. They are frozen for the third, which must end all the same.
  always @(negedge clk) begin
    freeze <= u_traffic.phase == 2;
    finish <= u_traffic.ended;
    if (finish && done) begin
      $display("PASS packets=%0d beats=%0d dropped=%0d cycles=%0d", u_traffic.packets, u_traffic.beats, u_traffic.drops,
               u_traffic.cycle);
      $finish;
    end
  end
{%- endif %}
{%- if planes > 0 %}

  // The planes take turns, and the one whose turn it is drives the reset.
  reg [{= planes =}:0] turn = 1;
  assign turn_clk = turn[{= planes =}-1:0] & { {= planes =}{clk}};
  assign rst_n = |(turn[{= planes =}-1:0] & turn_rst_n);
  always @(negedge clk) begin
    {%- for plane in 0..planes %}
    if (turn[{= plane =}] && u_traffic{= plane =}.ended) turn <= turn << 1;
    {%- endfor %}
    if (turn[{= planes =}]) begin
      $display("PASS packets=%0d beats=%0d dropped=%0d cycles=%0d"
               {%- for figure in ["packets", "beats", "drops", "cycle"] %},
               {% for plane in 0..planes %}{% if plane > 0 %} + {% endif %}u_traffic{= plane =}.{= figure =}{% endfor %}
               {%- endfor %});
      $finish;
    end
  end
{%- endif %}
endmodule
