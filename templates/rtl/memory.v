// Storage with one write port and one read port, and no reset.
//
//   auto        a plain memory, which synthesis maps as it sees fit
//   lut-ram     the same, marked for an FPGA's distributed RAM
//   flip-flops  registers with a one-hot read, the smallest in standard cells
//   block-ram   marked for an FPGA's block RAM
//   sram        the module that the macro nocgen_SRAM names, or else a model of it
//
// The first three read combinationally. The last two give a word in the cycle after read_i.
module nocgen_memory #(
    parameter WORDS = 8,                // words that it holds
    parameter WIDTH = 8,                // bits of a word
    parameter ADDRESS_WIDTH = 3,        // bits of a word's address; at least 1
    parameter [8*16-1:0] KIND = "auto"  // one of the five above
) (
    input  wire                     clk_i,
    input  wire                     write_i,
    input  wire [ADDRESS_WIDTH-1:0] write_address_i,
    input  wire [WIDTH-1:0]         data_i,
    input  wire                     read_i,
    input  wire [ADDRESS_WIDTH-1:0] read_address_i,
    output wire [WIDTH-1:0]         data_o
);
  generate
    if (KIND != "auto" && KIND != "lut-ram" && KIND != "flip-flops" && KIND != "block-ram" && KIND != "sram") begin : g_refuses_kind
      KIND_is_unknown u_error ();
    end
  endgenerate

  wire unused_when_combinational = read_i;

  genvar w;
  generate
    if (KIND == "flip-flops") begin : g_flip_flops
      wire [WORDS*WIDTH-1:0] words;
      wire [WORDS-1:0] is_read;
      for (w = 0; w < WORDS; w = w + 1) begin : g_word
        localparam [31:0] ADDRESS = w;
        reg [WIDTH-1:0] word_q;
        always @(posedge clk_i) if (write_i && write_address_i == ADDRESS[0+:ADDRESS_WIDTH]) word_q <= data_i;
        assign words[w*WIDTH+:WIDTH] = word_q;
        assign is_read[w] = read_address_i == ADDRESS[0+:ADDRESS_WIDTH];
      end
      nocgen_and_or_mux #(.N(WORDS), .WIDTH(WIDTH)) u_read (.select_i(is_read), .data_i(words), .data_o(data_o));
    end else if (KIND == "lut-ram") begin : g_lut_ram
      (* ram_style = "distributed" *) reg [WIDTH-1:0] words_q[0:WORDS-1];
      always @(posedge clk_i) if (write_i) words_q[write_address_i] <= data_i;
      assign data_o = words_q[read_address_i];
    end else if (KIND == "block-ram") begin : g_block_ram
      // A word is never read as it is written, so that case needs no logic.
      (* ram_style = "block", no_rw_check *) reg [WIDTH-1:0] words_q[0:WORDS-1];
      reg [WIDTH-1:0] data_q;
      always @(posedge clk_i) if (write_i) words_q[write_address_i] <= data_i;
      always @(posedge clk_i) data_q <= words_q[read_address_i];
      assign data_o = data_q;
    end else if (KIND == "sram") begin : g_sram
`ifdef nocgen_SRAM
      `nocgen_SRAM
`else
      nocgen_sram
`endif
      #(.WORDS(WORDS), .WIDTH(WIDTH), .ADDRESS_WIDTH(ADDRESS_WIDTH)) u_sram (
          .clk_i          (clk_i),
          .write_i        (write_i),
          .write_address_i(write_address_i),
          .data_i         (data_i),
          .read_i         (read_i),
          .read_address_i (read_address_i),
          .data_o         (data_o)
      );
    end else begin : g_auto
      reg [WIDTH-1:0] words_q[0:WORDS-1];
      always @(posedge clk_i) if (write_i) words_q[write_address_i] <= data_i;
      assign data_o = words_q[read_address_i];
    end
  endgenerate
endmodule
