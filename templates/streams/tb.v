// The wrapper, with its converters, under self-checking traffic. `make sim` runs it.
// Every clock is derived from `tick`, which main.cpp drives under Verilator.
module {= top =}
`ifdef VERILATOR
    (input wire clk);
  wire tick = clk;
`else
    ;
  reg tick = 1'b0;
  always #1 tick = !tick;
`endif

  localparam CLOCKS = {= clocks =}, LANES = {= lanes.len() =};
  localparam [{= endpoints =}-1:0] PRESENT = {= present =};
  localparam [{= endpoints =}*32-1:0] CUTS = {= cuts =};

  wire [CLOCKS-1:0] clocks, resets_n;
  wire [31:0] round, seed, quota;
  wire [LANES-1:0] done;
  wire [LANES*32-1:0] packets, beats;
{%- for (range, wire) in wires %}
  wire {= range =} {= wire =};
{%- endfor %}

  {= name =}_axis u_fabric (
{= connections =}
  );

  {= name =}_tb_rounds #(
      .CLOCKS(CLOCKS), .LANES(LANES), .CUTS({LANES{CUTS != 0}} & {= senders =}), .PATIENCE({= patience =}),
      .FLAG_CLOCKS({= flag_clocks =})
  ) u_rounds (
      .tick        (tick),
      .clocks      (clocks),
      .resets_n    (resets_n),
      .round       (round),
      .seed        (seed),
      .quota       (quota),
      .done        (done),
      .lane_packets(packets),
      .lane_beats  (beats),
      .bad_dest    (|bad_dest),
      .too_long    ({= too_long =})
  );
{%- for (lane, parameters, connections) in lanes %}

  {= name =}_tb_lane #(
{= parameters =}
  ) u_{= lane =} (
{= connections =}
  );
{%- endfor %}
endmodule
