// Brings a lane of a die with its own clock to the clock of the traffic.
module nocgen_tb_crossing #(
    parameter IN_WIDTH = 8,
    parameter OUT_WIDTH = 8,
    parameter FLAGS = 2
) (
    input  wire                 clk,
    input  wire                 rst_n,
    input  wire                 s_valid,
    output wire                 s_ready,
    input  wire [IN_WIDTH-1:0]  s_beat,
    output wire                 m_valid,
    input  wire                 m_ready,
    output wire [OUT_WIDTH-1:0] m_beat,
    output wire [FLAGS-1:0]     flags,
    input  wire                 die_clk,
    input  wire                 die_rst_n,
    output wire                 die_s_valid,
    input  wire                 die_s_ready,
    output wire [IN_WIDTH-1:0]  die_s_beat,
    input  wire                 die_m_valid,
    output wire                 die_m_ready,
    input  wire [OUT_WIDTH-1:0] die_m_beat,
    input  wire [FLAGS-1:0]     die_flags
);
  wire has_room, has_flags, unused_ready;
  wire [FLAGS-1:0] latest_flags;
  wire [OUT_WIDTH-1:0] oldest;

  nocgen_tb_async_fifo #(.WIDTH(IN_WIDTH)) u_in (clk, rst_n, s_valid, has_room, s_beat, die_clk, die_rst_n, die_s_valid, die_s_ready, die_s_beat);
  nocgen_tb_async_fifo #(.WIDTH(OUT_WIDTH)) u_out (die_clk, die_rst_n, die_m_valid, die_m_ready, die_m_beat, clk, rst_n, m_valid, m_ready, oldest);
  nocgen_tb_async_fifo #(.WIDTH(FLAGS), .DEPTH_BITS(5)) u_flags (
      die_clk, die_rst_n, |die_flags, unused_ready, die_flags, clk, rst_n, has_flags, 1'b1, latest_flags
  );
  // An idle lane shows the fabric's own tready, which must stay low where no sender is built.
  assign s_ready = s_valid ? has_room : die_s_ready;
  assign m_beat = oldest & {OUT_WIDTH{m_valid}};
  assign flags = latest_flags & {FLAGS{has_flags}};
endmodule
