// An endpoint's end of the virtual network of one plane that carries acknowledgements, probes
// and their replies, a flit each. Nothing is ever refused there, so a stalled sink delays none.
//
// It watches each flow with unsettled packets in turn. If no acknowledgement comes for INTERVAL
// it probes the destination, and if no reply comes for TIMEOUT it suspects the plane.
// While the plane is hushed it only answers probes, and its time stands still.
// While the plane is down it declares those packets lost, one a cycle.
module nocgen_plane_prober #(
    parameter ENDPOINTS = 4,  // endpoint ids; 1 to 2**ID_WIDTH
    parameter ID_WIDTH = 2,   // bits of an endpoint's id
    parameter INTERVAL = 32,  // cycles without an acknowledgement before a probe
    parameter TIMEOUT = 256   // cycles without a reply before the plane is suspected
) (
    input  wire                 clk_i,
    input  wire                 rst_ni,
    input  wire                 hush_i,
    input  wire                 open_i,
    input  wire                 down_i,
    input  wire [ENDPOINTS-1:0] unsettled_i,
    output wire                 may_acknowledge_o,
    input  wire                 acknowledge_i,
    input  wire [ID_WIDTH-1:0]  source_i,
    output wire                 out_valid_o,
    input  wire                 out_ready_i,
    output wire [1:0]           out_kind_o,
    output wire [ID_WIDTH-1:0]  out_dest_o,
    input  wire                 in_valid_i,
    input  wire [1:0]           in_kind_i,
    input  wire [ID_WIDTH-1:0]  in_source_i,
    output wire                 acknowledged_o,
    output wire                 lost_o,
    output wire [ID_WIDTH-1:0]  settled_dest_o,
    output wire                 suspect_o,
    output wire                 heard_o,  // a flit has just arrived
    output wire                 idle_o  // the plane is closed, and nothing of this endpoint's is in it
);
  generate
    if (ENDPOINTS > 1 << ID_WIDTH) begin : g_refuses_endpoints
      ENDPOINTS_must_fit_ID_WIDTH u_error ();
    end
  endgenerate

  localparam [1:0] ACKNOWLEDGEMENT = 2'd0, PROBE = 2'd1, REPLY = 2'd2;
  localparam TIMER_WIDTH = $clog2((TIMEOUT > INTERVAL ? TIMEOUT : INTERVAL) + 1);
  localparam [31:0] LIMIT = TIMEOUT, QUIET = INTERVAL, LAST_ID = ENDPOINTS - 1;
  localparam [ENDPOINTS-1:0] ONE = 1;

  reg [ID_WIDTH-1:0] watched_q, dest_q;
  reg [TIMER_WIDTH-1:0] timer_q;
  reg wants_probe_q, awaits_reply_q, full_q, heard_q, idle_q;
  reg [1:0] kind_q;
  // An endpoint has one probe out at a time, so a bit for each holds all that can arrive.
  reg [ENDPOINTS-1:0] owed_q;

  wire [ENDPOINTS-1:0] next_owed;
  reg [ID_WIDTH-1:0] next_owed_id;
  integer n;
  always @* begin
    next_owed_id = {ID_WIDTH{1'b0}};
    for (n = 0; n < ENDPOINTS; n = n + 1) next_owed_id = next_owed_id | (n[ID_WIDTH-1:0] & {ID_WIDTH{next_owed[n]}});
  end

  wire is_up = rst_ni && !down_i;
  wire arrives = in_valid_i && !down_i;
  wire is_unsettled = |(unsettled_i & (ONE << watched_q));
  wire is_from_watched = arrives && in_source_i == watched_q;
  wire moves_on = awaits_reply_q ? is_from_watched && in_kind_i == REPLY
                                 : !is_unsettled || (is_from_watched && in_kind_i == ACKNOWLEDGEMENT);
  wire has_room = !full_q || out_ready_i;
  wire reply = has_room && !wants_probe_q && |owed_q;

  assign may_acknowledge_o = has_room && !wants_probe_q && !(|owed_q) && !hush_i;
  assign {out_valid_o, out_kind_o, out_dest_o} = {full_q, kind_q, dest_q};
  assign acknowledged_o = arrives && in_kind_i == ACKNOWLEDGEMENT;
  assign lost_o = down_i && is_unsettled;
  assign settled_dest_o = down_i ? watched_q : in_source_i;
  assign suspect_o = awaits_reply_q && timer_q == LIMIT[TIMER_WIDTH-1:0];
  assign {heard_o, idle_o} = {heard_q, idle_q};

  always @(posedge clk_i) begin
    if (!rst_ni) watched_q <= {ID_WIDTH{1'b0}};
    else if (moves_on) watched_q <= watched_q == LAST_ID[ID_WIDTH-1:0] ? {ID_WIDTH{1'b0}} : watched_q + 1'b1;

    if (!is_up) begin
      {wants_probe_q, full_q} <= 2'd0;
      owed_q <= {ENDPOINTS{1'b0}};
    end else begin
      if (has_room) begin
        full_q <= wants_probe_q || reply || acknowledge_i;
        wants_probe_q <= 1'b0;
      end
      owed_q <= (owed_q & ~(next_owed & {ENDPOINTS{reply}}))
              | (arrives && in_kind_i == PROBE ? ONE << in_source_i : {ENDPOINTS{1'b0}});
    end
    if (has_room) {kind_q, dest_q} <= wants_probe_q ? {PROBE, watched_q}
                                    : reply ? {REPLY, next_owed_id} : {ACKNOWLEDGEMENT, source_i};

    if (!is_up || moves_on) begin
      timer_q <= {TIMER_WIDTH{1'b0}};
      awaits_reply_q <= 1'b0;
    end else if (!hush_i && !awaits_reply_q && timer_q == QUIET[TIMER_WIDTH-1:0]) begin
      timer_q <= {TIMER_WIDTH{1'b0}};
      {wants_probe_q, awaits_reply_q} <= 2'b11;
    end else if (!hush_i && !suspect_o) begin
      timer_q <= timer_q + 1'b1;
    end

    heard_q <= rst_ni && arrives;
    idle_q <= rst_ni && !open_i && !(|unsettled_i) && !awaits_reply_q;
  end

  nocgen_arbiter #(.N(ENDPOINTS)) u_next_reply (
      .clk_i    (clk_i),
      .rst_ni   (is_up),
      .tick_i   (1'b0),
      .request_i(owed_q),
      .used_i   (reply),
      .hold_i   ({ENDPOINTS{1'b0}}),
      .grant_o  (next_owed)
  );
endmodule
