// The flits of one port: a FIFO of DEPTH slots for each VC, all in one memory.
// The memory has no reset, so it maps to LUT RAM. Credits keep it from overflowing.
module nocgen_flit_buffer #(
    parameter VCS = 2,
    parameter DEPTH = 4,
    parameter WIDTH = 8,
    parameter READ_LATENCY = 0  // 0 or 1 cycles from read_i to flit_o
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire [VCS-1:0]   push_i,  // at most one VC
    input  wire [WIDTH-1:0] flit_i,
    input  wire [VCS-1:0]   read_i,  // the VC whose oldest flit is wanted
    input  wire [VCS-1:0]   pop_i,   // none, or the VC being read
    output wire [WIDTH-1:0] flit_o
);
  localparam ADDRESS_WIDTH = VCS * DEPTH > 1 ? $clog2(VCS * DEPTH) : 1;

  wire [ADDRESS_WIDTH-1:0] write_address, read_address;

  nocgen_slot_pointers #(.VCS(VCS), .DEPTH(DEPTH), .ADDRESS_WIDTH(ADDRESS_WIDTH)) u_write (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .advance_i(push_i),
      .vc_i     (push_i),
      .address_o(write_address)
  );
  nocgen_slot_pointers #(.VCS(VCS), .DEPTH(DEPTH), .ADDRESS_WIDTH(ADDRESS_WIDTH)) u_read (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .advance_i(pop_i),
      .vc_i     (read_i),
      .address_o(read_address)
  );

  reg [WIDTH-1:0] flits_q[0:VCS*DEPTH-1];
  always @(posedge clk_i) begin
    if (|push_i) flits_q[write_address] <= flit_i;
  end

  generate
    if (READ_LATENCY == 0) begin : g_direct
      assign flit_o = flits_q[read_address];
    end else begin : g_registered
      reg [ADDRESS_WIDTH-1:0] read_address_q;
      always @(posedge clk_i) read_address_q <= read_address;
      assign flit_o = flits_q[read_address_q];
    end
  endgenerate
endmodule
