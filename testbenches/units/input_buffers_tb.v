// Buffers of every storage, depth and pooling fill to the brim, and give back each VC's flits in order with their tags.
`include "unit.vh"

module input_buffers_check #(parameter [8*16-1:0] STORAGE = "", parameter VCS = 2, DEPTH = 3, DEPTHS = 0, POOLED = 0) (
    input wire clk, rst_n
);
  localparam N = 2 * VCS, CLOCKED = STORAGE == "block-ram" || STORAGE == "sram";
  localparam [5:0] IMPLIED = 6'b110_011;
  localparam [2:0] TAG = 3'b101;
  reg [N-1:0] push, read, pop;
  reg [15:0] flits, expected, known, expected_q, known_q;
  reg [63:0] queue[0:N-1];  // the oldest lowest
  wire [15:0] flits_o;
  integer held[0:N-1], n, p, depth, port_held, eagerness = 0;

  nocgen_input_buffers #(
      .PORTS(2), .VCS(VCS), .DEPTH(DEPTH), .DEPTHS(DEPTHS), .POOLED(POOLED), .WIDTH(8), .TAG_WIDTH(3), .IMPLIED(IMPLIED),
      .STORAGE(STORAGE)
  ) u_buffers (clk, rst_n, TAG, push, flits, read, pop, flits_o);

  always @(posedge clk) begin
    for (n = 0; n < N; n = n + 1) begin
      if (pop[n]) {held[n], queue[n]} = {held[n] - 32'd1, queue[n] >> 8};
      if (push[n]) queue[n][8*held[n]+:8] = flits[n%2*8+:8];
      held[n] = rst_n ? held[n] + push[n] : 0;
    end
    {expected_q, known_q} = rst_n ? {expected, known} : 0;
    #1 {push, read, pop, known} = 0;
    flits = $random;
    if (`ONE_IN(15)) eagerness = `BELOW(3);
    for (p = 0; p < 2; p = p + 1) begin
      flits[p*8+5+:3] = (flits[p*8+5+:3] & ~IMPLIED[p*3+:3]) | (TAG & IMPLIED[p*3+:3]);
      depth = DEPTHS == 0 ? DEPTH : DEPTHS[p*16+:16];
      port_held = 0;
      for (n = p; n < N; n = n + 2) port_held = port_held + held[n];
      n = 2 * `BELOW(VCS) + p;
      push[n] = (POOLED[p] ? port_held < depth + VCS - 1 : held[n] < depth) && !`ONE_IN(4);
      n = 2 * `BELOW(VCS) + p;
      if (held[n] > 0)
        {read[n], pop[n], known[p*8+:8], expected[p*8+:8]} = {1'b1, `BELOW(3) <= eagerness, 8'hff, queue[n][7:0]};
    end
    #1 `CHECK((CLOCKED ? (flits_o ^ expected_q) & known_q : (flits_o ^ expected) & known) == 0, "the wrong flit is read")
  end
endmodule

module input_buffers_tb;
  `ROUNDS(3, 80)
  input_buffers_check #("auto", 3, 3) u_alike (clk, rst_n);
  input_buffers_check #("flip-flops", 2, 4, {16'd5, 16'd2}) u_unlike (clk, rst_n);
  input_buffers_check #("lut-ram", 3, 3, 0, 2'b10) u_pooled (clk, rst_n);
  input_buffers_check #("block-ram", 1, 2) u_block_ram (clk, rst_n);
  input_buffers_check #("sram", 2, 1, {16'd4, 16'd1}, 2'b10) u_sram (clk, rst_n);
endmodule
