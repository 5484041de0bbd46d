// The parts that cross clocks take two flip-flops to do it, hold all that they promise, and are quiet in reset.
// Both sides have one clock here, so every delay is exact. The designs' benches vary the clocks.
`include "unit.vh"

module synchroniser_check (input wire clk, rst_n);
  reg [2:0] data;
  reg [5:0] passing;
  reg source_rst_n, increment, running;
  reg [1:0] news;
  reg [2:0] count;
  reg [5:0] counts;
  wire [2:0] data_o, count_o;
  wire source_rst_no, target_rst_no;

  nocgen_synchroniser #(3) u_data (clk, rst_n, data, data_o);
  nocgen_reset_synchroniser u_reset (clk, source_rst_n, source_rst_no, clk, rst_n, target_rst_no);
  nocgen_gray_counter #(3) u_counter (clk, rst_n, increment, clk, rst_n, count_o);

  reg [2:0] crossing;
  wire [2:0] changed = crossing ^ u_counter.u_crossing.data_i;
  always @(posedge clk) begin
    crossing = u_counter.u_crossing.data_i;
    {passing, news, counts} = rst_n ? {passing[2:0], data, news[0], running, counts[2:0], count} : 0;
    {running, count} = {source_rst_n, rst_n ? count + increment : 3'd0};
    #1 {data, increment, source_rst_n} = {$random, !`ONE_IN(6)};
    `CHECK({data_o, count_o} == {passing[5:3], counts[5:3]}, "a value does not take two cycles")
    `CHECK(target_rst_no == news[1] && source_rst_no === running, "a reset is told at the wrong time")
    if (counts != 0) `CHECK((changed & changed - 3'd1) == 0, "two bits cross at once")
  end
endmodule

module async_fifo_check #(parameter DEPTH_BITS = 3) (input wire clk, rst_n);
  localparam DEPTH = 1 << DEPTH_BITS;
  reg valid, ready, shown;
  wire ready_o, valid_o;
  wire [7:0] data_o;
  reg [7:0] written, read, taken;
  reg [15:0] writes, reads;  // the counts of the last two cycles, the older highest
  integer awake, eagerness = 0;

  nocgen_async_fifo #(8, DEPTH_BITS) u_fifo (clk, rst_n, valid, ready_o, written, clk, rst_n, valid_o, ready, data_o);

  wire moves = awake >= 3 && read != writes[15:8] && (!shown || ready);
  always @(posedge clk) begin
    {writes, reads} <= {writes[7:0], written, reads[7:0], read};
    {written, read, taken} <= {written + (valid && ready_o), read + moves, taken + (shown && ready)};
    {shown, awake} <= {moves || (shown && !ready), awake + 32'd1};
    if (!rst_n) {written, read, taken, writes, reads, shown, awake} <= 0;
    #1 if (`ONE_IN(20)) eagerness = `BELOW(3);
    {valid, ready} = {!`ONE_IN(5), `BELOW(2) < eagerness};
    `CHECK(ready_o == (awake >= 3 && written != reads[15:8] + DEPTH[7:0]), "the FIFO is not ready exactly when it has room")
    `CHECK(valid_o == shown && (!shown || data_o == taken), "the wrong word is shown")
  end
endmodule

module clocks_tb;
  `ROUNDS(10, 70)
  synchroniser_check u_synchronisers (clk, rst_n);
  async_fifo_check #(1) u_shallow (clk, rst_n);
  async_fifo_check #(3) u_full_rate (clk, rst_n);
endmodule
