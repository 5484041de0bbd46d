// Registers on pipelined Wishbone, which stall, and answer in the cycle of a request or later. Idle data is unknown.
module nocgen_tb_wb_peripheral #(
    parameter NAME = "peripheral",
    parameter INDEX = 0,
    parameter SIZE = 2,
    parameter ADDRESS_WIDTH = 12,
    parameter PROMPT = 0
) (
    input  wire                     clk,
    input  wire                     rst_n,
    input  wire [1:0]               phase,
    input  wire [31:0]              packets,
    output wire [191:0]             status,
    input  wire                     cyc, stb, we,
    input  wire [ADDRESS_WIDTH-1:0] adr,
    input  wire [(1<<SIZE)-1:0]     sel,
    input  wire [(8<<SIZE)-1:0]     datwr,
    output wire                     stall, ack, err,
    output wire [(8<<SIZE)-1:0]     datrd
);
  /* verilator lint_off WIDTH */
  localparam BYTES = 1 << SIZE;

  wire [3:0] willing;
  wire [63:0] address = adr;
  wire [8*BYTES-1:0] data;
  wire fails, changed;
  reg owes;
  reg [8*BYTES:0] kept;
  wire step = cyc && stb && !stall;
  wire answers = (step || owes) && willing[1];
  wire [8*BYTES:0] answer = owes ? kept : {fails, data};
  always @(posedge clk) {owes, kept} <= {rst_n && (step || owes) && !answers, answer};

  assign stall = owes || !willing[0];
  assign {ack, err, datrd} = answers ? {!answer[8*BYTES], answer} : {2'b00, {8 * BYTES{1'bx}}};
  wire [8*48-1:0] broken = changed ? "a stalled request changed"
                         : cyc !== (stb || owes) ? "CYC is low in a cycle, or high outside one"
                         : stb && address % BYTES ? "ADR is unaligned" : 0;

  nocgen_tb_axi_stable #(65 + 9 * BYTES) u_stable (clk, rst_n, stb, !stall, {we, address, sel, datwr}, changed);
  nocgen_tb_registers #(NAME, INDEX, SIZE, 3'd0, 1'b0, PROMPT) u_registers (
      clk, rst_n, phase, packets, status, willing, broken, step, we, address, 3'd0, sel, datwr, data, fails
  );
  /* verilator lint_on WIDTH */
endmodule
