// An input buffer with room for some whole packets. A packet that is granted leaves at a flit a cycle, without a stall.
// Its place is therefore free at once: the next packet cannot come in faster than it goes out.
//
// A link's packets never pause, and may go on while they arrive. A sender's are stored whole first.
module nocgen_recovery_buffer #(
    parameter PACKETS = 1,                 // that it holds
    parameter LONGEST = 4,                 // flits of a packet
    parameter OUTPUTS = 3,                 // bits of a route
    parameter WIDTH = 8,                   // bits of a flit, whose highest ends its packet
    parameter IS_LINK = 1,                 // otherwise a sender's, with ready and valid
    parameter [8*16-1:0] STORAGE = "auto"  // a kind of memory that reads combinationally
) (
    input  wire               clk_i,
    input  wire               rst_ni,
    input  wire               valid_i,
    output wire               ready_o,    // on a link, a pulse that returns the credit for a packet
    input  wire [OUTPUTS-1:0] route_i,
    input  wire [WIDTH-1:0]   flit_i,
    output wire [OUTPUTS-1:0] route_o,    // of the oldest packet that has no grant; zero if there is none
    input  wire               granted_i,
    output reg                sends_o,
    output wire               ends_o,     // the flit that it sends is its packet's last
    output wire [WIDTH-1:0]   flit_o
);
  localparam WORDS = PACKETS * LONGEST;
  localparam INDEX_WIDTH = WORDS > 1 ? $clog2(WORDS) : 1;

  reg in_packet_q, credit_q;
  wire [INDEX_WIDTH-1:0] write_index, read_index;
  wire [OUTPUTS-1:0] route;
  wire has_room, waits;
  wire pushes = valid_i && (IS_LINK > 0 || ready_o);
  wire queues = pushes && (IS_LINK > 0 ? !in_packet_q : flit_i[WIDTH-1]);

  assign ready_o = IS_LINK > 0 ? credit_q : has_room;
  assign route_o = waits ? route : {OUTPUTS{1'b0}};
  assign ends_o = sends_o && flit_o[WIDTH-1];
  always @(posedge clk_i) begin
    if (!rst_ni) {in_packet_q, credit_q, sends_o} <= 3'b000;
    else {in_packet_q, credit_q, sends_o} <= {pushes ? !flit_i[WIDTH-1] : in_packet_q, granted_i, granted_i || (sends_o && !ends_o)};
  end

  nocgen_fifo #(.DEPTH(PACKETS), .WIDTH(OUTPUTS)) u_routes (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .push_i (queues),
      .room_o (has_room),
      .data_i (route_i),
      .valid_o(waits),
      .pop_i  (granted_i),
      .data_o (route)
  );
  nocgen_ring_index #(.SLOTS(WORDS), .WIDTH(INDEX_WIDTH)) u_write (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(pushes), .index_o(write_index));
  nocgen_ring_index #(.SLOTS(WORDS), .WIDTH(INDEX_WIDTH)) u_read (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(sends_o), .index_o(read_index));
  nocgen_memory #(.WORDS(WORDS), .WIDTH(WIDTH), .ADDRESS_WIDTH(INDEX_WIDTH), .KIND(STORAGE)) u_buffer (
      .clk_i          (clk_i),
      .write_i        (pushes),
      .write_address_i(write_index),
      .data_i         (flit_i),
      .read_i         (1'b1),
      .read_address_i (read_index),
      .data_o         (flit_o)
  );

`ifdef nocgen_ASSERTIONS
  wire is_empty, is_full;
  nocgen_shadow_fifo #(.DEPTH(WORDS)) u_flits (
      .clk_i(clk_i), .rst_ni(rst_ni), .push_i(pushes), .entry_i(1'b0), .pop_i(sends_o), .oldest_o(), .is_empty_o(is_empty), .is_full_o(is_full)
  );
  nocgen_assertion #(3) u_buffers__shared (clk_i, rst_ni, {queues && !has_room, pushes && is_full && !sends_o, sends_o && is_empty});
  nocgen_assertion u_grants__shared (clk_i, rst_ni, granted_i && (!waits || (sends_o && !ends_o)));
`endif
endmodule
