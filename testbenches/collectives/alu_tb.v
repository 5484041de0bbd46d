// Compares the tree's ALU with the lines of vectors.hex: the operation, a, b and the result.
module alu_tb;
  parameter WIDTH = 96;

  reg clk = 1'b0;
  reg [5:0] operation;
  reg [WIDTH-1:0] a, b, expected;
  reg [3*WIDTH-1:0] due;  // one for each stage
  wire [WIDTH-1:0] result;
  integer file, fed = 0, wrong = 0;

  nocgen_tree_alu #(.WIDTH(WIDTH)) u_alu (
      .clk_i(clk), .advance_i(1'b1), .operation_i(operation), .present_i(2'b11), .a_i(a), .b_i(b), .result_o(result)
  );

  task advance;
    begin
      #1 clk = 1'b1;
      #1 clk = 1'b0;
      due = {due, expected};
      fed = fed + 1;
      if (fed >= 3 && result !== due[2*WIDTH+:WIDTH]) begin
        $display("FAIL: line %0d gives %h, not %h", fed - 2, result, due[2*WIDTH+:WIDTH]);
        wrong = wrong + 1;
      end
    end
  endtask

  initial begin
    file = $fopen("vectors.hex", "r");
    while (wrong < 5 && $fscanf(file, "%h %h %h %h", operation, a, b, expected) == 4) advance;
    repeat (2) advance;
    if (wrong == 0) $display("PASS vectors=%0d", fed - 2);
    $finish;
  end
endmodule
