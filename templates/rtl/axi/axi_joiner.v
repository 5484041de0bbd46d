// Moves the beats of a read to their byte lanes on a bus of another width, and on a wider one joins the narrow beats
// that make up one that was asked for. Beats of different classes may be interleaved. It adds no cycle.
module nocgen_axi_joiner #(
    parameter FROM_SIZE = 2,   // log2 of the bytes of the bus in; 2 to 7
    parameter TO_SIZE = 3,     // log2 of the bytes of the bus out; 2 to 7, and not FROM_SIZE
    parameter CLASSES = 4,     // pieces that can be under way; at least 1
    parameter CLASS_WIDTH = 2  // bits of a class; at least 1
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire [CLASS_WIDTH-1:0]    class_i,
    input  wire [18:0]               shape_i,  // of the beat's piece
    input  wire                      last_i,   // of that piece
    input  wire [1:0]                resp_i,
    input  wire [(8<<FROM_SIZE)-1:0] data_i,
    input  wire                      step_i,
    output wire                      is_whole_o,
    output wire [1:0]                resp_o,
    output wire [(8<<TO_SIZE)-1:0]   data_o
);
  generate
    if (FROM_SIZE == TO_SIZE) begin : g_refuses_sizes
      FROM_SIZE_and_TO_SIZE_must_differ u_error ();
    end
  endgenerate

  localparam WIDE = FROM_SIZE > TO_SIZE ? FROM_SIZE : TO_SIZE;
  localparam BYTES = 1 << TO_SIZE;
  localparam PART = 8 << FROM_SIZE;

  // A count holds nothing until its piece has begun, which saves it a reset.
  wire begun;
  reg [WIDE-1:0] counts_q[0:CLASSES-1];
  wire [CLASS_WIDTH-1:0] index = CLASSES > 1 ? class_i : {CLASS_WIDTH{1'b0}};
  wire [WIDE+6:0] count = {7'd0, begun ? counts_q[index] : {WIDE{1'b0}}};

  always @(posedge clk_i) if (step_i) counts_q[index] <= count[WIDE-1:0] + 1'b1;
  nocgen_axi_flags #(.CLASSES(CLASSES), .CLASS_WIDTH(CLASS_WIDTH)) u_begun (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .class_i(class_i),
      .flag_o (begun),
      .write_i(step_i),
      .flag_i (!last_i)
  );

  wire [6:0] offset;
  wire [2:0] size;
  wire ends_whole;
  wire [8*BYTES-1:0] data;
  wire [BYTES-1:0] unused_strobes, unused_active;
  wire unused_in_part = &{1'b0, count, ends_whole};
  nocgen_axi_beat_offset #(.BUS_SIZE(WIDE)) u_offset (
      .shape_i     (shape_i),
      .count_i     (count[6:0]),
      .offset_o    (offset),
      .size_o      (size),
      .ends_whole_o(ends_whole)
  );
  nocgen_axi_lanes #(.FROM_SIZE(FROM_SIZE), .TO_SIZE(TO_SIZE)) u_lanes (
      .offset_i (offset),
      .size_i   (size),
      .data_i   (data_i),
      .strobes_i({1 << FROM_SIZE{1'b0}}),
      .data_o   (data),
      .strobes_o(unused_strobes),
      .active_o (unused_active)
  );

  genvar p;
  generate
    if (FROM_SIZE < TO_SIZE) begin : g_joined
      wire goes_on;
      assign is_whole_o = ends_whole;
      nocgen_axi_merge #(.CLASSES(CLASSES), .CLASS_WIDTH(CLASS_WIDTH)) u_merge (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .class_i  (class_i),
          .part_i   (resp_i),
          .ends_i   (ends_whole),
          .step_i   (step_i),
          .goes_on_o(goes_on),
          .merged_o (resp_o)
      );
      // Parts come by rising address, so the highest is never kept. The first fills every lane, to leave none unknown.
      assign data_o[8*BYTES-1-:PART] = data[8*BYTES-1-:PART];
      for (p = 0; p < 8 * BYTES / PART - 1; p = p + 1) begin : g_part
        localparam [31:0] PLACE = p;
        reg [PART-1:0] kept_q[0:CLASSES-1];
        wire is_new = !goes_on || offset >> FROM_SIZE == PLACE[6:0];
        always @(posedge clk_i) if (step_i && is_new) kept_q[index] <= data[p*PART+:PART];
        assign data_o[p*PART+:PART] = is_new ? data[p*PART+:PART] : kept_q[index];
      end
    end else begin : g_selected
      assign {is_whole_o, resp_o, data_o} = {1'b1, resp_i, data};
    end
  endgenerate
endmodule
