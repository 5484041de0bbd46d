// The half of a long, narrow or asynchronous link that is at the receiving router. The wires come
// with the sender's clock and reset. Where that is another clock, flits and credits cross in FIFOs
// that hold as many as the sender has credits, so neither can overflow at any ratio.
module nocgen_link_receiver #(
    parameter VCS = 2,                      // virtual channels of a port
    parameter WIDTH = 8,                    // bits of a flit
    parameter PHIT_WIDTH = 3,               // the wires that carry a flit; WIDTH if they carry it whole
    parameter CREDITS = 8,                  // of all VCs together
    parameter STAGES = 1,                   // registers in this half, each way
    parameter [0:0] CROSSES = 1'b1,         // the sending router has another clock
    parameter VC_CREDITS = 0,               // the most that one VC has; with 0, all share one queue
    parameter AGE_LOW = 0,                  // where {last, age} starts in a flit
    parameter AGE_WIDTH = 0,                // bits of a flit's age; with 0, ages do not count
    parameter TREE_VCS = 0,                 // 1 if the highest VC is the collective tree's
    parameter NETWORKS = 1,                 // virtual networks; they divide the VCs evenly
    parameter [0:0] RANKED = 1'b0,          // the virtual networks go by precedence
    parameter [NETWORKS*8-1:0] WEIGHTS = 0  // each network's weight, in 8 bits; 0 for strict priority
) (
    input  wire                  wire_clk_i,
    input  wire                  wire_rst_ni,
    input  wire [VCS-1:0]        wire_valid_i,
    input  wire [PHIT_WIDTH-1:0] wire_phit_i,
    output wire [VCS-1:0]        wire_credit_o,
    output wire                  wire_up_o,
    input  wire                  clk_i,
    input  wire                  rst_ni,
    output wire [VCS-1:0]        valid_o,
    output wire [WIDTH-1:0]      flit_o,
    input  wire [VCS-1:0]        credit_i
);
  localparam PHITS = (WIDTH + PHIT_WIDTH - 1) / PHIT_WIDTH;

  wire [VCS-1:0] valid, credit;
  wire [PHIT_WIDTH-1:0] phit;
  wire [PHITS*PHIT_WIDTH-1:0] phits;
  wire up, unused_data;
  wire unused_padding = |phits;

  nocgen_pipe #(.STAGES(STAGES), .CONTROL_WIDTH(VCS), .DATA_WIDTH(PHIT_WIDTH)) u_in (
      .clk_i(wire_clk_i), .rst_ni(wire_rst_ni), .control_i(wire_valid_i), .data_i(wire_phit_i), .control_o(valid), .data_o(phit)
  );
  nocgen_pipe #(.STAGES(STAGES), .CONTROL_WIDTH(1 + VCS), .DATA_WIDTH(1)) u_back (
      .clk_i(wire_clk_i), .rst_ni(wire_rst_ni), .control_i({up, credit}), .data_i(1'b0),
      .control_o({wire_up_o, wire_credit_o}), .data_o(unused_data)
  );

  generate
    if (PHITS > 1) begin : g_gathered
      // A flit's phits come back to back, so the latest ones are the flit.
      reg [(PHITS-1)*PHIT_WIDTH-1:0] earlier_q;
      always @(posedge wire_clk_i) earlier_q <= phits[PHITS*PHIT_WIDTH-1:PHIT_WIDTH];
      assign phits = {phit, earlier_q};
    end else begin : g_whole
      assign phits = phit;
    end

    if (CROSSES) begin : g_crossing
      wire [VCS-1:0] credited_vcs;
      wire has_credit, takes_credits;
      nocgen_link_queue #(
          .VCS(VCS), .WIDTH(WIDTH), .CREDITS(CREDITS), .CROSSES(1'b1), .VC_CREDITS(VC_CREDITS),
          .AGE_LOW(AGE_LOW), .AGE_WIDTH(AGE_WIDTH), .TREE_VCS(TREE_VCS), .NETWORKS(NETWORKS), .RANKED(RANKED), .WEIGHTS(WEIGHTS)
      ) u_flits (
          .write_clk_i(wire_clk_i), .write_rst_ni(wire_rst_ni), .valid_i(valid), .flit_i(phits[WIDTH-1:0]), .up_o(up),
          .read_clk_i(clk_i), .read_rst_ni(rst_ni), .valid_o(valid_o), .flit_o(flit_o), .take_i(1'b1), .pop_i(|valid_o)
      );
      nocgen_async_fifo #(.WIDTH(VCS), .DEPTH_BITS($clog2(CREDITS + 1))) u_credits (
          .write_clk_i(clk_i), .write_rst_ni(rst_ni), .valid_i(|credit_i), .ready_o(takes_credits), .data_i(credit_i),
          .read_clk_i(wire_clk_i), .read_rst_ni(wire_rst_ni), .valid_o(has_credit), .ready_i(1'b1), .data_o(credited_vcs)
      );
      // A flit is shown only once this side is out of reset, and so can take its credit.
      wire unused_takes_credits = takes_credits;
      assign credit = credited_vcs & {VCS{has_credit}};
    end else begin : g_one_clock
      wire unused_clock = &{1'b0, clk_i, rst_ni};
      assign {valid_o, flit_o, credit, up} = {valid, phits[WIDTH-1:0], credit_i, 1'b1};
    end
  endgenerate
endmodule
