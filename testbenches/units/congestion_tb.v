// Outputs rank by whether they are in a packet, then by last cycle's flits downstream, then by number.
`include "unit.vh"

module congestion_check #(parameter VCS = 2, SPEEDUP = 1) (input wire clk, rst_n);
  localparam DEPTH = 2;
  reg [3*VCS-1:0] spend = 0, refund;
  reg [2:0] last, sending;
  wire [8:0] better;
  integer flits[0:3*VCS-1], total[0:2], rank[0:2], n, o;

  nocgen_congestion #(.OUTPUTS(3), .VCS(VCS), .DEPTH(DEPTH), .SPEEDUP(SPEEDUP)) u_congestion (clk, rst_n, spend, last,
      refund, better);

  always @(posedge clk) begin
    for (o = 0; o < 3; o = o + 1) begin
      sending[o] = |spend[o*VCS+:VCS] && !last[o];
      rank[o] = 1000 * sending[o] + (rst_n ? 10 * total[o] : 0) + o;
      total[o] = 0;
      for (n = o * VCS; n < (o + 1) * VCS; n = n + 1) begin
        flits[n] = rst_n ? flits[n] + spend[n] - refund[n] : 0;
        total[o] = total[o] + flits[n];
      end
    end
    #1 {last, spend, refund} = ($random | $random) << 6 * VCS;
    for (o = 0; o < 3; o = o + 1) begin
      n = o * VCS + `BELOW(VCS);
      spend[n] = flits[n] < DEPTH;
      n = o * VCS + `BELOW(VCS / SPEEDUP) * SPEEDUP;
      if (`ONE_IN(2)) refund[n+:SPEEDUP] = {flits[n+SPEEDUP-1] > 0 && !`ONE_IN(4), flits[n] > 0};
    end
    #1 for (n = 0; n < 9; n = n + 1) `CHECK(better[n] == (rank[n%3] < rank[n/3]), "the ranking is wrong")
  end
endmodule

module congestion_tb;
  `ROUNDS(5, 80)
  congestion_check #(2, 1) u_plain (clk, rst_n);
  congestion_check #(4, 2) u_sped_up (clk, rst_n);
endmodule
