// Checks that an output with one VC serves packets in turn. While an input asks each time that a
// packet starts there, each other input ends two packets at most. The router's own proof shows that
// a waiting head does ask then, and that packets do not interleave.
/* verilator lint_off WIDTH */  // checks compare and count with unsized numbers
module nocgen_turn_checks #(
    parameter INPUTS = 5
) (
    input wire              clk_i,
    input wire              rst_ni,
    input wire [INPUTS-1:0] request_i,
    input wire [INPUTS-1:0] grant_i,
    input wire              last_i  // of the flit that is granted
);
  // The input in the middle of a packet, if any. One rival is watched, and it may be any.
  reg [INPUTS-1:0] owner_q;
  reg [$clog2(INPUTS+1)-1:0] rival_q;
  always @(posedge clk_i) begin
    rival_q <= rival_q;
    if (!rst_ni) owner_q <= 0;
    else if (|grant_i) owner_q <= last_i ? 0 : grant_i;
  end
  wire starts = |grant_i && owner_q == 0;
  wire interleaves = |grant_i && owner_q != 0 && grant_i != owner_q;
  wire rival_ends = last_i && |(grant_i & (1'b1 << rival_q));

  genvar i;
  generate
    for (i = 0; i < INPUTS; i = i + 1) begin : g_input
      reg [2:0] packets_q;  // a thermometer code
      always @(posedge clk_i) begin
        if (!rst_ni || grant_i[i] || interleaves || (starts && !request_i[i])) packets_q <= 0;
        else if (rival_ends) packets_q <= {packets_q, 1'b1};
      end
      nocgen_assertion u_vc_wait__local (clk_i, rst_ni, packets_q[2]);
    end
  endgenerate
endmodule
/* verilator lint_on WIDTH */
