// Joins one endpoint to two planes. Vectors of two have a part for each plane. On each, `data` is
// the virtual network of packets, and `note` that of acknowledgements and probes.
module nocgen_plane_adapter #(
    parameter ENDPOINTS = 4,   // endpoint ids; 1 to 2**ID_WIDTH
    parameter [ENDPOINTS-1:0] PRESENT = {ENDPOINTS{1'b1}},  // a bit for each id that has an endpoint
    parameter ID_WIDTH = 2,    // bits of an endpoint's id
    parameter BEAT_WIDTH = 8,  // bits of {user, keep, data}
    parameter WINDOW = 7,      // the most unsettled packets of one flow; at least 1
    parameter INTERVAL = 32,   // cycles without an acknowledgement before a probe
    parameter TIMEOUT = 256    // cycles without a reply before the plane is suspected
) (
    input  wire                    clk_i,
    input  wire                    rst_ni,
    input  wire                    first_plane_i,
    input  wire [31:0]             seed_i,
    input  wire [1:0]              hush_i,
    input  wire [1:0]              open_i,
    input  wire [1:0]              down_i,
    output wire [1:0]              suspect_o,
    output wire [1:0]              heard_o,
    output wire [1:0]              idle_o,

    input  wire                    s_valid_i,
    output wire                    s_ready_o,
    input  wire                    s_last_i,
    input  wire [ID_WIDTH-1:0]     s_dest_i,
    input  wire [BEAT_WIDTH-1:0]   s_beat_i,
    output wire                    m_valid_o,
    input  wire                    m_ready_i,
    output wire                    m_last_o,
    output wire                    m_error_o,
    output wire [ID_WIDTH-1:0]     m_source_o,
    output wire [BEAT_WIDTH-1:0]   m_beat_o,
    output wire                    bad_dest_o,
    output wire [1:0]              acknowledged_o,
    output wire [1:0]              lost_o,
    output wire [2*ID_WIDTH-1:0]   settled_dest_o,

    output wire [1:0]              data_valid_o,
    input  wire [1:0]              data_ready_i,
    output wire                    data_last_o,
    output wire [ID_WIDTH-1:0]     data_dest_o,
    output wire [BEAT_WIDTH-1:0]   data_beat_o,
    input  wire [1:0]              data_valid_i,
    output wire [1:0]              data_ready_o,
    input  wire [1:0]              data_last_i,
    input  wire [2*ID_WIDTH-1:0]   data_source_i,
    input  wire [2*BEAT_WIDTH-1:0] data_beat_i,

    output wire [1:0]              note_valid_o,
    input  wire [1:0]              note_ready_i,
    output wire [3:0]              note_kind_o,
    output wire [2*ID_WIDTH-1:0]   note_dest_o,
    input  wire [1:0]              note_valid_i,
    input  wire [3:0]              note_kind_i,
    input  wire [2*ID_WIDTH-1:0]   note_source_i
);
  reg [1:0] acknowledged_q, lost_q;
  reg [2*ID_WIDTH-1:0] settled_dest_q;
  wire [1:0] acknowledged, lost, may_acknowledge, acknowledge;
  wire [2*ID_WIDTH-1:0] settled_dest;
  wire [2*ENDPOINTS-1:0] unsettled;
  wire held, move;

  always @(posedge clk_i) begin
    {acknowledged_q, lost_q} <= rst_ni ? {acknowledged, lost} : 4'd0;
    settled_dest_q <= settled_dest;
  end

  assign {acknowledged_o, lost_o, settled_dest_o} = {acknowledged_q, lost_q, settled_dest_q};

  nocgen_plane_sender #(
      .ENDPOINTS(ENDPOINTS), .PRESENT(PRESENT), .ID_WIDTH(ID_WIDTH), .BEAT_WIDTH(BEAT_WIDTH), .WINDOW(WINDOW)
  ) u_sender (
      .clk_i         (clk_i),
      .rst_ni        (rst_ni),
      .first_plane_i (first_plane_i),
      .open_i        (open_i),
      .down_i        (down_i),
      .held_o        (held),
      .move_i        (move),
      .valid_i       (s_valid_i),
      .ready_o       (s_ready_o),
      .last_i        (s_last_i),
      .dest_i        (s_dest_i),
      .beat_i        (s_beat_i),
      .dropped_o     (bad_dest_o),
      .plane_valid_o (data_valid_o),
      .plane_ready_i (data_ready_i),
      .plane_last_o  (data_last_o),
      .plane_dest_o  (data_dest_o),
      .plane_beat_o  (data_beat_o),
      .settle_i      (acknowledged | lost),
      .settled_dest_i(settled_dest),
      .unsettled_o   (unsettled)
  );
  // A move costs a round trip, and the timeout grows with that.
  nocgen_plane_pressure #(.CHANCE_BITS($clog2(TIMEOUT / 4 + 2))) u_pressure (
      .clk_i (clk_i),
      .rst_ni(rst_ni),
      .seed_i(seed_i),
      .held_i(held),
      .move_o(move)
  );
  nocgen_plane_receiver #(.ID_WIDTH(ID_WIDTH), .BEAT_WIDTH(BEAT_WIDTH)) u_receiver (
      .clk_i            (clk_i),
      .rst_ni           (rst_ni),
      .down_i           (down_i),
      .plane_valid_i    (data_valid_i),
      .plane_ready_o    (data_ready_o),
      .plane_last_i     (data_last_i),
      .plane_source_i   (data_source_i),
      .plane_beat_i     (data_beat_i),
      .may_acknowledge_i(may_acknowledge),
      .acknowledge_o    (acknowledge),
      .valid_o          (m_valid_o),
      .ready_i          (m_ready_i),
      .last_o           (m_last_o),
      .error_o          (m_error_o),
      .source_o         (m_source_o),
      .beat_o           (m_beat_o)
  );

  genvar p;
  generate
    for (p = 0; p < 2; p = p + 1) begin : g_plane
      nocgen_plane_prober #(.ENDPOINTS(ENDPOINTS), .ID_WIDTH(ID_WIDTH), .INTERVAL(INTERVAL), .TIMEOUT(TIMEOUT)) u_prober (
          .clk_i            (clk_i),
          .rst_ni           (rst_ni),
          .hush_i           (hush_i[p]),
          .open_i           (open_i[p]),
          .down_i           (down_i[p]),
          .unsettled_i      (unsettled[p*ENDPOINTS+:ENDPOINTS]),
          .may_acknowledge_o(may_acknowledge[p]),
          .acknowledge_i    (acknowledge[p]),
          .source_i         (data_source_i[p*ID_WIDTH+:ID_WIDTH]),
          .out_valid_o      (note_valid_o[p]),
          .out_ready_i      (note_ready_i[p]),
          .out_kind_o       (note_kind_o[p*2+:2]),
          .out_dest_o       (note_dest_o[p*ID_WIDTH+:ID_WIDTH]),
          .in_valid_i       (note_valid_i[p]),
          .in_kind_i        (note_kind_i[p*2+:2]),
          .in_source_i      (note_source_i[p*ID_WIDTH+:ID_WIDTH]),
          .acknowledged_o   (acknowledged[p]),
          .lost_o           (lost[p]),
          .settled_dest_o   (settled_dest[p*ID_WIDTH+:ID_WIDTH]),
          .suspect_o        (suspect_o[p]),
          .heard_o          (heard_o[p]),
          .idle_o           (idle_o[p])
      );
    end
  endgenerate
endmodule
