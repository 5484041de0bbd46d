// Chooses the next of an AXI model's single beats for a bus that has one order, and queues the answers for the model.
module nocgen_tb_single_answers #(
    parameter SIZE = 2
) (
    input  wire                 clk,
    input  wire                 rst_n,
    input  wire                 free,  // the bus can take a transfer
    input  wire                 awvalid, wvalid, arvalid, bready, rready,
    output wire                 writes, reads, bvalid, rvalid,
    input  wire                 ends,
    input  wire [(8<<SIZE)+1:0] answer,  // {is a write, failed, data}
    output wire [1:0]           bresp, rresp,
    output wire [(8<<SIZE)-1:0] rdata
);
  localparam WIDTH = 8 << SIZE;

  // Reads and writes have a queue each, since the model may hold one kind of answer back until it has had the other.
  reg [WIDTH:0] kept[0:7];
  reg [2:0] reads_begun, reads_ended, reads_taken, writes_begun, writes_ended, writes_taken;
  reg prefers_write = 1'b0, running = 1'b0;
  wire may_read = running && free && arvalid && reads_begun != (reads_taken ^ 3'd4);
  wire may_write = running && free && awvalid && wvalid && writes_begun != (writes_taken ^ 3'd4);
  wire [WIDTH:0] read = kept[{1'b0, reads_taken[1:0]}], write = kept[{1'b1, writes_taken[1:0]}];

  assign {writes, reads} = {may_write && (prefers_write || !may_read), may_read && (!prefers_write || !may_write)};
  assign {bvalid, rvalid} = {running && writes_ended != writes_taken, running && reads_ended != reads_taken};
  assign {bresp, rresp, rdata} = {write[WIDTH], 1'b0, read[WIDTH], 1'b0, read[WIDTH-1:0]};

  always @(posedge clk) begin
    running <= rst_n;
    if (!rst_n) begin
      {reads_begun, reads_ended, reads_taken, writes_begun, writes_ended, writes_taken} <= 18'd0;
    end else begin
      if (writes || reads) prefers_write <= reads;
      if (reads) reads_begun <= reads_begun + 3'd1;
      if (writes) writes_begun <= writes_begun + 3'd1;
      if (ends) kept[answer[WIDTH+1] ? {1'b1, writes_ended[1:0]} : {1'b0, reads_ended[1:0]}] <= answer[WIDTH:0];
      if (ends && answer[WIDTH+1]) writes_ended <= writes_ended + 3'd1;
      if (ends && !answer[WIDTH+1]) reads_ended <= reads_ended + 3'd1;
      if (rvalid && rready) reads_taken <= reads_taken + 3'd1;
      if (bvalid && bready) writes_taken <= writes_taken + 3'd1;
    end
  end
endmodule
