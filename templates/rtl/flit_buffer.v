// The flits of PORTS ports. Each port has one memory, with a FIFO of DEPTH slots for each VC.
// VC v of port p is bit v*PORTS + p. The memories have no reset, so they map to LUT RAM.
// Credits keep them from overflowing.
module nocgen_flit_buffer #(
    parameter PORTS = 1,
    parameter VCS = 2,
    parameter DEPTH = 4,
    parameter WIDTH = 8,
    parameter READ_LATENCY = 0  // 0 or 1 cycles from read_i to flit_o
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire [VCS*PORTS-1:0]   push_i,  // at most one VC of each port
    input  wire [PORTS*WIDTH-1:0] flit_i,
    input  wire [VCS*PORTS-1:0]   read_i,  // for each port, the VC whose oldest flit is wanted
    input  wire [VCS*PORTS-1:0]   pop_i,   // none, or the VC being read
    output wire [PORTS*WIDTH-1:0] flit_o
);
  localparam ADDRESS_WIDTH = VCS * DEPTH > 1 ? $clog2(VCS * DEPTH) : 1;

  wire [PORTS-1:0] write;
  wire [PORTS*ADDRESS_WIDTH-1:0] write_address, read_address;

  nocgen_or_slices #(.N(VCS), .WIDTH(PORTS)) u_writes (
      .slices_i(push_i),
      .any_o   (write)
  );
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

  genvar p;
  generate
    for (p = 0; p < PORTS; p = p + 1) begin : g_port
      wire [WIDTH-1:0] arriving = flit_i[p*WIDTH+:WIDTH];
      wire [ADDRESS_WIDTH-1:0] write_at = write_address[p*ADDRESS_WIDTH+:ADDRESS_WIDTH];
      wire [ADDRESS_WIDTH-1:0] read_at = read_address[p*ADDRESS_WIDTH+:ADDRESS_WIDTH];
      wire [WIDTH-1:0] oldest;

      reg [WIDTH-1:0] flits_q[0:VCS*DEPTH-1];
      always @(posedge clk_i) begin
        if (write[p]) flits_q[write_at] <= arriving;
      end

      if (READ_LATENCY == 0) begin : g_direct
        assign oldest = flits_q[read_at];
      end else begin : g_registered
        reg [ADDRESS_WIDTH-1:0] read_at_q;
        always @(posedge clk_i) read_at_q <= read_at;
        assign oldest = flits_q[read_at_q];
      end
      assign flit_o[p*WIDTH+:WIDTH] = oldest;
    end
  endgenerate
endmodule
