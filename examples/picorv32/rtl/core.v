// A PicoRV32 with only its AXI4-Lite port. It has no RRESP or BRESP, so it does not notice an unmapped address.
module core #(
    parameter NUMBER = 0  // it leaves reset at the address 4 * NUMBER
) (
    input  wire        clk,
    input  wire        rst_n,
    output wire        stopped,  // by EBREAK, or by a fault
    output wire [31:0] awaddr,
    output wire [2:0]  awprot,
    output wire        awvalid,
    input  wire        awready,
    output wire [31:0] wdata,
    output wire [3:0]  wstrb,
    output wire        wvalid,
    input  wire        wready,
    input  wire        bvalid,
    output wire        bready,
    output wire [31:0] araddr,
    output wire [2:0]  arprot,
    output wire        arvalid,
    input  wire        arready,
    input  wire [31:0] rdata,
    input  wire        rvalid,
    output wire        rready
);
  picorv32_axi #(.PROGADDR_RESET(4 * NUMBER), .ENABLE_COUNTERS(1'b0)) u_picorv32 (
      .clk(clk), .resetn(rst_n), .trap(stopped),
      .mem_axi_awaddr(awaddr), .mem_axi_awprot(awprot), .mem_axi_awvalid(awvalid), .mem_axi_awready(awready),
      .mem_axi_wdata(wdata), .mem_axi_wstrb(wstrb), .mem_axi_wvalid(wvalid), .mem_axi_wready(wready),
      .mem_axi_bvalid(bvalid), .mem_axi_bready(bready),
      .mem_axi_araddr(araddr), .mem_axi_arprot(arprot), .mem_axi_arvalid(arvalid), .mem_axi_arready(arready),
      .mem_axi_rdata(rdata), .mem_axi_rvalid(rvalid), .mem_axi_rready(rready),
      .pcpi_wr(1'b0), .pcpi_rd(32'd0), .pcpi_wait(1'b0), .pcpi_ready(1'b0), .irq(32'd0),
      .pcpi_valid(), .pcpi_insn(), .pcpi_rs1(), .pcpi_rs2(), .eoi(), .trace_valid(), .trace_data()
  );
endmodule
