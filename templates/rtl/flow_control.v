// What each output VC knows of the buffer that it feeds. Output VC v of output o has index o*VCS + v.
// FLOW says how links find that out; ejection ports always count credits.
//
//   credit       a credit for each flit
//   cut-through  the same, and a packet starts only where PACKET flits fit
//   bubble       the same, and every packet counts as PACKET flits until its tail is credited
//   shared       credits for a buffer that the VCs share
//   on-off       credit_i is a level, and means stop
module nocgen_flow_control #(
    parameter OUTPUTS = 5,                  // output ports
    parameter VCS = 2,                      // virtual channels of a port
    parameter DEPTH = 4,                    // the most flits that a VC holds
    parameter [OUTPUTS*16-1:0] DEPTHS = 0,  // each output's, unless all are DEPTH
    parameter EJECTION_PORTS = 1,           // the lowest outputs, which face endpoints
    parameter [8*16-1:0] FLOW = "credit",   // "credit", "cut-through", "bubble", "shared" or "on-off"
    parameter PACKET = 1                    // flits in the longest packet
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire [OUTPUTS*VCS-1:0] send_i,
    input  wire [OUTPUTS-1:0]     last_i,
    input  wire [OUTPUTS*VCS-1:0] credit_i,
    output wire [OUTPUTS*VCS-1:0] room_o,   // for a flit
    output wire [OUTPUTS*VCS-1:0] start_o,  // for a new packet
    output wire [OUTPUTS*VCS-1:0] spare_o,  // for a new packet that must leave a bubble
    output wire [OUTPUTS*VCS-1:0] empty_o,
    output wire [OUTPUTS*VCS-1:0] next_start_o,
    output wire [OUTPUTS*VCS-1:0] next_empty_o
);
  generate
    if (FLOW != "credit" && FLOW != "cut-through" && FLOW != "bubble" && FLOW != "shared" && FLOW != "on-off") begin : g_refuses_flow
      FLOW_is_unknown u_error ();
    end
  endgenerate

  // Outputs that are all alike share one wide counter, which simulates faster.
  localparam GROUPS = FLOW == "credit" && DEPTHS == 0 ? 1 : OUTPUTS;
  localparam N = OUTPUTS * VCS / GROUPS;

  wire unused_unless_bubble = |last_i;

  genvar g, v;
  generate
    for (g = 0; g < GROUPS; g = g + 1) begin : g_group
      localparam SLOTS = DEPTHS == 0 ? DEPTH : {16'd0, DEPTHS[g*16+:16]};
      wire [N-1:0] send = send_i[g*N+:N], credit = credit_i[g*N+:N];
      wire [N-1:0] room, start, spare, empty, next_start, next_empty;

      if (FLOW == "credit" || g < EJECTION_PORTS) begin : g_credits
        nocgen_credit_counter #(.N(N), .DEPTH(SLOTS)) u_credits (
            .clk_i(clk_i), .rst_ni(rst_ni), .spend_i(send), .refund_i(credit),
            .room_o(room), .empty_o(empty), .next_room_o(next_start), .next_empty_o(next_empty)
        );
        assign {start, spare} = {2{room}};
      end else if (FLOW == "shared") begin : g_shared
        nocgen_shared_credits #(.VCS(VCS), .DEPTH(SLOTS)) u_credits (
            .clk_i(clk_i), .rst_ni(rst_ni), .spend_i(send), .refund_i(credit),
            .room_o(room), .empty_o(empty), .next_room_o(next_start), .next_empty_o(next_empty)
        );
        assign {start, spare} = {2{room}};
      end else if (FLOW == "on-off") begin : g_on_off
        reg [N-1:0] on_q;
        wire unused_send = |send;
        always @(posedge clk_i) on_q <= rst_ni ? ~credit : {N{1'b1}};
        assign {room, start, spare, empty} = {4{on_q}};
        assign {next_start, next_empty} = {2{~credit}};
      end else begin : g_packets
        for (v = 0; v < VCS; v = v + 1) begin : g_vc
          nocgen_packet_credits #(.DEPTH(SLOTS), .PACKET(PACKET), .PADS(FLOW == "bubble")) u_credits (
              .clk_i(clk_i), .rst_ni(rst_ni), .spend_i(send[v]), .last_i(last_i[g]), .refund_i(credit[v]),
              .room_o(room[v]), .start_o(start[v]), .spare_o(spare[v]), .empty_o(empty[v]),
              .next_start_o(next_start[v]), .next_empty_o(next_empty[v])
          );
        end
      end

      assign {room_o[g*N+:N], start_o[g*N+:N], spare_o[g*N+:N], empty_o[g*N+:N]} = {room, start, spare, empty};
      assign {next_start_o[g*N+:N], next_empty_o[g*N+:N]} = {next_start, next_empty};
    end
  endgenerate
endmodule
