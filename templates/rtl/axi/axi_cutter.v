// A register that cuts a long burst into pieces, at one piece a cycle. Only an INCR burst can be longer than 16 beats,
// and none crosses 4 KiB, so this needs far less than the splitter.
module nocgen_axi_cutter #(
    parameter LONGEST = 4,    // log2 of the most beats in a piece; 4 to 8, which cuts nothing
    parameter BUS_SIZE = 3,   // log2 of the bytes of a full beat; 2 to 7
    parameter REST_WIDTH = 8  // bits that every piece carries unchanged
) (
    input  wire                  clk_i,
    input  wire                  rst_ni,
    input  wire                  valid_i,
    output wire                  ready_o,
    input  wire [11:0]           address_i,
    input  wire [7:0]            len_i,
    input  wire [2:0]            size_i,
    input  wire                  lock_i,
    input  wire [REST_WIDTH-1:0] rest_i,

    output reg                   valid_o,
    input  wire                  ready_i,
    output reg  [11:0]           address_o,
    output reg  [7:0]            len_o,
    output reg  [2:0]            size_o,
    output reg                   lock_o,
    output reg  [REST_WIDTH-1:0] rest_o,
    output wire                  last_o
);
  generate
    if (LONGEST < 4 || LONGEST > 8) begin : g_refuses_longest
      LONGEST_must_be_4_to_8 u_error ();
    end
  endgenerate

  localparam [0:0] CUTS = LONGEST < 8;
  localparam [7:0] MOST = ~(8'hff << LONGEST);
  localparam [2:0] SIZE_BITS = BUS_SIZE > 3 ? 3'd7 : 3'd3;

  reg ends_q;
  reg [7:0] len_q;  // above the bits of MOST, it counts the pieces after this one
  wire [2:0] size = size_o & SIZE_BITS;
  wire [11:0] in_beat = ~(12'hfff << size) & ~(12'hfff << BUS_SIZE);

  assign last_o = !CUTS || ends_q;
  assign ready_o = !valid_o || (ready_i && last_o);

  always @(posedge clk_i) begin
    if (!rst_ni) valid_o <= 1'b0;
    else if (ready_o) valid_o <= valid_i;

    if (ready_o) begin
      {address_o, len_q, size_o, rest_o} <= {address_i, len_i, size_i, rest_i};
      {ends_q, len_o} <= len_i >> LONGEST == 8'd0 ? {1'b1, len_i & MOST} : {1'b0, MOST};
      // A subordinate could not monitor an exclusive access in pieces.
      lock_o <= lock_i && len_i >> LONGEST == 8'd0;
    end else if (CUTS && ready_i) begin
      address_o <= (address_o & ~in_beat) + (12'd1 << LONGEST << size);
      len_q <= (len_q & MOST) | (((len_q >> LONGEST) - 8'd1) << LONGEST);
      {ends_q, len_o} <= len_q >> LONGEST == 8'd1 ? {1'b1, len_q & MOST} : {1'b0, MOST};
    end
  end
endmodule
