// Sends each flit as PHITS words, the lowest first, with its VC shown beside the last.
// The queue holds as many flits as the router has credits, so the router never has to wait for it,
// and every flit in it has a slot waiting at the far end.
module nocgen_serialiser #(
    parameter VCS = 2,
    parameter WIDTH = 8,
    parameter PHIT_WIDTH = 3,
    parameter CREDITS = 8
) (
    input  wire                  clk_i,
    input  wire                  rst_ni,
    input  wire [VCS-1:0]        valid_i,
    input  wire [WIDTH-1:0]      flit_i,
    input  wire                  enable_i,  // a new flit may start
    output wire [VCS-1:0]        valid_o,
    output wire [PHIT_WIDTH-1:0] phit_o
);
  localparam PHITS = (WIDTH + PHIT_WIDTH - 1) / PHIT_WIDTH;
  localparam COUNT_WIDTH = PHITS > 1 ? $clog2(PHITS) : 1;
  localparam QUEUED_WIDTH = $clog2(CREDITS + 1);
  localparam [31:0] LAST_PHIT = PHITS - 1;

  reg  [COUNT_WIDTH-1:0] phit_q;
  reg  [QUEUED_WIDTH-1:0] queued_q;
  wire [VCS-1:0] vc;
  wire [WIDTH-1:0] flit;
  wire [PHITS*PHIT_WIDTH-1:0] phits = {{PHITS * PHIT_WIDTH - WIDTH{1'b0}}, flit};
  wire sends = |queued_q && (enable_i || |phit_q);
  wire ends = sends && phit_q == LAST_PHIT[COUNT_WIDTH-1:0];

  always @(posedge clk_i) begin
    if (!rst_ni || ends) phit_q <= {COUNT_WIDTH{1'b0}};
    else if (sends) phit_q <= phit_q + 1'b1;

    if (!rst_ni) queued_q <= {QUEUED_WIDTH{1'b0}};
    else if (|valid_i != ends) queued_q <= ends ? queued_q - 1'b1 : queued_q + 1'b1;
  end

  nocgen_flit_buffer #(.VCS(1), .DEPTH(CREDITS), .WIDTH(VCS + WIDTH)) u_buffer (
      .clk_i(clk_i), .rst_ni(rst_ni), .tag_i(1'b0), .push_i(|valid_i), .flit_i({valid_i, flit_i}), .read_i(1'b1),
      .pop_i(ends), .flit_o({vc, flit})
  );

  assign valid_o = vc & {VCS{ends}};
  assign phit_o = phits[phit_q*PHIT_WIDTH+:PHIT_WIDTH];
endmodule
