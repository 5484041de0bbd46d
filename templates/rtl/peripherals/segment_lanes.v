// Moves an access to the byte lanes that its address has at a member, and the member's read data back. Combinational.
module nocgen_segment_lanes #(
    parameter WORD_SIZE = 2,   // log2 of the bytes of the segment's word; 2 to 7
    parameter MEMBER_SIZE = 0  // log2 of the bytes of the member's bus; 0 to 7
) (
    input  wire [6:0]                  offset_i,
    input  wire [(1<<WORD_SIZE)-1:0]   lanes_i,
    input  wire [(8<<WORD_SIZE)-1:0]   write_data_i,
    output wire [(1<<MEMBER_SIZE)-1:0] lanes_o,
    output wire [(8<<MEMBER_SIZE)-1:0] write_data_o,
    input  wire [(8<<MEMBER_SIZE)-1:0] read_data_i,
    output wire [(8<<WORD_SIZE)-1:0]   read_data_o
);
  localparam WORD = 1 << WORD_SIZE, MEMBER = 1 << MEMBER_SIZE;

  wire [6:0] unused_offset = offset_i;

  generate
    if (MEMBER_SIZE < WORD_SIZE) begin : g_narrower
      wire [WORD_SIZE-MEMBER_SIZE-1:0] part = offset_i[WORD_SIZE-1:MEMBER_SIZE];
      assign {lanes_o, write_data_o} = {lanes_i[part*MEMBER+:MEMBER], write_data_i[part*8*MEMBER+:8*MEMBER]};
      assign read_data_o = {WORD / MEMBER{read_data_i}};
    end else if (MEMBER_SIZE > WORD_SIZE) begin : g_wider
      wire [MEMBER_SIZE-WORD_SIZE-1:0] part = offset_i[MEMBER_SIZE-1:WORD_SIZE];
      assign lanes_o = {{MEMBER - WORD{1'b0}}, lanes_i} << part * WORD;
      assign write_data_o = {MEMBER / WORD{write_data_i}};
      assign read_data_o = read_data_i[part*8*WORD+:8*WORD];
    end else begin : g_equal
      assign {lanes_o, write_data_o, read_data_o} = {lanes_i, write_data_i, read_data_i};
    end
  endgenerate
endmodule
