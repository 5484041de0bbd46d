// Adds or compares two words of 4 or 8 bytes as elements of 1, 2, 4 or 8 bytes, on one carry chain.
// Combinational.
module nocgen_element_adder #(
    parameter BYTES = 8  // of a word: 4 or 8
) (
    input  wire [1:0]         size_i,   // log2 of an element's bytes
    input  wire               compare_i,
    input  wire               signed_i,
    input  wire [8*BYTES-1:0] a_i,
    input  wire [8*BYTES-1:0] b_i,
    output wire [8*BYTES-1:0] sum_o,    // unless compare_i
    output wire [BYTES-1:0]   a_less_o  // with compare_i, for each byte, whether its element is less in a_i
);
  generate
    if (BYTES != 4 && BYTES != 8) begin : g_refuses_bytes
      BYTES_must_be_4_or_8 u_error ();
    end
  endgenerate

  // Below each byte is a bit that passes the carry on, or starts an element with its own.
  wire [9*BYTES:0] left, right;
  wire [9*BYTES:0] total = left + right;
  wire [BYTES-1:0] less;  // of an element that ends with this byte
  wire unused_first = total[0];

  assign {left[9*BYTES], right[9*BYTES]} = 2'b00;

  genvar n;
  generate
    for (n = 0; n < BYTES; n = n + 1) begin : g_byte
      localparam [3:0] STARTS = {n % 8 == 0, n % 4 == 0, n % 2 == 0, 1'b1};
      wire starts = STARTS[size_i];
      wire carry = total[9*n+9] ^ left[9*n+9] ^ right[9*n+9];
      wire [3:0] less_by_size = {less[(n|7)%BYTES], less[n|3], less[n|1], less[n]};

      assign left[9*n+:9] = {a_i[8*n+:8], compare_i || !starts};
      assign right[9*n+:9] = {b_i[8*n+:8] ^ {8{compare_i}}, compare_i && starts};
      assign sum_o[8*n+:8] = total[9*n+1+:8];
      assign less[n] = !carry ^ (signed_i && a_i[8*n+7] != b_i[8*n+7]);
      assign a_less_o[n] = less_by_size[size_i];
    end
  endgenerate
endmodule
