// A memory that checks every request: that the burst is legal, that each written byte is the right one
// for its address, and that nothing changes while stalled. It refuses an AxPROT of 7 with SLVERR.
// With LITE it stands for registers: it counts its accesses, and a write without strobes would harm it.
// In a measurement it never stalls, and answers in the next cycle. An idle channel's payload is unknown.
module nocgen_tb_axi_memory #(
    parameter NAME = "memory",
    parameter INDEX = 0,
    parameter SIZE = 3,
    parameter ID_WIDTH = 1,
    parameter ADDRESS_WIDTH = 32,
    parameter LONGEST = 256,
    parameter LITE = 0,
    parameter PROMPT = 0  // it has a timeout to keep, so it stalls for a cycle at most, and always has two ports
) (
    input  wire                     clk,
    input  wire                     rst_n,
    input  wire [1:0]               phase,
    input  wire [31:0]              packets,
    output wire [191:0]             status,
    input  wire                     awvalid, arvalid, wvalid, wlast,
    output wire                     awready, arready, wready,
    input  wire [ID_WIDTH-1:0]      awid, arid,
    input  wire [ADDRESS_WIDTH-1:0] awaddr, araddr,
    input  wire [7:0]               awlen, arlen,
    input  wire [2:0]               awsize, arsize, awprot, arprot,
    input  wire [1:0]               awburst, arburst,
    input  wire [(8<<SIZE)-1:0]     wdata,
    input  wire [(1<<SIZE)-1:0]     wstrb,
    output wire                     bvalid, rvalid, rlast,
    input  wire                     bready, rready,
    output wire [ID_WIDTH-1:0]      bid, rid,
    output wire [1:0]               bresp, rresp,
    output wire [(8<<SIZE)-1:0]     rdata
);
  /* verilator lint_off WIDTH */
  localparam BYTES = 1 << SIZE;
  localparam WIDTH = ID_WIDTH + 80;
  localparam [15:0] MODEL = INDEX;
  localparam [183:0] WINDOW = {128'd0, MODEL, 16'd0, 8'd0, 8'd12, 8'd64};

  integer now, lane;
  reg [63:0] noise;
  reg [31:0] sum, new_sum, register_reads, register_writes;
  reg [WIDTH-1:0] held;
  reg [7:0] write_count;
  reg [4:0] willing;
  reg writing, ar_waited, w_waited, was_reset = 1'b0;
  assign status = {register_reads, register_writes, sum};
  initial begin
    if (!$value$plusargs("seed=%d", noise)) noise = 1;
    noise = noise + 104729 * INDEX;
  end

  wire [63:0] read_address = araddr, write_address = awaddr;
  wire [WIDTH-1:0] ar = {arid, arprot, arburst, arsize, arlen, read_address};
  wire [WIDTH-1:0] aw = {awid, awprot, awburst, awsize, awlen, write_address};
  wire [WIDTH-1:0] write = writing ? held : aw;
  wire [WIDTH-1:0] read, answered;
  wire [7:0] read_count, unused_count;
  wire read_room, write_room, no_reads, no_answers;

  // In phase 2 it has one port, and does one burst at a time.
  wire port_free = no_reads && no_answers && !writing, has_one_port = phase == 2 && !PROMPT;
  assign arready = willing[0] && read_room && (phase != 1 || ar_waited) && (!has_one_port || (port_free && noise[40]));
  assign awready = willing[1] && write_room && !writing && (phase != 1 || (awvalid && wvalid))
                   && (!has_one_port || (port_free && !noise[40]));
  assign wready = willing[2] && (phase != 1 || w_waited) && (writing || (awvalid && awready));
  wire w_step = wvalid && wready;
  wire write_ends = write_count == write[71:64];
  // AXI wants an answer to wait for the cycle after the handshake, but many RAMs give it at once.
  wire eager = noise[41];

  nocgen_tb_axi_queue #(ID_WIDTH) u_reads (
      clk, rst_n, eager, noise[55:48], !willing[3], arvalid && arready, ar, read_room, no_reads,
      rvalid, rready, read, read_count
  );
  nocgen_tb_axi_queue #(ID_WIDTH) u_answers (
      clk, rst_n, eager, noise[63:56], !willing[4], w_step && write_ends, {write[WIDTH-1:72], 72'd0},
      write_room, no_answers, bvalid, bready, answered, unused_count
  );

  wire [BYTES-1:0] unused_lanes, write_lanes;
  wire [8*BYTES-1:0] read_data, write_data;
  nocgen_tb_axi_pattern #(SIZE, 0) u_read (read[79:0], read_count, WINDOW, unused_lanes, read_data, );
  nocgen_tb_axi_pattern #(SIZE, 1) u_write (write[79:0], write_count, WINDOW, write_lanes, write_data, );
  assign {rid, rresp, rlast, rdata} = rvalid ? {read[80+:ID_WIDTH], &read[79:77], 1'b0, read_count == read[71:64], read_data}
                                             : {ID_WIDTH + 3 + 8 * BYTES{1'bx}};
  assign {bid, bresp} = bvalid ? {answered[80+:ID_WIDTH], &answered[79:77], 1'b0} : {ID_WIDTH + 2{1'bx}};

  wire [4:0] broken;
  nocgen_tb_axi_stable #(WIDTH) u_aw (clk, rst_n, awvalid, awready, aw, broken[0]);
  nocgen_tb_axi_stable #(1 + 9 * BYTES) u_w (clk, rst_n, wvalid, wready, {wlast, wstrb, wdata}, broken[1]);
  nocgen_tb_axi_stable #(WIDTH) u_ar (clk, rst_n, arvalid, arready, ar, broken[2]);
  nocgen_tb_axi_stable #(1) u_b (clk, rst_n, bvalid, bready, 1'b0, broken[3]);
  nocgen_tb_axi_stable #(1) u_r (clk, rst_n, rvalid, rready, 1'b0, broken[4]);

  function is_legal(input [WIDTH-1:0] burst);
    reg [31:0] beats;
    begin
      beats = burst[71:64] + 1;
      case (burst[76:75])
        2'd0: is_legal = beats <= 16;
        2'd1: is_legal = (burst[11:0] >> burst[74:72]) + beats <= 4096 >> burst[74:72];
        2'd2: is_legal = (beats == 2 || beats == 4 || beats == 8 || beats == 16) && burst[6:0] % (1 << burst[74:72]) == 0;
        default: is_legal = 1'b0;
      endcase
      is_legal = (is_legal && 1 << burst[74:72] <= BYTES && beats <= LONGEST) === 1'b1;
    end
  endfunction

  task fail(input [8*64-1:0] reason);
    begin
      $display("FAIL packets=%0d cycle %0d, %0s: %0s", packets, now, NAME, reason);
      $stop;
    end
  endtask

  always @(posedge clk) begin
    noise <= noise * 64'd6364136223846793005 + 64'd1442695040888963407;
    // Every other memory is slow, so that one ID's responses would come back out of order.
    for (lane = 0; lane < 5; lane = lane + 1)
      willing[lane] <= (PROMPT && !willing[lane]) || noise[20+4*lane+:4] < (phase == 1 ? 9 : 14) - (lane > 2 && phase < 2 ? 5 * (INDEX % 2) : 0);
    {was_reset, ar_waited, w_waited} <= {!rst_n, arvalid && !arready, wvalid && !wready};
    if (was_reset && {awvalid, wvalid, arvalid, bready, rready} !== 0) fail("a READY or VALID is not low in reset");
    if (!rst_n) begin
      {now, sum, register_reads, register_writes, write_count, writing} <= 0;
    end else begin
      now <= now + 1;
      if (|broken) fail("a handshake is unknown, or a stalled request changed");
      if ((arvalid && !is_legal(ar)) || (awvalid && !is_legal(aw))) fail("a burst is not legal for this subordinate");
      if (awvalid && awready) {writing, held} <= {1'b1, aw};
      if (LITE && arvalid && arready) register_reads <= register_reads + 1;
      if (LITE && w_step) register_writes <= register_writes + 1;
      if (w_step) begin
        if (LITE && wstrb === 0) fail("a write without strobes, which AXI4-Lite may store");
        if (wlast !== write_ends) fail("WLAST is wrong");
        if ((wstrb & ~write_lanes) !== 0) fail("a strobe lies outside its beat");
        new_sum = sum;
        for (lane = 0; lane < BYTES; lane = lane + 1) begin
          if (wstrb[lane] && wdata[8*lane+:8] !== write_data[8*lane+:8]) fail("written data is wrong, or in the wrong place");
          if (wstrb[lane]) new_sum = new_sum + {1'b1, wdata[8*lane+:8]};
        end
        sum <= new_sum;
        write_count <= write_ends ? 0 : write_count + 1;
        if (write_ends) writing <= 1'b0;
      end
    end
  end
  /* verilator lint_on WIDTH */
endmodule
