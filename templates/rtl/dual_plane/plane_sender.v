// Spreads an endpoint's packets over two planes, through one register, at one beat a cycle.
// A flow is the packets to one destination. While any of them is unsettled, neither acknowledged
// nor declared lost, the flow stays on its plane. A flow with none takes the open plane on which
// this endpoint has fewer unsettled packets; when those are equal, each plane in turn.
// After move_i the next packet takes the other plane, for which its flow may first have to settle.
// The rest of a packet whose plane goes down is swallowed. ready_o depends on no stream input.
module nocgen_plane_sender #(
    parameter ENDPOINTS = 4,   // endpoint ids; 1 to 2**ID_WIDTH
    parameter [ENDPOINTS-1:0] PRESENT = {ENDPOINTS{1'b1}},  // a bit for each id that has an endpoint
    parameter ID_WIDTH = 2,    // bits of an endpoint's id
    parameter BEAT_WIDTH = 8,  // bits of {user, keep, data}
    parameter WINDOW = 7       // the most unsettled packets of one flow; at least 1
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire                   first_plane_i,  // a constant: the first plane to win a tie
    input  wire [1:0]             open_i,         // takes new packets
    input  wire [1:0]             down_i,
    output wire                   held_o,         // a plane refuses a beat
    input  wire                   move_i,
    input  wire                   valid_i,
    output wire                   ready_o,
    input  wire                   last_i,
    input  wire [ID_WIDTH-1:0]    dest_i,
    input  wire [BEAT_WIDTH-1:0]  beat_i,
    output wire                   dropped_o,      // a pulse for each packet to no endpoint
    output wire [1:0]             plane_valid_o,
    input  wire [1:0]             plane_ready_i,
    output wire                   plane_last_o,
    output wire [ID_WIDTH-1:0]    plane_dest_o,
    output wire [BEAT_WIDTH-1:0]  plane_beat_o,
    input  wire [1:0]             settle_i,       // by plane: a flow's oldest packet is settled
    input  wire [2*ID_WIDTH-1:0]  settled_dest_i,
    output wire [2*ENDPOINTS-1:0] unsettled_o     // by plane, the flows that have such packets
);
  generate
    if (ENDPOINTS > 1 << ID_WIDTH) begin : g_refuses_endpoints
      ENDPOINTS_must_fit_ID_WIDTH u_error ();
    end
    if (WINDOW < 1) begin : g_refuses_window
      WINDOW_must_be_at_least_1 u_error ();
    end
  endgenerate

  localparam IDS = 1 << ID_WIDTH;
  localparam COUNT_WIDTH = $clog2(WINDOW + 1);
  localparam LOAD_WIDTH = COUNT_WIDTH + ID_WIDTH;
  localparam [31:0] LIMIT = WINDOW;

  reg full_q, last_q, mid_packet_q, swallowing_q, plane_q, turn_q, dropped_q, moving_q, crowded_q;
  reg [ID_WIDTH-1:0] dest_q;
  reg [BEAT_WIDTH-1:0] beat_q;

  wire [IDS-1:0] exists, is_busy, is_at_limit, planes;
  wire [2*LOAD_WIDTH-1:0] loads;

  wire is_tie = loads[0+:LOAD_WIDTH] == loads[LOAD_WIDTH+:LOAD_WIDTH];
  wire lighter = is_tie ? turn_q : loads[LOAD_WIDTH+:LOAD_WIDTH] < loads[0+:LOAD_WIDTH];
  wire better = moving_q ? !crowded_q : lighter;
  wire chosen = is_busy[dest_q] ? planes[dest_q] : &open_i ? better : open_i[1];
  wire may_start = open_i[chosen] && !is_at_limit[dest_q] && !(moving_q && &open_i && chosen == crowded_q);
  wire plane = mid_packet_q ? plane_q : chosen;

  wire is_head = full_q && !mid_packet_q;
  // The pause after a drop keeps the pulses of two packets apart.
  wire drop = is_head && !exists[dest_q] && !dropped_q;
  wire swallow = mid_packet_q && (swallowing_q || down_i[plane_q]);
  wire offer = full_q && (mid_packet_q ? !swallow : exists[dest_q] && may_start);
  wire send = offer && plane_ready_i[plane];
  wire start = send && is_head;
  wire leave = send || drop || (full_q && swallow);

  assign ready_o = rst_ni && (!full_q || leave);
  assign held_o = offer && !send;
  assign dropped_o = dropped_q;
  assign plane_valid_o = {offer && plane, offer && !plane};
  assign {plane_last_o, plane_dest_o, plane_beat_o} = {last_q, dest_q, beat_q};

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      {full_q, mid_packet_q, dropped_q, moving_q} <= 4'd0;
      turn_q <= first_plane_i;
    end else begin
      if (ready_o) full_q <= valid_i;
      if (leave) mid_packet_q <= !last_q;
      dropped_q <= drop;
      if (move_i || start) moving_q <= move_i;
      if (start && !is_busy[dest_q] && is_tie) turn_q <= !chosen;
    end
    if (valid_i && ready_o) {last_q, dest_q, beat_q} <= {last_i, dest_i, beat_i};
    if (start) plane_q <= chosen;
    if (!rst_ni || move_i) crowded_q <= rst_ni && plane;
    swallowing_q <= drop || swallow;
  end

  genvar d, p;
  generate
    for (d = 0; d < IDS; d = d + 1) begin : g_flow
      localparam [31:0] ID = d;
      if (d < ENDPOINTS && PRESENT[d%ENDPOINTS]) begin : g_present
        reg [COUNT_WIDTH-1:0] count_q;
        reg on_second_q;
        wire up = start && dest_q == ID[ID_WIDTH-1:0];
        wire down = (settle_i[0] && settled_dest_i[0+:ID_WIDTH] == ID[ID_WIDTH-1:0])
                 || (settle_i[1] && settled_dest_i[ID_WIDTH+:ID_WIDTH] == ID[ID_WIDTH-1:0]);
        always @(posedge clk_i) begin
          if (!rst_ni) count_q <= {COUNT_WIDTH{1'b0}};
          else if (up != down) count_q <= count_q + ({COUNT_WIDTH{down}} | 1);
          if (up) on_second_q <= chosen;
        end
        assign {exists[d], is_busy[d], planes[d]} = {1'b1, |count_q, on_second_q};
        assign is_at_limit[d] = count_q == LIMIT[COUNT_WIDTH-1:0];
      end else begin : g_absent
        assign {exists[d], is_busy[d], planes[d], is_at_limit[d]} = 4'd0;
      end
    end
    for (p = 0; p < 2; p = p + 1) begin : g_plane
      reg [LOAD_WIDTH-1:0] load_q;
      wire up = start && plane_valid_o[p];
      always @(posedge clk_i) begin
        if (!rst_ni) load_q <= {LOAD_WIDTH{1'b0}};
        else if (up != settle_i[p]) load_q <= load_q + ({LOAD_WIDTH{settle_i[p]}} | 1);
      end
      assign loads[p*LOAD_WIDTH+:LOAD_WIDTH] = load_q;
    end
  endgenerate

  assign unsettled_o = {2{is_busy[ENDPOINTS-1:0]}} & {planes[ENDPOINTS-1:0], ~planes[ENDPOINTS-1:0]};
endmodule
