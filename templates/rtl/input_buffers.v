// The flits of all switch inputs, whose buffers may differ. The ports are those of the flit_buffer module.
module nocgen_input_buffers #(
    parameter PORTS = 2,                   // switch inputs
    parameter VCS = 2,                     // virtual channels of a port
    parameter DEPTH = 4,                   // the most flits that a VC holds
    parameter [PORTS*16-1:0] DEPTHS = 0,   // each port's, unless all are DEPTH
    parameter [PORTS-1:0] POOLED = 0,      // the ports whose VCs share their slots
    parameter WIDTH = 8,                   // bits of a flit
    parameter TAG_WIDTH = 1,               // a flit's highest bits, which may equal tag_i
    parameter [PORTS*TAG_WIDTH-1:0] IMPLIED = 0,  // for each port, the bits of the tag that are not stored
    parameter [8*16-1:0] STORAGE = "auto"  // the KIND of the memory module
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire [TAG_WIDTH-1:0]   tag_i,
    input  wire [VCS*PORTS-1:0]   push_i,
    input  wire [PORTS*WIDTH-1:0] flit_i,
    input  wire [VCS*PORTS-1:0]   read_i,
    input  wire [VCS*PORTS-1:0]   pop_i,
    output wire [PORTS*WIDTH-1:0] flit_o
);
  genvar p, v;
  generate
    if (DEPTHS == 0 && POOLED == 0) begin : g_alike
      nocgen_flit_buffer #(
          .PORTS(PORTS), .VCS(VCS), .DEPTH(DEPTH), .WIDTH(WIDTH), .TAG_WIDTH(TAG_WIDTH), .IMPLIED(IMPLIED), .STORAGE(STORAGE)
      ) u_all (
          .clk_i(clk_i), .rst_ni(rst_ni), .tag_i(tag_i), .push_i(push_i), .flit_i(flit_i), .read_i(read_i), .pop_i(pop_i),
          .flit_o(flit_o)
      );
    end else begin : g_unlike
      for (p = 0; p < PORTS; p = p + 1) begin : g_port
        wire [VCS-1:0] push, read, pop;
        for (v = 0; v < VCS; v = v + 1) begin : g_vc
          assign {push[v], read[v], pop[v]} = {push_i[v*PORTS+p], read_i[v*PORTS+p], pop_i[v*PORTS+p]};
        end
        nocgen_flit_buffer #(
            .VCS(VCS), .DEPTH(DEPTHS == 0 ? DEPTH : {16'd0, DEPTHS[p*16+:16]}), .POOLED(POOLED[p]), .WIDTH(WIDTH),
            .TAG_WIDTH(TAG_WIDTH), .IMPLIED(IMPLIED[p*TAG_WIDTH+:TAG_WIDTH]), .STORAGE(STORAGE)
        ) u_one (
            .clk_i(clk_i), .rst_ni(rst_ni), .tag_i(tag_i), .push_i(push), .flit_i(flit_i[p*WIDTH+:WIDTH]), .read_i(read),
            .pop_i(pop), .flit_o(flit_o[p*WIDTH+:WIDTH])
        );
      end
    end
  endgenerate
endmodule
