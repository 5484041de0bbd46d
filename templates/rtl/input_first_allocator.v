// Separable input-first allocator: each input picks one of its VCs, then each output
// picks one of the inputs that want it. Combinational from request to grant.
// An input's priority moves only when it wins, so a refused VC asks again.
module nocgen_input_first_allocator #(
    parameter INPUTS = 5,
    parameter OUTPUTS = 5,
    parameter VCS = 2,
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
  wire [INPUTS*OUTPUTS-1:0] wanted_by_input;
  wire [OUTPUTS*INPUTS-1:0] wanted_by_output;
  wire [INPUTS-1:0] holds, won;

  genvar i, o;
  generate
    for (i = 0; i < INPUTS; i = i + 1) begin : g_input
      wire [VCS-1:0] pick;
      nocgen_arbiter #(.N(VCS), .KIND(ARBITER), .BURST_BITS(BURST_BITS)) u_arbiter (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .request_i(request_i[i*VCS+:VCS]),
          .used_i   (won[i]),
          .hold_i   (holds[i]),
          .grant_o  (pick)
      );
      nocgen_and_or_mux #(.N(VCS), .WIDTH(OUTPUTS)) u_target (
          .select_i(pick),
          .data_i  (target_i[i*VCS*OUTPUTS+:VCS*OUTPUTS]),
          .data_o  (wanted_by_input[i*OUTPUTS+:OUTPUTS])
      );
      assign holds[i] = |(pick & hold_i[i*VCS+:VCS]);
      assign pick_o[i*VCS+:VCS] = pick;
    end

    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      wire [INPUTS-1:0] wanted = wanted_by_output[o*INPUTS+:INPUTS];
      wire [INPUTS-1:0] grant;
      nocgen_arbiter #(.N(INPUTS), .KIND(ARBITER), .BURST_BITS(BURST_BITS)) u_arbiter (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .request_i(wanted),
          .used_i   (|wanted),
          .hold_i   (|(grant & holds)),
          .grant_o  (grant)
      );
      assign grant_o[o*INPUTS+:INPUTS] = grant;
    end
  endgenerate

  nocgen_transpose #(.ROWS(INPUTS), .COLUMNS(OUTPUTS)) u_wanted (
      .rows_i   (wanted_by_input),
      .columns_o(wanted_by_output)
  );
  nocgen_and_or_mux #(.N(OUTPUTS), .WIDTH(INPUTS)) u_won (
      .select_i({OUTPUTS{1'b1}}),
      .data_i  (grant_o),
      .data_o  (won)
  );
endmodule
