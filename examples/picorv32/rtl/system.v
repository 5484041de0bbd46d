// Two cores, two RAMs and the report registers, around the fabric of soc.toml.
module system #(
    parameter IMAGE = ""  // the firmware, as a file of words for $readmemh
) (
    input  wire        clock,
    input  wire        reset_n,
    output wire [1:0]  stopped,  // a bit for each core
    output wire [63:0] totals    // a word for each core
);
  // The fabric, and a wire for each of its ports.
  `include "soc_instance.vh"

  assign {clk, rst_n} = {clock, reset_n};

  core #(.NUMBER(0)) u_cpu0 (
      .clk(clk), .rst_n(rst_n), .stopped(stopped[0]),
      .awaddr(s_axi_cpu0_awaddr), .awprot(s_axi_cpu0_awprot), .awvalid(s_axi_cpu0_awvalid),
      .awready(s_axi_cpu0_awready),
      .wdata(s_axi_cpu0_wdata), .wstrb(s_axi_cpu0_wstrb), .wvalid(s_axi_cpu0_wvalid), .wready(s_axi_cpu0_wready),
      .bvalid(s_axi_cpu0_bvalid), .bready(s_axi_cpu0_bready),
      .araddr(s_axi_cpu0_araddr), .arprot(s_axi_cpu0_arprot), .arvalid(s_axi_cpu0_arvalid),
      .arready(s_axi_cpu0_arready),
      .rdata(s_axi_cpu0_rdata), .rvalid(s_axi_cpu0_rvalid), .rready(s_axi_cpu0_rready)
  );

  core #(.NUMBER(1)) u_cpu1 (
      .clk(clk), .rst_n(rst_n), .stopped(stopped[1]),
      .awaddr(s_axi_cpu1_awaddr), .awprot(s_axi_cpu1_awprot), .awvalid(s_axi_cpu1_awvalid),
      .awready(s_axi_cpu1_awready),
      .wdata(s_axi_cpu1_wdata), .wstrb(s_axi_cpu1_wstrb), .wvalid(s_axi_cpu1_wvalid), .wready(s_axi_cpu1_wready),
      .bvalid(s_axi_cpu1_bvalid), .bready(s_axi_cpu1_bready),
      .araddr(s_axi_cpu1_araddr), .arprot(s_axi_cpu1_arprot), .arvalid(s_axi_cpu1_arvalid),
      .arready(s_axi_cpu1_arready),
      .rdata(s_axi_cpu1_rdata), .rvalid(s_axi_cpu1_rvalid), .rready(s_axi_cpu1_rready)
  );

  ram #(.IMAGE(IMAGE)) u_ram0 (
      .clk(clk), .rst_n(rst_n),
      .awid(m_axi_ram0_awid), .awaddr(m_axi_ram0_awaddr), .awvalid(m_axi_ram0_awvalid), .awready(m_axi_ram0_awready),
      .wdata(m_axi_ram0_wdata), .wstrb(m_axi_ram0_wstrb), .wvalid(m_axi_ram0_wvalid), .wready(m_axi_ram0_wready),
      .bid(m_axi_ram0_bid), .bresp(m_axi_ram0_bresp), .bvalid(m_axi_ram0_bvalid), .bready(m_axi_ram0_bready),
      .arid(m_axi_ram0_arid), .araddr(m_axi_ram0_araddr), .arvalid(m_axi_ram0_arvalid), .arready(m_axi_ram0_arready),
      .rid(m_axi_ram0_rid), .rdata(m_axi_ram0_rdata), .rresp(m_axi_ram0_rresp), .rlast(m_axi_ram0_rlast),
      .rvalid(m_axi_ram0_rvalid), .rready(m_axi_ram0_rready)
  );

  ram u_ram1 (
      .clk(clk), .rst_n(rst_n),
      .awid(m_axi_ram1_awid), .awaddr(m_axi_ram1_awaddr), .awvalid(m_axi_ram1_awvalid), .awready(m_axi_ram1_awready),
      .wdata(m_axi_ram1_wdata), .wstrb(m_axi_ram1_wstrb), .wvalid(m_axi_ram1_wvalid), .wready(m_axi_ram1_wready),
      .bid(m_axi_ram1_bid), .bresp(m_axi_ram1_bresp), .bvalid(m_axi_ram1_bvalid), .bready(m_axi_ram1_bready),
      .arid(m_axi_ram1_arid), .araddr(m_axi_ram1_araddr), .arvalid(m_axi_ram1_arvalid), .arready(m_axi_ram1_arready),
      .rid(m_axi_ram1_rid), .rdata(m_axi_ram1_rdata), .rresp(m_axi_ram1_rresp), .rlast(m_axi_ram1_rlast),
      .rvalid(m_axi_ram1_rvalid), .rready(m_axi_ram1_rready)
  );

  report u_report (
      .clk(clk), .rst_n(rst_n), .totals(totals),
      .awaddr(m_axi_report_awaddr[3:2]), .awvalid(m_axi_report_awvalid), .awready(m_axi_report_awready),
      .wdata(m_axi_report_wdata), .wvalid(m_axi_report_wvalid), .wready(m_axi_report_wready),
      .bresp(m_axi_report_bresp), .bvalid(m_axi_report_bvalid), .bready(m_axi_report_bready),
      .araddr(m_axi_report_araddr[3:2]), .arvalid(m_axi_report_arvalid), .arready(m_axi_report_arready),
      .rdata(m_axi_report_rdata), .rresp(m_axi_report_rresp), .rvalid(m_axi_report_rvalid),
      .rready(m_axi_report_rready)
  );
endmodule
