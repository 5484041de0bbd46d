// Detaches one member of a segment when no burst is at it, and meanwhile holds its driver in reset.
// Detaching needs no edge of the member's clock. Attaching waits until that clock has reset the driver.
module nocgen_segment_fence #(
    parameter [0:0] CROSSES = 1'b0  // the member's clock is not the fabric's
) (
    input  wire clk_i,
    input  wire rst_ni,
    input  wire detach_i,
    input  wire in_use_i,
    output reg  detached_o,
    input  wire bus_clk_i,
    input  wire bus_rst_ni,
    output wire driver_rst_no
);
  reg clear_q;
  wire clears, cleared;
  wire closes = detach_i && (!in_use_i || detached_o);

  assign driver_rst_no = bus_rst_ni && !clears;
  always @(posedge clk_i) begin
    clear_q <= rst_ni && (clear_q ? detach_i || !cleared : closes && !cleared);
    detached_o <= rst_ni && (closes || clear_q || cleared);
  end

  generate
    if (CROSSES) begin : g_crossing
      nocgen_synchroniser u_there (.clk_i(bus_clk_i), .rst_ni(bus_rst_ni), .data_i(clear_q), .data_o(clears));
      nocgen_synchroniser u_back (.clk_i(clk_i), .rst_ni(rst_ni), .data_i(clears), .data_o(cleared));
    end else begin : g_direct
      wire unused_clock = bus_clk_i;
      assign {clears, cleared} = {2{clear_q}};
    end
  endgenerate
endmodule
