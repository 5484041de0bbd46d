// What the protocol lets the sender on a link do, from the flits that it has sent and the answers.
/* verilator lint_off WIDTH */  // checks compare and count with unsized numbers
module nocgen_link_model #(
    parameter VCS = 2,
    parameter DEPTH = 4,
    parameter [8*16-1:0] FLOW = "credit",
    parameter PACKET = 1,
    parameter DELAY = 1  // for on-off, the cycles until a stop takes effect
) (
    input  wire           clk_i,
    input  wire           rst_ni,
    input  wire [VCS-1:0] send_i,
    input  wire [VCS-1:0] credit_i,
    output wire [VCS-1:0] is_blocked_o,
    output wire [VCS-1:0] lacks_packet_o,  // PACKET flits may not fit
    output wire [VCS-1:0] all_credited_o
);
  genvar v, k;
  generate
    if (FLOW == "on-off") begin : g_on_off
      nocgen_pipe #(.STAGES(DELAY), .CONTROL_WIDTH(VCS), .DATA_WIDTH(1)) u_stop (
          .clk_i(clk_i), .rst_ni(rst_ni), .control_i(credit_i), .data_i(1'b0), .control_o(is_blocked_o), .data_o()
      );
      assign {lacks_packet_o, all_credited_o} = {is_blocked_o, ~is_blocked_o};
    end else begin : g_credits
      localparam SHARE = DEPTH > VCS + 1 ? 2 : 1;
      wire [VCS-1:0] is_full, has_one, has_its_share;
      reg  [DEPTH-1:0] common_q;  // the flits beyond each VC's first, as a thermometer code
      wire takes = |(send_i & ~credit_i & ~all_credited_o), frees = |(credit_i & ~send_i & ~has_one);
      always @(posedge clk_i)
        common_q <= !rst_ni ? 1 : takes == frees ? common_q : takes ? {common_q, 1'b1} : common_q >> 1;
      for (v = 0; v < VCS; v = v + 1) begin : g_vc
        reg [DEPTH-1:0] owed_q;
        always @(posedge clk_i)
          owed_q <= !rst_ni ? 0 : send_i[v] == credit_i[v] ? owed_q : send_i[v] ? {owed_q, 1'b1} : owed_q >> 1;
        assign {is_full[v], has_one[v], all_credited_o[v]} = {owed_q[DEPTH-1], owed_q >> 1 == 0, owed_q == 0};
        assign lacks_packet_o[v] = owed_q[DEPTH-PACKET];
        wire [DEPTH-1:0] is_too_many;  // it holds over k flits, and at most k / SHARE common slots are free
        for (k = 0; k < DEPTH; k = k + 1) begin : g_level
          assign is_too_many[k] = owed_q[k] && common_q[DEPTH-1-k/SHARE];
        end
        assign has_its_share[v] = |is_too_many;
      end
      assign is_blocked_o = FLOW == "shared" ? has_its_share : is_full;
    end
  endgenerate
endmodule
/* verilator lint_on WIDTH */
