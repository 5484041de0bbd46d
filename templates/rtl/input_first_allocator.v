// Separable input-first allocator: each input picks one of its VCs, then each output
// picks one of the inputs that want it. Combinational from request to grant.
// A refused VC stays its input's pick, and asks again.
// The ports are those of the allocator module.
module nocgen_input_first_allocator #(
    parameter INPUTS = 5,   // input ports
    parameter OUTPUTS = 5,  // output ports
    parameter VCS = 2,      // virtual channels of a port
    parameter [8*16-1:0] ARBITER = "round-robin"  // "round-robin" or "matrix"
) (
    input  wire                          clk_i,
    input  wire                          rst_ni,
    input  wire                          tick_i,  // see the arbiter module
    input  wire [VCS*INPUTS-1:0]         request_i,
    input  wire [OUTPUTS*VCS*INPUTS-1:0] target_i,
    input  wire [VCS*INPUTS-1:0]         hold_i,
    input  wire [INPUTS-1:0]             won_i,   // some output granted the input
    output wire [VCS*INPUTS-1:0]         pick_o,
    output wire [OUTPUTS*INPUTS-1:0]     grant_o
);
  nocgen_arbiter #(.N(VCS), .COPIES(INPUTS), .KIND(ARBITER)) u_inputs (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .tick_i   (tick_i),
      .request_i(request_i),
      .used_i   (won_i),
      .hold_i   (hold_i),
      .grant_o  (pick_o)
  );

  wire [OUTPUTS*INPUTS-1:0] wanted_by_output;
  wire [INPUTS*OUTPUTS-1:0] wanted_by_input, grant_by_input;
  wire [OUTPUTS-1:0] is_wanted;
  wire [INPUTS-1:0] pick_holds;
  wire [INPUTS*OUTPUTS-1:0] holds_by_input;

  genvar i, o;
  generate
    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      nocgen_sliced_mux #(.N(VCS), .COPIES(INPUTS)) u_wanted (
          .select_i(pick_o),
          .data_i  (target_i[o*VCS*INPUTS+:VCS*INPUTS]),
          .data_o  (wanted_by_output[o*INPUTS+:INPUTS])
      );
    end
    for (i = 0; i < INPUTS; i = i + 1) begin : g_input
      assign holds_by_input[i*OUTPUTS+:OUTPUTS] = {OUTPUTS{pick_holds[i]}};
    end
  endgenerate

  nocgen_sliced_mux #(.N(VCS), .COPIES(INPUTS)) u_holds (
      .select_i(pick_o),
      .data_i  (hold_i),
      .data_o  (pick_holds)
  );
  nocgen_transpose #(.ROWS(OUTPUTS), .COLUMNS(INPUTS)) u_wanted (
      .rows_i   (wanted_by_output),
      .columns_o(wanted_by_input)
  );
  nocgen_or_slices #(.N(INPUTS), .WIDTH(OUTPUTS)) u_is_wanted (
      .slices_i(wanted_by_input),
      .any_o   (is_wanted)
  );
  nocgen_arbiter #(.N(INPUTS), .COPIES(OUTPUTS), .KIND(ARBITER)) u_outputs (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .tick_i   (tick_i),
      .request_i(wanted_by_input),
      .used_i   (is_wanted),
      .hold_i   (holds_by_input),
      .grant_o  (grant_by_input)
  );
  nocgen_transpose #(.ROWS(INPUTS), .COLUMNS(OUTPUTS)) u_grant (
      .rows_i   (grant_by_input),
      .columns_o(grant_o)
  );
endmodule
