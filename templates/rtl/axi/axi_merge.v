// The response to a whole, from those to its parts: the first error, and EXOKAY only if all are.
// The parts of wholes of different classes may be interleaved.
module nocgen_axi_merge #(
    parameter CLASSES = 4,     // wholes that can be under way; at least 1
    parameter CLASS_WIDTH = 2  // bits of a class; at least 1
) (
    input  wire                   clk_i,
    input  wire                   rst_ni,
    input  wire [CLASS_WIDTH-1:0] class_i,
    input  wire [1:0]             part_i,
    input  wire                   ends_i,
    input  wire                   step_i,
    output wire                   goes_on_o,  // the whole has had a part before
    output wire [1:0]             merged_o
);
  reg [1:0] so_far_q[0:CLASSES-1];
  wire [CLASS_WIDTH-1:0] index = CLASSES > 1 ? class_i : {CLASS_WIDTH{1'b0}};
  wire [1:0] so_far = so_far_q[index];

  assign merged_o = !goes_on_o ? part_i : so_far[1] ? so_far : part_i[1] ? part_i : part_i & so_far;

  always @(posedge clk_i) if (step_i) so_far_q[index] <= merged_o;
  nocgen_axi_flags #(.CLASSES(CLASSES), .CLASS_WIDTH(CLASS_WIDTH)) u_goes_on (
      .clk_i  (clk_i),
      .rst_ni (rst_ni),
      .class_i(class_i),
      .flag_o (goes_on_o),
      .write_i(step_i),
      .flag_i (!ends_i)
  );
endmodule
