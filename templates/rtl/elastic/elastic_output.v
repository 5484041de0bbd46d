// An output of an elastic router: its arbiter, its part of the crossbar, and with two cycles a hop its register.
// valid_o and flit_o depend on registers only, and hold still until ready_i.
module nocgen_elastic_output #(
    parameter N = 4,                          // inputs that can reach it; at least 1
    parameter WIDTH = 8,                      // bits of a flit
    parameter [0:0] SINGLE_FLITS = 1'b0,      // every packet is one flit; otherwise a flit's highest bit ends its packet
    parameter WEIGHT_WIDTH = 0,               // bits of an input's weight; with 0, all weigh the same
    parameter RANK_WIDTH = 0,                 // bits of a flit's rank, if it has one
    parameter PATIENCE = 14,                  // the turns for which a lower rank is passed over
    parameter [0:0] REGISTERED = 1'b0,        // flits pass a register
    parameter CREDITS = 0,                    // if not 0, it starts with this many credits, and ready_i returns one
    parameter [8*16-1:0] CROSSBAR = "mux"     // a select tree, or with "matrix" AND-OR crosspoints
) (
    input  wire                    clk_i,
    input  wire                    rst_ni,
    input  wire [N-1:0]            asks_i,     // the inputs whose front flit is for this output in the next cycle
    input  wire [N*WEIGHT_WIDTH:0] weights_i,  // each input's, less one; the highest bit is spare
    input  wire [N*RANK_WIDTH:0]   ranks_i,    // of the flits that ask; the highest bit is spare
    input  wire [N*WIDTH-1:0]      flits_i,
    output wire [N-1:0]            takes_o,
    output wire                    is_idle_o,
    output wire                    valid_o,
    input  wire                    ready_i,
    output wire [WIDTH-1:0]        flit_o
);
  generate
    if (CROSSBAR != "mux" && CROSSBAR != "matrix") begin : g_refuses_crossbar
      CROSSBAR_is_unknown u_error ();
    end
  endgenerate

  localparam INDEX_WIDTH = N > 1 ? $clog2(N) : 1;
  localparam [N-1:0] FIRST = 1;

  // The flit that the crossbar gives, and the one that is offered to the link.
  wire switched_valid, switched_ready, offered, may_send;
  wire [WIDTH-1:0] switched;
  wire [INDEX_WIDTH-1:0] index, next_index;
  wire [N-1:0] chosen;

  assign takes_o = chosen & {N{switched_valid && switched_ready}};
  assign is_idle_o = !switched_valid;

  nocgen_elastic_arbiter #(.N(N), .INDEX_WIDTH(INDEX_WIDTH), .WEIGHT_WIDTH(WEIGHT_WIDTH), .RANK_WIDTH(RANK_WIDTH), .PATIENCE(PATIENCE)) u_switch_allocator (
      .clk_i       (clk_i),
      .rst_ni      (rst_ni),
      .asks_i      (asks_i),
      .weights_i   (weights_i),
      .ranks_i     (ranks_i),
      .valid_o     (switched_valid),
      .ready_i     (switched_ready),
      .last_i      (SINGLE_FLITS || switched[WIDTH-1]),
      .index_o     (index),
      .next_index_o(next_index)
  );

  generate
    if (CROSSBAR == "matrix") begin : g_crosspoints
      reg [N-1:0] chosen_q;
      wire [INDEX_WIDTH-1:0] unused_index = index;
      always @(posedge clk_i) chosen_q <= FIRST << next_index;
      assign chosen = chosen_q;
      nocgen_and_or_mux #(.N(N), .WIDTH(WIDTH)) u_crossbar (.select_i(chosen), .data_i(flits_i), .data_o(switched));
    end else begin : g_tree
      wire [INDEX_WIDTH-1:0] unused_next_index = next_index;
      assign chosen = FIRST << index;
      nocgen_index_mux #(.N(N), .INDEX_WIDTH(INDEX_WIDTH), .WIDTH(WIDTH)) u_crossbar (.index_i(index), .data_i(flits_i), .data_o(switched));
    end

    if (REGISTERED) begin : g_registered
      nocgen_stage #(.WIDTH(WIDTH)) u_register (
          .clk_i  (clk_i),
          .rst_ni (rst_ni),
          .valid_i(switched_valid),
          .ready_o(switched_ready),
          .data_i (switched),
          .valid_o(offered),
          .ready_i(may_send),
          .data_o (flit_o)
      );
    end else begin : g_direct
      assign {offered, switched_ready, flit_o} = {switched_valid, may_send, switched};
    end

    if (CREDITS > 0) begin : g_credits
      wire unused_empty, unused_next_room, unused_next_empty;
      assign valid_o = offered && may_send;
      nocgen_credit_counter #(.N(1), .DEPTH(CREDITS)) u_credits (
          .clk_i       (clk_i),
          .rst_ni      (rst_ni),
          .spend_i     (valid_o),
          .refund_i    (ready_i),
          .room_o      (may_send),
          .empty_o     (unused_empty),
          .next_room_o (unused_next_room),
          .next_empty_o(unused_next_empty)
      );
    end else begin : g_handshake
      assign {valid_o, may_send} = {offered, ready_i};
    end
  endgenerate
endmodule
