// Says when a subordinate is cut off: at once when it times out, and on close_i when it owes nothing. It is joined again
// when close_i has been high and is low again, and all the errors have been given.
module nocgen_axi_fence_control (
    input  wire clk_i,
    input  wire rst_ni,
    input  wire close_i,
    input  wire is_idle_i,  // in both directions
    input  wire expires_i,  // in either
    output reg  is_cut_o,
    output reg  timed_out_o,
    output wire holds_o,
    output wire clears_o
);
  assign holds_o = is_cut_o != close_i && !timed_out_o;
  assign clears_o = is_cut_o && close_i;

  always @(posedge clk_i) begin
    timed_out_o <= rst_ni && (expires_i || (timed_out_o && !close_i));
    if (!rst_ni) is_cut_o <= 1'b0;
    else if (expires_i) is_cut_o <= 1'b1;
    else if (holds_o && is_idle_i) is_cut_o <= close_i;
  end
endmodule
