// The flits of PORTS ports. Each port has one memory, with a FIFO of DEPTH slots for each VC.
// VC v of port p is bit v*PORTS + p. Credits keep the FIFOs from overflowing.
module nocgen_flit_buffer #(
    parameter PORTS = 1,
    parameter VCS = 2,
    parameter DEPTH = 4,
    parameter WIDTH = 8,
    // For each port, those of a flit's highest TAG_WIDTH bits that always equal tag_i. They are not stored.
    parameter TAG_WIDTH = 1,
    parameter [PORTS*TAG_WIDTH-1:0] IMPLIED = 0,
    parameter [8*16-1:0] STORAGE = "auto"  // see the memory module, also for when flit_o follows read_i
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
  localparam ADDRESS_WIDTH = VCS * DEPTH > 1 ? $clog2(VCS * DEPTH) : 1;

  wire [PORTS-1:0] write, read;
  wire [PORTS*ADDRESS_WIDTH-1:0] write_address, read_address;

  nocgen_or_slices #(.N(VCS), .WIDTH(PORTS)) u_writes (.slices_i(push_i), .any_o(write));
  nocgen_or_slices #(.N(VCS), .WIDTH(PORTS)) u_reads (.slices_i(read_i), .any_o(read));
  nocgen_slot_pointers #(.PORTS(PORTS), .VCS(VCS), .DEPTH(DEPTH), .ADDRESS_WIDTH(ADDRESS_WIDTH)) u_write (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .advance_i(push_i),
      .vc_i     (push_i),
      .address_o(write_address)
  );
  nocgen_slot_pointers #(.PORTS(PORTS), .VCS(VCS), .DEPTH(DEPTH), .ADDRESS_WIDTH(ADDRESS_WIDTH)) u_read (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .advance_i(pop_i),
      .vc_i     (read_i),
      .address_o(read_address)
  );

  // This keeps flit_o a function of registers alone. Synthesis removes it once tag_i is tied off.
  reg [TAG_WIDTH-1:0] tag_q;
  always @(posedge clk_i) tag_q <= tag_i;

  genvar p;
  generate
    for (p = 0; p < PORTS; p = p + 1) begin : g_port
      localparam [TAG_WIDTH-1:0] MASK = IMPLIED[p*TAG_WIDTH+:TAG_WIDTH];
      localparam [WIDTH-1:0] STORED = {~MASK, {WIDTH - TAG_WIDTH{1'b1}}};
      wire [WIDTH-1:0] word;
      nocgen_memory #(.WORDS(VCS * DEPTH), .WIDTH(WIDTH), .ADDRESS_WIDTH(ADDRESS_WIDTH), .KIND(STORAGE)) u_memory (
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
