// Whether one plane is in service. Lowering enable_i closes it to new packets, and it drains.
// When an endpoint suspects it, it closes likewise, and the packets that the fault does not touch
// get GRACE cycles to arrive. Then it goes down: it is held in reset, so that nothing can arrive
// after its loss has been declared. It stays down until enable_i is lowered.
module nocgen_plane_control #(
    parameter ENDPOINTS = 4,
    parameter GRACE = 256  // at least 2
) (
    input  wire                 clk_i,
    input  wire                 rst_ni,
    input  wire                 enable_i,
    input  wire [ENDPOINTS-1:0] suspect_i,
    input  wire [ENDPOINTS-1:0] idle_i,
    output wire                 open_o,
    output wire                 down_o,
    output wire                 plane_rst_no,
    output wire                 failed_o,
    output wire                 drained_o
);
  localparam TIMER_WIDTH = $clog2(GRACE + 3);
  // A plane's reset takes two cycles.
  localparam [31:0] GOES_DOWN = GRACE, IS_RESET = GRACE + 2;

  reg open_q, failed_q, down_q, drained_q;
  reg [TIMER_WIDTH-1:0] timer_q;
  wire is_reset = timer_q == IS_RESET[TIMER_WIDTH-1:0];

  assign {open_o, down_o, failed_o, drained_o} = {open_q, down_q, failed_q, drained_q};
  assign plane_rst_no = rst_ni && !down_q;

  always @(posedge clk_i) begin
    if (!rst_ni || (is_reset && drained_q && !enable_i)) begin
      {failed_q, down_q} <= 2'd0;
      timer_q <= {TIMER_WIDTH{1'b0}};
    end else begin
      if (|suspect_i) failed_q <= 1'b1;
      if (failed_q && !is_reset) timer_q <= timer_q + 1'b1;
      if (timer_q == GOES_DOWN[TIMER_WIDTH-1:0]) down_q <= 1'b1;
    end
    open_q <= enable_i && !(rst_ni && failed_q);
    // The endpoints' reports are a cycle old, so they count only if the plane has stayed closed.
    drained_q <= rst_ni && &idle_i && !open_q && (failed_q || !enable_i);
  end
endmodule
