// A FIFO between two unrelated clocks, of 2**DEPTH_BITS words and an output register. With
// DEPTH_BITS of 3 or more it moves a word in every cycle of the slower clock.
// The resets may start and end in either order if they overlap for two cycles of the slower
// clock; nothing is taken or shown until both have ended. Outputs depend on registers only.
module nocgen_async_fifo #(
    parameter WIDTH = 8,      // bits of a word
    parameter DEPTH_BITS = 3  // log2 of the words that it holds; at least 1
) (
    input  wire             write_clk_i,
    input  wire             write_rst_ni,
    input  wire             valid_i,
    output wire             ready_o,
    input  wire [WIDTH-1:0] data_i,
    input  wire             read_clk_i,
    input  wire             read_rst_ni,
    output wire             valid_o,
    input  wire             ready_i,
    output wire [WIDTH-1:0] data_o
);
  generate
    if (DEPTH_BITS < 1) begin : g_refuses_depth
      DEPTH_BITS_must_be_at_least_1 u_error ();
    end
  endgenerate

  localparam [DEPTH_BITS:0] ONE = 1;
  localparam [DEPTH_BITS:0] DEPTH = ONE << DEPTH_BITS;

  reg [WIDTH-1:0] words_q[0:DEPTH-1];
  reg [DEPTH_BITS:0] writes_q, reads_q;
  reg [WIDTH-1:0] data_q;
  reg valid_q;
  wire [DEPTH_BITS:0] writes_seen, reads_seen;
  wire writer_rst_n, reader_rst_n, may_write, may_read;

  wire write = valid_i && ready_o;
  wire read = may_read && reads_q != writes_seen && (!valid_q || ready_i);

  assign ready_o = may_write && writes_q != (reads_seen ^ DEPTH);
  assign valid_o = valid_q;
  assign data_o = data_q;

  always @(posedge write_clk_i) begin
    if (!writer_rst_n) writes_q <= {DEPTH_BITS + 1{1'b0}};
    else if (write) writes_q <= writes_q + ONE;

    if (write) words_q[writes_q[DEPTH_BITS-1:0]] <= data_i;
  end

  always @(posedge read_clk_i) begin
    if (!reader_rst_n) reads_q <= {DEPTH_BITS + 1{1'b0}};
    else if (read) reads_q <= reads_q + ONE;

    if (!read_rst_ni) valid_q <= 1'b0;
    else valid_q <= read || (valid_q && !ready_i);

    if (read) data_q <= words_q[reads_q[DEPTH_BITS-1:0]];
  end

  nocgen_reset_synchroniser u_write_reset (
      .source_clk_i (write_clk_i),
      .source_rst_ni(write_rst_ni),
      .source_rst_no(writer_rst_n),
      .target_clk_i (read_clk_i),
      .target_rst_ni(read_rst_ni),
      .target_rst_no(may_read)
  );
  nocgen_reset_synchroniser u_read_reset (
      .source_clk_i (read_clk_i),
      .source_rst_ni(read_rst_ni),
      .source_rst_no(reader_rst_n),
      .target_clk_i (write_clk_i),
      .target_rst_ni(write_rst_ni),
      .target_rst_no(may_write)
  );
  nocgen_gray_counter #(.WIDTH(DEPTH_BITS + 1)) u_writes (
      .source_clk_i (write_clk_i),
      .source_rst_ni(writer_rst_n),
      .increment_i  (write),
      .target_clk_i (read_clk_i),
      .target_rst_ni(may_read),
      .count_o      (writes_seen)
  );
  nocgen_gray_counter #(.WIDTH(DEPTH_BITS + 1)) u_reads (
      .source_clk_i (read_clk_i),
      .source_rst_ni(reader_rst_n),
      .increment_i  (read),
      .target_clk_i (write_clk_i),
      .target_rst_ni(may_write),
      .count_o      (reads_seen)
  );
endmodule
