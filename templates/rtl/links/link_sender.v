// The half of a long, narrow or asynchronous link that is at the sending router.
// All the link's wires run on this router's clock.
module nocgen_link_sender #(
    parameter VCS = 2,                      // virtual channels of a port
    parameter WIDTH = 8,                    // bits of a flit
    parameter PHIT_WIDTH = 3,               // the wires that carry a flit; WIDTH if they carry it whole
    parameter CREDITS = 8,                  // of all VCs together
    parameter STAGES = 1,                   // registers in this half, each way
    parameter [0:0] CROSSES = 1'b1,         // the far router has another clock
    parameter VC_CREDITS = 0,               // the most that one VC has; with 0, all share one queue
    parameter AGE_LOW = 0,                  // where {last, age} starts in a flit
    parameter AGE_WIDTH = 0,                // bits of a flit's age; with 0, ages do not count
    parameter TREE_VCS = 0,                 // 1 if the highest VC is the collective tree's
    parameter NETWORKS = 1,                 // virtual networks; they divide the VCs evenly
    parameter [0:0] RANKED = 1'b0,          // the virtual networks go by precedence
    parameter [NETWORKS*8-1:0] WEIGHTS = 0  // each network's weight, in 8 bits; 0 for strict priority
) (
    input  wire                  clk_i,
    input  wire                  rst_ni,
    input  wire [VCS-1:0]        valid_i,
    input  wire [WIDTH-1:0]      flit_i,
    output wire [VCS-1:0]        credit_o,
    output wire [VCS-1:0]        wire_valid_o,
    output wire [PHIT_WIDTH-1:0] wire_phit_o,
    input  wire [VCS-1:0]        wire_credit_i,
    input  wire                  wire_up_i  // the far end is out of reset
);
  localparam PHITS = (WIDTH + PHIT_WIDTH - 1) / PHIT_WIDTH;

  wire [VCS-1:0] valid;
  wire [PHIT_WIDTH-1:0] phit;
  wire up, unused_data;

  generate
    if (PHITS > 1 || CROSSES) begin : g_queued
      wire [VCS-1:0] queued_vc;
      wire [WIDTH-1:0] queued_flit;
      wire take, pop, unused_up;
      nocgen_link_queue #(
          .VCS(VCS), .WIDTH(WIDTH), .CREDITS(CREDITS), .PACE(PHITS), .VC_CREDITS(VC_CREDITS),
          .AGE_LOW(AGE_LOW), .AGE_WIDTH(AGE_WIDTH), .TREE_VCS(TREE_VCS), .NETWORKS(NETWORKS), .RANKED(RANKED), .WEIGHTS(WEIGHTS)
      ) u_queue (
          .write_clk_i(clk_i), .write_rst_ni(rst_ni), .valid_i(valid_i), .flit_i(flit_i), .up_o(unused_up),
          .read_clk_i(clk_i), .read_rst_ni(rst_ni), .valid_o(queued_vc), .flit_o(queued_flit), .take_i(take), .pop_i(pop)
      );
      nocgen_serialiser #(.VCS(VCS), .WIDTH(WIDTH), .PHIT_WIDTH(PHIT_WIDTH)) u_serialiser (
          .clk_i(clk_i), .rst_ni(rst_ni), .valid_i(queued_vc), .flit_i(queued_flit), .take_o(take), .pop_o(pop),
          .enable_i(up || !CROSSES), .valid_o(valid), .phit_o(phit)
      );
    end else begin : g_direct
      wire unused_when_direct = up;
      assign {valid, phit} = {valid_i, flit_i};
    end
  endgenerate

  nocgen_pipe #(.STAGES(STAGES), .CONTROL_WIDTH(VCS), .DATA_WIDTH(PHIT_WIDTH)) u_out (
      .clk_i(clk_i), .rst_ni(rst_ni), .control_i(valid), .data_i(phit), .control_o(wire_valid_o), .data_o(wire_phit_o)
  );
  // Credits pass one register at least, as the flits do.
  nocgen_pipe #(.STAGES(STAGES > 0 ? STAGES : 1), .CONTROL_WIDTH(1 + VCS), .DATA_WIDTH(1)) u_back (
      .clk_i(clk_i), .rst_ni(rst_ni), .control_i({wire_up_i, wire_credit_i}), .data_i(1'b0), .control_o({up, credit_o}),
      .data_o(unused_data)
  );
endmodule
