// Copies of a matrix arbiter: the least recently served requester wins. Request r of a copy is
// bit r*COPIES + copy. The grant is combinational. After a used grant the winner goes last,
// but if it holds, it also wins next time if it asks. Lower requesters come first after reset.
module nocgen_matrix_arbiter #(
    parameter N = 4,      // requesters; at least 2
    parameter COPIES = 1  // independent copies that work side by side
) (
    input  wire                clk_i,
    input  wire                rst_ni,
    input  wire [N*COPIES-1:0] request_i,
    input  wire [COPIES-1:0]   used_i,  // the grant was used; never set without a request
    input  wire [N*COPIES-1:0] hold_i,  // this requester stays first if it wins
    output wire [N*COPIES-1:0] grant_o
);
  generate
    if (N < 2) begin : g_refuses_n
      N_must_be_at_least_2 u_error ();
    end
  endgenerate

  wire [N*COPIES-1:0] won = grant_o & {N{used_i}};
  wire [N*COPIES-1:0] beaten_from_below;
  assign beaten_from_below[COPIES-1:0] = {COPIES{1'b0}};

  genvar a;
  generate
    for (a = 1; a < N; a = a + 1) begin : g_row
      reg  [a*COPIES-1:0] loses_q;  // slice b: the lower requester b beats requester a
      wire [a*COPIES-1:0] this_won = {a{won[a*COPIES+:COPIES]}};
      wire [a*COPIES-1:0] lower_won = won[a*COPIES-1:0];
      always @(posedge clk_i) begin
        if (!rst_ni) loses_q <= {a{{COPIES{1'b1}}}};
        else loses_q <= (loses_q & ~lower_won) | this_won;
      end

      nocgen_sliced_mux #(.N(a), .COPIES(COPIES)) u_beaten (
          .select_i(loses_q),
          .data_i  (request_i[a*COPIES-1:0]),
          .data_o  (beaten_from_below[a*COPIES+:COPIES])
      );

      // The requesters that one of the rows up to this one beats.
      wire [(a+1)*COPIES-1:0] beaten;
      wire [a*COPIES-1:0] beats = {a{request_i[a*COPIES+:COPIES]}} & ~loses_q;
      if (a == 1) begin : g_first
        assign beaten = {{COPIES{1'b0}}, beats};
      end else begin : g_next
        assign beaten = {{COPIES{1'b0}}, beats | g_row[a-1].beaten};
      end
    end
  endgenerate

  reg  [N*COPIES-1:0] holder_q;
  wire [COPIES-1:0] holder_asks;
  always @(posedge clk_i) begin
    if (!rst_ni) holder_q <= {N{{COPIES{1'b0}}}};
    else holder_q <= (holder_q & ~{N{used_i}}) | (won & hold_i);
  end
  nocgen_sliced_mux #(.N(N), .COPIES(COPIES)) u_holder_asks (
      .select_i(holder_q),
      .data_i  (request_i),
      .data_o  (holder_asks)
  );

  wire [N*COPIES-1:0] unbeaten = ~beaten_from_below & ~g_row[N-1].beaten;
  assign grant_o = request_i & (holder_q | (unbeaten & ~{N{holder_asks}}));
endmodule
