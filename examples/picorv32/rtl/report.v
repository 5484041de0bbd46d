// Four registers on AXI4-Lite, which are read and written as whole words.
//
//   0x0, 0x4   core 0, and core 1, has finished counting
//   0x8, 0xc   the total that it saw, which is also on `totals`
module report (
    input  wire        clk,
    input  wire        rst_n,
    input  wire [3:2]  awaddr,
    input  wire        awvalid,
    output wire        awready,
    input  wire [31:0] wdata,
    input  wire        wvalid,
    output wire        wready,
    output wire [1:0]  bresp,
    output reg         bvalid,
    input  wire        bready,
    input  wire [3:2]  araddr,
    input  wire        arvalid,
    output wire        arready,
    output reg  [31:0] rdata,
    output wire [1:0]  rresp,
    output reg         rvalid,
    input  wire        rready,
    output wire [63:0] totals
);
  reg [127:0] registers;

  wire writes = awvalid && wvalid && (!bvalid || bready);
  assign {awready, wready, arready} = {writes, writes, !rvalid || rready};
  assign {bresp, rresp, totals} = {2'b00, 2'b00, registers[127:64]};

  always @(posedge clk) begin
    bvalid <= rst_n && (writes || (bvalid && !bready));
    rvalid <= rst_n && (arvalid || !arready);
    if (!rst_n) registers <= 128'd0;
    else if (writes) registers[32*awaddr+:32] <= wdata;
    if (arvalid && arready) rdata <= registers[32*araddr+:32];
  end
endmodule
