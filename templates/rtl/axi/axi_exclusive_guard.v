// Keeps exclusive accesses apart when several requesters share one of a subordinate's IDs.
// The subordinate's monitor would let one of them write on another's reservation. So this notes
// who made the last exclusive read with each ID, and tells when a write is somebody else's.
// No exclusive read starts while an exclusive write is in flight, since it could overtake it.
//
// A key names a requester, and the subordinate's ID is its low bits.
module nocgen_axi_exclusive_guard #(
    parameter KEY_WIDTH = 6,
    parameter ENTRY_WIDTH = 2  // at most the ID's width, and less than KEY_WIDTH
) (
    input  wire                 clk_i,
    input  wire                 rst_ni,
    output wire                 read_may_start_o,
    input  wire                 read_starts_i,
    input  wire [KEY_WIDTH-1:0] read_key_i,
    output wire                 write_may_start_o,
    output wire                 write_fails_o,
    input  wire                 write_starts_i,
    input  wire [KEY_WIDTH-1:0] write_key_i,
    input  wire                 write_ends_i  // of one that did not fail here
);
  localparam ENTRIES = 1 << ENTRY_WIDTH;

  reg [KEY_WIDTH-1:ENTRY_WIDTH] owners_q[0:ENTRIES-1];
  reg [ENTRIES-1:0] owned_q;
  reg writing_q;
  reg reads_turn_q;  // a cycle after each write, so that writes cannot starve reads

  wire [ENTRY_WIDTH-1:0] read_entry = read_key_i[ENTRY_WIDTH-1:0];
  wire [ENTRY_WIDTH-1:0] write_entry = write_key_i[ENTRY_WIDTH-1:0];

  assign write_may_start_o = !writing_q && !reads_turn_q;
  assign write_fails_o = owned_q[write_entry] && owners_q[write_entry] != write_key_i[KEY_WIDTH-1:ENTRY_WIDTH];
  assign read_may_start_o = !writing_q && !write_starts_i;

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      owned_q <= {ENTRIES{1'b0}};
      writing_q <= 1'b0;
      reads_turn_q <= 1'b0;
    end else begin
      if (read_starts_i) owned_q[read_entry] <= 1'b1;
      writing_q <= (write_starts_i && !write_fails_o) || (writing_q && !write_ends_i);
      reads_turn_q <= write_ends_i;
    end
    if (read_starts_i) owners_q[read_entry] <= read_key_i[KEY_WIDTH-1:ENTRY_WIDTH];
  end
endmodule
