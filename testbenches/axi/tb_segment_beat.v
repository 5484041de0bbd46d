// What a beat meets in a segment: the data of each byte, the response, and the accesses that it makes.
// A byte is a hash of its member, the address there, and the bits of AxPROT that the member's protocol carries.
// A member refuses an access with all those bits set, or if there are none, the last 8 of every 64 bytes.
module nocgen_tb_segment_beat #(
    parameter SIZE = 3,
    parameter WRITES = 0,
    parameter REGIONS = 1,
    // Each is {base, last address, model, address bits, log2 of a register, 0, bits of AxPROT, splits writes, rights},
    // where the rights are {non-secure, write, read}.
    parameter [REGIONS*168+167:0] TABLE = 0
) (
    input  wire                 enable,
    input  wire [63:0]          address,   // of any byte of the beat
    input  wire [2:0]           prot,
    input  wire [(1<<SIZE)-1:0] lanes,
    output reg  [(8<<SIZE)-1:0] data,      // of a read, zero where it fails
    output reg  [(1<<SIZE)-1:0] arriving,  // the lanes that reach a member
    output reg  [1:0]           resp,
    output reg  [7:0]           accesses   // those of a member that splits writes are not counted
);
  /* verilator lint_off WIDTH */
  reg [167:0] region;
  reg [63:0] at, seen, counted;
  reg [31:0] hash;
  reg [(8<<SIZE)-1:0] bytes;
  reg [(1<<SIZE)-1:0] reached;
  reg [7:0] count;
  reg [2:0] carried;
  reg [1:0] own, first;
  integer lane, index;

  always @* begin
    {region, at, seen, counted, hash, bytes, reached, count, carried, own, first} = 0;
    for (lane = 0; lane < 1 << SIZE; lane = lane + 1) begin
      if (enable && lanes[lane]) begin
        at = (address >> SIZE << SIZE) + lane;
        if (at < region[167:104] || at > region[103:40] || region == 0) begin
          region = 0;
          for (index = 0; index < REGIONS; index = index + 1)
            if (at >= TABLE[index*168+104+:64] && at <= TABLE[index*168+40+:64]) region = TABLE[index*168+:168];
        end
        {seen, carried} = {at & ~(~64'd0 << region[23:16]), region[6:4]};
        hash = (seen[31:0] ^ seen[63:32] ^ region[39:24] * 32'h3d_0000) + (prot & carried) * 32'h0101_0101 + WRITES;
        hash = hash * 32'h9e37_79b1;
        if (!region[WRITES] || (prot[1] && !region[2])) begin
          own = 2'd3;
        end else begin
          own = (carried > 0 ? (prot & carried) == carried : &seen[5:3]) ? 2'd2 : 2'd0;
          if ((reached == 0 || at >> region[15:8] << region[15:8] != counted) && !(WRITES && region[3])) count = count + 1;
          {reached[lane], counted} = {1'b1, at >> region[15:8] << region[15:8]};
        end
        if (WRITES || own == 0) bytes[8*lane+:8] = hash[31:24];
        if (first == 0) first = own;
      end
    end
    {data, arriving, resp, accesses} = {bytes, reached, first, count};
  end
  /* verilator lint_on WIDTH */
endmodule
