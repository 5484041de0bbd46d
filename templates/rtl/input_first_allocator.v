// Separable input-first allocator: each input picks one of its VCs, then each output
// picks one of the inputs that want it. Combinational from request to grant.
// An input's priority moves only when it wins, so a refused VC asks again.
// The ports are those of the allocator module.
module nocgen_input_first_allocator #(
    parameter INPUTS = 5,
    parameter OUTPUTS = 5,
    parameter VCS = 2,
    parameter [8*16-1:0] ARBITER = "round-robin",
    parameter BURST_BITS = 3
) (
    input  wire                          clk_i,
    input  wire                          rst_ni,
    input  wire [VCS*INPUTS-1:0]         request_i,
    input  wire [OUTPUTS*VCS*INPUTS-1:0] target_i,
    input  wire [INPUTS-1:0]             hold_i,  // each input's pick asks to stay first
    input  wire [INPUTS-1:0]             won_i,   // some output granted the input
    output wire [VCS*INPUTS-1:0]         pick_o,
    output wire [OUTPUTS*INPUTS-1:0]     grant_o
);
  nocgen_arbiter #(.N(VCS), .LANES(INPUTS), .KIND(ARBITER), .BURST_BITS(BURST_BITS)) u_inputs (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .request_i(request_i),
      .used_i   (won_i),
      .hold_i   (hold_i),
      .grant_o  (pick_o)
  );

  genvar o;
  generate
    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      wire [INPUTS-1:0] wanted, grant;
      nocgen_lane_mux #(.N(VCS), .LANES(INPUTS)) u_wanted (
          .select_i(pick_o),
          .data_i  (target_i[o*VCS*INPUTS+:VCS*INPUTS]),
          .data_o  (wanted)
      );
      nocgen_arbiter #(.N(INPUTS), .KIND(ARBITER), .BURST_BITS(BURST_BITS)) u_arbiter (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .request_i(wanted),
          .used_i   (|wanted),
          .hold_i   (|(grant & hold_i)),
          .grant_o  (grant)
      );
      assign grant_o[o*INPUTS+:INPUTS] = grant;
    end
  endgenerate
endmodule
