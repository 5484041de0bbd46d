// Delays a control word and a data word by STAGES cycles, which may be none.
// Only the control word is reset.
module nocgen_pipe #(
    parameter STAGES = 1,         // registers, 0 or more
    parameter CONTROL_WIDTH = 1,  // bits that are reset
    parameter DATA_WIDTH = 8      // bits that are not reset
) (
    input  wire                     clk_i,
    input  wire                     rst_ni,
    input  wire [CONTROL_WIDTH-1:0] control_i,
    input  wire [DATA_WIDTH-1:0]    data_i,
    output wire [CONTROL_WIDTH-1:0] control_o,
    output wire [DATA_WIDTH-1:0]    data_o
);
  genvar s;
  generate
    for (s = 0; s <= STAGES; s = s + 1) begin : g_stage
      wire [CONTROL_WIDTH-1:0] control;
      wire [DATA_WIDTH-1:0] data;
      if (s == 0) begin : g_entry
        assign control = control_i;
        assign data = data_i;
      end else begin : g_register
        reg [CONTROL_WIDTH-1:0] control_q;
        reg [DATA_WIDTH-1:0] data_q;
        always @(posedge clk_i) begin
          if (!rst_ni) control_q <= {CONTROL_WIDTH{1'b0}};
          else control_q <= g_stage[s-1].control;
          data_q <= g_stage[s-1].data;
        end
        assign control = control_q;
        assign data = data_q;
      end
    end
    if (STAGES == 0) begin : g_wires_only
      wire unused_clock = &{1'b0, clk_i, rst_ni};
    end
  endgenerate
  assign control_o = g_stage[STAGES].control;
  assign data_o = g_stage[STAGES].data;
endmodule
