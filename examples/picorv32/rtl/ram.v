// A 32-bit RAM that answers in the cycle after a request. Its AXI4 port takes single beats, which is all that cores
// on AXI4-Lite ask for.
module ram #(
    parameter ADDRESS_WIDTH = 12,  // log2 of the bytes
    parameter IMAGE = ""           // a file of words for $readmemh; all else starts as zero
) (
    input  wire                     clk,
    input  wire                     rst_n,
    input  wire                     awid,
    input  wire [ADDRESS_WIDTH-1:0] awaddr,
    input  wire                     awvalid,
    output wire                     awready,
    input  wire [31:0]              wdata,
    input  wire [3:0]               wstrb,
    input  wire                     wvalid,
    output wire                     wready,
    output reg                      bid,
    output wire [1:0]               bresp,
    output reg                      bvalid,
    input  wire                     bready,
    input  wire                     arid,
    input  wire [ADDRESS_WIDTH-1:0] araddr,
    input  wire                     arvalid,
    output wire                     arready,
    output reg                      rid,
    output reg  [31:0]              rdata,
    output wire [1:0]               rresp,
    output wire                     rlast,
    output reg                      rvalid,
    input  wire                     rready
);
  localparam WORDS = 1 << (ADDRESS_WIDTH - 2);
  reg [31:0] words[0:WORDS-1];
  integer word, lane;

  initial begin
    for (word = 0; word < WORDS; word = word + 1) words[word] = 32'd0;
    if (IMAGE != "") $readmemh(IMAGE, words);
  end

  wire writes = awvalid && wvalid && (!bvalid || bready);
  wire unused_offsets = &{1'b0, awaddr[1:0], araddr[1:0]};
  assign {awready, wready, arready} = {writes, writes, !rvalid || rready};
  assign {bresp, rresp, rlast} = {2'b00, 2'b00, 1'b1};

  always @(posedge clk) begin
    bvalid <= rst_n && (writes || (bvalid && !bready));
    rvalid <= rst_n && (arvalid || !arready);
    if (writes) bid <= awid;
    for (lane = 0; lane < 4; lane = lane + 1)
      if (writes && wstrb[lane]) words[awaddr[ADDRESS_WIDTH-1:2]][8*lane+:8] <= wdata[8*lane+:8];
    if (arvalid && arready) {rid, rdata} <= {arid, words[araddr[ADDRESS_WIDTH-1:2]]};
  end
endmodule
