// An input of an elastic router: a FIFO, which also tells where its front flit will go in the next cycle.
// The outputs can therefore grant a cycle ahead. ready_o and flit_o depend on registers only.
module nocgen_elastic_input #(
    parameter DEPTH = 2,                    // flits that it holds; at least 1
    parameter WIDTH = 8,                    // bits of a flit
    parameter OUTPUTS = 3,                  // bits of a route, which is one-hot
    parameter [0:0] CREDITS = 1'b0,         // the sender counts credits, and ready_o is a pulse that returns one
    parameter [8*16-1:0] STORAGE = "auto"   // a kind of memory that reads combinationally
) (
    input  wire               clk_i,
    input  wire               rst_ni,
    input  wire               valid_i,
    output wire               ready_o,
    input  wire [OUTPUTS-1:0] route_i,
    input  wire [WIDTH-1:0]   flit_i,
    output wire               arrives_o,
    output wire [OUTPUTS-1:0] next_route_o,  // zero if it will be empty
    output wire               valid_o,
    input  wire               pop_i,         // only with valid_o
    output wire [WIDTH-1:0]   flit_o
);
  generate
    if (DEPTH < 1) begin : g_refuses_depth
      DEPTH_must_be_at_least_1 u_error ();
    end
    if (STORAGE == "block-ram" || STORAGE == "sram") begin : g_refuses_storage
      STORAGE_must_read_combinationally u_error ();
    end
  endgenerate

  localparam INDEX_WIDTH = DEPTH > 1 ? $clog2(DEPTH) : 1;

  reg has_front_q, ready_q;
  reg [OUTPUTS-1:0] front_q;
  wire has_second, will_have_room;
  wire [OUTPUTS-1:0] second;
  wire [INDEX_WIDTH-1:0] write_index, read_index;

  wire push = valid_i && (CREDITS || ready_q);
  wire advances = pop_i || !has_front_q;
  wire will_have_front = !advances || has_second || push;
  wire [OUTPUTS-1:0] upcoming = has_second ? second : route_i & {OUTPUTS{push}};

  assign next_route_o = advances ? upcoming : front_q;
  assign {ready_o, valid_o, arrives_o} = {ready_q, has_front_q, push};

  always @(posedge clk_i) begin
    if (!rst_ni) {has_front_q, ready_q} <= 2'b00;
    else {has_front_q, ready_q} <= {will_have_front, CREDITS ? pop_i : will_have_room};
    front_q <= next_route_o;
  end

  // The routes of the flits behind the front one.
  generate
    if (DEPTH == 1) begin : g_one
      assign {has_second, second, will_have_room} = {1'b0, route_i, !will_have_front};
    end else if (DEPTH == 2) begin : g_two
      reg lacks_second_q;  // stored this way round, it shares the logic of ready_q
      reg [OUTPUTS-1:0] second_q;
      assign {has_second, second} = {!lacks_second_q, second_q};
      assign will_have_room = advances || (lacks_second_q && !push);
      always @(posedge clk_i) lacks_second_q <= !rst_ni || will_have_room;
      always @(posedge clk_i) second_q <= upcoming;
    end else begin : g_deep
      wire unused_room;
      wire [INDEX_WIDTH-1:0] next_write_index;
      nocgen_fifo #(.DEPTH(DEPTH - 1), .WIDTH(OUTPUTS)) u_routes (
          .clk_i  (clk_i),
          .rst_ni (rst_ni),
          .push_i (push && (has_second || !advances)),
          .room_o (unused_room),
          .data_i (route_i),
          .valid_o(has_second),
          .pop_i  (has_second && advances),
          .data_o (second)
      );
      localparam [31:0] LAST = DEPTH - 1;
      assign next_write_index = !push ? write_index : write_index == LAST[INDEX_WIDTH-1:0] ? {INDEX_WIDTH{1'b0}} : write_index + 1'b1;
      assign will_have_room = advances || next_write_index != read_index;
    end
  endgenerate

  nocgen_ring_index #(.SLOTS(DEPTH), .WIDTH(INDEX_WIDTH)) u_write (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(push), .index_o(write_index));
  nocgen_ring_index #(.SLOTS(DEPTH), .WIDTH(INDEX_WIDTH)) u_read (.clk_i(clk_i), .rst_ni(rst_ni), .step_i(pop_i), .index_o(read_index));
  nocgen_memory #(.WORDS(DEPTH), .WIDTH(WIDTH), .ADDRESS_WIDTH(INDEX_WIDTH), .KIND(STORAGE)) u_buffer (
      .clk_i          (clk_i),
      .write_i        (push),
      .write_address_i(write_index),
      .data_i         (flit_i),
      .read_i         (1'b1),
      .read_address_i (read_index),
      .data_o         (flit_o)
  );
endmodule
