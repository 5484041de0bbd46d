// An output that one input holds at a time, from the cycle after its grant until it ends. Inputs take turns.
module nocgen_held_output #(
    parameter N = 3,                   // inputs
    parameter [N-1:0] CONNECTED = ~0,  // those that reach it
    parameter WIDTH = 8                // bits of a flit
) (
    input  wire               clk_i,
    input  wire               rst_ni,
    input  wire [N-1:0]       asks_i,   // only while it is free, or with ends_i
    output wire [N-1:0]       grants_o,
    input  wire               ends_i,
    output reg  [N-1:0]       owner_o,  // zero while it is free
    input  wire [N*WIDTH-1:0] flits_i,
    output wire [WIDTH-1:0]   flit_o
);
  localparam INDEX_WIDTH = N > 1 ? $clog2(N) : 1;

  reg [N-1:0] later_q;  // the inputs after the latest owner
  reg [INDEX_WIDTH-1:0] place_q;
  wire [N-1:0] asks = asks_i & CONNECTED;
  wire [N-1:0] later;
  wire [N*INDEX_WIDTH-1:0] places;
  wire [INDEX_WIDTH-1:0] place;
  wire is_granted;

  nocgen_priority #(.N(N)) u_switch_allocator (
      .request_i(|(asks & later_q) ? asks & later_q : asks),
      .first_o  (grants_o),
      .above_o  (later),
      .any_o    (is_granted)
  );
  nocgen_and_or_mux #(.N(N), .WIDTH(INDEX_WIDTH)) u_place (.select_i(grants_o), .data_i(places), .data_o(place));
  nocgen_turn_mux #(.N(N), .CONNECTED(CONNECTED), .INDEX_WIDTH(INDEX_WIDTH), .WIDTH(WIDTH)) u_crossbar (
      .place_i (place_q),
      .data_i  (flits_i),
      .data_o  (flit_o),
      .places_o(places)
  );

  always @(posedge clk_i) begin
    if (!rst_ni) {owner_o, later_q} <= {2 * N{1'b0}};
    else if (is_granted) {owner_o, later_q} <= {grants_o, later};
    else if (ends_i) owner_o <= {N{1'b0}};
    if (is_granted) place_q <= place;
  end

`ifdef nocgen_ASSERTIONS
  nocgen_assertion #(2) u_grants__shared (clk_i, rst_ni, {|(grants_o & (grants_o - 1'b1)), |(grants_o & ~asks_i)});
  nocgen_assertion u_ownership__shared (clk_i, rst_ni, |grants_o && |owner_o && !ends_i);
`endif
endmodule
