// Takes the bursts of an address channel, and gives the pieces that travel on, each with its place in the address map.
// ready_o depends on no other input than ready_i, and with "skid" on none.
//
//   skid   bursts stay whole, and take no cycle
//   cut    a register, which cuts bursts that are too long
//   split  the splitter, for narrower beats, stripes, or pieces of under 16 beats
//
// A shape is {the burst's own size, and the piece's burst type, size, four bits of length and seven of address}.
// It tells which byte lanes each beat of the piece uses.
module nocgen_axi_pieces #(
    parameter [8*16-1:0] KIND = "cut",  // one of the three above
    parameter ADDRESS_WIDTH = 32,       // bits of an address that comes in; at least 13
    parameter LOCAL_WIDTH = 28,         // bits of an address that goes out; at least 13
    parameter PLACE_WIDTH = 3,          // bits that the map gives beside the address
    parameter REST_WIDTH = 8,           // bits that every piece carries unchanged
    parameter LONGEST = 4,              // log2 of the most beats in a piece; 0 to 8; under 4, only "split" cuts anything
    parameter BUS_SIZE = 3,             // log2 of the bytes of a full beat that comes in; 2 to 7
    parameter WIDEST = 3                // the same of one that goes out; less only for "split"
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire                     valid_i,
    output wire                     ready_o,
    input  wire [ADDRESS_WIDTH-1:0] address_i,
    input  wire [7:0]               len_i,
    input  wire [2:0]               size_i,
    input  wire [1:0]               burst_i,
    input  wire                     lock_i,
    input  wire [REST_WIDTH-1:0]    rest_i,

    output wire [ADDRESS_WIDTH-1:0] map_address_o,
    input  wire [LOCAL_WIDTH-1:0]   map_local_i,
    input  wire [PLACE_WIDTH-1:0]   map_place_i,
    input  wire [3:0]               map_granule_i,

    output wire                     valid_o,
    input  wire                     ready_i,
    output wire [PLACE_WIDTH-1:0]   place_o,
    output wire [LOCAL_WIDTH-1:0]   address_o,
    output wire [7:0]               len_o,
    output wire [2:0]               size_o,
    output wire [1:0]               burst_o,
    output wire                     lock_o,
    output wire [REST_WIDTH-1:0]    rest_o,
    output wire                     last_o,    // of its burst
    output wire [18:0]              shape_o,
    output wire [7:0]               wholes_o   // the burst's own beats that it touches, less one
);
  generate
    if (KIND != "skid" && KIND != "cut" && KIND != "split") begin : g_refuses_kind
      KIND_is_unknown u_error ();
    end
    if (ADDRESS_WIDTH < 13 || LOCAL_WIDTH < 13) begin : g_refuses_address
      ADDRESS_WIDTH_and_LOCAL_WIDTH_must_be_at_least_13 u_error ();
    end
  endgenerate

  wire [2:0] whole_size;
  wire [6:0] start;
  wire [3:0] unused_granule = map_granule_i;
  assign shape_o = {whole_size, burst_o, size_o, len_o[3:0], start};

  generate
    if (KIND == "skid") begin : g_skid
      assign map_address_o = address_i;
      assign {last_o, whole_size, start, wholes_o} = {1'b1, size_o, address_o[6:0], len_o};
      nocgen_axi_skid #(.WIDTH(PLACE_WIDTH + LOCAL_WIDTH + 14 + REST_WIDTH)) u_skid (
          .clk_i  (clk_i),
          .rst_ni (rst_ni),
          .valid_i(valid_i),
          .ready_o(ready_o),
          .data_i ({map_place_i, map_local_i, len_i, size_i, burst_i, lock_i, rest_i}),
          .valid_o(valid_o),
          .ready_i(ready_i),
          .data_o ({place_o, address_o, len_o, size_o, burst_o, lock_o, rest_o})
      );
    end else if (KIND == "cut") begin : g_cut
      assign map_address_o = address_i;
      assign {whole_size, start, wholes_o} = {size_o, address_o[6:0], len_o};
      nocgen_axi_cutter #(.LONGEST(LONGEST < 4 ? 8 : LONGEST), .BUS_SIZE(BUS_SIZE), .REST_WIDTH(PLACE_WIDTH + LOCAL_WIDTH - 10 + REST_WIDTH)) u_cutter (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .valid_i  (valid_i),
          .ready_o  (ready_o),
          .address_i(map_local_i[11:0]),
          .len_i    (len_i),
          .size_i   (size_i),
          .lock_i   (lock_i),
          .rest_i   ({map_place_i, map_local_i[LOCAL_WIDTH-1:12], burst_i, rest_i}),
          .valid_o  (valid_o),
          .ready_i  (ready_i),
          .address_o(address_o[11:0]),
          .len_o    (len_o),
          .size_o   (size_o),
          .lock_o   (lock_o),
          .rest_o   ({place_o, address_o[LOCAL_WIDTH-1:12], burst_o, rest_o}),
          .last_o   (last_o)
      );
    end else begin : g_split
      localparam PIECE_WIDTH = PLACE_WIDTH + LOCAL_WIDTH + 33 + REST_WIDTH;
      wire valid, ready, lock, last;
      wire [7:0] len, wholes;
      wire [2:0] size, own_size;
      wire [1:0] burst;
      wire [REST_WIDTH-1:0] rest;
      // The start is that of the address before stripes are squeezed out of it.
      wire [PIECE_WIDTH-1:0] piece = {map_place_i, map_local_i, len, size, burst, lock, rest, last, own_size, map_address_o[6:0], wholes};
      wire [PIECE_WIDTH-1:0] shown;
      assign {place_o, address_o, len_o, size_o, burst_o, lock_o, rest_o, last_o, whole_size, start, wholes_o} = shown;
      nocgen_axi_splitter #(.LONGEST(LONGEST), .BUS_SIZE(BUS_SIZE), .WIDEST(WIDEST), .REST_WIDTH(ADDRESS_WIDTH - 12 + REST_WIDTH)) u_splitter (
          .clk_i       (clk_i),
          .rst_ni      (rst_ni),
          .valid_i     (valid_i),
          .ready_o     (ready_o),
          .address_i   (address_i[11:0]),
          .len_i       (len_i),
          .size_i      (size_i),
          .burst_i     (burst_i),
          .lock_i      (lock_i),
          .rest_i      ({address_i[ADDRESS_WIDTH-1:12], rest_i}),
          .granule_i   (map_granule_i),
          .valid_o     (valid),
          .ready_i     (ready),
          .address_o   (map_address_o[11:0]),
          .len_o       (len),
          .size_o      (size),
          .burst_o     (burst),
          .lock_o      (lock),
          .rest_o      ({map_address_o[ADDRESS_WIDTH-1:12], rest}),
          .last_o      (last),
          .whole_size_o(own_size),
          .wholes_o    (wholes)
      );
      // Working out a length is slow enough to need a cycle of its own.
      if (LONGEST > 0) begin : g_registered
        nocgen_stage #(.WIDTH(PIECE_WIDTH)) u_register (
            .clk_i  (clk_i),
            .rst_ni (rst_ni),
            .valid_i(valid),
            .ready_o(ready),
            .data_i (piece),
            .valid_o(valid_o),
            .ready_i(ready_i),
            .data_o (shown)
        );
      end else begin : g_single_beats
        assign {valid_o, ready, shown} = {valid, ready_i, piece};
      end
    end
  endgenerate
endmodule
