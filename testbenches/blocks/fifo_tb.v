// The flit buffer and the route queue give back what was pushed, in order for each VC.
`include "check.vh"

module fifo_check #(
    parameter PORTS = 2,
    parameter VCS = 2,
    parameter DEPTH = 4,
    parameter [8*16-1:0] STORAGE = "auto"
) (
    input wire clk,
    input wire rst_n
);
  localparam N = VCS * PORTS;
  localparam READ_LATENCY = STORAGE == "block-ram" || STORAGE == "sram" ? 1 : 0;

  // The kth entry of FIFO n is the low byte of 7*k + 40*n.
  integer pushed[0:N-1];
  integer popped[0:N-1];
  integer n, p, b, value;
  reg [N-1:0] push = 0, pop = 0;
  reg [PORTS*8-1:0] flit = 0, expected = 0, expected_q = 0, known = 0, known_q = 0;
  reg [8*N-1:0] entry = 0;
  wire [PORTS*8-1:0] oldest;
  wire [8*N-1:0] front, second;
  wire [N-1:0] front_valid, second_valid, popped_q;

  nocgen_flit_buffer #(.PORTS(PORTS), .VCS(VCS), .DEPTH(DEPTH), .WIDTH(8), .STORAGE(STORAGE)) u_buffer (
      .clk_i(clk), .rst_ni(rst_n), .tag_i(1'b0), .push_i(push), .flit_i(flit), .read_i(pop), .pop_i(pop), .flit_o(oldest)
  );
  nocgen_route_queue #(.N(N), .DEPTH(DEPTH), .WIDTH(8)) u_queue (
      .clk_i(clk), .rst_ni(rst_n), .push_i(push), .entry_i(entry), .pop_i(pop), .popped_o(popped_q), .crowded_o(),
      .front_valid_o(front_valid), .front_o(front), .second_valid_o(second_valid), .second_o(second)
  );

  always @(posedge clk) begin
    {expected_q, known_q} <= {expected, known};
    `CHECK(((oldest ^ (READ_LATENCY == 1 ? expected_q : expected)) & (READ_LATENCY == 1 ? known_q : known)) == 0,
           "the buffer gave the wrong flit")
    for (n = 0; n < N; n = n + 1) begin
      if (!rst_n) {pushed[n], popped[n]} = 0;
      else begin
        `CHECK({front_valid[n], second_valid[n]} == {pushed[n] > popped[n], pushed[n] > popped[n] + 1},
               "the queue miscounts")
        for (b = 0; b < 8; b = b + 1) begin
          value = 7 * popped[n] + 40 * n;
          `CHECK(!front_valid[n] || front[b*N+n] == value[b], "the queue's front is wrong")
          value = value + 7;
          `CHECK(!second_valid[n] || second[b*N+n] == value[b], "the queue's second entry is wrong")
        end
        if (push[n]) pushed[n] = pushed[n] + 1;
        if (pop[n]) popped[n] = popped[n] + 1;
      end
    end
    {push, pop, known} <= 0;
    for (p = 0; p < PORTS; p = p + 1) begin
      n = ($random & 255) % VCS * PORTS + p;
      value = 7 * pushed[n] + 40 * n;
      push[n] <= rst_n && pushed[n] - popped[n] < DEPTH && ($random & 3) != 0;
      flit[p*8+:8] <= value[7:0];
      for (b = 0; b < 8; b = b + 1) entry[b*N+n] <= value[b];
      n = ($random & 255) % VCS * PORTS + p;
      value = 7 * popped[n] + 40 * n;
      if (pushed[n] > popped[n] && ($random & 3) != 0) {pop[n], expected[p*8+:8], known[p*8+:8]} <= {1'b1, value[7:0], 8'hff};
    end
  end
endmodule

module fifo_tb (input wire clk);
  `RUN_FOR(2000)
  fifo_check #(1, 1, 1, "lut-ram") u_one_slot (clk, rst_n);
  fifo_check #(2, 3, 1, "sram") u_shallow (clk, rst_n);
  fifo_check #(2, 2, 4, "auto") u_usual (clk, rst_n);
  fifo_check #(1, 2, 2, "block-ram") u_clocked (clk, rst_n);
  fifo_check #(3, 3, 5, "flip-flops") u_odd (clk, rst_n);
endmodule
