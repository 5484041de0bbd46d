// Deadlocks a one-way 3x3 torus, whose packets have up to 2 flits. It tells for itself, from the routers' buffers and
// credits, when a row or a column is a ring of waits, and checks that every beat arrives once.
//
// Each endpoint sends two hops along its row and two along its column, in turn, so all six rings close together.
// With +hotspot all send to endpoint 0, and with +stall that one also takes nothing for a long time.
module deadlock_tb;
  localparam N = 9, PACKETS = 6, STALL = 400, PATIENCE = 3000;

  reg clk = 0, rst_n = 0, is_hot;
  always #1 clk = !clk;

  integer cycle = 0, quiet = 0, left = 2 * N * PACKETS, formed = 0, most = 0, overlaps = 0, found = 0, n, count, stalls;
  integer sent[0:N-1];
  reg [2*PACKETS-1:0] seen[0:N-1];
  reg [N-1:0] valid = 0, last = 0, ready = 0;
  reg [8*N-1:0] data = 0;
  reg [4*N-1:0] dest = 0;
  wire [N-1:0] taken, shown, shown_last;
  wire [8*N-1:0] shown_data;
  wire [4*N-1:0] id;

  noc u_noc (
      .clk(clk), .rst_n(rst_n), .s_axis_tvalid(valid), .s_axis_tready(taken), .s_axis_tlast(last), .s_axis_tdata(data), .s_axis_tdest(dest),
      .m_axis_tvalid(shown), .m_axis_tready(ready), .m_axis_tlast(shown_last), .m_axis_tdata(shown_data), .m_axis_tid(id)
  );

  // Port 1 is a router's row, and port 2 its column. A packet that wants only to go straight on, and cannot, is blocked.
  wire [N-1:0] in_row, in_column, finds;
`define WATCH(r, tile) \
  assign in_row[r] = u_noc.tile.u_router.u_core.routes[5:3] == 3'b010 && u_noc.tile.u_router.u_core.is_stuck[1]; \
  assign in_column[r] = u_noc.tile.u_router.u_core.routes[8:6] == 3'b100 && u_noc.tile.u_router.u_core.is_stuck[2]; \
  assign finds[r] = |u_noc.tile.u_router.u_core.found;
  `WATCH(0, u_r0) `WATCH(1, u_r1) `WATCH(2, u_r2) `WATCH(3, u_r3) `WATCH(4, u_r4)
  `WATCH(5, u_r5) `WATCH(6, u_r6) `WATCH(7, u_r7) `WATCH(8, u_r8)
  wire [2:0] rows = {&in_row[8:6], &in_row[5:3], &in_row[2:0]}, columns = in_column[8:6] & in_column[5:3] & in_column[2:0];
  wire [5:0] rings = {columns, rows};
  reg [5:0] earlier = 0;

  function integer dest_of(input integer source, input integer beat);
    dest_of = is_hot ? 0 : beat / 2 % 2 == 0 ? source / 3 * 3 + (source + 2) % 3 : (source + 6) % N;
  endfunction

  task end_with(input [8*16-1:0] verdict);
    begin
      $display("%0s formed=%0d most=%0d overlaps=%0d found=%0d", verdict, formed, most, overlaps, found);
      $finish(0);
    end
  endtask

  initial begin
    stalls = $test$plusargs("stall") ? STALL : 0;
    is_hot = stalls > 0 || $test$plusargs("hotspot");
    for (n = 0; n < N; n = n + 1) {sent[n], seen[n]} = 0;
    repeat (2) @(negedge clk);
    rst_n = 1;
  end

  always @(posedge clk) if (rst_n) begin
    {cycle, quiet, count} = {cycle + 32'd1, quiet + 32'd1, 32'd0};
    for (n = 0; n < N; n = n + 1) begin
      sent[n] = sent[n] + (valid[n] && taken[n]);
      valid[n] <= sent[n] < 2 * PACKETS;
      {last[n], data[8*n+:8]} <= {sent[n][0], sent[n][7:0]};
      dest[4*n+:4] <= dest_of(n, sent[n]);
      ready[n] <= cycle > stalls;
      if (shown[n] && ready[n]) begin
        if (dest_of(id[4*n+:4], shown_data[8*n+:8]) !== n || shown_last[n] !== shown_data[8*n]) end_with("WRONG");
        if (seen[id[4*n+:4]][shown_data[8*n+:8]] !== 1'b0) end_with("TWICE");
        seen[id[4*n+:4]][shown_data[8*n+:8]] = 1'b1;
        {left, quiet} = {left - 32'd1, 32'd0};
      end
    end
    for (n = 0; n < 6; n = n + 1) {formed, count} = {formed + (rings[n] && !earlier[n]), count + rings[n]};
    if (count > most) most = count;
    overlaps = overlaps + (|rows && |columns && rings != earlier);
    found = found + |finds;
    earlier = rings;
    if (left == 0) end_with("ARRIVED");
    else if (quiet > PATIENCE) end_with("HUNG");
  end
endmodule
