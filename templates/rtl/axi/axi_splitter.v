// Cuts a manager's bursts into pieces that one subordinate can take and the buffers can hold,
// at one piece a cycle. A burst that fits stays as it is. Any other becomes INCR pieces, with
// narrower beats if need be. An exclusive access that does not stay one piece loses its lock.
//
// A request and a piece have the same fields. The ID and those above it are carried unchanged.
// No burst crosses 4 KiB, so only the lowest twelve address bits count up.
module nocgen_axi_splitter #(
    parameter ADDRESS_WIDTH = 32,  // bits of an address; at least 13
    parameter PIECE_WIDTH = 65,    // bits of a piece: all the signals of an address channel
    parameter LEN_LOW = 32,        // where AxLEN starts in a piece; the address is lowest
    parameter SIZE_LOW = 40,       // where AxSIZE starts
    parameter BURST_LOW = 43,      // where AxBURST starts
    parameter LOCK_LOW = 45,       // where AxLOCK is
    parameter ID_LOW = 46,         // where AxID starts
    parameter [2:0] BUS_SIZE = 3,  // log2 of the manager's bytes a beat
    parameter [3:0] LONGEST = 6    // log2 of the most beats in a piece; at most 8
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire                     valid_i,
    output wire                     ready_o,
    input  wire [PIECE_WIDTH-1:0]   request_i,

    // The address map's answer for address_o. The three limits are logarithms.
    output wire [ADDRESS_WIDTH-1:0] address_o,
    input  wire [ADDRESS_WIDTH-1:0] local_address_i,
    input  wire [2:0]               widest_i,      // bytes a beat
    input  wire [3:0]               longest_i,     // beats a burst
    input  wire [3:0]               granule_i,     // bytes before the subordinate may change

    output wire                     valid_o,
    input  wire                     ready_i,
    output wire [PIECE_WIDTH-1:0]   piece_o,
    output wire [2:0]               whole_size_o,  // the size of the manager's beats
    output wire                     last_o
);
  generate
    if (ADDRESS_WIDTH < 13) begin : g_refuses_address
      ADDRESS_WIDTH_must_be_at_least_13 u_error ();
    end
  endgenerate

  localparam [1:0] FIXED = 2'd0, INCR = 2'd1, WRAP = 2'd2;

  reg running_q, valid_q, lock_q;
  reg [PIECE_WIDTH-1:ID_LOW] carried_q;
  reg [ADDRESS_WIDTH-1:0] address_q;
  reg [7:0] len_q;     // the manager's beats that are left, less one; a beat that is half done counts
  reg [2:0] size_q;
  reg [1:0] burst_q;
  reg [3:0] wrap_len_q;
  reg [6:0] start_q;   // where each beat of a FIXED burst starts
  reg first_q;

  wire [2:0] size = size_q > widest_i ? widest_i : size_q;
  wire [3:0] longest = longest_i > LONGEST ? LONGEST : longest_i;
  wire [11:0] in_whole = ~(12'hfff << size_q);
  wire [11:0] in_granule = ~(12'hfff << granule_i);
  // The address bits that move.
  wire [11:0] in_window = burst_q == FIXED ? in_whole : burst_q == WRAP ? {8'd0, wrap_len_q} << size_q | in_whole : 12'hfff;

  // Three limits on the piece, each in its own beats, less one.
  wire [11:0] whole_left = (~address_q[11:0] & in_whole) >> size;
  wire [12:0] to_end = {5'd0, len_q} << (size_q - size) | {1'b0, whole_left};
  wire [11:0] to_boundary = (~address_q[11:0] & in_window & in_granule) >> size;
  wire [7:0] most = ~(8'hff << longest);

  wire stays = first_q && burst_q != INCR && size == size_q && len_q <= most && (in_window & ~in_granule) == 12'd0;
  wire [7:0] allowed = to_boundary < {4'd0, most} ? to_boundary[7:0] : most;
  assign last_o = stays || to_end <= {5'd0, allowed};
  wire [7:0] len = last_o ? to_end[7:0] : allowed;

  wire [15:0] bytes = {7'd0, {1'b0, len} + 9'd1} << size;
  wire [11:0] aligned = address_q[11:0] & 12'hfff << size;
  wire [15:0] wholes_done = ({4'd0, aligned & in_whole} + bytes) >> size_q;
  wire [11:0] moved = (aligned & ~in_window) | ((aligned + bytes[11:0]) & in_window);
  wire restarts = burst_q == FIXED && wholes_done[0];
  wire [7:0] unused_count = wholes_done[15:8];

  wire lock = lock_q && first_q && last_o && len < 8'd16;
  assign piece_o[0+:ADDRESS_WIDTH] = local_address_i;
  assign piece_o[LEN_LOW+:8] = len;
  assign piece_o[SIZE_LOW+:3] = size;
  assign piece_o[BURST_LOW+:2] = stays ? burst_q : INCR;
  assign piece_o[LOCK_LOW] = lock;
  assign piece_o[PIECE_WIDTH-1:ID_LOW] = carried_q;
  assign address_o = address_q;
  assign whole_size_o = size_q;
  assign valid_o = valid_q;
  assign ready_o = running_q && (!valid_q || (ready_i && last_o));

  wire [2:0] asked_size = request_i[SIZE_LOW+:3];
  wire too_wide = {1'b0, asked_size} > {1'b0, BUS_SIZE};

  always @(posedge clk_i) begin
    running_q <= rst_ni;
    if (!rst_ni) valid_q <= 1'b0;
    else if (ready_o) valid_q <= valid_i;

    if (valid_i && ready_o) begin
      address_q <= request_i[0+:ADDRESS_WIDTH];
      len_q <= request_i[LEN_LOW+:8];
      burst_q <= request_i[BURST_LOW+:2];
      lock_q <= request_i[LOCK_LOW];
      carried_q <= request_i[PIECE_WIDTH-1:ID_LOW];
      size_q <= too_wide ? BUS_SIZE : asked_size;
      wrap_len_q <= request_i[LEN_LOW+:4];
      start_q <= request_i[6:0];
      first_q <= 1'b1;
    end else if (valid_q && ready_i) begin
      address_q[11:0] <= restarts ? {address_q[11:7], start_q} : moved;
      len_q <= len_q - wholes_done[7:0];
      first_q <= 1'b0;
    end
  end
endmodule
