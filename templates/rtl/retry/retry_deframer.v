// Takes the frames of a retry_framer that has the same clock and reset, and checks them.
module nocgen_retry_deframer #(
    parameter WIDTH = 8,                   // these five are the framer's
    parameter CRC_WIDTH = 11,              // 0 for no check
    parameter [31:0] POLYNOMIAL = 32'h1bb, // without its highest term
    parameter PHITS = 2,                   // cycles of a slot
    parameter PHIT_WIDTH = 10,             // wires
    parameter STAGES = 1,                  // registers on the way here; at least 1
    parameter FAR_STAGES = 1               // those of the framer
) (
    input  wire                  clk_i,
    input  wire                  rst_ni,
    input  wire [PHIT_WIDTH-1:0] phit_i,
    output wire                  ends_o,  // a slot ends, and the other outputs are meant
    output wire                  is_sound_o,
    output wire [WIDTH-1:0]      word_o
);
  localparam [31:0] FIRST_END = FAR_STAGES + STAGES + PHITS - 1, LATER_END = PHITS - 1;
  localparam COUNT_WIDTH = $clog2(FIRST_END + 1);

  reg  [COUNT_WIDTH-1:0] left_q;
  reg  [PHITS*PHIT_WIDTH-1:0] phits_q;
  wire [PHIT_WIDTH-1:0] arriving, phit;
  wire [(PHITS+1)*PHIT_WIDTH-1:0] latest = {phit, phits_q};
  wire unused_control;
  wire unused_oldest = |latest;

`ifdef nocgen_LINK_ERRORS
  nocgen_tb_link_noise #(.WIDTH(PHIT_WIDTH)) u_noise (.clk(clk_i), .sent(phit_i), .received(arriving));
`else
  assign arriving = phit_i;
`endif
  nocgen_pipe #(.STAGES(STAGES - 1), .CONTROL_WIDTH(1), .DATA_WIDTH(PHIT_WIDTH)) u_stages (
      .clk_i(clk_i), .rst_ni(rst_ni), .control_i(1'b0), .data_i(arriving), .control_o(unused_control), .data_o(phit)
  );

  assign ends_o = left_q == 0;
  assign word_o = phits_q[CRC_WIDTH+:WIDTH];
  always @(posedge clk_i) begin
    left_q <= !rst_ni ? FIRST_END[COUNT_WIDTH-1:0] : ends_o ? LATER_END[COUNT_WIDTH-1:0] : left_q - 1'b1;
    phits_q <= latest[PHIT_WIDTH+:PHITS*PHIT_WIDTH];
  end

  generate
    if (CRC_WIDTH > 0) begin : g_checked
      wire [CRC_WIDTH-1:0] crc;
      assign is_sound_o = crc == phits_q[CRC_WIDTH-1:0];
      nocgen_retry_crc #(.WIDTH(WIDTH), .CRC_WIDTH(CRC_WIDTH), .POLYNOMIAL(POLYNOMIAL[CRC_WIDTH-1:0])) u_crc (
          .word_i(word_o), .crc_o(crc)
      );
    end else begin : g_unchecked
      wire [31:0] unused_polynomial = POLYNOMIAL;
      assign is_sound_o = 1'b1;
    end
  endgenerate
endmodule
