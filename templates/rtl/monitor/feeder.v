// The input that last sent a flit to one VC of an output, and so answers for the flits that wait beyond the switch.
module nocgen_feeder #(
    parameter INPUTS = 2,  // the router's inputs; 1 to 64
    parameter SPEEDUP = 1  // crossbar inputs for each input of the router
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire                      send_i,
    input  wire [SPEEDUP*INPUTS-1:0] grant_i,  // of that output
    output wire [5:0]                input_o
);
  reg [5:0] input_q, winner;

  integer s, i;
  always @* begin
    winner = 6'd0;
    for (s = 0; s < SPEEDUP; s = s + 1)
      for (i = 0; i < INPUTS; i = i + 1) winner = winner | i[5:0] & {6{grant_i[s*INPUTS+i]}};
  end

  always @(posedge clk_i) begin
    if (!rst_ni) input_q <= 6'd0;
    else if (send_i) input_q <= winner;
  end

  assign input_o = input_q;
endmodule
