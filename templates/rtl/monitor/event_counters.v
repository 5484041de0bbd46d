// N counters of 32 bits, which wrap.
module nocgen_event_counters #(
    parameter N = 2  // counters; at least 1
) (
    input  wire            clk_i,
    input  wire            clear_i,
    input  wire [N-1:0]    events_i,
    output wire [N*32-1:0] counts_o
);
  genvar n;
  generate
    for (n = 0; n < N; n = n + 1) begin : g_counter
      reg [31:0] count_q;
      always @(posedge clk_i) begin
        if (clear_i) count_q <= 32'd0;
        else if (events_i[n]) count_q <= count_q + 32'd1;
      end
      assign counts_o[n*32+:32] = count_q;
    end
  endgenerate
endmodule
