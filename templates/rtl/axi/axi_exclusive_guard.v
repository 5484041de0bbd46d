// Keeps exclusive accesses apart when several requesters share one of a subordinate's IDs.
// The subordinate's monitor would let one of them write on another's reservation. So this notes
// who made the last exclusive read with each ID, and tells when a write is somebody else's.
// No exclusive read starts while an exclusive write is in flight, since it could overtake it.
//
// A key names a requester: the subordinate's ID, and above it an owner. With fewer entries than IDs,
// a new ID replaces the oldest. A write with a forgotten ID fails if another owner has ever read.
module nocgen_axi_exclusive_guard #(
    parameter KEY_WIDTH = 6,   // bits of a key
    parameter ID_WIDTH = 3,    // bits of the subordinate's ID; less than KEY_WIDTH
    parameter ENTRY_WIDTH = 2  // log2 of the entries; 1 to ID_WIDTH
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
  generate
    if (ID_WIDTH >= KEY_WIDTH) begin : g_refuses_id
      ID_WIDTH_must_be_less_than_KEY_WIDTH u_error ();
    end
    if (ENTRY_WIDTH < 1 || ENTRY_WIDTH > ID_WIDTH) begin : g_refuses_entries
      ENTRY_WIDTH_must_be_1_to_ID_WIDTH u_error ();
    end
  endgenerate

  localparam ENTRIES = 1 << ENTRY_WIDTH;
  localparam OWNER_WIDTH = KEY_WIDTH - ID_WIDTH;
  localparam [0:0] FORGETS = ENTRY_WIDTH < ID_WIDTH;

  reg [ENTRY_WIDTH-1:0] oldest_q;
  reg [OWNER_WIDTH-1:0] ones_q, zeros_q;  // the values that each bit of a reading owner has had
  reg forgot_q, writing_q;
  reg reads_turn_q;  // a cycle after each write, so that writes cannot starve reads

  wire [ID_WIDTH-1:0] read_id, write_id;
  wire [OWNER_WIDTH-1:0] reader, writer;
  wire [ENTRIES-1:0] used, has_read_id, has_write_id, is_anothers;
  assign {reader, read_id} = read_key_i;
  assign {writer, write_id} = write_key_i;
  wire replaces = FORGETS && read_starts_i && !(|has_read_id);
  wire others_read = |((ones_q & ~writer) | (zeros_q & writer));

  assign write_may_start_o = !writing_q && !reads_turn_q;
  assign write_fails_o = |has_write_id ? |(has_write_id & is_anothers) : FORGETS && forgot_q && others_read;
  assign read_may_start_o = !writing_q && !write_starts_i;

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      oldest_q <= {ENTRY_WIDTH{1'b0}};
      {ones_q, zeros_q} <= {2 * OWNER_WIDTH{1'b0}};
      {forgot_q, writing_q, reads_turn_q} <= 3'b000;
    end else begin
      if (replaces) oldest_q <= oldest_q + 1'b1;
      if (replaces && &used) forgot_q <= 1'b1;
      if (read_starts_i) {ones_q, zeros_q} <= {ones_q | reader, zeros_q | ~reader};
      writing_q <= (write_starts_i && !write_fails_o) || (writing_q && !write_ends_i);
      reads_turn_q <= write_ends_i;
    end
  end

  genvar e;
  generate
    for (e = 0; e < ENTRIES; e = e + 1) begin : g_entry
      localparam [31:0] ENTRY = e;
      reg used_q;
      reg [ID_WIDTH-1:0] id_q;
      reg [OWNER_WIDTH-1:0] owner_q;
      wire [ID_WIDTH-1:0] id = FORGETS ? id_q : ENTRY[ID_WIDTH-1:0];
      wire notes = replaces ? oldest_q == ENTRY[ENTRY_WIDTH-1:0] : read_starts_i && has_read_id[e];

      assign used[e] = used_q;
      assign has_read_id[e] = (used_q || !FORGETS) && id == read_id;
      assign has_write_id[e] = used_q && id == write_id;
      assign is_anothers[e] = owner_q != writer;
      always @(posedge clk_i) begin
        used_q <= rst_ni && (used_q || notes);
        if (notes) {owner_q, id_q} <= read_key_i;
      end
    end
  endgenerate
endmodule
