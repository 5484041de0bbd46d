// Dual planes with converters. Endpoint 0 swaps packets with a narrower endpoint, a wider one and one on another
// clock, and the link from it is cut in mid-packet. Checks that terror reaches each of them, on a last beat only, that
// bytes and tuser arrive in order, and that every packet is settled: whole if acknowledged, and lost if cut short.
module tb;
  parameter ROUNDS = 6, IO_HALF_PERIOD = 7;
  reg clk = 0, clk_io = 0, rst_n = 0;
  always #5 clk = !clk;
  always #IO_HALF_PERIOD clk_io = !clk_io;

  reg  [1:0] enable = 3, peer = 1;
  wire [1:0] failed;
  wire [7:0] acknowledged, lost;
  wire [15:0] settled_dest;
  integer quota = 0, errors = 0, losses = 0, round, plane, settled [0:3];
  // Each round, endpoint 0 and its peer send two packets. Packet p of endpoint n has index 256 * n + p.
  reg [1023:0] whole = 0, acked = 0;

  task check(input ok, input [8*48:1] what);
    if (ok !== 1) begin errors = errors + 1; $display("error in round %0d: %0s", round, what); end
  endtask
  function integer length(input integer packet); length = 41 + packet * 3 % 8; endfunction
  function [7:0] payload(input integer packet, input integer at); payload = packet + 37 * at; endfunction

  genvar e;
  generate for (e = 0; e < 4; e = e + 1) begin : ep
    localparam BYTES = e == 1 ? 1 : e == 2 ? 8 : 2;
    wire clock = e == 3 ? clk_io : clk;
    reg s_valid = 0, s_last, m_ready = 0;
    reg [8*BYTES-1:0] s_data;
    reg [BYTES-1:0] s_keep, s_user;
    wire s_ready, m_valid, m_last, m_error;
    wire [8*BYTES-1:0] m_data;
    wire [BYTES-1:0] m_keep, m_user;
    wire [1:0] m_id;
    wire [1:0] s_dest = e == 0 ? peer : 0;
    integer next = 0, sent = 0, got = 0, packet, previous = -1, closed = 0, seed = e, b;

    always @(posedge clock) if (rst_n) begin
      if (!s_valid || s_ready) begin
        if (e != 0 && e != peer) next = quota;
        s_valid <= next < quota;
        if (next < quota) begin
          for (b = 0; b < BYTES; b = b + 1) begin
            s_data[8*b +: 8] <= payload(next, sent + b);
            s_keep[b] <= sent + b < length(next);
            s_user[b] <= sent + b < length(next) && ^payload(next, sent + b);
          end
          sent = sent + BYTES;
          s_last <= sent >= length(next);
          if (sent >= length(next)) begin sent = 0; next = next + 1; end
        end
      end
      m_ready <= $random(seed) % 4 != 0;
      if (m_valid && m_ready) begin
        if (got == 0) packet = m_data[7:0];
        check(m_id == (e == 0 ? peer : 0), "wrong tid");
        check(m_last || (!m_error && &m_keep), "terror or a null byte before the last beat");
        check(!m_error || e == 2 || m_keep == 0, "the closing beat keeps a byte");
        for (b = 0; b < BYTES; b = b + 1)
          if (m_keep[b]) begin
            check(m_data[8*b +: 8] == payload(packet, got) && m_user[b] == ^m_data[8*b +: 8], "wrong byte or tuser");
            got = got + 1;
          end else if (m_error) check(m_data[8*b +: 8] == 0 && !m_user[b], "the closing beat is not zero");
        if (m_last) begin
          check(m_error ? got < length(packet) : got == length(packet), "terror does not match the length");
          check(packet > previous, "a packet came twice or out of order");
          whole[256*m_id + packet] = !m_error;
          closed = closed + m_error;
          previous = packet;
          got = 0;
        end
      end
    end

    always @(posedge clk) if (rst_n) begin : settle
      integer lane;
      for (lane = e; lane < 8; lane = lane + 4) if (acknowledged[lane] || lost[lane]) begin
        check(settled_dest[2*lane +: 2] == s_dest && settled[e] < quota, "a settlement matches no packet");
        acked[256*e + settled[e]] = acknowledged[lane];
        losses = losses + lost[lane];
        settled[e] = settled[e] + 1;
      end
    end
  end endgenerate

  noc_axis dut (
    .clk(clk), .rst_n(rst_n), .clk_io(clk_io), .rst_io_n(rst_n), .plane_enable(enable), .plane_failed(failed),
    .s_axis_n0_tvalid(ep[0].s_valid), .s_axis_n0_tready(ep[0].s_ready), .s_axis_n0_tlast(ep[0].s_last),
    .s_axis_n0_tdata(ep[0].s_data), .s_axis_n0_tkeep(ep[0].s_keep), .s_axis_n0_tuser(ep[0].s_user),
    .s_axis_n0_tdest(ep[0].s_dest), .m_axis_n0_tvalid(ep[0].m_valid), .m_axis_n0_tready(ep[0].m_ready),
    .m_axis_n0_tlast(ep[0].m_last), .m_axis_n0_tdata(ep[0].m_data), .m_axis_n0_tkeep(ep[0].m_keep),
    .m_axis_n0_tuser(ep[0].m_user), .m_axis_n0_tid(ep[0].m_id), .m_axis_n0_terror(ep[0].m_error),
    .s_axis_n1_tvalid(ep[1].s_valid), .s_axis_n1_tready(ep[1].s_ready), .s_axis_n1_tlast(ep[1].s_last),
    .s_axis_n1_tdata(ep[1].s_data), .s_axis_n1_tkeep(ep[1].s_keep), .s_axis_n1_tuser(ep[1].s_user),
    .s_axis_n1_tdest(ep[1].s_dest), .m_axis_n1_tvalid(ep[1].m_valid), .m_axis_n1_tready(ep[1].m_ready),
    .m_axis_n1_tlast(ep[1].m_last), .m_axis_n1_tdata(ep[1].m_data), .m_axis_n1_tkeep(ep[1].m_keep),
    .m_axis_n1_tuser(ep[1].m_user), .m_axis_n1_tid(ep[1].m_id), .m_axis_n1_terror(ep[1].m_error),
    .s_axis_n2_tvalid(ep[2].s_valid), .s_axis_n2_tready(ep[2].s_ready), .s_axis_n2_tlast(ep[2].s_last),
    .s_axis_n2_tdata(ep[2].s_data), .s_axis_n2_tkeep(ep[2].s_keep), .s_axis_n2_tuser(ep[2].s_user),
    .s_axis_n2_tdest(ep[2].s_dest), .m_axis_n2_tvalid(ep[2].m_valid), .m_axis_n2_tready(ep[2].m_ready),
    .m_axis_n2_tlast(ep[2].m_last), .m_axis_n2_tdata(ep[2].m_data), .m_axis_n2_tkeep(ep[2].m_keep),
    .m_axis_n2_tuser(ep[2].m_user), .m_axis_n2_tid(ep[2].m_id), .m_axis_n2_terror(ep[2].m_error),
    .s_axis_n3_tvalid(ep[3].s_valid), .s_axis_n3_tready(ep[3].s_ready), .s_axis_n3_tlast(ep[3].s_last),
    .s_axis_n3_tdata(ep[3].s_data), .s_axis_n3_tkeep(ep[3].s_keep), .s_axis_n3_tuser(ep[3].s_user),
    .s_axis_n3_tdest(ep[3].s_dest), .m_axis_n3_tvalid(ep[3].m_valid), .m_axis_n3_tready(ep[3].m_ready),
    .m_axis_n3_tlast(ep[3].m_last), .m_axis_n3_tdata(ep[3].m_data), .m_axis_n3_tkeep(ep[3].m_keep),
    .m_axis_n3_tuser(ep[3].m_user), .m_axis_n3_tid(ep[3].m_id), .m_axis_n3_terror(ep[3].m_error),
    .acknowledged(acknowledged), .lost(lost), .settled_dest(settled_dest));

  initial begin
    repeat (20) @(negedge clk);
    rst_n = 1;
    for (round = 0; round < ROUNDS; round = round + 1) begin
      plane = round % 2; peer = 1 + round % 3; enable = 1 << plane;
      repeat (10) @(negedge clk);
      settled[0] = quota; settled[peer] = quota; quota = quota + 2;
      wait (ep[0].sent >= 20 + 2 * (round % 7)) @(negedge clk) enable = 3;
      if (plane == 0) force dut.u_fabric.u_plane0.r0_peer1_valid = 0; else force dut.u_fabric.u_plane1.r0_peer1_valid = 0;
      wait (settled[0] == quota && settled[peer] == quota && failed == 1 << plane);
      repeat (30 + 2 * IO_HALF_PERIOD) @(negedge clk);
      release dut.u_fabric.u_plane0.r0_peer1_valid; release dut.u_fabric.u_plane1.r0_peer1_valid;
      enable[plane] = 0;
      wait (failed == 0) @(negedge clk);
    end
    check((acked & ~whole) == 0, "an acknowledged packet did not arrive whole");
    check(ep[1].closed == ROUNDS / 3 && ep[2].closed == ROUNDS / 3 && ep[3].closed == ROUNDS / 3, "a cut gave no terror");
    $display("%0s: %0d cuts, %0d packets lost, %0d errors", errors ? "FAIL" : "PASS", ROUNDS, losses, errors);
    $finish;
  end
  initial begin #(ROUNDS * 2000 * (5 + IO_HALF_PERIOD)) $display("FAIL: stuck in round %0d", round); $finish; end
endmodule
