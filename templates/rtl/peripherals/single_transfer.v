// The handshakes of an AXI manager that makes one transfer of one beat at a time, and is always ready for its answer.
module nocgen_single_transfer #(
    parameter SIZE = 2  // log2 of the bytes of the bus; 2 to 7
) (
    input  wire                 clk_i,
    input  wire                 rst_ni,
    input  wire                 start_i,  // only with idle_o
    input  wire                 write_i,
    output reg                  idle_o,
    output wire                 done_o,
    output wire                 failed_o,
    output reg  [(8<<SIZE)-1:0] data_o,   // of the last transfer, if that was a read that did not fail, and else zero

    output reg                  awvalid_o,
    input  wire                 awready_i,
    output reg                  wvalid_o,
    input  wire                 wready_i,
    input  wire                 bvalid_i,
    input  wire [1:0]           bresp_i,
    output reg                  arvalid_o,
    input  wire                 arready_i,
    input  wire                 rvalid_i,
    input  wire [1:0]           rresp_i,
    input  wire [(8<<SIZE)-1:0] rdata_i
);
  wire unused_kinds = bresp_i[0] ^ rresp_i[0];

  assign done_o = bvalid_i || rvalid_i;
  assign failed_o = (bvalid_i && bresp_i[1]) || (rvalid_i && rresp_i[1]);

  always @(posedge clk_i) begin
    if (!rst_ni) {idle_o, awvalid_o, wvalid_o, arvalid_o} <= 4'b1000;
    else if (start_i) {idle_o, awvalid_o, wvalid_o, arvalid_o} <= {1'b0, write_i, write_i, !write_i};
    else {idle_o, awvalid_o, wvalid_o, arvalid_o} <= {idle_o || done_o, {awvalid_o, wvalid_o, arvalid_o} & ~{awready_i, wready_i, arready_i}};

    if (!rst_ni || start_i) data_o <= {8 << SIZE{1'b0}};
    else if (rvalid_i && !failed_o) data_o <= rdata_i;
  end
endmodule
