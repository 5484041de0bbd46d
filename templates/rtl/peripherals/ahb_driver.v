// Makes single AHB-Lite transfers of an access. AHB-Lite has no strobes, so a write whose lanes are not one aligned
// block becomes the fewest transfers that are, by rising address. It has failed if any of them has.
module nocgen_ahb_driver #(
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

    output reg                      hsel_o,
    output wire [1:0]               htrans_o,
    output wire                     hwrite_o,
    output wire [ADDRESS_WIDTH-1:0] haddr_o,
    output reg  [2:0]               hsize_o,
    output wire [2:0]               hburst_o,
    output wire [3:0]               hprot_o,
    output wire                     hmastlock_o,
    output wire [(8<<SIZE)-1:0]     hwdata_o,
    input  wire                     hready_i,
    input  wire                     hresp_i,
    input  wire [(8<<SIZE)-1:0]     hrdata_i
);
  localparam BYTES = 1 << SIZE;

  reg addresses_q, failed_q;
  reg [BYTES-1:0] sent_q;
  wire [BYTES-1:0] left = lanes_i & ~sent_q;
  wire [3:0] unused_attributes = {prot_i[1], size_i};

  // The largest aligned block of the lanes that are left, from the lowest of them.
  reg [BYTES-1:0] block, tried;
  reg [6:0] offset;
  integer size, lane;
  always @* begin
    {block, offset, hsize_o} = {BYTES + 10{1'b0}};
    for (lane = BYTES - 1; lane >= 0; lane = lane - 1) begin
      for (size = 0; size <= SIZE; size = size + 1) begin
        tried = ~({BYTES{1'b1}} << (1 << size)) << lane;
        if (lane % (1 << size) == 0 && (left & tried) == tried) {block, offset, hsize_o} = {tried, lane[6:0], size[2:0]};
      end
    end
  end

  wire ends = hsel_o && !addresses_q && hready_i;

  assign {htrans_o, hburst_o, hmastlock_o} = {addresses_q, 5'd0};
  assign {hwrite_o, hwdata_o} = {write_i, data_i};
  assign haddr_o = address_i >> SIZE << SIZE | {{ADDRESS_WIDTH - 7{1'b0}}, offset};
  assign hprot_o = {2'b00, prot_i[0], !prot_i[2]};
  assign {done_o, resp_o, data_o} = {ends && left == block, failed_q || hresp_i, 1'b0, hrdata_i};

  always @(posedge clk_i) begin
    hsel_o <= rst_ni && (start_i || (hsel_o && !done_o));
    addresses_q <= rst_ni && (start_i || (addresses_q && !hready_i) || (ends && !done_o));
    if (!rst_ni || done_o) {sent_q, failed_q} <= {BYTES + 1{1'b0}};
    else if (ends) {sent_q, failed_q} <= {sent_q | block, resp_o[1]};
  end
endmodule
