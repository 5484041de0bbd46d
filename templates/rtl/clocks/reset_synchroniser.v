// Tells one clock domain whether another is in reset. target_rst_no is high only while both are
// out of reset. source_rst_no is the source's reset a cycle later: a register that it clears
// changes only once the news is on its way, so the target never acts on that change.
module nocgen_reset_synchroniser (
    input  wire source_clk_i,
    input  wire source_rst_ni,
    output wire source_rst_no,
    input  wire target_clk_i,
    input  wire target_rst_ni,
    output wire target_rst_no
);
  reg running_q;

  always @(posedge source_clk_i) running_q <= source_rst_ni;

  assign source_rst_no = running_q;

  nocgen_synchroniser u_running (
      .clk_i (target_clk_i),
      .rst_ni(target_rst_ni),
      .data_i(running_q),
      .data_o(target_rst_no)
  );
endmodule
