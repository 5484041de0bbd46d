// A converter on one clock gives exactly the beats that each packet calls for, with no idle cycle to spare.
// A piece is {user, keep, data}, of 1, 1 and 4 bits.
`include "unit.vh"

module converter_check #(parameter IN = 1, OUT = 1, KEEP_WIDTH = 1, LONGEST = 0, CROSSES = 0) (input wire clk, rst_n);
  localparam CUTS = LONGEST % IN != 0, WHOLE = LONGEST - LONGEST % IN;
  reg valid, ready, too_long, paused;
  reg [6*IN+2:0] offers[0:63], offer;  // each {last, tag, pieces}
  reg [6*OUT+4:0] due[0:63];  // each {may pause, is a packet's first cut, last, tag, pieces}
  reg [6*OUT-1:0] gathered;
  reg [1:0] tag;
  wire ready_o, valid_o, too_long_o;
  wire [6*OUT+2:0] shown;
  integer made, taken, expected, seen, complete, beats, beat, piece, pieces, left, sent;

  nocgen_stream_converter #(
      .IN_PIECES(IN), .OUT_PIECES(OUT), .PIECE_WIDTH(6), .KEEP_LOW(4), .KEEP_WIDTH(KEEP_WIDTH), .LONGEST(LONGEST),
      .CROSSES(CROSSES)
  ) u_converter (
      clk, rst_n, valid, ready_o, offer[6*IN+2], offer[6*IN+:2], offer[0+:6*IN], clk, rst_n, valid_o, ready, shown[6*OUT+2],
      shown[6*OUT+:2], shown[0+:6*OUT], too_long_o
  );

  task make_packet;
    reg [6*IN+2:0] next;
    reg cut;
    begin
      beats = 1 + `BELOW(6);
      pieces = KEEP_WIDTH > 0 ? 1 + `BELOW(IN) : IN;
      {left, sent} = {(beats - 32'd1) * IN + pieces, 32'd0};
      for (beat = 0; beat < beats; beat = beat + 1) begin
        next = $random;
        next[6*IN+2] = beat == beats - 1;
        for (piece = pieces - 1; next[6*IN+2] && KEEP_WIDTH > 0 && piece < IN; piece = piece + 1)
          next[6*piece+4+:2] = piece >= pieces ? 0 : piece == 0 ? $random : 1 + `BELOW(3);
        offers[made%64] = next;
        made = made + 1;
        if (CUTS ? beat == 0 : beat % OUT == 0) {tag, gathered} = {next[6*IN+:2], {6 * OUT{1'b0}}};
        for (piece = 0; piece < IN && left > 0; piece = piece + 1) begin
          gathered[beat%OUT*6+:6] = next[6*piece+:6];
          {left, sent} = {left - 32'd1, sent + 32'd1};
          cut = CUTS && sent % WHOLE == 0 && WHOLE + left > LONGEST;
          due[expected%64] = {CUTS && KEEP_WIDTH > 0 && sent % WHOLE == 0 && left > 0, cut && sent == WHOLE, cut
              || left == 0, tag, gathered};
          if (left == 0 || beat % OUT == OUT - 1) expected = expected + 1;
        end
      end
    end
  endtask

  always @(posedge clk) begin
    too_long = rst_n && valid_o && ready && due[seen%64][6*OUT+3];
    paused = valid && !valid_o ? 1'b1 : paused && !(valid_o && ready);
    if (valid_o && ready) seen = seen + 1;
    if (valid && ready_o) begin
      taken = taken + 1;
      complete = offer[6*IN+2] ? (complete / OUT + 1) * OUT : complete + 1;
    end
    if (!rst_n) {made, taken, expected, seen, complete, paused} = 0;
    valid <= rst_n && ((valid && !ready_o) || !`ONE_IN(4));
    #1 if (taken == made) make_packet;
    {offer, ready} = {valid ? offers[taken%64] : {6 * IN + 3{1'bx}}, !`ONE_IN(3)};
    #1 `CHECK(too_long_o == too_long, "too_long is wrong")
    if (valid_o) `CHECK(shown == due[seen%64][6*OUT+2:0], "a beat is wrong")
    if (CROSSES && converter_tb.cycle % 70 == 1) `CHECK({valid_o, ready_o} == 0, "a crossing is active in reset")
    if (CROSSES && converter_tb.cycle % 70 == 69) `CHECK(seen > 20, "a crossing is slow")
    if (OUT > 1) `CHECK({valid_o, ready_o} == {complete / OUT > seen, rst_n && (ready || !valid_o)},
                        "the upsizer wastes a cycle")
    if (OUT == 1 && !CROSSES) `CHECK(valid_o == valid || (valid && due[seen%64][6*OUT+4] && !paused),
                                     "the downsizer wastes a cycle")
  end
endmodule

module converter_tb;
  `ROUNDS(8, 70)
  converter_check #(1, 1) u_alike (clk, rst_n);
  converter_check #(.CROSSES(1)) u_crossing (clk, rst_n);
  converter_check #(1, 2) u_up_by_two (clk, rst_n);
  converter_check #(1, 3) u_up_by_three (clk, rst_n);
  converter_check #(4, 1) u_down (clk, rst_n);
  converter_check #(2, 1, 0, 4) u_down_without_keep (clk, rst_n);
  converter_check #(3, 1, 1, 7) u_limited (clk, rst_n);
  converter_check #(3, 1, 1, 5) u_limited_to_one_beat (clk, rst_n);
  converter_check #(2, 1, 0, 5) u_limited_without_keep (clk, rst_n);
endmodule
