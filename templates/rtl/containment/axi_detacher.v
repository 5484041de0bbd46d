// Takes an endpoint out of the fabric, and brings it back. detached_o follows detach_i, in a handshake of four phases.
// While it is out, both sides of its clock crossing are held in reset, so its own clock may stop and its reset may come
// alone. It is back only when its side has left that reset.
module nocgen_axi_detacher #(
    parameter [0:0] CROSSES = 1'b1,     // the endpoint has a clock of its own
    parameter [0:0] FENCE_THERE = 1'b1  // and its fence runs on that clock
) (
    input  wire clk_i,
    input  wire rst_ni,
    input  wire port_clk_i,
    input  wire port_rst_ni,
    input  wire detach_i,
    output reg  detached_o,
    output wire close_o,     // these two are on the fence's clock, and drained_i comes from a register
    input  wire drained_i,
    output wire rst_no,      // for the crossing's side on clk_i,
    output wire port_rst_no  // and for the endpoint's
);
  localparam [2:0] STARTING = 3'd0, IN = 3'd1, DRAINING = 3'd2, OUT = 3'd3, WAKING = 3'd4, OPENING = 3'd5;

  reg [2:0] state_q, state;
  reg is_open_q, may_run_q;
  wire drained, port_runs;

  always @* begin
    case (state_q)
      STARTING: state = detach_i ? OUT : OPENING;
      IN:       state = detach_i ? DRAINING : IN;
      DRAINING: state = drained ? OUT : DRAINING;
      OUT:      state = !detach_i && !port_runs ? WAKING : OUT;
      WAKING:   state = port_runs ? OPENING : WAKING;
      default:  state = drained ? OPENING : IN;
    endcase
    if (!rst_ni) state = STARTING;
  end

  assign rst_no = rst_ni && may_run_q;
  always @(posedge clk_i) begin
    {state_q, is_open_q, may_run_q} <= {state, state == IN || state == OPENING, state != OUT && state != STARTING};
    detached_o <= state == OUT || state == WAKING || (state == OPENING && detached_o);
  end

  generate
    if (CROSSES) begin : g_crossing
      reg port_runs_q;
      wire may_run;
      assign port_rst_no = port_rst_ni && may_run;
      always @(posedge port_clk_i) port_runs_q <= port_rst_no;
      nocgen_synchroniser u_may_run (.clk_i(port_clk_i), .rst_ni(port_rst_ni), .data_i(may_run_q), .data_o(may_run));
      nocgen_synchroniser u_port_runs (.clk_i(clk_i), .rst_ni(rst_ni), .data_i(port_runs_q), .data_o(port_runs));
    end else begin : g_one_clock
      wire unused_clock = &{1'b0, port_clk_i, port_rst_ni};
      assign {port_rst_no, port_runs} = {rst_no, may_run_q};
    end

    if (CROSSES && FENCE_THERE) begin : g_fence_there
      // Both resets mean closed and drained.
      wire is_open, is_busy;
      assign {close_o, drained} = {!is_open, !is_busy};
      nocgen_synchroniser u_open (.clk_i(port_clk_i), .rst_ni(port_rst_ni), .data_i(is_open_q), .data_o(is_open));
      nocgen_synchroniser u_busy (.clk_i(clk_i), .rst_ni(rst_ni), .data_i(!drained_i), .data_o(is_busy));
    end else begin : g_fence_here
      assign {close_o, drained} = {!is_open_q, drained_i};
    end
  endgenerate
endmodule
