// Some senders each flood one receiver. It prints, for each sender, the beats that arrive and the longest time without one.
module floods_tb #(
    parameter N = 4,
    parameter [8*N-1:0] DESTS = 0,  // by sender; 255 for one that is silent
    parameter [N-1:0] STALLED = 0,  // the receivers that are never ready
    parameter PACKET = 1,
    parameter CYCLES = 1000
);
  localparam ID = N > 1 ? $clog2(N) : 1;

  reg clk = 0, rst_n = 0, is_counted = 0;
  always #1 clk = !clk;

  integer sent[0:N-1], arrived[0:N-1], gap[0:N-1], longest[0:N-1];
  integer n;
  reg [N-1:0] sends = 0, last = 0;
  reg [N*ID-1:0] dest = 0;
  wire [N-1:0] ready, valid;
  wire [N*ID-1:0] id;

  noc u_noc (
      .clk(clk), .rst_n(rst_n), .s_axis_tvalid(sends), .s_axis_tready(ready), .s_axis_tlast(last), .s_axis_tdata({N{8'd0}}),
      .s_axis_tdest(dest), .m_axis_tvalid(valid), .m_axis_tready(~STALLED), .m_axis_tid(id)
  );

  always @(posedge clk) begin
    for (n = 0; n < N; n = n + 1) begin
      sent[n] = rst_n ? sent[n] + (sends[n] && ready[n]) : 0;
      {sends[n], last[n], dest[n*ID+:ID]} <= {rst_n && DESTS[8*n+:8] != 255, sent[n] % PACKET == PACKET - 1, DESTS[8*n+:ID]};
      {arrived[n], gap[n], longest[n]} = is_counted ? {arrived[n], gap[n] + 32'd1, longest[n]} : 96'd0;
      if (gap[n] > longest[n]) longest[n] = gap[n];
    end
    for (n = 0; n < N; n = n + 1)
      if (is_counted && valid[n] && !STALLED[n]) {arrived[id[n*ID+:ID]], gap[id[n*ID+:ID]]} = {arrived[id[n*ID+:ID]] + 32'd1, 32'd0};
  end

  initial begin
    repeat (4) @(negedge clk);
    rst_n = 1;
    repeat (CYCLES / 4) @(negedge clk);
    is_counted = 1;
    repeat (CYCLES) @(negedge clk);
    for (n = 0; n < N; n = n + 1) $display("%0d %0d", arrived[n], longest[n]);
    $finish;
  end
endmodule
