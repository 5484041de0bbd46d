// Counts from 0 to SLOTS - 1, and starts again.
module nocgen_ring_index #(
    parameter SLOTS = 3,  // values that it takes; 1 to 2**WIDTH
    parameter WIDTH = 2   // bits of the count
) (
    input  wire             clk_i,
    input  wire             rst_ni,
    input  wire             step_i,
    output wire [WIDTH-1:0] index_o
);
  generate
    if (SLOTS < 1 || SLOTS > 1 << WIDTH) begin : g_refuses_slots
      SLOTS_must_be_1_to_what_WIDTH_holds u_error ();
    end
  endgenerate

  localparam [31:0] LAST = SLOTS - 1;

  reg [WIDTH-1:0] index_q;
  // Counting up, these bits are first all set at the last value.
  wire wraps = SLOTS < 1 << WIDTH && (index_q & LAST[WIDTH-1:0]) == LAST[WIDTH-1:0];

  assign index_o = SLOTS > 1 ? index_q : {WIDTH{1'b0}};
  always @(posedge clk_i) begin
    if (WIDTH == 1) index_q <= (index_q ^ {WIDTH{step_i}}) & {WIDTH{rst_ni}};
    else if (!rst_ni || (step_i && wraps)) index_q <= {WIDTH{1'b0}};
    else if (step_i) index_q <= index_q + 1'b1;
  end
endmodule
