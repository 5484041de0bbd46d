// Compares the tree's ALU with the lines of vectors.hex: the operation, a, b and the result.
module alu_tb;
  parameter WIDTH = 96;

  reg [5:0] operation;
  reg [WIDTH-1:0] a, b, expected;
  wire [WIDTH-1:0] result;
  integer file, checked = 0, wrong = 0;

  nocgen_tree_alu #(.WIDTH(WIDTH)) u_alu (.operation_i(operation), .present_i(2'b11), .a_i(a), .b_i(b), .result_o(result));

  initial begin
    file = $fopen("vectors.hex", "r");
    while (wrong < 5 && $fscanf(file, "%h %h %h %h", operation, a, b, expected) == 4) begin
      #1 checked = checked + 1;
      if (result !== expected) begin
        $display("FAIL: operation %h on %h and %h gives %h, not %h", operation, a, b, result, expected);
        wrong = wrong + 1;
      end
    end
    if (wrong == 0) $display("PASS vectors=%0d", checked);
    $finish;
  end
endmodule
