// Goes through the beats of each piece of a write, and moves their data to its byte lanes on the next bus.
// Beats are counted by the piece's length, and WLAST plays no part. Only the count is a register.
module nocgen_axi_beats #(
    parameter FROM_SIZE = 3,  // log2 of the bytes of the bus in; 2 to 7
    parameter TO_SIZE = 2,    // log2 of the bytes of the bus out; 2 to 7
    parameter LONGEST = 4     // log2 of the most beats in a piece; 0 to 8
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire [7:0]                len_i,
    input  wire [18:0]               shape_i,
    input  wire [(8<<FROM_SIZE)-1:0] data_i,
    input  wire [(1<<FROM_SIZE)-1:0] strobes_i,
    input  wire                      step_i,
    output wire                      first_o,
    output wire                      last_o,
    output wire                      ends_whole_o,  // data_i is used up with this beat
    output wire [(8<<TO_SIZE)-1:0]   data_o,
    output wire [(1<<TO_SIZE)-1:0]   strobes_o
);
  localparam [7:0] MOST = ~(8'hff << LONGEST);

  reg first_q;
  reg [7:0] count_q;
  wire [7:0] count = count_q & MOST;

  assign first_o = LONGEST == 0 || first_q;
  assign last_o = count == (len_i & MOST);

  always @(posedge clk_i) begin
    if (!rst_ni || (step_i && last_o)) {first_q, count_q} <= {1'b1, 8'd0};
    else if (step_i) {first_q, count_q} <= {1'b0, count + 8'd1};
  end

  generate
    if (FROM_SIZE != TO_SIZE) begin : g_steered
      wire [6:0] offset;
      wire [2:0] size;
      wire [(1<<TO_SIZE)-1:0] strobes, active;
      wire ends_whole;
      nocgen_axi_beat_offset #(.BUS_SIZE(FROM_SIZE > TO_SIZE ? FROM_SIZE : TO_SIZE)) u_offset (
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
          .strobes_i(strobes_i),
          .data_o   (data_o),
          .strobes_o(strobes),
          .active_o (active)
      );
      assign strobes_o = strobes & active;
      assign ends_whole_o = FROM_SIZE < TO_SIZE || ends_whole;
    end else begin : g_straight
      wire [18:0] unused_shape = shape_i;
      assign {data_o, strobes_o, ends_whole_o} = {data_i, strobes_i, 1'b1};
    end
  endgenerate
endmodule
