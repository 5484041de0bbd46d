// Holds the flits that wait for a narrow link or for another clock. It has room for as many as the
// sending router has credits, so the router never waits for it.
//
// Flits leave in the order of their arrival. That would give every VC the same share of a slow link,
// whatever the routers prefer, so with precedence or ages each VC has a queue of its own instead.
module nocgen_link_queue #(
    parameter VCS = 2,                       // virtual channels of a port
    parameter WIDTH = 8,                     // bits of a flit
    parameter CREDITS = 8,                   // of all VCs together
    parameter [0:0] CROSSES = 1'b0,          // the two clocks differ
    parameter VC_CREDITS = 0,                // the most that one VC has; with 0, all share one queue
    parameter AGE_LOW = 0,                   // where {last, age} starts in a flit
    parameter TREE_VCS = 0,                  // 1 if the highest VC is the collective tree's
    parameter NETWORKS = 1,                  // virtual networks; they divide the VCs evenly
    parameter [0:0] RANKED = 1'b0,           // the virtual networks go by precedence
    parameter [NETWORKS*8-1:0] WEIGHTS = 0,  // each network's weight, in 8 bits; 0 for strict priority
    parameter PACE = 1,                      // the cycles that a flit takes on the link
    parameter AGE_WIDTH = 0                  // bits of a flit's age; with 0, ages do not count
) (
    input  wire             write_clk_i,
    input  wire             write_rst_ni,
    input  wire [VCS-1:0]   valid_i,
    input  wire [WIDTH-1:0] flit_i,
    output wire             up_o,  // flits may come: both sides are out of reset
    input  wire             read_clk_i,
    input  wire             read_rst_ni,
    output wire [VCS-1:0]   valid_o,
    output wire [WIDTH-1:0] flit_o,
    input  wire             take_i,  // starts on the next flit, if any, which is then shown until it is popped
    input  wire             pop_i    // only with a flit that was taken, now or before
);
  localparam [0:0] SCHEDULED = VC_CREDITS > 0;
  localparam QUEUES = SCHEDULED ? VCS : 1;
  localparam DEPTH = SCHEDULED ? VC_CREDITS : CREDITS;
  localparam WORD_WIDTH = SCHEDULED ? WIDTH : VCS + WIDTH;
  localparam RATIO_BITS = 6;  // waits are exact while a read cycle spans fewer than 64 write cycles

  wire [QUEUES-1:0] push, room, has_flit, pop;
  wire [WORD_WIDTH-1:0] word;
  wire [QUEUES*WORD_WIDTH-1:0] oldest;

  genvar q;
  generate
    for (q = 0; q < QUEUES; q = q + 1) begin : g_queue
      if (CROSSES) begin : g_crossing
        nocgen_async_fifo #(.WIDTH(WORD_WIDTH), .DEPTH_BITS($clog2(DEPTH + 1))) u_fifo (
            .write_clk_i(write_clk_i), .write_rst_ni(write_rst_ni), .valid_i(push[q]), .ready_o(room[q]), .data_i(word),
            .read_clk_i(read_clk_i), .read_rst_ni(read_rst_ni), .valid_o(has_flit[q]), .ready_i(pop[q]),
            .data_o(oldest[q*WORD_WIDTH+:WORD_WIDTH])
        );
      end else begin : g_one_clock
        wire unused_room;
        assign room[q] = 1'b1;
        nocgen_fifo #(.WIDTH(WORD_WIDTH), .DEPTH(DEPTH)) u_fifo (
            .clk_i(write_clk_i), .rst_ni(write_rst_ni), .push_i(push[q]), .room_o(unused_room), .data_i(word),
            .valid_o(has_flit[q]), .pop_i(pop[q]), .data_o(oldest[q*WORD_WIDTH+:WORD_WIDTH])
        );
      end
    end

    if (SCHEDULED) begin : g_scheduled
      reg  [VCS-1:0] shown_q;
      wire [VCS-1:0] pick;
      wire [VCS*(1+AGE_WIDTH)-1:0] fronts;
      for (q = 0; q < VCS; q = q + 1) begin : g_front
        assign fronts[q*(1+AGE_WIDTH)+:1+AGE_WIDTH] = oldest[q*WIDTH+AGE_LOW+:1+AGE_WIDTH];
      end

      // The ages that flits bring are in the sender's cycles. A wait that was counted in slower ones would let
      // a head hold up its VC for too long, and the senders' ages would swing instead of settling.
      wire [AGE_WIDTH:0] step;
      if (CROSSES && AGE_WIDTH > 0) begin : g_senders_cycles
        localparam BITS = AGE_WIDTH < RATIO_BITS ? AGE_WIDTH : RATIO_BITS;
        reg  [BITS-1:0] earlier_q;
        wire [BITS-1:0] now;
        wire [BITS-1:0] elapsed = now - earlier_q;
        nocgen_gray_counter #(.WIDTH(BITS)) u_time (
            .source_clk_i(write_clk_i), .source_rst_ni(write_rst_ni), .increment_i(1'b1),
            .target_clk_i(read_clk_i), .target_rst_ni(read_rst_ni), .count_o(now)
        );
        always @(posedge read_clk_i) earlier_q <= now;
        // Every cycle counts, so a head becomes overdue at any ratio.
        assign step = elapsed == 0 ? 1 : {{AGE_WIDTH + 1 - BITS{1'b0}}, elapsed};
      end else begin : g_own_cycles
        assign step = 1;
      end

      nocgen_link_scheduler #(
          .VCS(VCS), .TREE_VCS(TREE_VCS), .NETWORKS(NETWORKS), .RANKED(RANKED), .WEIGHTS(WEIGHTS), .PACE(PACE),
          .AGE_WIDTH(AGE_WIDTH)
      ) u_scheduler (
          .clk_i(read_clk_i), .rst_ni(read_rst_ni), .valid_i(has_flit), .front_i(fronts), .step_i(step), .takes_i(take_i),
          .pick_o(pick)
      );
      nocgen_and_or_mux #(.N(VCS), .WIDTH(WIDTH)) u_flit (.select_i(valid_o), .data_i(oldest), .data_o(flit_o));
      always @(posedge read_clk_i) shown_q <= valid_o;
      assign {push, word} = {valid_i, flit_i};
      assign valid_o = take_i ? pick : shown_q;
      assign pop = valid_o & {VCS{pop_i}};
    end else begin : g_in_order
      wire unused_in_order = &{1'b0, read_clk_i, read_rst_ni, take_i};
      assign {push, word} = {|valid_i, valid_i, flit_i};
      assign {valid_o, flit_o} = {oldest[WIDTH+:VCS] & {VCS{has_flit}}, oldest[WIDTH-1:0]};
      assign pop = pop_i;
    end
  endgenerate

  assign up_o = &room;
endmodule
