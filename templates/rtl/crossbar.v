// Crossbar with a crosspoint for each set bit of TURNS.
// "mux" is a select tree per output. "matrix" is AND-OR crosspoints, and an idle
// output is then zero.
module nocgen_crossbar #(
    parameter INPUTS = 5,               // input ports
    parameter OUTPUTS = 5,              // output ports
    parameter WIDTH = 8,                // bits of each input
    parameter [OUTPUTS*INPUTS-1:0] TURNS = {OUTPUTS * INPUTS{1'b1}},  // bit o*INPUTS + i
    parameter [8*16-1:0] KIND = "mux",  // "mux" or "matrix"
    parameter SELECT_STAGES = 0         // 0 or 1 cycles from select_i to its data, which is never registered
) (
    input  wire                      clk_i,
    input  wire [OUTPUTS*INPUTS-1:0] select_i,  // per output, at most one input
    input  wire [INPUTS*WIDTH-1:0]   data_i,
    output wire [OUTPUTS*WIDTH-1:0]  data_o
);
  generate
    if (KIND != "mux" && KIND != "matrix") begin : g_refuses_kind
      KIND_is_unknown u_error ();
    end
  endgenerate

  genvar o;
  generate
    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      localparam [INPUTS-1:0] CONNECTED = TURNS[o*INPUTS+:INPUTS];
      if (KIND == "mux" && |CONNECTED) begin : g_tree
        nocgen_tree_mux #(.N(INPUTS), .WIDTH(WIDTH), .CONNECTED(CONNECTED), .SELECT_STAGES(SELECT_STAGES)) u_mux (
            .clk_i   (clk_i),
            .select_i(select_i[o*INPUTS+:INPUTS]),
            .data_i  (data_i),
            .data_o  (data_o[o*WIDTH+:WIDTH])
        );
      end else begin : g_crosspoints
        wire [INPUTS-1:0] select_d = select_i[o*INPUTS+:INPUTS] & CONNECTED;
        reg  [INPUTS-1:0] select_q;
        always @(posedge clk_i) select_q <= select_d;
        nocgen_and_or_mux #(.N(INPUTS), .WIDTH(WIDTH)) u_mux (
            .select_i(SELECT_STAGES == 0 ? select_d : select_q & CONNECTED),
            .data_i  (data_i),
            .data_o  (data_o[o*WIDTH+:WIDTH])
        );
      end
    end
  endgenerate
endmodule
