// Allocator that matches ports first. Beside the matching, each pair of ports picks
// which of the input's VCs would use the output. Combinational from request to grant.
// One arbiter per input would not do: grants for other outputs could keep moving it
// past a waiting VC.
module nocgen_matching_allocator #(
    parameter INPUTS = 5,
    parameter OUTPUTS = 5,
    parameter VCS = 2,
    parameter [8*16-1:0] KIND = "wavefront",  // or "output-first"
    parameter [8*16-1:0] ARBITER = "round-robin",
    parameter BURST_BITS = 3
) (
    input  wire                          clk_i,
    input  wire                          rst_ni,
    input  wire [INPUTS*VCS-1:0]         request_i,
    input  wire [INPUTS*VCS*OUTPUTS-1:0] target_i,
    input  wire [INPUTS*VCS-1:0]         hold_i,
    output wire [INPUTS*VCS-1:0]         pick_o,
    output wire [OUTPUTS*INPUTS-1:0]     grant_o
);
  wire [OUTPUTS*INPUTS-1:0] port_request;
  wire [INPUTS-1:0] holds;

  genvar i, o;
  generate
    for (i = 0; i < INPUTS; i = i + 1) begin : g_input
      wire [OUTPUTS*VCS-1:0] vcs_by_output, pick_by_output;
      wire [OUTPUTS-1:0] granted;
      wire [VCS-1:0] pick;

      nocgen_transpose #(.ROWS(VCS), .COLUMNS(OUTPUTS)) u_targets (
          .rows_i   (target_i[i*VCS*OUTPUTS+:VCS*OUTPUTS]),
          .columns_o(vcs_by_output)
      );
      for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
        wire [VCS-1:0] asking = request_i[i*VCS+:VCS] & vcs_by_output[o*VCS+:VCS];
        nocgen_arbiter #(.N(VCS), .KIND(ARBITER), .BURST_BITS(BURST_BITS)) u_arbiter (
            .clk_i    (clk_i),
            .rst_ni   (rst_ni),
            .request_i(asking),
            .used_i   (granted[o]),
            .hold_i   (holds[i]),
            .grant_o  (pick_by_output[o*VCS+:VCS])
        );
        assign port_request[o*INPUTS+i] = |asking;
        assign granted[o] = grant_o[o*INPUTS+i];
      end
      nocgen_and_or_mux #(.N(OUTPUTS), .WIDTH(VCS)) u_pick (
          .select_i(granted),
          .data_i  (pick_by_output),
          .data_o  (pick)
      );
      assign holds[i] = |(pick & hold_i[i*VCS+:VCS]);
      assign pick_o[i*VCS+:VCS] = pick;
    end

    if (KIND == "wavefront") begin : g_wavefront
      nocgen_wavefront_matcher #(
          .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .ARBITER(ARBITER), .BURST_BITS(BURST_BITS)
      ) u_matcher (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .request_i(port_request),
          .hold_i   (holds),
          .grant_o  (grant_o)
      );
    end else begin : g_output_first
      nocgen_output_first_matcher #(
          .INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .ARBITER(ARBITER), .BURST_BITS(BURST_BITS)
      ) u_matcher (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .request_i(port_request),
          .hold_i   (holds),
          .grant_o  (grant_o)
      );
    end
  endgenerate
endmodule
