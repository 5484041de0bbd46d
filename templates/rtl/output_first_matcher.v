// Separable output-first matching: each output makes an offer to one input, then each
// input accepts one of its offers. Combinational from request to grant.
// An offer stands until it is accepted.
module nocgen_output_first_matcher #(
    parameter INPUTS = 5,   // input ports
    parameter OUTPUTS = 5,  // output ports
    parameter [8*16-1:0] ARBITER = "round-robin"  // "round-robin" or "matrix"
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire                      tick_i,  // see the arbiter module
    input  wire [OUTPUTS*INPUTS-1:0] request_i,  // bit o*INPUTS + i, like the others
    input  wire [OUTPUTS*INPUTS-1:0] hold_i,     // the request asks to stay first if it wins
    output wire [OUTPUTS*INPUTS-1:0] grant_o
);
  wire [OUTPUTS*INPUTS-1:0] offer;
  wire [INPUTS-1:0] has_offer;

  genvar o;
  generate
    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      wire [INPUTS-1:0] accepted = grant_o[o*INPUTS+:INPUTS];
      nocgen_arbiter #(.N(INPUTS), .KIND(ARBITER)) u_arbiter (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .tick_i   (tick_i),
          .request_i(request_i[o*INPUTS+:INPUTS]),
          .used_i   (|accepted),
          .hold_i   (hold_i[o*INPUTS+:INPUTS]),
          .grant_o  (offer[o*INPUTS+:INPUTS])
      );
    end
  endgenerate

  nocgen_or_slices #(.N(OUTPUTS), .WIDTH(INPUTS)) u_has_offer (
      .slices_i(offer),
      .any_o   (has_offer)
  );
  nocgen_arbiter #(.N(OUTPUTS), .COPIES(INPUTS), .KIND(ARBITER)) u_inputs (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .tick_i   (tick_i),
      .request_i(offer),
      .used_i   (has_offer),
      .hold_i   (hold_i),
      .grant_o  (grant_o)
  );
endmodule
