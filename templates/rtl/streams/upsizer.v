// Gathers PIECES narrow beats into a wide one, the first lowest, at a narrow beat a cycle.
// A packet's last beat ends the wide one early, and the rest of it is zero. tag_o is the first piece's.
module nocgen_upsizer #(
    parameter PIECES = 2,       // narrow beats in a wide one; at least 2
    parameter PIECE_WIDTH = 8,  // bits of a narrow beat, with its tkeep and tuser
    parameter TAG_WIDTH = 2     // bits of tdest or tid
) (
    input  wire                          clk_i,
    input  wire                          rst_ni,
    input  wire                          valid_i,
    output wire                          ready_o,
    input  wire                          last_i,
    input  wire [TAG_WIDTH-1:0]          tag_i,
    input  wire [PIECE_WIDTH-1:0]        piece_i,
    output wire                          valid_o,
    input  wire                          ready_i,
    output wire                          last_o,
    output wire [TAG_WIDTH-1:0]          tag_o,
    output wire [PIECES*PIECE_WIDTH-1:0] pieces_o
);
  localparam [PIECES-1:0] FIRST = 1;

  reg [PIECES-1:0] place_q;  // one-hot: where the next piece goes
  reg full_q, last_q;
  reg [TAG_WIDTH-1:0] tag_q;

  wire take = valid_i && ready_o;
  wire completes = last_i || place_q[PIECES-1];

  assign ready_o = rst_ni && (!full_q || ready_i);
  assign {valid_o, last_o, tag_o} = {full_q, last_q, tag_q};

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      place_q <= FIRST;
      full_q <= 1'b0;
    end else begin
      if (take) place_q <= completes ? FIRST : place_q << 1;
      full_q <= take ? completes : full_q && !ready_i;
    end
    if (take) last_q <= last_i;
    if (take && place_q[0]) tag_q <= tag_i;
  end

  genvar p;
  generate
    for (p = 0; p < PIECES; p = p + 1) begin : g_piece
      reg [PIECE_WIDTH-1:0] piece_q;
      always @(posedge clk_i) begin
        if (take && place_q[p]) piece_q <= piece_i;
        else if (take && place_q[0]) piece_q <= {PIECE_WIDTH{1'b0}};
      end
      assign pieces_o[p*PIECE_WIDTH+:PIECE_WIDTH] = piece_q;
    end
  endgenerate
endmodule
