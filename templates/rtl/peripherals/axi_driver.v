// Makes an AXI transfer of one beat of an access. The answer may come in the cycle of the request's handshake.
module nocgen_axi_driver #(
    parameter ADDRESS_WIDTH = 12,  // bits of an address; at least 12
    parameter SIZE = 2             // log2 of the bytes of the bus; 0 to 7
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire                     start_i,  // the access is shown from the next cycle until done_o
    input  wire                     write_i,
    input  wire [2:0]               prot_i,
    input  wire [2:0]               size_i,
    input  wire [ADDRESS_WIDTH-1:0] address_i,
    input  wire [(1<<SIZE)-1:0]     lanes_i,
    input  wire [(8<<SIZE)-1:0]     data_i,
    output wire                     done_o,
    output wire [1:0]               resp_o,
    output wire [(8<<SIZE)-1:0]     data_o,

    output wire                     awvalid_o,
    input  wire                     awready_i,
    output wire [ADDRESS_WIDTH-1:0] awaddr_o,
    output wire [2:0]               awsize_o,
    output wire [2:0]               awprot_o,
    output wire                     wvalid_o,
    input  wire                     wready_i,
    output wire [(8<<SIZE)-1:0]     wdata_o,
    output wire [(1<<SIZE)-1:0]     wstrb_o,
    input  wire                     bvalid_i,
    output wire                     bready_o,
    input  wire [1:0]               bresp_i,
    output wire                     arvalid_o,
    input  wire                     arready_i,
    output wire [ADDRESS_WIDTH-1:0] araddr_o,
    output wire [2:0]               arsize_o,
    output wire [2:0]               arprot_o,
    input  wire                     rvalid_i,
    output wire                     rready_o,
    input  wire [(8<<SIZE)-1:0]     rdata_i,
    input  wire [1:0]               rresp_i
);
  reg busy_q, addresses_q, writes_q;

  assign {awvalid_o, wvalid_o, bready_o} = {addresses_q, writes_q, busy_q} & {3{write_i}};
  assign {arvalid_o, rready_o} = {addresses_q, busy_q} & {2{!write_i}};
  assign {awaddr_o, awsize_o, awprot_o, araddr_o, arsize_o, arprot_o} = {2{address_i >> size_i << size_i, size_i, prot_i}};
  assign {wdata_o, wstrb_o, data_o} = {data_i, lanes_i, rdata_i};
  assign done_o = (bready_o && bvalid_i) || (rready_o && rvalid_i);
  assign resp_o = write_i ? bresp_i : rresp_i;

  always @(posedge clk_i) begin
    busy_q <= rst_ni && (start_i || (busy_q && !done_o));
    addresses_q <= rst_ni && (start_i || (awvalid_o && !awready_i) || (arvalid_o && !arready_i));
    writes_q <= rst_ni && (start_i || (wvalid_o && !wready_i));
  end
endmodule
