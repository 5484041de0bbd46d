// A die's clock and reset, made from the traffic's. +periodN=P gives die N a period of P/8 of the
// traffic's cycles, at least 16; one that is no multiple of 16 drifts. +lagN=L delays its reset by up to 60.
module nocgen_tb_die_clock #(
    parameter DIE = 0
) (
    input  wire clk,
    input  wire rst_n,
    output reg  die_clk,
    output reg  die_rst_n
);
  integer period, lag, phase;
  reg [63:0] history;
  reg [8*16-1:0] format;

  initial begin
    {die_clk, die_rst_n, history, phase} = 0;
    $sformat(format, "period%0d=%%d", DIE);
    if (!$value$plusargs(format, period)) period = 19 + DIE * 11 % 32;
    $sformat(format, "lag%0d=%%d", DIE);
    if (!$value$plusargs(format, lag)) lag = (DIE * 37 + 20) % 60;
  end

  always @(posedge clk) begin
    history <= {history[62:0], rst_n === 1'b1};
    phase <= (phase + 16) % period;
    if (phase + 16 >= period) die_clk <= !die_clk;
  end
  always @(posedge die_clk) die_rst_n <= history[lag];
endmodule
