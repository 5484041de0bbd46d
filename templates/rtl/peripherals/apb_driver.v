// Makes an APB transfer of an access.
module nocgen_apb_driver #(
    parameter ADDRESS_WIDTH = 12,  // bits of an address; at least 12
    parameter SIZE = 2             // log2 of the bytes of the bus; 0 to 2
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

    output reg                      psel_o,
    output reg                      penable_o,
    output wire                     pwrite_o,
    output wire [ADDRESS_WIDTH-1:0] paddr_o,
    output wire [2:0]               pprot_o,
    output wire [(1<<SIZE)-1:0]     pstrb_o,
    output wire [(8<<SIZE)-1:0]     pwdata_o,
    input  wire                     pready_i,
    input  wire [(8<<SIZE)-1:0]     prdata_i,
    input  wire                     pslverr_i
);
  generate
    if (SIZE > 2) begin : g_refuses_size
      SIZE_must_be_0_to_2 u_error ();
    end
  endgenerate

  wire [2:0] unused_size = size_i;

  assign {pwrite_o, pprot_o, pwdata_o} = {write_i, prot_i, data_i};
  assign paddr_o = address_i >> SIZE << SIZE;
  assign pstrb_o = lanes_i & {1 << SIZE{write_i}};
  assign {done_o, resp_o, data_o} = {penable_o && pready_i, pslverr_i, 1'b0, prdata_i};

  always @(posedge clk_i) begin
    psel_o <= rst_ni && (start_i || (psel_o && !done_o));
    penable_o <= rst_ni && psel_o && !done_o;
  end
endmodule
