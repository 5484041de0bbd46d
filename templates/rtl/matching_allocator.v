// Allocator that matches ports first. Beside the matching, each pair of ports picks
// which of the input's VCs would use the output. Combinational from request to grant.
// One arbiter per input would not do: grants for other outputs could keep moving it
// past a waiting VC. The ports are those of the allocator module.
module nocgen_matching_allocator #(
    parameter INPUTS = 5,                     // input ports
    parameter OUTPUTS = 5,                    // output ports
    parameter VCS = 2,                        // virtual channels of a port
    parameter [8*16-1:0] KIND = "wavefront",  // "wavefront" or "output-first"
    parameter [8*16-1:0] ARBITER = "round-robin"  // "round-robin" or "matrix"
) (
    input  wire                          clk_i,
    input  wire                          rst_ni,
    input  wire                          tick_i,  // see the arbiter module
    input  wire [VCS*INPUTS-1:0]         request_i,
    input  wire [OUTPUTS*VCS*INPUTS-1:0] target_i,
    input  wire [VCS*INPUTS-1:0]         hold_i,
    output wire [VCS*INPUTS-1:0]         pick_o,
    output wire [OUTPUTS*INPUTS-1:0]     grant_o
);
  generate
    if (KIND != "output-first" && KIND != "wavefront") begin : g_refuses_kind
      KIND_is_unknown u_error ();
    end
  endgenerate

  localparam N = VCS * INPUTS;

  wire [OUTPUTS*INPUTS-1:0] port_request, port_hold;
  wire [OUTPUTS*N-1:0] picks;

  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(N)) u_pick (
      .slices_i(picks),
      .any_o   (pick_o)
  );

  genvar o;
  generate
    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      wire [N-1:0] asking = request_i & target_i[o*N+:N];
      wire [N-1:0] candidate;
      wire [INPUTS-1:0] granted = grant_o[o*INPUTS+:INPUTS];
      nocgen_or_slices #(.N(VCS), .WIDTH(INPUTS)) u_request (
          .slices_i(asking),
          .any_o   (port_request[o*INPUTS+:INPUTS])
      );
      nocgen_arbiter #(.N(VCS), .COPIES(INPUTS), .KIND(ARBITER)) u_vcs (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .tick_i   (tick_i),
          .request_i(asking),
          .used_i   (granted),
          .hold_i   (hold_i),
          .grant_o  (candidate)
      );
      nocgen_sliced_mux #(.N(VCS), .COPIES(INPUTS)) u_holds (
          .select_i(candidate),
          .data_i  (hold_i),
          .data_o  (port_hold[o*INPUTS+:INPUTS])
      );
      assign picks[o*N+:N] = candidate & {VCS{granted}};
    end

    if (KIND == "wavefront") begin : g_wavefront
      nocgen_wavefront_matcher #(
          .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .ARBITER(ARBITER)
      ) u_matcher (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .tick_i   (tick_i),
          .request_i(port_request),
          .hold_i   (port_hold),
          .grant_o  (grant_o)
      );
    end else begin : g_output_first
      nocgen_output_first_matcher #(
          .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .ARBITER(ARBITER)
      ) u_matcher (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .tick_i   (tick_i),
          .request_i(port_request),
          .hold_i   (port_hold),
          .grant_o  (grant_o)
      );
    end
  endgenerate
endmodule
