// Credits for a buffer of DEPTH + VCS - 1 slots. Each VC has one slot to itself, so no VC can
// block another. The rest are common, and a VC takes one only while it holds at most SHARE times
// as many flits as are free there: otherwise a blocked packet fills them all, and slows the others.
// The ports are those of the credit_counter module. At most one flit is sent in a cycle, and one credited.
module nocgen_shared_credits #(
    parameter VCS = 2,   // virtual channels of a port
    parameter DEPTH = 4  // the most flits that one VC holds; at least 2
) (
    input  wire           clk_i,
    input  wire           rst_ni,
    input  wire [VCS-1:0] spend_i,
    input  wire [VCS-1:0] refund_i,
    output wire [VCS-1:0] room_o,
    output wire [VCS-1:0] empty_o,
    output wire [VCS-1:0] next_room_o,
    output wire [VCS-1:0] next_empty_o
);
  generate
    if (DEPTH < 2) begin : g_refuses_depth
      DEPTH_must_be_at_least_2 u_error ();
    end
  endgenerate

  localparam SHARE = DEPTH > VCS + 1 ? 2 : 1;
  localparam MOST = SHARE * DEPTH / (SHARE + 1) + 1;  // the flits that one VC can come to hold

  // The counts are thermometer codes.
  function has_room(input [MOST-1:0] held, input [DEPTH-1:0] free);
    integer k;
    begin
      has_room = !held[MOST-1];
      for (k = 0; k < MOST - 1; k = k + 1) if (held[k] && !free[k/SHARE]) has_room = 1'b0;
    end
  endfunction

  // A VC's only flit is in its own slot.
  wire takes = |(spend_i & ~refund_i & ~empty_o), frees = |(refund_i & ~spend_i & ~next_empty_o);
  reg  [DEPTH-2:0] free_q;
  wire [DEPTH-1:0] free = {1'b0, free_q};
  wire [DEPTH-1:0] next_free = takes == frees ? free : takes ? free >> 1 : {free_q, 1'b1};

  always @(posedge clk_i) free_q <= rst_ni ? next_free[DEPTH-2:0] : {DEPTH - 1{1'b1}};

  genvar v;
  generate
    for (v = 0; v < VCS; v = v + 1) begin : g_vc
      reg  [MOST-1:0] held_q;
      wire [MOST-1:0] held_d = spend_i[v] == refund_i[v] ? held_q : spend_i[v] ? {held_q[MOST-2:0], 1'b1} : held_q >> 1;

      always @(posedge clk_i) held_q <= rst_ni ? held_d : {MOST{1'b0}};

      assign {empty_o[v], next_empty_o[v]} = {!held_q[0], !held_d[0]};
      assign {room_o[v], next_room_o[v]} = {has_room(held_q, free), has_room(held_d, next_free)};
    end
  endgenerate
endmodule
