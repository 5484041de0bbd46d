// The byte lanes of a burst's beat, and the data that belongs there. The data is a hash of the
// memory, the address that the memory sees, and AxPROT, so both ends can check it with no storage.
module nocgen_tb_axi_pattern #(
    parameter SIZE = 3,
    parameter SALT = 0
) (
    input  wire [79:0]          burst,   // {prot, burst, size, len, address}
    input  wire [7:0]           count,
    input  wire [183:0]         window,  // {base, pages, model, member, log2 of members, of a turn, of the memory}
    output reg  [(1<<SIZE)-1:0] lanes,
    output reg  [(8<<SIZE)-1:0] data,
    output reg  [63:0]          address
);
  localparam [1:0] FIXED = 2'd0, WRAP = 2'd2;
  localparam [63:0] BYTES = 64'd1 << SIZE;

  wire [63:0] start = burst[63:0];
  wire [2:0] size = burst[74:72];
  wire [63:0] base = window[183:120];
  wire [7:0] ways = window[23:16], turn = window[15:8], span = window[7:0];

  reg [63:0] step, moving, offset, member, seen;
  reg [31:0] hash;
  reg [(8<<SIZE)-1:0] words;
  integer word;

  always @* begin
    step = 64'd1 << size;
    moving = burst[76:75] == WRAP ? (({56'd0, burst[71:64]} + 64'd1) << size) - 64'd1 : ~64'd0;
    address = (start & ~moving) | (((start & -step) + ({56'd0, count} << size)) & moving);
    if (count == 8'd0 || burst[76:75] == FIXED) address = start;
    lanes = ({1 << SIZE{1'b1}} << address % BYTES) & ~({1 << SIZE{1'b1}} << (address & -step) % BYTES + step);

    // Words outside the beat are junk, as they may be from a real memory.
    words = {1 << SIZE{8'h5a}};
    {offset, member, seen, hash} = 224'd0;
    for (word = 0; word < 1 << SIZE - 2; word = word + 1) begin
      if (|lanes[4*word+:4]) begin
        offset = (address & -BYTES) + 4 * word - base;
        member = (offset >> turn) & ~(~64'd0 << ways);
        seen = (base + ((offset >> turn + ways << turn) | (offset & ~(~64'd0 << turn)))) & ~(~64'd0 << span);
        hash = seen[31:0] ^ seen[63:32] ^ {window[55:40] - window[39:24] + member[15:0], 16'd0} * 32'd61;
        hash = (hash + {29'd0, burst[79:77]} * 32'h0101_0101 + SALT) * 32'h9e37_79b1;
        words[32*word+:32] = hash ^ hash >> 15;
      end
    end
    data = words;
  end
endmodule
