// Counts the requests that have not been answered, and their beats. Each answer frees the beats of the oldest.
module nocgen_axi_budget #(
    parameter MOST = 4,     // requests; at least 1
    parameter SPARE = 0,    // of those, how many has_share_o leaves to others; less than MOST
    parameter ROOM = 20,    // has_share_o needs fewer beats than this; 0 if beats do not count
    parameter LONGEST = 4   // log2 of the most beats of a request; 0 to 8
) (
    input  wire       clk_i,
    input  wire       rst_ni,
    output wire       has_room_o,
    output wire       has_share_o,
    input  wire       add_i,  // only with has_room_o
    input  wire [7:0] len_i,
    input  wire       ends_i
);
  localparam COUNT_WIDTH = $clog2(MOST + 1);
  localparam [31:0] SHARE = MOST - SPARE, BEATS = ROOM;

  wire [COUNT_WIDTH-1:0] count;
  wire has_beats;
  wire [7:0] unused_len = len_i;
  assign has_share_o = has_beats && count < SHARE[COUNT_WIDTH-1:0];
  nocgen_axi_tally #(.MOST(MOST), .WIDTH(COUNT_WIDTH)) u_count (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .up_i   (add_i),
      .down_i (ends_i),
      .room_o (has_room_o),
      .count_o(count)
  );

  generate
    if (ROOM > 0 && ROOM <= MOST << LONGEST) begin : g_beats
      localparam LEN_WIDTH = LONGEST > 0 ? LONGEST : 1, WIDTH = COUNT_WIDTH + LEN_WIDTH;
      reg [WIDTH-1:0] beats_q;
      wire [LEN_WIDTH-1:0] oldest;
      wire unused_room, unused_valid;
      wire [WIDTH-1:0] added = add_i ? {{COUNT_WIDTH{1'b0}}, len_i[LEN_WIDTH-1:0]} + 1'b1 : {WIDTH{1'b0}};
      wire [WIDTH-1:0] freed = ends_i ? ~{{COUNT_WIDTH{1'b0}}, oldest} : {WIDTH{1'b0}};
      assign has_beats = beats_q < BEATS[WIDTH-1:0];
      always @(posedge clk_i) beats_q <= rst_ni ? beats_q + added + freed : {WIDTH{1'b0}};
      nocgen_fifo #(.DEPTH(MOST), .WIDTH(LEN_WIDTH)) u_lengths (
          .clk_i  (clk_i),
          .rst_ni (rst_ni),
          .push_i (add_i),
          .room_o (unused_room),
          .data_i (len_i[LEN_WIDTH-1:0]),
          .valid_o(unused_valid),
          .pop_i  (ends_i),
          .data_o (oldest)
      );
    end else begin : g_requests
      wire [31:0] unused_beats = BEATS;
      assign has_beats = 1'b1;
    end
  endgenerate
endmodule
