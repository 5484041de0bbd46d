// Ends a packet after LONGEST flits. The rest follows as further packets to the same endpoint, so
// nothing is lost, and no buffer has to hold more than the switching mode allows.
module nocgen_packet_limiter #(
    parameter LONGEST = 4  // flits in a packet; at least 1
) (
    input  wire clk_i,
    input  wire rst_ni,
    input  wire send_i,
    input  wire last_i,
    output wire last_o,
    output wire too_long_o  // a one-cycle pulse for each packet that is cut
);
  localparam WIDTH = LONGEST > 1 ? $clog2(LONGEST) : 1;
  localparam [31:0] LAST_FLIT = LONGEST - 1;

  reg [WIDTH-1:0] flits_q;
  reg was_cut_q, too_long_q;

  assign last_o = LONGEST == 1 || last_i || flits_q == LAST_FLIT[WIDTH-1:0];
  assign too_long_o = too_long_q;

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      flits_q <= {WIDTH{1'b0}};
      was_cut_q <= 1'b0;
    end else if (send_i) begin
      flits_q <= last_o ? {WIDTH{1'b0}} : flits_q + 1'b1;
      if (last_o) was_cut_q <= !last_i;
    end
    too_long_q <= rst_ni && send_i && last_o && !last_i && !was_cut_q;
  end
endmodule
