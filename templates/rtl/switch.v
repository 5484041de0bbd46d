// Switch traversal: the crossbar, with the pipeline registers before and after it.
// flit_i follows its grant by GRANT_STAGES cycles.
module nocgen_switch #(
    parameter INPUTS = 5,                   // input ports
    parameter OUTPUTS = 5,                  // output ports
    parameter VCS = 2,                      // virtual channels of a port
    parameter WIDTH = 8,                    // bits of a flit
    parameter [OUTPUTS*INPUTS-1:0] TURNS = {OUTPUTS * INPUTS{1'b1}},  // the crosspoints that exist, at bit o*INPUTS + i
    parameter SPEEDUP = 1,                  // switch input p belongs to input p % INPUTS
    parameter [8*16-1:0] CROSSBAR = "mux",  // "mux" or "matrix"
    parameter GRANT_STAGES = 1,             // 0 or 1 registers after the allocator
    parameter OUTPUT_STAGES = 0,            // 0 or 1 registers after the crossbar
    parameter PORTS = SPEEDUP * INPUTS      // switch inputs; follows from the others
) (
    input  wire                      clk_i,
    input  wire                      rst_ni,
    input  wire [OUTPUTS*PORTS-1:0]  grant_i,
    input  wire [OUTPUTS*VCS-1:0]    send_i,
    input  wire [OUTPUTS-1:0]        last_i,
    input  wire [PORTS*WIDTH-1:0]    flit_i,
    output wire [OUTPUTS*VCS-1:0]    valid_o,
    output wire [OUTPUTS-1:0]        last_o,
    output wire [OUTPUTS*WIDTH-1:0]  flit_o
);
  function [OUTPUTS*PORTS-1:0] for_each_port(input [OUTPUTS*INPUTS-1:0] turns);
    integer k;
    for (k = 0; k < OUTPUTS; k = k + 1) for_each_port[k*PORTS+:PORTS] = {SPEEDUP{turns[k*INPUTS+:INPUTS]}};
  endfunction

  wire [OUTPUTS*VCS-1:0] valid;
  wire [OUTPUTS-1:0] last;
  wire [OUTPUTS*WIDTH-1:0] flit;

  nocgen_pipe #(.STAGES(GRANT_STAGES), .CONTROL_WIDTH(OUTPUTS * VCS), .DATA_WIDTH(OUTPUTS)) u_grant_stage (
      .clk_i    (clk_i),
      .rst_ni   (rst_ni),
      .control_i(send_i),
      .data_i   (last_i),
      .control_o(valid),
      .data_o   (last)
  );

  nocgen_crossbar #(
      .INPUTS(PORTS), .OUTPUTS(OUTPUTS), .WIDTH(WIDTH), .TURNS(for_each_port(TURNS)), .KIND(CROSSBAR),
      .SELECT_STAGES(GRANT_STAGES)
  ) u_crossbar (
      .clk_i   (clk_i),
      .select_i(grant_i),
      .data_i  (flit_i),
      .data_o  (flit)
  );

  genvar o;
  generate
    for (o = 0; o < OUTPUTS; o = o + 1) begin : g_output
      nocgen_pipe #(.STAGES(OUTPUT_STAGES), .CONTROL_WIDTH(VCS), .DATA_WIDTH(1 + WIDTH)) u_stage (
          .clk_i    (clk_i),
          .rst_ni   (rst_ni),
          .control_i(valid[o*VCS+:VCS]),
          .data_i   ({last[o], flit[o*WIDTH+:WIDTH]}),
          .control_o(valid_o[o*VCS+:VCS]),
          .data_o   ({last_o[o], flit_o[o*WIDTH+:WIDTH]})
      );
    end
  endgenerate
endmodule
