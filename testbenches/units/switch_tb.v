// A granted flit crosses either kind of crossbar after the pipeline's stages, and a reset empties them.
`include "unit.vh"

module switch_check #(parameter [8*16-1:0] CROSSBAR = "", parameter SPEEDUP = 1, GRANT_STAGES = 0, OUTPUT_STAGES = 0) (
    input wire clk, rst_n
);
  localparam PORTS = 5 * SPEEDUP, STAGES = GRANT_STAGES + OUTPUT_STAGES;
  localparam [19:0] TURNS = 20'b11111_01101_10000_00000;
  reg [4*PORTS-1:0] grant;
  reg [7:0] send;
  reg [3:0] last;
  reg [8*PORTS-1:0] flits;
  // The latest cycles' inputs, this one's lowest.
  reg [3*8-1:0] sends;
  reg [3*4-1:0] lasts;
  reg [3*16-1:0] sources;
  reg [2*8*PORTS-1:0] offered;
  wire [7:0] valid_o;
  wire [3:0] last_o;
  wire [31:0] flits_o;
  integer o, source;

  nocgen_switch #(
      .INPUTS(5), .OUTPUTS(4), .VCS(2), .WIDTH(8), .TURNS(TURNS), .SPEEDUP(SPEEDUP), .CROSSBAR(CROSSBAR),
      .GRANT_STAGES(GRANT_STAGES), .OUTPUT_STAGES(OUTPUT_STAGES)
  ) u_switch (clk, rst_n, grant, send, last, flits, valid_o, last_o, flits_o);

  always @(posedge clk) begin
    if (!rst_n) sends = 0;
    #1 {flits, last, grant, send} = {$random, $random, $random, {4 * PORTS + 8{1'b0}}};
    sources = sources << 16;
    for (o = 0; o < 4; o = o + 1) begin
      source = `BELOW(PORTS);
      sources[o*4+:4] = source;
      if (TURNS[o*5+source%5] && !`ONE_IN(5)) {grant[o*PORTS+source], send[o*2+`BELOW(2)]} = 2'b11;
    end
    {sends, lasts, offered} = {sends[15:0], send, lasts[7:0], last, offered[8*PORTS-1:0], flits};
    #1 `CHECK(valid_o == sends[8*STAGES+:8], "the wrong VCs are valid")
    for (o = 0; o < 4; o = o + 1)
      if (|valid_o[o*2+:2]) begin
        source = sources[16*STAGES+4*o+:4];
        `CHECK({last_o[o], flits_o[o*8+:8]} == {lasts[4*STAGES+o], offered[8*(PORTS*OUTPUT_STAGES+source)+:8]},
               "a flit is wrong")
      end else if (CROSSBAR == "matrix" && rst_n && switch_tb.cycle % 30 > 4) begin
        `CHECK(flits_o[o*8+:8] == 0, "an idle matrix output is not zero")
      end
  end
endmodule

module switch_tb;
  `ROUNDS(5, 30)
  switch_check #("mux", 1, 0, 0) u_single_cycle (clk, rst_n);
  switch_check #("mux", 2, 1, 1) u_classic (clk, rst_n);
  switch_check #("matrix", 2, 0, 0) u_matrix (clk, rst_n);
  switch_check #("matrix", 1, 1, 0) u_staged_matrix (clk, rst_n);
endmodule
