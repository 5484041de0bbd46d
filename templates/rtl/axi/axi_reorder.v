// A ring of slots that are reserved in order, filled in any order, and read in order.
// A response always finds its slot free, so the network never waits for it.
module nocgen_axi_reorder #(
    parameter INDEX_WIDTH = 3,  // log2 of the slots; 1 to 9
    parameter TAG_WIDTH = 4,    // INDEX_WIDTH to 10; a tag's upper bits mean nothing
    parameter WIDTH = 8         // bits of a slot
) (
    input  wire                 clk_i,
    input  wire                 rst_ni,
    input  wire [7:0]           len_i,      // the slots wanted, less one
    output wire                 fits_o,
    output wire [TAG_WIDTH-1:0] tag_o,      // the first of them
    input  wire                 reserve_i,
    input  wire                 fill_i,
    input  wire [TAG_WIDTH-1:0] fill_tag_i,
    input  wire [WIDTH-1:0]     data_i,
    output wire                 valid_o,
    input  wire                 pop_i,
    output wire [WIDTH-1:0]     data_o
);
  generate
    if (INDEX_WIDTH < 1 || INDEX_WIDTH > 9) begin : g_refuses_index
      INDEX_WIDTH_must_be_1_to_9 u_error ();
    end
    if (TAG_WIDTH < INDEX_WIDTH || TAG_WIDTH > 10) begin : g_refuses_tag
      TAG_WIDTH_must_be_INDEX_WIDTH_to_10 u_error ();
    end
  endgenerate

  localparam SLOTS = 1 << INDEX_WIDTH;
  localparam [9:0] ALL = 10'd1 << INDEX_WIDTH;

  reg [WIDTH-1:0] words_q[0:SLOTS-1];
  reg [SLOTS-1:0] filled_q;
  reg [INDEX_WIDTH-1:0] head_q;
  reg [9:0] tail_q, free_q;

  wire [INDEX_WIDTH-1:0] slot = fill_tag_i[INDEX_WIDTH-1:0];
  wire [TAG_WIDTH-1:0] unused_tag = fill_tag_i;
  wire [9:0] reserved = reserve_i ? {2'd0, len_i} + 10'd1 : 10'd0;

  assign fits_o = {2'd0, len_i} < free_q;
  assign tag_o = tail_q[TAG_WIDTH-1:0];
  assign valid_o = filled_q[head_q];
  assign data_o = words_q[head_q];

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      filled_q <= {SLOTS{1'b0}};
      head_q <= {INDEX_WIDTH{1'b0}};
      tail_q <= 10'd0;
      free_q <= ALL;
    end else begin
      if (fill_i) filled_q[slot] <= 1'b1;
      if (pop_i) filled_q[head_q] <= 1'b0;
      if (pop_i) head_q <= head_q + 1'b1;
      tail_q <= tail_q + reserved;
      free_q <= free_q - reserved + {9'd0, pop_i};
    end
    if (fill_i) words_q[slot] <= data_i;
  end
endmodule
