// An input of a circuit router: one register, in which a probe waits for its output, and which each beat passes.
// At a sender's input, the first beat of a message stands in for the probe, and beats wait there for go.
module nocgen_circuit_input #(
    parameter OUTPUTS = 3,   // of the router
    parameter WIDTH = 8,     // bits of a flit, whose highest ends its message
    parameter IS_LINK = 1    // otherwise a sender's, with ready and valid
) (
    input  wire               clk_i,
    input  wire               rst_ni,
    input  wire               valid_i,
    input  wire               probe_i,
    output wire               ready_o,    // on a link, go: the circuit is whole, and its receiver has room
    input  wire [OUTPUTS-1:0] route_i,
    input  wire [WIDTH-1:0]   flit_i,
    output reg  [OUTPUTS-1:0] wants_o,    // the outputs that a waiting probe may take
    input  wire               granted_i,
    input  wire               go_i,       // from the output that it holds
    output wire               holds_o,
    output wire               moves_o,
    output reg  [WIDTH-1:0]   flit_o
);
  reg valid_q, go_q;
  wire starts, loads, last_arrives;

  assign holds_o = valid_q || |wants_o;
  always @(posedge clk_i) begin
    // Go falls as soon as the end is seen, so the next probe cannot take it for its own.
    go_q <= rst_ni && go_i && !last_arrives && !(moves_o && flit_o[WIDTH-1]);
    if (!rst_ni) valid_q <= 1'b0;
    else if (loads) valid_q <= valid_i;
    if (!rst_ni || granted_i) wants_o <= {OUTPUTS{1'b0}};
    else if (starts) wants_o <= route_i;
    if (loads) flit_o <= flit_i;
  end

  generate
    if (IS_LINK > 0) begin : g_link
      assign {ready_o, moves_o} = {go_q, valid_q};
      assign {starts, loads, last_arrives} = {probe_i, ~|wants_o, valid_i && flit_i[WIDTH-1]};
    end else begin : g_sender
      reg in_message_q;
      wire unused_probe = probe_i;
      assign {ready_o, moves_o} = {loads, valid_q && go_q};
      assign loads = !valid_q || go_q;
      assign {starts, last_arrives} = {valid_i && loads && !in_message_q, 1'b0};
      always @(posedge clk_i) begin
        if (!rst_ni) in_message_q <= 1'b0;
        else if (valid_i && loads) in_message_q <= !flit_i[WIDTH-1];
      end
    end
  endgenerate

`ifdef nocgen_ASSERTIONS
  nocgen_assertion u_buffers__shared (clk_i, rst_ni, IS_LINK > 0 && (valid_i || probe_i) && !loads);
`endif
endmodule
