// The access that a segment's members are shown. It is zero after reset, and a read leaves the data as it was, so that
// no output is ever unknown.
module nocgen_segment_hold #(
    parameter COMMAND_WIDTH = 8,  // bits of an access beside its direction and its data
    parameter DATA_WIDTH = 8      // bits of a write's data
) (
    input  wire                              clk_i,
    input  wire                              rst_ni,
    input  wire                              start_i,
    input  wire [COMMAND_WIDTH+DATA_WIDTH:0] access_i,  // {write, command, data}
    output reg  [COMMAND_WIDTH+DATA_WIDTH:0] access_o
);
  localparam WRITE = COMMAND_WIDTH + DATA_WIDTH;

  always @(posedge clk_i) begin
    if (!rst_ni) access_o[WRITE:DATA_WIDTH] <= {COMMAND_WIDTH + 1{1'b0}};
    else if (start_i) access_o[WRITE:DATA_WIDTH] <= access_i[WRITE:DATA_WIDTH];

    if (!rst_ni) access_o[DATA_WIDTH-1:0] <= {DATA_WIDTH{1'b0}};
    else if (start_i && access_i[WRITE]) access_o[DATA_WIDTH-1:0] <= access_i[DATA_WIDTH-1:0];
  end
endmodule
