// Turns the tree's flits around, and gives groups their turns to reduce: one at a time, round-robin.
// A barrier needs no turn, so its request goes straight back down as the answer.
// The flits pass combinationally.
module nocgen_tree_root #(
    parameter GROUPS = 2,       // groups of endpoints; 1 to 2**GROUP_WIDTH
    parameter GROUP_WIDTH = 1,  // bits of a group's number
    parameter TAG_WIDTH = 6,    // bits of a flit's sender or operation; at least 6
    parameter DATA_WIDTH = 32,  // bits of a beat
    parameter WIDTH = 3 + GROUP_WIDTH + TAG_WIDTH + DATA_WIDTH  // bits of a flit; leave as it is
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             valid_i,
    output wire             ready_o,
    input  wire [WIDTH-1:0] flit_i,
    output wire             valid_o,
    input  wire             ready_i,
    output wire [WIDTH-1:0] flit_o
);
  generate
    if (WIDTH != 3 + GROUP_WIDTH + TAG_WIDTH + DATA_WIDTH) begin : g_refuses_width
      WIDTH_must_be_left_as_it_is u_error ();
    end
  endgenerate

  localparam CONTROL = WIDTH - 1, TERM = WIDTH - 2, LAST = WIDTH - 3, GROUP = TAG_WIDTH + DATA_WIDTH;
  localparam [3:0] BARRIER = 4'd11;

  reg [GROUPS-1:0] pending_q;
  reg reducing_q, mid_packet_q;
  reg [GROUP_WIDTH-1:0] next_group;
  wire [GROUPS-1:0] next;

  wire is_request = flit_i[CONTROL] && flit_i[DATA_WIDTH+:4] != BARRIER;
  wire answering = |pending_q && !reducing_q && !mid_packet_q;
  wire answered = answering && ready_i;
  wire taken = valid_i && ready_o;

  assign ready_o = ready_i && !answering;
  assign valid_o = answering || (valid_i && !is_request);
  assign flit_o = {answering ? {3'b101, next_group, {TAG_WIDTH{1'b0}}} : flit_i[WIDTH-1:DATA_WIDTH], flit_i[DATA_WIDTH-1:0]};

  integer g;
  always @* begin
    next_group = {GROUP_WIDTH{1'b0}};
    for (g = 0; g < GROUPS; g = g + 1) next_group = next_group | g[GROUP_WIDTH-1:0] & {GROUP_WIDTH{next[g]}};
  end

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      pending_q <= {GROUPS{1'b0}};
      reducing_q <= 1'b0;
      mid_packet_q <= 1'b0;
    end else if (answered) begin
      pending_q <= pending_q & ~next;
      reducing_q <= 1'b1;
    end else if (taken) begin
      mid_packet_q <= !flit_i[LAST];
      if (is_request) pending_q[flit_i[GROUP+:GROUP_WIDTH]] <= 1'b1;
      if (flit_i[TERM] && flit_i[LAST]) reducing_q <= 1'b0;
    end
  end

  nocgen_arbiter #(.N(GROUPS)) u_turns (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .tick_i   (1'b0),
      .request_i(pending_q),
      .used_i   (answered),
      .hold_i   ({GROUPS{1'b0}}),
      .grant_o  (next)
  );
endmodule
