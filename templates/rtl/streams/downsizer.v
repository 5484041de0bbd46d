// Sends a wide beat as PIECES narrow ones, the lowest first, at one a cycle. It stores no data:
// the wide beat is taken as its final piece leaves. A packet ends with its last piece that has a
// bit of MARKS set. With no such mask, every piece is sent.
module nocgen_downsizer #(
    parameter PIECES = 2,                  // narrow beats in a wide one; at least 2
    parameter PIECE_WIDTH = 8,             // bits of a narrow beat, with its tkeep and tuser
    parameter [PIECE_WIDTH-1:0] MARKS = 1  // the bits that show that a piece is wanted; 0 sends every piece
) (
    input  wire                          clk_i,
    input  wire                          rst_ni,
    input  wire                          valid_i,
    output wire                          ready_o,
    input  wire                          last_i,
    input  wire [PIECES*PIECE_WIDTH-1:0] pieces_i,
    input  wire                          ready_i,
    output wire                          last_o,
    output wire [PIECES-1:0]             wanted_o,  // no piece after the highest of these is sent
    output wire [PIECE_WIDTH-1:0]        piece_o
);
  localparam [PIECES-1:0] FIRST = 1;

  reg [PIECES-1:0] sent_q;  // a one for each piece that has left, and for the one on show
  wire is_final = !(|(wanted_o & ~sent_q));

  assign ready_o = valid_i && ready_i && is_final;
  assign last_o = last_i && is_final;

  always @(posedge clk_i) begin
    if (!rst_ni) sent_q <= FIRST;
    else if (valid_i && ready_i) sent_q <= is_final ? FIRST : sent_q << 1 | FIRST;
  end

  genvar p;
  generate
    for (p = 0; p < PIECES; p = p + 1) begin : g_piece
      assign wanted_o[p] = !last_i || MARKS == 0 || |(pieces_i[p*PIECE_WIDTH+:PIECE_WIDTH] & MARKS);
    end
  endgenerate

  nocgen_and_or_mux #(.N(PIECES), .WIDTH(PIECE_WIDTH)) u_piece (
      .select_i(sent_q & ~(sent_q >> 1)),
      .data_i  (pieces_i),
      .data_o  (piece_o)
  );
endmodule
