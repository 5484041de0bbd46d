// The AXI4-Lite port that reads every router's monitor, over a ring that starts and ends here.
// It serves one access at a time, reads and writes in turn, and answers once the access has been
// round the ring. An address with no register, or a write to any but the first, gets SLVERR.
//
//   0x0  control   bit 0 freezes the counters; writing bit 1 clears them and the watchdog
//   0x4  watchdog  {fired, 7'd0, router[15:0], port[7:0]}
//   0x8  cycles    counted since the last clear
//   0xc  routers   their number
//   0x400 * (router + 1) + 0x10 * port    the monitors' registers
module nocgen_monitor_port #(
    parameter ROUTERS = 4,      // monitors on the ring; 1 to 2**ROUTER_WIDTH
    parameter ROUTER_WIDTH = 2  // bits of a router's number; 1 to 16
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire                     awvalid_i,
    output wire                     awready_o,
    input  wire [ROUTER_WIDTH+10:0] awaddr_i,
    input  wire                     wvalid_i,
    output wire                     wready_o,
    input  wire [31:0]              wdata_i,
    input  wire [3:0]               wstrb_i,
    output wire                     bvalid_o,
    input  wire                     bready_i,
    output wire [1:0]               bresp_o,
    input  wire                     arvalid_i,
    output wire                     arready_o,
    input  wire [ROUTER_WIDTH+10:0] araddr_i,
    output wire                     rvalid_o,
    input  wire                     rready_i,
    output wire [31:0]              rdata_o,
    output wire [1:0]               rresp_o,
    output wire                     alarm_o,
    output wire [ROUTER_WIDTH+42:0] ring_o,
    input  wire [ROUTER_WIDTH+42:0] ring_i
);
  generate
    if (ROUTERS > 1 << ROUTER_WIDTH) begin : g_refuses_routers
      ROUTERS_must_fit_ROUTER_WIDTH u_error ();
    end
    if (ROUTER_WIDTH > 16) begin : g_refuses_width
      ROUTER_WIDTH_must_be_at_most_16 u_error ();
    end
  endgenerate

  localparam [1:0] IDLE = 2'd0, TAKE = 2'd1, CIRCLE = 2'd2, ANSWER = 2'd3;
  localparam [31:0] ROUTER_COUNT = ROUTERS;

  reg [1:0] state_q;
  reg is_write_q, clear_q, freeze_q, busy_q, answered_q, fired_q;
  reg [ROUTER_WIDTH+5:0] culprit_q;
  reg [31:0] word_q;

  wire alarm, cleared, unused_frozen, returned, answered;
  wire [ROUTER_WIDTH+5:0] culprit;
  wire [31:0] word, cycles;
  assign {alarm, culprit, cleared, unused_frozen, returned, answered, word} = ring_i;
  wire unused_bits = &{1'b0, awaddr_i[1:0], araddr_i[1:0], wdata_i[31:2], wstrb_i[3:1]};

  wire wants_write = awvalid_i && wvalid_i;
  wire is_control = awaddr_i[ROUTER_WIDTH+10:2] == 0;
  wire sets_control = awready_o && is_control && wstrb_i[0];
  wire is_own = araddr_i[ROUTER_WIDTH+10:4] == 0;
  wire [31:0] watchdog = {1'b1, {23 - ROUTER_WIDTH{1'b0}}, culprit_q[6+:ROUTER_WIDTH], 2'd0, culprit_q[5:0]};
  wire [127:0] own = {ROUTER_COUNT, cycles, fired_q ? watchdog : 32'd0, 31'd0, freeze_q};

  assign awready_o = state_q == TAKE && is_write_q;
  assign wready_o = awready_o;
  assign arready_o = state_q == TAKE && !is_write_q;
  assign bvalid_o = state_q == ANSWER && is_write_q;
  assign rvalid_o = state_q == ANSWER && !is_write_q;
  assign bresp_o = {!answered_q, 1'b0};
  assign rresp_o = bresp_o;
  assign rdata_o = word_q;
  assign alarm_o = fired_q;
  assign ring_o = {{ROUTER_WIDTH + 7{1'b0}}, clear_q, freeze_q, busy_q, answered_q, word_q};

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      state_q <= IDLE;
      {is_write_q, clear_q, freeze_q, busy_q, answered_q, fired_q} <= 6'd0;
      word_q <= 32'd0;
    end else begin
      busy_q <= state_q == TAKE;
      clear_q <= sets_control && wdata_i[1];
      if (sets_control) freeze_q <= wdata_i[0];
      fired_q <= (fired_q || alarm) && !cleared;
      case (state_q)
        IDLE:
          if (wants_write || arvalid_i) begin
            state_q <= TAKE;
            is_write_q <= wants_write && !(arvalid_i && is_write_q);
          end
        TAKE: begin
          state_q <= CIRCLE;
          answered_q <= is_write_q ? is_control : is_own;
          if (is_write_q) word_q <= 32'd0;
          else if (is_own) word_q <= own[{araddr_i[3:2], 5'd0}+:32];
          else word_q <= {{23 - ROUTER_WIDTH{1'b0}}, araddr_i[ROUTER_WIDTH+10:2]};
        end
        CIRCLE:
          if (returned) begin
            state_q <= ANSWER;
            {answered_q, word_q} <= {answered, answered ? word : 32'd0};
          end
        ANSWER: if (is_write_q ? bready_i : rready_i) state_q <= IDLE;
      endcase
    end
    if (!fired_q) culprit_q <= culprit;
  end

  nocgen_event_counters #(.N(1)) u_cycles (
      .clk_i   (clk_i),
      .clear_i (!rst_ni || clear_q),
      .events_i(!freeze_q),
      .counts_o(cycles)
  );
endmodule
