// Both forms of crossbar carry the selected input to each output.
`include "check.vh"

module crossbar_check #(
    parameter INPUTS = 5,
    parameter OUTPUTS = 3,
    parameter [OUTPUTS*INPUTS-1:0] TURNS = {OUTPUTS * INPUTS{1'b1}}
) (
    input wire clk
);
  reg [OUTPUTS*INPUTS-1:0] select = 0;
  reg [INPUTS*32-1:0] data = 0;
  wire [OUTPUTS*32-1:0] by_mux, by_matrix;
  integer i, o, chosen;

  nocgen_crossbar #(.INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .WIDTH(32), .TURNS(TURNS), .KIND("mux")) u_mux (
      .clk_i(clk), .select_i(select), .data_i(data), .data_o(by_mux)
  );
  nocgen_crossbar #(.INPUTS(INPUTS), .OUTPUTS(OUTPUTS), .WIDTH(32), .TURNS(TURNS), .KIND("matrix")) u_matrix (
      .clk_i(clk), .select_i(select), .data_i(data), .data_o(by_matrix)
  );

  always @(posedge clk) begin
    for (o = 0; o < OUTPUTS; o = o + 1) begin
      `CHECK(|select[o*INPUTS+:INPUTS] || by_matrix[o*32+:32] == 0, "an idle matrix output is not zero")
      chosen = ($random & 255) % (INPUTS + 1);
      for (i = 0; i < INPUTS; i = i + 1) begin
        if (select[o*INPUTS+i])
          `CHECK({by_mux[o*32+:32], by_matrix[o*32+:32]} == {2{data[i*32+:32]}}, "an output carries the wrong input")
        select[o*INPUTS+i] <= i == chosen && TURNS[o*INPUTS+i];
      end
    end
    for (i = 0; i < INPUTS; i = i + 1) data[i*32+:32] <= $random;
  end
endmodule

module crossbar_tb (input wire clk);
  `RUN_FOR(500)
  crossbar_check #(1, 1) u_single (clk);
  crossbar_check #(7, 3) u_full (clk);
  crossbar_check #(5, 4, 20'b10111_00101_10000_00000) u_pruned (clk);
endmodule
