// A head's age is what it brought plus its wait, the oldest goes on, and a leaving flit takes its age along.
// Input 0 is a source, and inputs 1 and 2 are links.
`include "unit.vh"

module ages_check #(parameter SPEEDUP = 1, STAGES = 1) (input wire clk, rst_n);
  localparam N = 6, PORTS = 3 * SPEEDUP, OLDEST = 31;
  reg [N-1:0] push, valid, request, pick, pop, last, mid_packet, outranked;
  reg [2*N-1:0] target;
  reg [23:0] flits;  // each is {age, three more bits}
  reg [3*PORTS-1:0] rest;
  reg [5*PORTS-1:0] leaving, left;
  reg [14:0] brought[0:N-1];  // the oldest lowest
  wire [8:0] rest_o;
  wire [N-1:0] outranked_o, overdue_o;
  wire [8*PORTS-1:0] flits_o;
  integer held[0:N-1], waited[0:N-1], age[0:N-1], n, rival;

  nocgen_ages #(.INPUTS(3), .OUTPUTS(2), .VCS(2), .DEPTH(3), .SPEEDUP(SPEEDUP), .WIDTH(5), .REST_WIDTH(3),
      .STAGES(STAGES)) u_ages (
      clk, rst_n, push, flits, rest_o, valid, request, target, outranked_o, overdue_o, pick, pop, last, rest, flits_o
  );

  function integer capped(input integer sum);
    capped = sum > OLDEST ? OLDEST : sum;
  endfunction

  always @(posedge clk) begin
    left = leaving;
    for (n = 0; n < N; n = n + 1) begin
      if (pop[n] && !mid_packet[n]) waited[n] = n % 3 == 0 ? waited[n] - waited[n] / 8 : 0;
      else if (valid[n]) waited[n] = capped(waited[n] + 1 + (n % 3 == 0 ? flits[7:3] : 0));
      if (pop[n]) {held[n], brought[n], mid_packet[n]} = {held[n] - 32'd1, brought[n] >> 5, !last[n]};
      if (push[n]) brought[n][5*held[n]+:5] = flits[n%3*8+3+:5];
      held[n] = held[n] + push[n];
      if (!rst_n) {held[n], waited[n], mid_packet[n]} = 0;
      age[n] = n % 3 == 0 ? waited[n] : capped(brought[n][4:0] + waited[n]);
    end

    #1 {flits, last} = $random & ~(32'h1c << 9);
    {rest, target[N-1:0]} = $random;
    target[N+:N] = ~target[0+:N];
    {push, pick, leaving} = 0;
    for (n = 0; n < N; n = n + 1) valid[n] = held[n] > 0;
    for (n = 3 * `BELOW(2); push == 0 && n < N; n = n + 1) push[n] = held[n] < 3 && `ONE_IN(2);
    request = valid & ($random | $random);
    for (n = 0; n < N; n = n + 1)
      if (valid[n] && `ONE_IN(2) && (n < PORTS || !pick[n-PORTS])) {pick[n], leaving[n%PORTS*5+:5]} = {1'b1, age[n][4:0]};
    pop = pick & ($random | $random) & {N{ages_tb.cycle % 100 < 60}};
    outranked = 0;
    for (n = 0; n < N; n = n + 1)
      for (rival = 0; rival < N; rival = rival + 1)
        if (request[n] && request[rival] && target[n] == target[rival] && age[rival] > age[n]) outranked[n] = 1'b1;
    #1 `CHECK(outranked_o == outranked, "the wrong heads go on")
    `CHECK(rest_o == {flits[18:16], flits[10:8], flits[2:0]}, "an arriving flit changed")
    for (n = 0; n < N; n = n + 1) `CHECK(overdue_o[n] == (waited[n] == OLDEST), "the wrong heads are overdue")
    for (n = 0; n < PORTS && rst_n; n = n + 1)
      `CHECK(flits_o[n*8+:8] == {STAGES ? left[n*5+:5] : leaving[n*5+:5], rest[n*3+:3]}, "a leaving flit is wrong")
  end
endmodule

module ages_tb;
  `ROUNDS(4, 130)
  ages_check #(1, 1) u_staged (clk, rst_n);
  ages_check #(2, 0) u_sped_up (clk, rst_n);
endmodule
