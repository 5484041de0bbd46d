// The flits of PORTS ports. Each port has one memory, with a FIFO of DEPTH slots for each VC.
// With POOLED, the VCs of the one port share DEPTH + VCS - 1 slots instead.
// VC v of port p is bit v*PORTS + p. Credits keep the FIFOs from overflowing.
module nocgen_flit_buffer #(
    parameter PORTS = 1,                   // memories
    parameter VCS = 2,                     // virtual channels of a port
    parameter DEPTH = 4,                   // the most flits that a VC holds
    parameter WIDTH = 8,                   // bits of a flit
    parameter [0:0] POOLED = 1'b0,         // the VCs share their slots
    parameter TAG_WIDTH = 1,               // a flit's highest bits, which may equal tag_i
    parameter [PORTS*TAG_WIDTH-1:0] IMPLIED = 0,  // for each port, the bits of the tag that are not stored
    parameter [8*16-1:0] STORAGE = "auto"  // the memory module's KIND, which also says when flit_o follows read_i
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire [TAG_WIDTH-1:0]   tag_i,   // constant
    input  wire [VCS*PORTS-1:0]   push_i,  // at most one VC of each port
    input  wire [PORTS*WIDTH-1:0] flit_i,
    input  wire [VCS*PORTS-1:0]   read_i,  // for each port, the VC whose oldest flit is wanted
    input  wire [VCS*PORTS-1:0]   pop_i,   // none, or the VC being read
    output wire [PORTS*WIDTH-1:0] flit_o
);
  localparam WORDS = POOLED ? DEPTH + VCS - 1 : VCS * DEPTH;
  localparam ADDRESS_WIDTH = WORDS > 1 ? $clog2(WORDS) : 1;

  wire [PORTS-1:0] write, read;
  wire [PORTS*ADDRESS_WIDTH-1:0] write_address, read_address;

  nocgen_or_slices #(.N(VCS), .WIDTH(PORTS)) u_any_push (.slices_i(push_i), .any_o(write));
  nocgen_or_slices #(.N(VCS), .WIDTH(PORTS)) u_any_read (.slices_i(read_i), .any_o(read));

  // This keeps flit_o a function of registers alone. Synthesis removes it once tag_i is tied off.
  reg [TAG_WIDTH-1:0] tag_q;
  always @(posedge clk_i) tag_q <= tag_i;

  genvar p;
  generate
    if (POOLED) begin : g_pooled
      nocgen_slot_lists #(.VCS(VCS), .SLOTS(WORDS), .ADDRESS_WIDTH(ADDRESS_WIDTH)) u_lists (
          .clk_i(clk_i), .rst_ni(rst_ni), .push_i(push_i), .write_address_o(write_address),
          .read_i(read_i), .pop_i(pop_i), .read_address_o(read_address)
      );
    end else begin : g_private
      nocgen_slot_pointers #(.PORTS(PORTS), .VCS(VCS), .DEPTH(DEPTH), .ADDRESS_WIDTH(ADDRESS_WIDTH)) u_write (
          .clk_i(clk_i), .rst_ni(rst_ni), .advance_i(push_i), .vc_i(push_i), .address_o(write_address)
      );
      nocgen_slot_pointers #(.PORTS(PORTS), .VCS(VCS), .DEPTH(DEPTH), .ADDRESS_WIDTH(ADDRESS_WIDTH)) u_read (
          .clk_i(clk_i), .rst_ni(rst_ni), .advance_i(pop_i), .vc_i(read_i), .address_o(read_address)
      );
    end

    for (p = 0; p < PORTS; p = p + 1) begin : g_port
      localparam [TAG_WIDTH-1:0] MASK = IMPLIED[p*TAG_WIDTH+:TAG_WIDTH];
      localparam [WIDTH-1:0] STORED = {~MASK, {WIDTH - TAG_WIDTH{1'b1}}};
      wire [WIDTH-1:0] word;
      nocgen_memory #(.WORDS(WORDS), .WIDTH(WIDTH), .ADDRESS_WIDTH(ADDRESS_WIDTH), .KIND(STORAGE)) u_memory (
          .clk_i          (clk_i),
          .write_i        (write[p]),
          .write_address_i(write_address[p*ADDRESS_WIDTH+:ADDRESS_WIDTH]),
          .data_i         (flit_i[p*WIDTH+:WIDTH] & STORED),
          .read_i         (read[p]),
          .read_address_i (read_address[p*ADDRESS_WIDTH+:ADDRESS_WIDTH]),
          .data_o         (word)
      );
      assign flit_o[p*WIDTH+:WIDTH] = (word & STORED) | {tag_q & MASK, {WIDTH - TAG_WIDTH{1'b0}}};
    end
  endgenerate
endmodule
