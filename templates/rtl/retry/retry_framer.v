// Sends a frame, {word, CRC}, in every slot of PHITS cycles, the lowest phit first. Slots are counted from reset, so no
// wire marks them, and no error can shift them. The first word is taken in the first cycle after reset.
module nocgen_retry_framer #(
    parameter WIDTH = 8,                   // bits of a word
    parameter CRC_WIDTH = 11,              // bits of its check, or 0 for none
    parameter [31:0] POLYNOMIAL = 32'h1bb, // without its highest term
    parameter PHITS = 2,                   // cycles of a slot
    parameter PHIT_WIDTH = 10,             // wires; enough for a frame in a slot
    parameter STAGES = 1                   // registers on the way; at least 1
) (
    input  wire                  clk_i,
    input  wire                  rst_ni,
    output wire                  takes_next_o,  // a word is taken in the next cycle
    input  wire [WIDTH-1:0]      word_i,
    output wire [PHIT_WIDTH-1:0] phit_o
);
  generate
    if (PHITS * PHIT_WIDTH < WIDTH + CRC_WIDTH) begin : g_refuses_phits
      PHITS_must_hold_a_frame u_error ();
    end
  endgenerate

  localparam PHASE_WIDTH = PHITS > 1 ? $clog2(PHITS) : 1, PADDING = PHITS * PHIT_WIDTH - WIDTH - CRC_WIDTH;
  localparam [31:0] LAST_PHASE = PHITS - 1;

  reg  [PHITS*PHIT_WIDTH-1:0] phits_q;
  wire [WIDTH+CRC_WIDTH-1:0] frame;
  wire [PHASE_WIDTH-1:0] phase;
  wire unused_control;

  assign takes_next_o = phase == LAST_PHASE[PHASE_WIDTH-1:0];
  always @(posedge clk_i) phits_q <= phase == 0 ? {{PADDING{1'b0}}, frame} : phits_q >> PHIT_WIDTH;

  nocgen_ring_index #(.SLOTS(PHITS), .WIDTH(PHASE_WIDTH)) u_phase (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(1'b1), .index_o(phase));
  nocgen_pipe #(.STAGES(STAGES - 1), .CONTROL_WIDTH(1), .DATA_WIDTH(PHIT_WIDTH)) u_stages (
      .clk_i(clk_i), .rst_ni(rst_ni), .control_i(1'b0), .data_i(phits_q[PHIT_WIDTH-1:0]), .control_o(unused_control), .data_o(phit_o)
  );

  generate
    if (CRC_WIDTH > 0) begin : g_checked
      // These are only wires. In simulation they make an unknown bit 0, or it would spread to the CRC and stop the link.
      reg [WIDTH-1:0] known;
      integer i;
      always @*
        for (i = 0; i < WIDTH; i = i + 1)
          if (word_i[i]) known[i] = 1'b1;
          else known[i] = 1'b0;
      assign frame[CRC_WIDTH+:WIDTH] = known;
      nocgen_retry_crc #(.WIDTH(WIDTH), .CRC_WIDTH(CRC_WIDTH), .POLYNOMIAL(POLYNOMIAL[CRC_WIDTH-1:0])) u_crc (
          .word_i(known), .crc_o(frame[CRC_WIDTH-1:0])
      );
    end else begin : g_unchecked
      wire [31:0] unused_polynomial = POLYNOMIAL;
      assign frame = word_i;
    end
  endgenerate
endmodule
