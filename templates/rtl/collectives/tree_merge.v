// Merges two streams of tree flits on their way up, a whole packet at a time, in turn.
// Where both sides have members of a group, its first request is absorbed, and its terms are combined.
// A term that waits for its partner does not hold the output. One that ends early drops out.
// With REDUCTION a flit takes three cycles; without, it is combinational. Side a is the lower half of each port.
module nocgen_tree_merge #(
    parameter REDUCTION = 1,    // 1 builds reductions and barriers, and 0 leaves them out
    parameter GROUPS = 2,       // groups of endpoints; 1 to 2**GROUP_WIDTH
    parameter GROUP_WIDTH = 1,  // bits of a group's number
    parameter TAG_WIDTH = 6,    // bits of a flit's sender or operation; at least 6
    parameter DATA_WIDTH = 32,  // bits of a beat; with REDUCTION, a multiple of 32
    parameter WIDTH = 3 + GROUP_WIDTH + TAG_WIDTH + DATA_WIDTH  // bits of a flit; leave as it is
) (
    input  wire               clk_i,
    input  wire               rst_ni,
    input  wire [GROUPS-1:0]  shared_i,  // the groups with members on both sides
    input  wire [1:0]         valid_i,
    output wire [1:0]         ready_o,
    input  wire [2*WIDTH-1:0] flit_i,
    output wire               valid_o,
    input  wire               ready_i,
    output wire [WIDTH-1:0]   flit_o
);
  generate
    if (WIDTH != 3 + GROUP_WIDTH + TAG_WIDTH + DATA_WIDTH) begin : g_refuses_width
      WIDTH_must_be_left_as_it_is u_error ();
    end
  endgenerate

  localparam LAST = WIDTH - 3;
  localparam CONTROL = WIDTH - 1, TERM = WIDTH - 2, GROUP = TAG_WIDTH + DATA_WIDTH;

  reg [1:0] busy_q;  // the sides whose packets have begun and not ended
  reg b_first_q;

  wire [WIDTH-1:0] a = flit_i[0+:WIDTH];
  wire [WIDTH-1:0] b = flit_i[WIDTH+:WIDTH];
  wire [1:0] last = {b[LAST], a[LAST]};
  wire [1:0] paired;
  wire [1:0] alone = valid_i & ~paired;
  // The root lets only one group send terms at a time, so two terms always belong together.
  wire [1:0] next = &paired ? 2'b11 : &alone ? {b_first_q, !b_first_q} : alone;
  wire [1:0] picked = |busy_q ? busy_q : next;
  wire present = |picked && &(valid_i | ~picked);
  wire room;
  wire move = present && room;

  assign ready_o = picked & {2{move}};

  always @(posedge clk_i) begin
    if (!rst_ni) begin
      busy_q <= 2'b00;
      b_first_q <= 1'b0;
    end else if (move) begin
      busy_q <= picked & ~last;
      b_first_q <= picked[0];
    end
  end

  generate
    if (REDUCTION != 0) begin : g_reduce
      localparam HEAD_WIDTH = WIDTH - DATA_WIDTH;
      // These keep step with the ALU's three stages.
      reg [2:0] full_q;
      reg [3*HEAD_WIDTH-1:0] heads_q;
      reg [GROUPS-1:0] asked_q;  // one side has asked for this group's turn
      wire [DATA_WIDTH-1:0] data;

      wire [LAST-1:DATA_WIDTH] label = picked[0] ? a[LAST-1:DATA_WIDTH] : b[LAST-1:DATA_WIDTH];
      wire [CONTROL:TERM] kind = picked[0] ? a[CONTROL:TERM] : b[CONTROL:TERM];
      wire [GROUP_WIDTH-1:0] group = label[GROUP+:GROUP_WIDTH];
      wire gathers = kind[CONTROL] && shared_i[group];

      assign paired = valid_i & {b[TERM] && shared_i[b[GROUP+:GROUP_WIDTH]], a[TERM] && shared_i[a[GROUP+:GROUP_WIDTH]]};
      assign room = !full_q[2] || ready_i;
      assign valid_o = full_q[2];
      assign flit_o = {heads_q[2*HEAD_WIDTH+:HEAD_WIDTH], data};

      nocgen_tree_alu #(.WIDTH(DATA_WIDTH)) u_alu (
          .clk_i      (clk_i),
          .advance_i  (room),
          .operation_i(a[DATA_WIDTH+:6]),
          .present_i  (picked),
          .a_i        (a[DATA_WIDTH-1:0]),
          .b_i        (b[DATA_WIDTH-1:0]),
          .result_o   (data)
      );

      always @(posedge clk_i) begin
        if (!rst_ni) begin
          full_q <= 3'b000;
          asked_q <= {GROUPS{1'b0}};
        end else begin
          if (room) full_q <= {full_q[1:0], present && !(gathers && !asked_q[group])};
          if (move && gathers) asked_q[group] <= !asked_q[group];
        end
        if (room) heads_q <= {heads_q[2*HEAD_WIDTH-1:0], kind, &(last | ~picked), label};
      end
    end else begin : g_copy
      wire unused_groups = &{1'b0, shared_i};
      assign paired = 2'b00;
      assign room = ready_i;
      assign valid_o = present;
      assign flit_o = picked[0] ? a : b;
    end
  endgenerate
endmodule
