// Matches input VCs to output ports, at most one VC per input and one input per output,
// and gives each winner a VC of its output. Combinational from request to grant.
// It serves as switch allocator, as VC allocator, or as both at once.
// Input VC v of input i has index i*VCS + v.
module nocgen_allocator #(
    parameter INPUTS = 5,
    parameter OUTPUTS = 5,
    parameter VCS = 2,
    parameter [8*16-1:0] KIND = "input-first",  // or "output-first", "wavefront"
    parameter [8*16-1:0] ARBITER = "round-robin",
    parameter BURST_BITS = 3
) (
    input  wire                          clk_i,
    input  wire                          rst_ni,
    // Per input VC.
    input  wire [INPUTS*VCS-1:0]         request_i,
    input  wire [INPUTS*VCS*OUTPUTS-1:0] target_i,  // the one output that it wants
    input  wire [INPUTS*VCS*VCS-1:0]     usable_i,  // the VCs there that it can use now
    input  wire [INPUTS*VCS-1:0]         hold_i,    // it asks to stay first if it wins
    output wire [INPUTS*VCS-1:0]         pick_o,    // its input's candidate, known early
    output wire [INPUTS*VCS-1:0]         won_o,
    // Per input.
    output wire [INPUTS*VCS-1:0]         given_vc_o,  // the output VC of its winner
    // Per output.
    input  wire [OUTPUTS*VCS-1:0]        empty_i,  // VCs with nothing buffered downstream
    output wire [OUTPUTS*INPUTS-1:0]     grant_o,
    output wire [OUTPUTS*VCS-1:0]        granted_vc_o
);
  wire [INPUTS-1:0] input_won;

  genvar i, o;
  generate
    if (KIND == "input-first") begin : g_input_first
      nocgen_input_first_allocator #(
          .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .ARBITER(ARBITER), .BURST_BITS(BURST_BITS)
      ) u_ports (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .request_i(request_i),
          .target_i (target_i),
          .hold_i   (hold_i),
          .pick_o   (pick_o),
          .grant_o  (grant_o)
      );
    end else begin : g_matching
      nocgen_matching_allocator #(
          .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .KIND(KIND), .ARBITER(ARBITER),
          .BURST_BITS(BURST_BITS)
      ) u_ports (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .request_i(request_i),
          .target_i (target_i),
          .hold_i   (hold_i),
          .pick_o   (pick_o),
          .grant_o  (grant_o)
      );
    end

    // The candidate's VC is chosen while the outputs are still arbitrating.
    for (i = 0; i < INPUTS; i = i + 1) begin : g_input
      wire [VCS-1:0] pick = pick_o[i*VCS+:VCS];
      wire [OUTPUTS-1:0] target;
      wire [VCS-1:0] usable, empty;

      nocgen_and_or_mux #(.N(VCS), .WIDTH(OUTPUTS)) u_target (
          .select_i(pick),
          .data_i  (target_i[i*VCS*OUTPUTS+:VCS*OUTPUTS]),
          .data_o  (target)
      );
      nocgen_and_or_mux #(.N(VCS), .WIDTH(VCS)) u_usable (
          .select_i(pick),
          .data_i  (usable_i[i*VCS*VCS+:VCS*VCS]),
          .data_o  (usable)
      );
      nocgen_and_or_mux #(.N(OUTPUTS), .WIDTH(VCS)) u_empty (
          .select_i(target),
          .data_i  (empty_i),
          .data_o  (empty)
      );
      nocgen_vc_choice #(.VCS(VCS)) u_choice (
          .usable_i(usable),
          .empty_i (empty),
          .vc_o    (given_vc_o[i*VCS+:VCS])
      );
      assign won_o[i*VCS+:VCS] = pick & {VCS{input_won[i]}};
    end

    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      nocgen_and_or_mux #(.N(INPUTS), .WIDTH(VCS)) u_vc (
          .select_i(grant_o[o*INPUTS+:INPUTS]),
          .data_i  (given_vc_o),
          .data_o  (granted_vc_o[o*VCS+:VCS])
      );
    end
  endgenerate

  nocgen_and_or_mux #(.N(OUTPUTS), .WIDTH(INPUTS)) u_input_won (
      .select_i({OUTPUTS{1'b1}}),
      .data_i  (grant_o),
      .data_o  (input_won)
  );
endmodule
