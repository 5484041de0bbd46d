// Credits for a buffer of DEPTH + VCS - 1 slots. Each VC has one slot to itself, so no VC can
// block another, and any VC may use the rest. The ports are those of the credit_counter module.
// At most one flit is sent in a cycle, and at most one credited.
module nocgen_shared_credits #(
    parameter VCS = 2,
    parameter DEPTH = 4  // the most that one VC can hold; at least 2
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
  wire [VCS-1:0] unused_room, unused_next_room;
  wire common_room, next_common_room, unused_empty, unused_next_empty;

  nocgen_credit_counter #(.N(VCS), .DEPTH(DEPTH)) u_each (
      .clk_i(clk_i), .rst_ni(rst_ni), .spend_i(spend_i), .refund_i(refund_i),
      .room_o(unused_room), .empty_o(empty_o), .next_room_o(unused_next_room), .next_empty_o(next_empty_o)
  );
  // A VC's only flit is in its own slot.
  nocgen_credit_counter #(.N(1), .DEPTH(DEPTH - 1)) u_common (
      .clk_i(clk_i), .rst_ni(rst_ni), .spend_i(|(spend_i & ~refund_i & ~empty_o)), .refund_i(|(refund_i & ~spend_i & ~next_empty_o)),
      .room_o(common_room), .empty_o(unused_empty), .next_room_o(next_common_room), .next_empty_o(unused_next_empty)
  );

  assign room_o = empty_o | {VCS{common_room}};
  assign next_room_o = next_empty_o | {VCS{next_common_room}};
endmodule
