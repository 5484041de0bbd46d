// The smallest blocks that the elastic router and the AXI ports share.
`include "unit.vh"

module search_check #(parameter N = 5, WIDTH = 3, AFTER = 0) (input wire clk, rst_n);
  reg step;
  reg [N-1:0] bits;
  reg [8*N-1:0] data;
  wire [WIDTH-1:0] index_o, found_o;
  wire [7:0] data_o;
  integer index, found, k;

  nocgen_ring_index #(N, WIDTH) u_index (clk, rst_n, step, index_o);
  nocgen_ring_search #(N, WIDTH, AFTER) u_search (bits, index[WIDTH-1:0], found_o);
  nocgen_index_mux #(N, WIDTH, 8) u_mux (index[WIDTH-1:0], data, data_o);

  always @(posedge clk) begin
    index = rst_n ? (index + step) % N : 0;
    #1 {step, bits, data} = {$random, $random, $random};
    if (`ONE_IN(2)) bits = bits & $random;
    for (k = N - 1 + AFTER; k >= AFTER; k = k - 1) if (bits[(index+k)%N]) found = (index + k) % N;
    #1 `CHECK(index_o == index, "the count is wrong")
    `CHECK(|bits ? found_o == found : found_o < N, "the wrong bit is found")
    `CHECK(data_o == data[8*index+:8], "the wrong input is picked")
  end
endmodule

module stage_check (input wire clk, rst_n);
  reg valid, ready, full;
  reg [7:0] data, held;
  wire ready_o, valid_o;
  wire [7:0] data_o;

  nocgen_stage #(8) u_stage (clk, rst_n, valid, ready_o, data, valid_o, ready, data_o);

  always @(posedge clk) begin
    if (ready) full = 1'b0;
    if (valid && !full) {full, held} = {1'b1, data};
    if (!rst_n) full = 1'b0;
    #1 {valid, ready, data} = $random;
    #1 `CHECK({valid_o, ready_o} == {full, !full || ready}, "a handshake is wrong")
    if (full) `CHECK(data_o == held, "the word is wrong")
  end
endmodule

module small_blocks_tb;
  `ROUNDS(10, 30)
  search_check #(1, 1, 1) u_one (clk, rst_n);
  search_check #(2, 1, 1) u_two (clk, rst_n);
  search_check #(3, 3, 0) u_spare_bit (clk, rst_n);
  search_check #(5, 3, 1) u_five (clk, rst_n);
  search_check #(8, 3, 0) u_eight (clk, rst_n);
  stage_check u_stage (clk, rst_n);
endmodule
