// Matrix arbiter: the least recently served requester wins. The grant is combinational.
// After a used grant the winner goes last, or first if it holds.
// Lower requesters come first after reset. The state is N(N-1)/2 bits.
module nocgen_matrix_arbiter #(
    parameter N = 4  // at least 2
) (
    input  wire         clk_i,
    input  wire         rst_ni,
    input  wire [N-1:0] request_i,
    input  wire         used_i,  // the grant was used; never set without a request
    input  wire         hold_i,  // the winner stays first
    output wire [N-1:0] grant_o
);
  genvar a, b;
  generate
    for (a = 1; a < N; a = a + 1) begin : g_row
      reg  [a-1:0] loses_q;  // bit b: the lower requester b beats requester a
      wire [a-1:0] lower_won = grant_o[a-1:0];
      always @(posedge clk_i) begin
        if (!rst_ni) loses_q <= {a{1'b1}};
        else if (used_i) begin
          if (grant_o[a]) loses_q <= {a{!hold_i}};
          else loses_q <= hold_i ? loses_q | lower_won : loses_q & ~lower_won;
        end
      end
    end

    for (a = 0; a < N; a = a + 1) begin : g_grant
      wire [N-1:0] beaten_by;
      for (b = 0; b < N; b = b + 1) begin : g_rival
        if (b < a) begin : g_lower
          assign beaten_by[b] = g_row[a].loses_q[b];
        end else if (b > a) begin : g_higher
          assign beaten_by[b] = !g_row[b].loses_q[a];
        end else begin : g_self
          assign beaten_by[b] = 1'b0;
        end
      end
      assign grant_o[a] = request_i[a] && !(|(request_i & beaten_by));
    end
  endgenerate
endmodule
