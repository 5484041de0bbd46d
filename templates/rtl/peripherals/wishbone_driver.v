// Makes a pipelined Wishbone cycle of an access. The answer may come in the cycle in which the request is taken.
module nocgen_wishbone_driver #(
    parameter ADDRESS_WIDTH = 12,  // bits of an address; at least 12
    parameter SIZE = 2             // log2 of the bytes of the bus; 0 to 3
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

    output reg                      cyc_o,
    output reg                      stb_o,
    output wire                     we_o,
    output wire [ADDRESS_WIDTH-1:0] adr_o,
    output wire [(1<<SIZE)-1:0]     sel_o,
    output wire [(8<<SIZE)-1:0]     datwr_o,
    input  wire                     stall_i,
    input  wire                     ack_i,
    input  wire                     err_i,
    input  wire [(8<<SIZE)-1:0]     datrd_i
);
  generate
    if (SIZE > 3) begin : g_refuses_size
      SIZE_must_be_0_to_3 u_error ();
    end
  endgenerate

  wire [5:0] unused_attributes = {prot_i, size_i};

  assign {we_o, sel_o, datwr_o} = {write_i, lanes_i, data_i};
  assign adr_o = address_i >> SIZE << SIZE;
  assign {done_o, resp_o, data_o} = {cyc_o && (ack_i || err_i), err_i, 1'b0, datrd_i};

  always @(posedge clk_i) begin
    cyc_o <= rst_ni && (start_i || (cyc_o && !done_o));
    stb_o <= rst_ni && (start_i || (stb_o && stall_i && !done_o));
  end
endmodule
