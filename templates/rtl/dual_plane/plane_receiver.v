// Merges the packets of two planes, whole and in turn, through one register, at one beat a cycle.
// A packet is acknowledged as its last beat enters the register, when nothing can overtake it.
// A packet whose plane goes down part-way is closed by a last beat of zeros with error_o set.
module nocgen_plane_receiver #(
    parameter ID_WIDTH = 2,   // bits of an endpoint's id
    parameter BEAT_WIDTH = 8  // bits of {user, keep, data}
) (
    input  wire                    clk_i,
    input  wire                    rst_ni,
    input  wire [1:0]              down_i,
    input  wire [1:0]              plane_valid_i,
    output wire [1:0]              plane_ready_o,
    input  wire [1:0]              plane_last_i,
    input  wire [2*ID_WIDTH-1:0]   plane_source_i,
    input  wire [2*BEAT_WIDTH-1:0] plane_beat_i,
    input  wire [1:0]              may_acknowledge_i,
    output wire [1:0]              acknowledge_o,  // to that plane's plane_source_i
    output wire                    valid_o,
    input  wire                    ready_i,
    output wire                    last_o,
    output wire                    error_o,
    output wire [ID_WIDTH-1:0]     source_o,
    output wire [BEAT_WIDTH-1:0]   beat_o
);
  reg full_q, last_q, error_q, mid_packet_q, is_cut_q;
  reg plane_q;  // of the present packet, or else of the one before
  reg [ID_WIDTH-1:0] source_q;
  reg [BEAT_WIDTH-1:0] beat_q;

  wire [1:0] offers = plane_valid_i & ~down_i & (~plane_last_i | may_acknowledge_i);
  // A packet that waits only for its acknowledgement must not lose its turn for ever.
  wire [1:0] waiting = plane_valid_i & ~down_i;
  wire plane = mid_packet_q || !waiting[!plane_q] ? plane_q : !plane_q;
  // Remembered, since the plane may be back in service before a stalled sink takes the closing beat.
  wire is_cut = mid_packet_q && (is_cut_q || down_i[plane_q]);
  wire has_room = !full_q || ready_i;
  wire take = has_room && !is_cut && offers[plane];
  wire close = has_room && is_cut;

  assign plane_ready_o = {take && plane, take && !plane};
  assign acknowledge_o = plane_ready_o & plane_last_i;
  assign {valid_o, last_o, error_o, source_o, beat_o} = {full_q, last_q, error_q, source_q, beat_q};

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      {full_q, mid_packet_q, plane_q} <= 3'd0;
    end else begin
      if (has_room) full_q <= take || close;
      if (take || close) mid_packet_q <= take && !plane_last_i[plane];
      if (take) plane_q <= plane;
    end
    is_cut_q <= is_cut;
    if (take) begin
      {last_q, error_q} <= {plane_last_i[plane], 1'b0};
      source_q <= plane ? plane_source_i[ID_WIDTH+:ID_WIDTH] : plane_source_i[0+:ID_WIDTH];
      beat_q <= plane ? plane_beat_i[BEAT_WIDTH+:BEAT_WIDTH] : plane_beat_i[0+:BEAT_WIDTH];
    end else if (close) begin
      {last_q, error_q, beat_q} <= {2'b11, {BEAT_WIDTH{1'b0}}};
    end
  end
endmodule
