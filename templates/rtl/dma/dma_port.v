// The DMA engine's AXI4-Lite port. It turns a write into a pulse, and refuses what no register may be given: a part
// of a word, or anything non-secure while the engine is secure. A refused access gets SLVERR and has no effect.
module nocgen_dma_port (
    input  wire        clk_i,
    input  wire        rst_ni,
    input  wire        awvalid_i,
    input  wire        aw_is_secure_i,
    input  wire        wvalid_i,
    input  wire [3:0]  wstrb_i,
    output reg         wready_o,     // and AWREADY
    output reg         bvalid_o,
    input  wire        bready_i,
    output wire [1:0]  bresp_o,
    input  wire        arvalid_i,
    input  wire        ar_is_secure_i,
    output reg         arready_o,
    output reg         rvalid_o,
    input  wire        rready_i,
    output wire [31:0] rdata_o,
    output wire [1:0]  rresp_o,
    input  wire        is_secure_i,
    output reg         write_o,      // the address and the data have been steady for a cycle by then
    input  wire        is_taken_i,   // with write_o: a register takes the word
    input  wire [15:0] value_i       // of the register at ARADDR
);
  reg write_fails_q, read_fails_q;
  reg [15:0] value_q;
  wire starts_write = awvalid_i && wvalid_i && !wready_o && !bvalid_o;
  wire hides = is_secure_i && !ar_is_secure_i;

  assign {bresp_o, rresp_o} = {write_fails_q, 1'b0, read_fails_q, 1'b0};
  assign rdata_o = {16'd0, value_q};

  always @(posedge clk_i) begin
    if (!rst_ni) {wready_o, write_o, bvalid_o, arready_o, rvalid_o} <= 5'd0;
    else begin
      wready_o  <= starts_write;
      write_o   <= starts_write && &wstrb_i && (aw_is_secure_i || !is_secure_i);
      bvalid_o  <= wready_o || (bvalid_o && !bready_i);
      arready_o <= arvalid_i && !arready_o && !rvalid_o;
      rvalid_o  <= arready_o || (rvalid_o && !rready_i);
    end
    if (wready_o) write_fails_q <= !(write_o && is_taken_i);
    if (arready_o) {read_fails_q, value_q} <= {hides, hides ? 16'd0 : value_i};
  end
endmodule
