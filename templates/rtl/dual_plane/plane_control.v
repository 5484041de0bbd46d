// Whether one plane is in service. Lowering enable_i closes it to new packets, and it drains.
//
// A probe may be late from load alone, so a late one only hushes the plane: no endpoint sends a new
// packet, acknowledgement or probe. Those in flight then arrive one after another, however many
// they are. The plane has failed only if a reply is still missing when none has come for SILENCE.
//
// A failed plane is given up once the other is in service, or enable_i is low. It closes, and the
// packets that the fault does not touch get GRACE cycles to arrive. Then it goes down: it is held in
// reset, so that nothing can arrive after its loss has been declared, until enable_i is lowered.
module nocgen_plane_control #(
    parameter ENDPOINTS = 4,  // endpoints that report here; at least 1
    parameter SILENCE = 32,   // cycles without a reply that prove a failure; at least 1
    parameter GRACE = 256     // cycles from giving a plane up to its reset; at least 2
) (
    input  wire                 clk_i,
    input  wire                 rst_ni,
    input  wire                 enable_i,
    input  wire                 other_serves_i,
    input  wire [ENDPOINTS-1:0] suspect_i,
    input  wire [ENDPOINTS-1:0] heard_i,
    input  wire [ENDPOINTS-1:0] idle_i,
    output wire                 hush_o,
    output wire                 open_o,
    output wire                 given_up_o,
    output wire                 down_o,
    output wire                 plane_rst_no,
    output wire                 failed_o,
    output wire                 drained_o
);
  generate
    if (SILENCE < 1) begin : g_refuses_silence
      SILENCE_must_be_at_least_1 u_error ();
    end
    if (GRACE < 2) begin : g_refuses_grace
      GRACE_must_be_at_least_2 u_error ();
    end
  endgenerate

  localparam SILENCE_WIDTH = $clog2(SILENCE + 1), TIMER_WIDTH = $clog2(GRACE + 3);
  // A plane's reset takes two cycles.
  localparam [31:0] IS_SILENT = SILENCE, GOES_DOWN = GRACE, IS_RESET = GRACE + 2;

  reg hush_q, open_q, failed_q, given_up_q, down_q, drained_q;
  reg [SILENCE_WIDTH-1:0] silence_q;
  reg [TIMER_WIDTH-1:0] timer_q;
  wire is_reset = timer_q == IS_RESET[TIMER_WIDTH-1:0];
  wire hush = |suspect_i && !failed_q;
  wire is_given_up = given_up_q || (failed_q && (other_serves_i || !enable_i));

  assign {hush_o, open_o, given_up_o, down_o, failed_o, drained_o} = {hush_q, open_q, given_up_q, down_q, failed_q, drained_q};
  assign plane_rst_no = rst_ni && !down_q;

  always @(posedge clk_i) begin
    if (!rst_ni || (is_reset && drained_q && !enable_i)) begin
      {failed_q, given_up_q, down_q} <= 3'd0;
      timer_q <= {TIMER_WIDTH{1'b0}};
    end else begin
      if (hush && silence_q == IS_SILENT[SILENCE_WIDTH-1:0]) failed_q <= 1'b1;
      given_up_q <= is_given_up;
      if (given_up_q && !is_reset) timer_q <= timer_q + 1'b1;
      if (timer_q == GOES_DOWN[TIMER_WIDTH-1:0]) down_q <= 1'b1;
    end
    hush_q <= rst_ni && hush;
    silence_q <= rst_ni && hush && !(|heard_i) ? silence_q + 1'b1 : {SILENCE_WIDTH{1'b0}};
    open_q <= enable_i && !(rst_ni && (hush || is_given_up));
    // The endpoints' reports are a cycle old, so they count only if the plane has stayed closed.
    drained_q <= rst_ni && &idle_i && !open_q && (given_up_q || !enable_i);
  end
endmodule
