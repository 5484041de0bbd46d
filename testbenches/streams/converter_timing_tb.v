// Measures one direction of a converter, in Icarus. Periods are in any one unit of time.
// Latency is the mean for a packet of one piece, from the first edge that sees it offered to the
// edge that takes it. Rate is the share of the slower side's bandwidth that a long packet gets.
module converter_timing_tb;
  parameter IN_PIECES = 1, OUT_PIECES = 1, IN_PERIOD = 1000, OUT_PERIOD = 1000, CROSSES = 1;
  localparam PROBES = 101, SKIPPED = 40, TIMED = 400;

  reg in_clk = 1'b0, own_clk = 1'b0, rst_n = 1'b0, valid = 1'b0, last = 1'b1;
  reg [IN_PIECES-1:0] keep = 1;
  wire out_clk = CROSSES ? own_clk : in_clk;
  wire ready, out_valid;
  always #(IN_PERIOD / 2) in_clk = !in_clk;
  always #(OUT_PERIOD / 2) own_clk = !own_clk;

  nocgen_stream_converter #(
      .IN_PIECES(IN_PIECES), .OUT_PIECES(OUT_PIECES), .PIECE_WIDTH(1), .KEEP_LOW(0), .TAG_WIDTH(1), .CROSSES(CROSSES)
  ) u_converter (
      .in_clk_i(in_clk), .in_rst_ni(rst_n), .valid_i(valid), .ready_o(ready), .last_i(last), .tag_i(1'b0), .pieces_i(keep),
      .out_clk_i(out_clk), .out_rst_ni(rst_n), .valid_o(out_valid), .ready_i(1'b1), .last_o(), .tag_o(), .pieces_o(),
      .too_long_o()
  );

  integer beats = 0, n;
  real offered, delivered, latency = 0, started, slowest_piece;
  always @(posedge out_clk)
    if (out_valid) begin
      delivered = $realtime;
      beats = beats + 1;
    end

  initial begin
    #(3 * (IN_PERIOD + OUT_PERIOD)) rst_n = 1'b1;
    for (n = 0; n < PROBES; n = n + 1) begin
      #(6 * (IN_PERIOD + OUT_PERIOD) + n * OUT_PERIOD / 7);
      @(posedge in_clk) valid <= 1'b1;
      @(posedge in_clk) offered = $realtime;
      while (!ready) @(posedge in_clk);
      valid <= 1'b0;
      wait (beats > n) latency = latency + (delivered - offered) / PROBES;
    end
    @(posedge in_clk) {valid, last, keep} <= {2'b10, {IN_PIECES{1'b1}}};
    wait (beats == PROBES + SKIPPED) started = delivered;
    wait (beats == PROBES + SKIPPED + TIMED);
    slowest_piece = 1.0 * IN_PERIOD / IN_PIECES;
    if (slowest_piece < 1.0 * OUT_PERIOD / OUT_PIECES) slowest_piece = 1.0 * OUT_PERIOD / OUT_PIECES;
    $display("{\"latency\": %0f, \"rate\": %0f}", latency, slowest_piece * OUT_PIECES * TIMED / (delivered - started));
    $finish(0);
  end
endmodule
