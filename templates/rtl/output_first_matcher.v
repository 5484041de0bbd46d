// Separable output-first matching: each output makes an offer to one input, then each
// input accepts one of its offers. Combinational from request to grant.
// An output's priority moves only when its offer is accepted.
module nocgen_output_first_matcher #(
    parameter INPUTS = 5,
    parameter OUTPUTS = 5,
    parameter [8*16-1:0] ARBITER = "round-robin",
    parameter BURST_BITS = 3
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire [OUTPUTS*INPUTS-1:0] request_i,  // bit o*INPUTS + i, like the others
    input  wire [INPUTS-1:0]         hold_i,     // the input asks to keep what it was granted
    output wire [OUTPUTS*INPUTS-1:0] grant_o
);
  wire [OUTPUTS*INPUTS-1:0] offer_by_output;
  wire [INPUTS*OUTPUTS-1:0] offer_by_input, accept_by_input;

  genvar i, o;
  generate
    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      wire [INPUTS-1:0] accepted = grant_o[o*INPUTS+:INPUTS];
      nocgen_arbiter #(.N(INPUTS), .KIND(ARBITER), .BURST_BITS(BURST_BITS)) u_arbiter (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .request_i(request_i[o*INPUTS+:INPUTS]),
          .used_i   (|accepted),
          .hold_i   (|(accepted & hold_i)),
          .grant_o  (offer_by_output[o*INPUTS+:INPUTS])
      );
    end

    for (i = 0; i < INPUTS; i = i + 1) begin : g_input
      wire [OUTPUTS-1:0] offers = offer_by_input[i*OUTPUTS+:OUTPUTS];
      nocgen_arbiter #(.N(OUTPUTS), .KIND(ARBITER), .BURST_BITS(BURST_BITS)) u_arbiter (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .request_i(offers),
          .used_i   (|offers),
          .hold_i   (hold_i[i]),
          .grant_o  (accept_by_input[i*OUTPUTS+:OUTPUTS])
      );
    end
  endgenerate

  nocgen_transpose #(.ROWS(OUTPUTS), .COLUMNS(INPUTS)) u_offers (
      .rows_i   (offer_by_output),
      .columns_o(offer_by_input)
  );
  nocgen_transpose #(.ROWS(INPUTS), .COLUMNS(OUTPUTS)) u_accepts (
      .rows_i   (accept_by_input),
      .columns_o(grant_o)
  );
endmodule
