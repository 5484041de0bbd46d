// Finds the inputs that are in a ring of waits.
//
// Each packet names the first output that it may take. An input is suspect if that link's buffer has been full throughout
// the watch. A suspect is then frozen, and in each cycle sends a probe on that link, for as long as it gets one itself.
// Where waits only lead up to a ring, or to no ring, the probes run out. Those that last for as many cycles as the network
// has links must have come back to where they were, and all inputs of such a ring know it in the same cycle.
module nocgen_recovery_probes #(
    parameter INPUTS = 3,  // of the router
    parameter OUTPUTS = 3  // of the router
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire                      rests_i,
    input  wire                      checks_i,
    input  wire [INPUTS*OUTPUTS-1:0] routes_i,
    input  wire [INPUTS-1:0]         is_still_i,  // a link's input that neither sends nor is granted
    input  wire [OUTPUTS-1:0]        is_stuck_i,  // a link that is idle, and has no credit
    input  wire [INPUTS-1:0]         probes_i,
    output reg  [OUTPUTS-1:0]        probes_o,
    output wire [INPUTS*OUTPUTS-1:0] named_o,
    output wire [INPUTS-1:0]         is_frozen_o  // at the end of the check, it is in a ring
);
  reg [INPUTS-1:0] is_suspect_q;
  wire [INPUTS-1:0] is_blocked;
  integer k;

  assign is_frozen_o = is_suspect_q & {INPUTS{checks_i}};
  always @(posedge clk_i) begin
    if (!rst_ni || rests_i) is_suspect_q <= {INPUTS{1'b1}};
    else is_suspect_q <= is_suspect_q & (checks_i ? probes_i : is_blocked);
  end

  always @* begin
    probes_o = {OUTPUTS{1'b0}};
    for (k = 0; k < INPUTS; k = k + 1) probes_o = probes_o | (named_o[k*OUTPUTS+:OUTPUTS] & {OUTPUTS{is_frozen_o[k]}});
  end

  genvar i;
  generate
    for (i = 0; i < INPUTS; i = i + 1) begin : g_input
      wire [OUTPUTS-1:0] unused_above;
      wire unused_any;
      assign is_blocked[i] = is_still_i[i] && |(named_o[i*OUTPUTS+:OUTPUTS] & is_stuck_i);
      nocgen_priority #(.N(OUTPUTS)) u_named (
          .request_i(routes_i[i*OUTPUTS+:OUTPUTS]),
          .first_o  (named_o[i*OUTPUTS+:OUTPUTS]),
          .above_o  (unused_above),
          .any_o    (unused_any)
      );
    end
  endgenerate
endmodule
