// A branch of a fork as a collective lane out. The root's answers go to the endpoint's injector,
// and that to a barrier is shown too, as one beat of zeros.
// Combinational. Every stream output is zero while valid_o is low.
module nocgen_tree_outlet #(
    parameter GROUP_WIDTH = 1,  // bits of a group's number
    parameter ID_WIDTH = 4,     // bits of an endpoint's id
    parameter TAG_WIDTH = 6,    // bits of a flit's sender or operation; at least 6, and at least ID_WIDTH
    parameter DATA_WIDTH = 32   // bits of a beat
) (
    input  wire                   valid_i,
    output wire                   ready_o,
    input  wire [2+GROUP_WIDTH+TAG_WIDTH+DATA_WIDTH:0] flit_i,
    output wire                   go_o,
    output wire                   release_o,
    output wire                   valid_o,
    input  wire                   ready_i,
    output wire                   last_o,
    output wire [DATA_WIDTH-1:0]  data_o,
    output wire [GROUP_WIDTH-1:0] group_o,
    output wire [5:0]             operation_o,
    output wire [ID_WIDTH-1:0]    sender_o
);
  generate
    if (TAG_WIDTH < 6 || TAG_WIDTH < ID_WIDTH) begin : g_refuses_tag
      TAG_WIDTH_must_hold_an_operation_and_an_id u_error ();
    end
  endgenerate

  localparam [3:0] BARRIER = 4'd11;

  wire control, term, last;
  wire [GROUP_WIDTH-1:0] group;
  wire [TAG_WIDTH-1:0] tag;
  wire [DATA_WIDTH-1:0] data;
  assign {control, term, last, group, tag, data} = flit_i;

  assign go_o = valid_i && control && tag[3:0] != BARRIER;
  assign release_o = valid_o && control && ready_i;
  assign valid_o = valid_i && !go_o;
  assign ready_o = ready_i || go_o;
  assign last_o = valid_o && last;
  assign data_o = data & {DATA_WIDTH{valid_i && !control}};
  assign group_o = group & {GROUP_WIDTH{valid_o}};
  assign operation_o = tag[5:0] & {6{valid_o && (control || term)}};
  assign sender_o = tag[ID_WIDTH-1:0] & {ID_WIDTH{valid_i && !control && !term}};
endmodule
