// A collective lane into the tree, through one register, at one beat a cycle.
// A tree flit is {control, term, last, group, tag, data}:
//   neither: a multicast, with its sender as the tag;
//   term:    data to be combined, with its operation as the tag;
//   control: on the way up a request for a group's turn, and on the way down the root's answer.
// A contribution waits here for that answer, so it holds nothing in the tree until all members have one.
// A packet for a group or operation that is not built, or a contribution from a stranger, is taken and dropped.
// ready_o depends on no stream input.
module nocgen_tree_injector #(
    parameter MULTICAST = 1,    // 1 lets multicasts in, and 0 drops them
    parameter REDUCTION = 1,    // 1 builds reductions and barriers, and 0 leaves them out
    parameter GROUPS = 2,       // groups of endpoints; 1 to 2**GROUP_WIDTH
    parameter GROUP_WIDTH = 1,  // bits of a group's number
    parameter ID_WIDTH = 4,     // bits of an endpoint's id
    parameter TAG_WIDTH = 6,    // bits of a flit's sender or operation; at least 6, and at least ID_WIDTH
    parameter DATA_WIDTH = 32   // bits of a beat; with REDUCTION, a multiple of 32
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire [ID_WIDTH-1:0]    id_i,
    input  wire [GROUPS-1:0]      member_i,
    input  wire                   valid_i,
    output wire                   ready_o,
    input  wire                   last_i,
    input  wire [DATA_WIDTH-1:0]  data_i,
    input  wire [GROUP_WIDTH-1:0] group_i,
    input  wire [5:0]             operation_i,
    output wire                   dropped_o,  // a one-cycle pulse for each dropped packet
    input  wire                   go_i,       // the answer to a contribution
    input  wire                   release_i,  // the answer to a barrier
    output wire                   valid_o,
    input  wire                   ready_i,
    output wire [2+GROUP_WIDTH+TAG_WIDTH+DATA_WIDTH:0] flit_o
);
  generate
    if (GROUPS > 1 << GROUP_WIDTH) begin : g_refuses_groups
      GROUPS_must_fit_GROUP_WIDTH u_error ();
    end
    if (TAG_WIDTH < 6 || TAG_WIDTH < ID_WIDTH) begin : g_refuses_tag
      TAG_WIDTH_must_hold_an_operation_and_an_id u_error ();
    end
  endgenerate

  localparam [3:0] LAST_WITH_SIZE = 4'd5, BARRIER = 4'd11;

  reg full_q, mid_packet_q, dropped_q, last_q;
  reg asking_q, waiting_q, discarding_q, reduces_q;
  reg [GROUP_WIDTH-1:0] group_q;
  reg [5:0] operation_q;
  reg [DATA_WIDTH-1:0] data_q;

  wire [3:0] code = operation_i[3:0];
  wire size_fits = DATA_WIDTH % 64 == 0 || operation_i[5:4] != 2'd3 || code > LAST_WITH_SIZE;
  wire exists = {1'b0, group_i} < GROUPS[GROUP_WIDTH:0];
  wire reduces = REDUCTION != 0 && code != 4'd0;
  wire allowed = exists && (reduces ? member_i[group_i] && code <= BARRIER && size_fits : MULTICAST != 0 && code == 4'd0);

  wire leave = full_q && (discarding_q || (ready_i && !waiting_q));
  wire take = valid_i && ready_o;
  wire start = take && !mid_packet_q;

  // The pause after a drop keeps the pulses of two packets apart.
  assign ready_o = rst_ni && !dropped_q && (!full_q || leave);
  assign dropped_o = dropped_q;
  assign valid_o = full_q && !discarding_q && (asking_q || !waiting_q);

  reg [TAG_WIDTH-1:0] tag;
  always @* begin
    tag = {TAG_WIDTH{1'b0}};
    if (reduces_q) tag[5:0] = operation_q;
    else tag[ID_WIDTH-1:0] = id_i;
  end
  assign flit_o = {asking_q, reduces_q && !asking_q, last_q || asking_q, group_q, tag, data_q};

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      {full_q, mid_packet_q, dropped_q, asking_q, waiting_q, discarding_q} <= 6'd0;
    end else begin
      full_q <= take || (full_q && !leave);
      if (take) mid_packet_q <= !last_i;
      dropped_q <= start && !allowed;
      asking_q <= REDUCTION != 0 && (start ? allowed && reduces : asking_q && !ready_i);
      waiting_q <= REDUCTION != 0 && (start ? allowed && reduces : waiting_q && !go_i && !release_i);
      discarding_q <= start ? !allowed : discarding_q || release_i;
    end

    if (take) {last_q, data_q} <= {last_i, data_i};
    if (start) {reduces_q, group_q, operation_q} <= {reduces, group_i, operation_i};
  end
endmodule
