// Takes one access at a time to another clock, and its answer back. Only a request and an acknowledgement are
// synchronised: each word waits in a register meanwhile. Both return to zero, so the far side may be reset when idle.
module nocgen_segment_crossing #(
    parameter REQUEST_WIDTH = 8,    // bits of an access
    parameter ANSWER_WIDTH = 8,     // bits of its answer
    parameter [0:0] CANCELS = 1'b0  // cancel_i is used
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    output wire                     free_o,
    input  wire                     start_i,   // only with free_o
    input  wire [REQUEST_WIDTH-1:0] request_i,
    input  wire                     cancel_i,  // between start_i and answered_o; the far side then stops waiting
    output wire                     answered_o,
    output reg  [ANSWER_WIDTH-1:0]  answer_o,

    input  wire                     bus_clk_i,
    input  wire                     bus_rst_ni,
    output wire                     start_o,
    output reg  [REQUEST_WIDTH-1:0] request_o,
    input  wire                     answered_i,
    input  wire [ANSWER_WIDTH-1:0]  answer_i
);
  reg asks_q, waiting_q, acknowledges_q;
  wire asked, acknowledged, cancelled;

  assign free_o = !asks_q && !acknowledged;
  assign answered_o = asks_q && acknowledged;
  always @(posedge clk_i) begin
    asks_q <= rst_ni && (start_i || (asks_q && !acknowledged));
    if (start_i) request_o <= request_i;
  end

  wire ends = (waiting_q && answered_i) || cancelled;
  assign start_o = asked && !waiting_q && !acknowledges_q && !cancelled;
  always @(posedge bus_clk_i) begin
    waiting_q <= bus_rst_ni && (start_o || (waiting_q && !ends));
    acknowledges_q <= bus_rst_ni && asked && (acknowledges_q || ends);
    if (waiting_q) answer_o <= answer_i;
  end

  nocgen_synchroniser u_asked (.clk_i(bus_clk_i), .rst_ni(bus_rst_ni), .data_i(asks_q), .data_o(asked));
  nocgen_synchroniser u_acknowledged (.clk_i(clk_i), .rst_ni(rst_ni), .data_i(acknowledges_q), .data_o(acknowledged));

  generate
    if (CANCELS) begin : g_cancels
      reg cancels_q;
      always @(posedge clk_i) cancels_q <= rst_ni && (cancel_i || cancels_q) && !acknowledged;
      nocgen_synchroniser u_cancelled (.clk_i(bus_clk_i), .rst_ni(bus_rst_ni), .data_i(cancels_q), .data_o(cancelled));
    end else begin : g_waits
      wire unused_cancel = cancel_i;
      assign cancelled = 1'b0;
    end
  endgenerate
endmodule
