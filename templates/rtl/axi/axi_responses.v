// Admits a manager's requests in one direction, and gives it their responses in an order that it may see.
// A beat is {payload, resp}. An unmapped request waits until nothing is in flight, and is answered here with DECERR.
//
//   Order      With REORDERS, all responses come in the order of the requests. Without, each class of IDs has one
//              subordinate at a time. An ID's class is its bits folded to CLASS_WIDTH.
//   The guard  With SLOTS, a request is admitted only when each of its beats has a slot here, so the network never waits
//              for the manager.
module nocgen_axi_responses #(
    parameter ID_WIDTH = 4,             // bits of the manager's ID; at least 1
    parameter TARGET_WIDTH = 2,         // bits of a subordinate's number
    parameter WIDTH = 8,                // bits of a beat; at least 2
    parameter OUTSTANDING = 4,          // requests in flight; at least 1
    parameter LONGEST = 4,              // log2 of the most beats of a response; 0 to 8
    parameter SLOTS = 0,                // beats of the buffer, or 0; with REORDERS and bursts, a power of two
    parameter [0:0] PASSES = 1'b0,      // a beat passes an empty buffer in no time, unless responses are reordered
    parameter [0:0] REORDERS = 1'b0,    // responses are put in order in the buffer
    parameter CLASS_WIDTH = 0,          // log2 of the classes; at most ID_WIDTH
    parameter [0:0] ONE_ID = 1'b0,      // a class also has one ID at a time, so that its responses come in order
    parameter [0:0] HAS_NOTES = 1'b0,   // each response is given its request's note, and otherwise ones; needs ONE_ID
    parameter NOTE_WIDTH = 1            // bits of a note
) (
    input  wire                    clk_i,
    input  wire                    rst_ni,
    input  wire                    asks_i,    // a request waits, and stays as it is until admit_i
    input  wire                    mapped_i,
    input  wire [TARGET_WIDTH-1:0] target_i,
    input  wire [ID_WIDTH-1:0]     id_i,
    input  wire [7:0]              len_i,
    input  wire [NOTE_WIDTH-1:0]   note_i,
    output wire                    admits_o,  // depends on the request above, and on no other input
    input  wire                    admit_i,
    input  wire                    drops_i,   // the data of an unmapped write is still coming, so its answer must wait

    input  wire                    response_valid_i,
    output wire                    response_ready_o,
    input  wire [TARGET_WIDTH-1:0] response_source_i,
    input  wire [ID_WIDTH-1:0]     response_id_i,
    input  wire                    response_last_i,
    input  wire [WIDTH-1:0]        response_beat_i,

    output wire                    valid_o,
    input  wire                    ready_i,
    output wire [ID_WIDTH-1:0]     id_o,
    output wire [ID_WIDTH-1:0]     class_o,
    output wire [NOTE_WIDTH-1:0]   note_o,
    output wire                    last_o,
    output wire [WIDTH-1:0]        beat_o
);
  generate
    if (SLOTS < 1 << LONGEST && (SLOTS > 0 || REORDERS)) begin : g_refuses_slots
      SLOTS_must_hold_the_longest_response u_error ();
    end
    if (HAS_NOTES && !ONE_ID && !REORDERS) begin : g_refuses_notes
      HAS_NOTES_needs_ONE_ID u_error ();
    end
  endgenerate

  localparam COUNT_WIDTH = $clog2(OUTSTANDING + 1);
  localparam [7:0] MOST = ~(8'hff << LONGEST);
  localparam [WIDTH-1:0] DECERR = 3;

  function [ID_WIDTH-1:0] class_of(input [ID_WIDTH-1:0] any_id);
    integer k;
    begin
      class_of = {ID_WIDTH{1'b0}};
      for (k = 0; k < ID_WIDTH && CLASS_WIDTH > 0; k = k + CLASS_WIDTH) class_of = class_of ^ any_id >> k;
      class_of = class_of & ~({ID_WIDTH{1'b1}} << CLASS_WIDTH);
    end
  endfunction

  // The next beat from the network.
  wire valid, last;
  wire [ID_WIDTH-1:0] id;
  wire [NOTE_WIDTH-1:0] note;
  wire [WIDTH-1:0] beat;
  wire pop = valid && ready_i;

  // The unmapped request that is being answered.
  reg refusing_q;
  reg [ID_WIDTH-1:0] refused_id_q;
  reg [NOTE_WIDTH-1:0] refused_note_q;
  reg [7:0] refused_len_q, count_q;
  wire refuses = refusing_q && !drops_i;
  wire add = admit_i && mapped_i;
  wire ends_refusal = (count_q & MOST) == (refused_len_q & MOST);

  always @(posedge clk_i) begin
    refusing_q <= rst_ni && (refusing_q ? !(refuses && ready_i && ends_refusal) : admit_i && !mapped_i);
    if (!refusing_q) {refused_id_q, refused_note_q, refused_len_q, count_q} <= {id_i, note_i, len_i, 8'd0};
    else if (refuses && ready_i) count_q <= count_q + 8'd1;
  end

  assign valid_o = refuses || valid;
  assign {id_o, last_o, beat_o} = refusing_q ? {refused_id_q, ends_refusal, DECERR} : {id, last, beat};
  assign note_o = !HAS_NOTES ? {NOTE_WIDTH{1'b1}} : refusing_q ? refused_note_q : note;
  assign class_o = class_of(id_o);

  wire has_entry, has_slots, keeps_order, ended;
  wire [COUNT_WIDTH-1:0] in_flight;
  wire is_idle = in_flight == {COUNT_WIDTH{1'b0}};
  assign admits_o = !refusing_q && (mapped_i ? has_entry && has_slots && keeps_order : is_idle);
  nocgen_axi_tally #(.MOST(OUTSTANDING), .WIDTH(COUNT_WIDTH)) u_in_flight (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .up_i   (add),
      .down_i (ended),
      .room_o (has_entry),
      .count_o(in_flight)
  );

  // Single beats need no count of their own if every request in flight has a slot.
  generate
    if (SLOTS > 0 && (LONGEST > 0 || SLOTS < OUTSTANDING)) begin : g_reserved
      localparam FREE_WIDTH = $clog2(SLOTS + 1);
      localparam [31:0] ALL = SLOTS;
      reg [FREE_WIDTH-1:0] free_q;
      wire [FREE_WIDTH+7:0] len = {{FREE_WIDTH{1'b0}}, len_i & MOST};
      wire [FREE_WIDTH+7:0] unused_len = len;
      wire [FREE_WIDTH:0] sum = {free_q, 1'b1} + {add ? ~len[FREE_WIDTH-1:0] : {FREE_WIDTH{1'b0}}, pop};
      wire unused_carry = sum[0];
      wire fits;
      nocgen_axi_exceeds #(.WIDTH(FREE_WIDTH)) u_fits (.count_i(free_q), .len_i(len_i & MOST), .is_enough_o(fits));
      always @(posedge clk_i) free_q <= rst_ni ? sum[FREE_WIDTH:1] : ALL[FREE_WIDTH-1:0];
      // Comparing is slow. A large buffer mostly has room for any request, so there it may take a cycle of its own.
      if (LONGEST > 0 && SLOTS >= 2 << LONGEST) begin : g_roomy
        reg fitted_q;
        always @(posedge clk_i) fitted_q <= rst_ni && asks_i && !admit_i && fits;
        assign has_slots = |free_q[FREE_WIDTH-1:LONGEST] || fitted_q;
      end else begin : g_tight
        wire unused_asks = asks_i;
        assign has_slots = fits;
      end
    end else begin : g_unreserved
      wire unused_asks = asks_i;
      assign has_slots = 1'b1;
    end

    if (REORDERS) begin : g_in_request_order
      assign {response_ready_o, keeps_order, ended} = {2'b11, pop && last};
      nocgen_axi_reorder #(
          .ENTRIES   (OUTSTANDING),
          .KEY_WIDTH (TARGET_WIDTH + ID_WIDTH),
          .NOTE_WIDTH(ID_WIDTH + NOTE_WIDTH),
          .WIDTH     (WIDTH),
          .SLOT_WIDTH(LONGEST > 0 ? $clog2(SLOTS) : 0)
      ) u_reorder (
          .clk_i      (clk_i),
          .rst_ni     (rst_ni),
          .add_i      (add),
          .add_key_i  ({target_i, id_i}),
          .len_i      (len_i & MOST),
          .note_i     ({id_i, note_i}),
          .fill_i     (response_valid_i),
          .fill_key_i ({response_source_i, response_id_i}),
          .fill_last_i(response_last_i),
          .data_i     (response_beat_i),
          .valid_o    (valid),
          .pop_i      (pop),
          .last_o     (last),
          .note_o     ({id, note}),
          .data_o     (beat)
      );
    end else begin : g_in_id_order
      // The bits of an ID that its class does not tell.
      localparam FLOW_WIDTH = TARGET_WIDTH + (ONE_ID ? ID_WIDTH - CLASS_WIDTH : 0);
      wire [ID_WIDTH+TARGET_WIDTH-1:0] flow = {id_i >> CLASS_WIDTH, target_i};
      wire unused_in_part = &{1'b0, flow, response_source_i};

      if (SLOTS > 0) begin : g_guarded
        wire has_kept, unused_room;
        wire [ID_WIDTH+WIDTH:0] kept;
        assign response_ready_o = 1'b1;
        assign valid = has_kept || (PASSES && response_valid_i);
        assign {id, last, beat} = has_kept || !PASSES ? kept : {response_id_i, response_last_i, response_beat_i};
        nocgen_fifo #(.DEPTH(SLOTS), .WIDTH(ID_WIDTH + 1 + WIDTH)) u_buffer (
            .clk_i  (clk_i),
            .rst_ni (rst_ni),
            .push_i (response_valid_i && (has_kept || !ready_i || !PASSES)),
            .room_o (unused_room),
            .data_i ({response_id_i, response_last_i, response_beat_i}),
            .valid_o(has_kept),
            .pop_i  (has_kept && ready_i),
            .data_o (kept)
        );
      end else begin : g_unguarded
        assign response_ready_o = ready_i;
        assign {valid, id, last, beat} = {response_valid_i, response_id_i, response_last_i, response_beat_i};
      end

      if (CLASS_WIDTH > 0) begin : g_classes
        wire [ID_WIDTH-1:0] request_class = class_of(id_i), response_class = class_of(id);
        wire unused_classes = &{1'b0, request_class, response_class};
        nocgen_axi_flows #(
            .CLASS_WIDTH (CLASS_WIDTH),
            .FLOW_WIDTH  (FLOW_WIDTH),
            .NUMBER_WIDTH(OUTSTANDING > 1 ? $clog2(OUTSTANDING) : 1),
            .HAS_NOTES   (HAS_NOTES),
            .NOTE_WIDTH  (NOTE_WIDTH)
        ) u_flows (
            .clk_i           (clk_i),
            .rst_ni          (rst_ni),
            .class_i         (request_class[CLASS_WIDTH-1:0]),
            .flow_i          (flow[FLOW_WIDTH-1:0]),
            .note_i          (note_i),
            .may_add_o       (keeps_order),
            .add_i           (add),
            .response_class_i(response_class[CLASS_WIDTH-1:0]),
            .note_o          (note),
            .ends_i          (pop && last),
            .ended_o         (ended)
        );
      end else begin : g_one_class
        reg [FLOW_WIDTH-1:0] flow_q;
        always @(posedge clk_i) if (add) flow_q <= flow[FLOW_WIDTH-1:0];
        assign {keeps_order, ended} = {is_idle || flow_q == flow[FLOW_WIDTH-1:0], pop && last};
        if (HAS_NOTES) begin : g_notes
          wire unused_has_room, unused_has_note;
          nocgen_fifo #(.DEPTH(OUTSTANDING), .WIDTH(NOTE_WIDTH)) u_notes (
              .clk_i  (clk_i),
              .rst_ni (rst_ni),
              .push_i (add),
              .room_o (unused_has_room),
              .data_i (note_i),
              .valid_o(unused_has_note),
              .pop_i  (ended),
              .data_o (note)
          );
        end else begin : g_no_notes
          assign note = {NOTE_WIDTH{1'b1}};
        end
      end
    end
  endgenerate
endmodule
