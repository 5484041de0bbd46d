// Sends each flit of a link_queue as PHITS words, the lowest first, with its VC shown beside the last.
module nocgen_serialiser #(
    parameter VCS = 2,        // virtual channels of a port
    parameter WIDTH = 8,      // bits of a flit
    parameter PHIT_WIDTH = 3  // the wires that carry a flit
) (
    input  wire                  clk_i,
    input  wire                  rst_ni,
    input  wire [VCS-1:0]        valid_i,
    input  wire [WIDTH-1:0]      flit_i,
    output wire                  take_o,
    output wire                  pop_o,
    input  wire                  enable_i,  // a new flit may start
    output wire [VCS-1:0]        valid_o,
    output wire [PHIT_WIDTH-1:0] phit_o
);
  localparam PHITS = (WIDTH + PHIT_WIDTH - 1) / PHIT_WIDTH;
  localparam COUNT_WIDTH = PHITS > 1 ? $clog2(PHITS) : 1;
  localparam [31:0] LAST_PHIT = PHITS - 1;

  reg  [COUNT_WIDTH-1:0] phit_q;
  wire [PHITS*PHIT_WIDTH-1:0] phits = {{PHITS * PHIT_WIDTH - WIDTH{1'b0}}, flit_i};
  wire sends = |phit_q || (enable_i && |valid_i);

  always @(posedge clk_i) begin
    if (!rst_ni || pop_o) phit_q <= {COUNT_WIDTH{1'b0}};
    else if (sends) phit_q <= phit_q + 1'b1;
  end

  assign take_o = enable_i && !(|phit_q);
  assign pop_o = sends && phit_q == LAST_PHIT[COUNT_WIDTH-1:0];
  assign valid_o = valid_i & {VCS{pop_o}};
  assign phit_o = phits[phit_q*PHIT_WIDTH+:PHIT_WIDTH];
endmodule
