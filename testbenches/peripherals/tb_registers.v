// The registers behind the model of a peripheral's bus. They check each byte that is written and count their accesses,
// as registers that change when read would notice them. They also choose when the bus is to wait.
module nocgen_tb_registers #(
    parameter NAME = "peripheral",
    parameter INDEX = 0,
    parameter SIZE = 2,
    parameter [2:0] CARRIED = 3'd7,  // the bits of AxPROT that the protocol has
    parameter [0:0] SPLITS = 1'b0,   // a write may come as several, so writes are not counted
    parameter PROMPT = 0             // it has a timeout to keep, so it never waits
) (
    input  wire                 clk,
    input  wire                 rst_n,
    input  wire [1:0]           phase,
    input  wire [31:0]          packets,
    output wire [191:0]         status,
    output reg  [3:0]           willing,
    input  wire [8*48-1:0]      broken,  // the rule of the protocol that is broken, or zero
    input  wire                 step,
    input  wire                 write,
    input  wire [63:0]          address,
    input  wire [2:0]           prot,
    input  wire [(1<<SIZE)-1:0] lanes,
    input  wire [(8<<SIZE)-1:0] wdata,
    output wire [(8<<SIZE)-1:0] rdata,
    output wire                 fails
);
  /* verilator lint_off WIDTH */
  localparam BYTES = 1 << SIZE;
  localparam [15:0] MODEL = INDEX;
  localparam [335:0] WHOLE = {168'd0, 64'd0, ~64'd0, MODEL, 8'd64, 8'd7, 1'b0, CARRIED, 4'b0111};

  wire [8*BYTES-1:0] expected;
  wire [1:0] read_resp, write_resp;
  nocgen_tb_segment_beat #(SIZE, 0, 1, WHOLE) u_read (!write, address, prot, lanes, rdata, , read_resp, );
  nocgen_tb_segment_beat #(SIZE, 1, 1, WHOLE) u_write (write, address, prot, lanes, expected, , write_resp, );
  assign fails = read_resp[1] || write_resp[1];

  integer now, lane;
  reg [63:0] noise;
  reg [31:0] reads, writes, sum, new_sum;
  assign status = {reads, writes, sum};
  initial begin
    if (!$value$plusargs("seed=%d", noise)) noise = 1;
    noise = noise + 104729 * INDEX;
  end

  task fail(input [8*48-1:0] reason);
    begin
      $display("FAIL packets=%0d cycle %0d, %0s: %0s", packets, now, NAME, reason);
      $stop;
    end
  endtask

  always @(posedge clk) begin
    noise <= noise * 64'd6364136223846793005 + 64'd1442695040888963407;
    for (lane = 0; lane < 4; lane = lane + 1) willing[lane] <= PROMPT || noise[40+4*lane+:4] < (phase == 1 ? 8 : 13);
    if (!rst_n) begin
      {now, reads, writes, sum} <= 0;
    end else begin
      now <= now + 1;
      if (broken !== 0) fail(broken);
      if (step) begin
        if (^{write, address, prot, lanes} === 1'bx || lanes == 0) fail("an access is unknown, or has no bytes");
        new_sum = sum;
        for (lane = 0; lane < BYTES; lane = lane + 1) begin
          if (write && lanes[lane] && wdata[8*lane+:8] !== expected[8*lane+:8]) fail("written data is wrong, or in the wrong place");
          if (write && lanes[lane]) new_sum = new_sum + {1'b1, wdata[8*lane+:8]};
        end
        {reads, writes, sum} <= {reads + !write, writes + (write && !SPLITS), new_sum};
      end
    end
  end
  /* verilator lint_on WIDTH */
endmodule
