// Keeps responses in order without a buffer: all the requests of one class that are in flight have one flow, such as
// one subordinate, and a request with another flow waits until they have been answered.
//
// A class counts its requests and its answers in two small memories, which have one writer each. They are not reset.
// A class's first request starts both counts, in a cycle in which no answer is counted.
module nocgen_axi_flows #(
    parameter CLASS_WIDTH = 2,         // log2 of the classes; at least 1
    parameter FLOW_WIDTH = 2,          // bits of a flow
    parameter NUMBER_WIDTH = 2,        // log2 of the most requests in flight; at least 1
    parameter [0:0] HAS_NOTES = 1'b0,  // each response is given its request's note
    parameter NOTE_WIDTH = 1           // bits of a note
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire [CLASS_WIDTH-1:0] class_i,
    input  wire [FLOW_WIDTH-1:0]  flow_i,
    input  wire [NOTE_WIDTH-1:0]  note_i,
    output wire                   may_add_o,  // given that fewer than the most are in flight
    input  wire                   add_i,

    input  wire [CLASS_WIDTH-1:0] response_class_i,
    output wire [NOTE_WIDTH-1:0]  note_o,
    input  wire                   ends_i,     // a request's last response is taken
    output reg                    ended_o     // a cycle later, when it stops being in flight
);
  localparam CLASSES = 1 << CLASS_WIDTH;

  reg [FLOW_WIDTH+NUMBER_WIDTH-1:0] asked_q[0:CLASSES-1];
  reg [NUMBER_WIDTH-1:0] answered_q[0:CLASSES-1];
  reg [CLASS_WIDTH-1:0] ended_class_q;

  wire [FLOW_WIDTH-1:0] flow;
  wire [NUMBER_WIDTH-1:0] asked;
  assign {flow, asked} = asked_q[class_i];
  wire used;
  wire [NUMBER_WIDTH-1:0] number = used ? asked : {NUMBER_WIDTH{1'b0}};
  wire [CLASS_WIDTH-1:0] counted = ended_o ? ended_class_q : class_i;

  assign may_add_o = used ? flow == flow_i || asked == answered_q[class_i] : !ended_o;

  nocgen_axi_flags #(.CLASSES(CLASSES), .CLASS_WIDTH(CLASS_WIDTH)) u_used (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .class_i(class_i),
      .flag_o (used),
      .write_i(add_i),
      .flag_i (1'b1)
  );

  always @(posedge clk_i) begin
    ended_o <= rst_ni && ends_i;
    ended_class_q <= response_class_i;
    if (add_i) asked_q[class_i] <= {flow_i, number + 1'b1};
    if (ended_o || (add_i && !used)) answered_q[counted] <= ended_o ? answered_q[counted] + 1'b1 : {NUMBER_WIDTH{1'b0}};
  end

  generate
    if (HAS_NOTES) begin : g_notes
      reg [NOTE_WIDTH-1:0] notes_q[0:(CLASSES<<NUMBER_WIDTH)-1];
      wire [NUMBER_WIDTH-1:0] answered = answered_q[response_class_i];
      wire [NUMBER_WIDTH-1:0] oldest = ended_o && ended_class_q == response_class_i ? answered + 1'b1 : answered;
      assign note_o = notes_q[{response_class_i, oldest}];
      always @(posedge clk_i) if (add_i) notes_q[{class_i, number}] <= note_i;
    end else begin : g_no_notes
      wire [NOTE_WIDTH-1:0] unused_note = note_i;
      assign note_o = {NOTE_WIDTH{1'b1}};
    end
  endgenerate
endmodule
