// Matches input VCs to output ports, at most one VC per input and one input per output,
// and gives each winner a VC of its output. Combinational from request to grant.
// It serves as switch allocator, as VC allocator, or as both at once.
// VC v of input i is bit v*INPUTS + i, and VC v of output o is bit o*OUT_VCS + v.
module nocgen_allocator #(
    parameter INPUTS = 5,            // input ports
    parameter OUTPUTS = 5,           // output ports
    parameter VCS = 2,               // virtual channels of a port
    parameter OUT_VCS = VCS,         // VCs of each output
    parameter [0:0] CHOOSES = 1'b1,  // a request may name several usable VCs
    parameter [8*16-1:0] KIND = "input-first",  // "input-first", "output-first" or "wavefront"
    parameter [8*16-1:0] ARBITER = "round-robin"  // "round-robin" or "matrix"
) (
    input  wire                          clk_i,
    input  wire                          rst_ni,
    input  wire                          tick_i,  // see the arbiter module
    // A bit for each input VC.
    input  wire [VCS*INPUTS-1:0]         request_i,
    input  wire [OUTPUTS*VCS*INPUTS-1:0] target_i,  // a slice for each output; it wants one
    input  wire [OUT_VCS*VCS*INPUTS-1:0] usable_i,  // a slice for each VC there that it can use now
    input  wire [VCS*INPUTS-1:0]         hold_i,    // it asks to stay first if it wins
    output wire [VCS*INPUTS-1:0]         pick_o,    // its input's candidate, known early
    output wire [VCS*INPUTS-1:0]         won_o,
    // A bit for each input.
    output wire [OUT_VCS*INPUTS-1:0]     given_vc_o,  // a slice for each VC that its winner may get
    output wire [OUTPUTS*INPUTS-1:0]     grant_o,     // a slice for each output
    // A bit for each output VC.
    input  wire [OUTPUTS*OUT_VCS-1:0]    empty_i,  // nothing is buffered downstream
    output wire [OUTPUTS*OUT_VCS-1:0]    granted_vc_o
);
  generate
    if (KIND != "input-first" && KIND != "output-first" && KIND != "wavefront") begin : g_refuses_kind
      KIND_is_unknown u_error ();
    end
  endgenerate

  localparam N = VCS * INPUTS;

  wire [INPUTS-1:0] input_won;
  // What each input's candidate wants, can use, and would find empty.
  wire [OUTPUTS*INPUTS-1:0] target;
  wire [OUT_VCS*INPUTS-1:0] usable, empty, chosen;

  genvar o, v;
  generate
    if (KIND == "input-first") begin : g_input_first
      nocgen_input_first_allocator #(
          .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .ARBITER(ARBITER)
      ) u_ports (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .tick_i   (tick_i),
          .request_i(request_i),
          .target_i (target_i),
          .hold_i   (hold_i),
          .won_i    (input_won),
          .pick_o   (pick_o),
          .grant_o  (grant_o)
      );
    end else begin : g_matching
      nocgen_matching_allocator #(
          .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .VCS(VCS), .KIND(KIND), .ARBITER(ARBITER)
      ) u_ports (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .tick_i   (tick_i),
          .request_i(request_i),
          .target_i (target_i),
          .hold_i   (hold_i),
          .pick_o   (pick_o),
          .grant_o  (grant_o)
      );
    end

    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      nocgen_sliced_mux #(.N(VCS), .COPIES(INPUTS)) u_target (
          .select_i(pick_o),
          .data_i  (target_i[o*N+:N]),
          .data_o  (target[o*INPUTS+:INPUTS])
      );
    end

    for (v = 0; v < OUT_VCS; v = v + 1) begin : g_vc
      wire [OUTPUTS-1:0] empty_at;
      for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
        assign empty_at[o] = empty_i[o*OUT_VCS+v];
        assign granted_vc_o[o*OUT_VCS+v] = |(grant_o[o*INPUTS+:INPUTS] & given_vc_o[v*INPUTS+:INPUTS]);
      end
      nocgen_sliced_mux #(.N(VCS), .COPIES(INPUTS)) u_usable (
          .select_i(pick_o),
          .data_i  (usable_i[v*N+:N]),
          .data_o  (usable[v*INPUTS+:INPUTS])
      );
      nocgen_and_or_mux #(.N(OUTPUTS), .WIDTH(INPUTS)) u_empty (
          .select_i(empty_at),
          .data_i  (target),
          .data_o  (empty[v*INPUTS+:INPUTS])
      );
    end
  endgenerate

  // The candidate's VC is chosen while the outputs are still arbitrating.
  nocgen_vc_choice #(.VCS(OUT_VCS), .COPIES(INPUTS)) u_choice (
      .usable_i(usable),
      .empty_i (empty),
      .vc_o    (chosen)
  );
  assign given_vc_o = CHOOSES ? chosen : usable;
  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(INPUTS)) u_input_won (
      .slices_i(grant_o),
      .any_o   (input_won)
  );
  assign won_o = pick_o & {VCS{input_won}};
endmodule
