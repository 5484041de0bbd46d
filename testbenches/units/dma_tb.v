// The DMA engine with a memory of 4 KiB at ORIGIN, against a model of its registers and of each request's outcome.
`include "unit.vh"

module dma_check #(parameter A = 32, SIZE = 3, OUTSTANDING = 2, WINDOWS = 3, REQUESTS = 60, parameter [63:0] ORIGIN = 0) (
    input wire clk,
    output reg is_done = 1'b0
);
  localparam BYTES = 1 << SIZE, WORK = 0, COMPLETIONS = 128, DATA = 160, NONE = 8192;
  localparam CONTROL = 0, STATUS = 4, DOORBELL = 8, COMPLETED = 12, CONSUMED = 16, QUEUE_SIZE = 20, QUEUES = 32;
  localparam [64:0] TOP = 65'd1 << A;
  localparam OKAY = 0, SLVERR = 2;

  reg rst_n = 0, stalls = 1, is_secure = 0, asks_securely = 0;
  reg arready = 0, rvalid = 0, rlast, awready = 0, wready = 0, bvalid = 0, s_awvalid = 0, s_wvalid = 0, s_arvalid = 0, s_ready = 0;
  reg [1:0] rresp, bresp;
  reg [3:0] s_strobes = 4'hf;
  reg [11:0] s_address;
  reg [31:0] s_word;
  reg [8*BYTES-1:0] rdata;
  wire irq, arvalid, rready, awvalid, wvalid, wlast, bready, s_awready, s_wready, s_bvalid, s_arready, s_rvalid;
  wire [1:0] s_bresp, s_rresp;
  wire [2:0] arsize, awsize;
  wire [2:0] s_prot = {1'b0, !asks_securely, 1'b0};
  wire [7:0] arlen, awlen;
  wire [18:0] ar_rest, aw_rest;
  wire [18:0] rest = {1'b0, 2'b01, 1'b0, 4'b0010, 1'b0, !is_secure, 1'b0, 8'd0};
  wire [31:0] s_rdata;
  wire [A-1:0] araddr, awaddr;
  wire [8*BYTES-1:0] wdata;
  wire [BYTES-1:0] wstrb;

  nocgen_dma #(A, SIZE, 4, OUTSTANDING, WINDOWS) u_dma (
      clk, rst_n, irq,
      aw_rest[18], awaddr, awlen, awsize, aw_rest[17:16], aw_rest[15], aw_rest[14:11], aw_rest[10:8], aw_rest[7:4], aw_rest[3:0],
      awvalid, awready, wdata, wstrb, wlast, wvalid, wready, 1'b0, bresp, bvalid, bready,
      ar_rest[18], araddr, arlen, arsize, ar_rest[17:16], ar_rest[15], ar_rest[14:11], ar_rest[10:8], ar_rest[7:4], ar_rest[3:0],
      arvalid, arready, 1'b0, rdata, rresp, rlast, rvalid, rready,
      s_address, s_prot, s_awvalid, s_awready, s_word, s_strobes, s_wvalid, s_wready, s_bresp, s_bvalid, s_ready,
      s_address, s_prot, s_arvalid, s_arready, s_rdata, s_rresp, s_rvalid, s_ready);

  // The memory. Its lists hold bursts, by the offset of their next beat and the beats that are left.
  reg [7:0] memory[0:4095], earlier[0:4095];
  reg [A+30:0] ar_held, aw_held;
  reg [1:0] verdicts[0:63];
  reg [8*BYTES-1:0] beat;
  reg is_in_burst = 0, write_fails = 0;
  integer read_at[0:63], read_left[0:63], write_at[0:63], write_left[0:63];
  integer reads = 0, read = 0, writes = 0, written = 0, answered = 0, bad_read = NONE, bad_write = NONE;
  integer low = 0, high = 0, source_low = 0, source_high = 0, cycle = 0, lane, at, most_reads = 0, most_writes = 0;

  function is_ready(input integer odds);
    is_ready = !stalls || (cycle / 128 % 8 != odds && !`ONE_IN(4));
  endfunction

  always @(posedge clk) if (rst_n && !is_done) begin
    cycle = cycle + 1;
    `CHECK(rready && bready && ^{arvalid, awvalid, wvalid, irq} !== 1'bx, "a handshake is unknown, or a response must wait")
    `CHECK(ar_held[0] !== 1'b1 || ar_held == {araddr, arlen, arsize, ar_rest, arvalid}, "AR changed while it waited")
    `CHECK(aw_held[0] !== 1'b1 || aw_held == {awaddr, awlen, awsize, aw_rest, awvalid}, "AW changed while it waited")
    `CHECK(wvalid || !is_in_burst, "a write burst paused")
    {ar_held, aw_held} = {araddr, arlen, arsize, ar_rest, arvalid && !arready, awaddr, awlen, awsize, aw_rest, awvalid && !awready};
    if (wvalid) is_in_burst = !(wready && wlast);
    if (arvalid && arready) begin
      at = araddr[11:0] - ORIGIN[11:0] & 4095;
      `CHECK(araddr - ORIGIN < 4096 && ar_rest == rest && arlen < 16, "a read is malformed")
      if (at < DATA) begin
        `CHECK((arlen + 1) << arsize == 32 && (arsize == SIZE || arlen == 0), "a fetch is not of one request")
      end else `CHECK(arsize == SIZE && at >= source_low && at / BYTES + arlen <= (source_high - 1) / BYTES, "a read left the source")
      {read_at[reads%64], read_left[reads%64]} = {at / BYTES * BYTES, 32'd1 + arlen};
      reads = reads + 1;
    end
    if (awvalid && awready) begin
      at = awaddr[11:0] - ORIGIN[11:0] & 4095;
      `CHECK(awaddr - ORIGIN < 4096 && aw_rest == rest && awlen < 16, "a write is malformed")
      if (at < DATA) begin
        `CHECK(answered == writes && read == reads && awsize == 2 && awlen == 0, "a completion came before its data had landed")
      end else `CHECK(awsize == SIZE, "a write is narrow")
      {write_at[writes%64], write_left[writes%64]} = {at / BYTES * BYTES, 32'd1 + awlen};
      writes = writes + 1;
    end
    if (reads - read > most_reads) most_reads = reads - read;
    if (writes - answered > most_writes) most_writes = writes - answered;
    if (bvalid) answered = answered + 1;
    if (rvalid && rlast) read = read + 1;
    if (wvalid && wready) begin
      for (lane = 0; lane < BYTES; lane = lane + 1) begin
        at = write_at[written%64] + lane;
        `CHECK(wstrb[lane] ? (at >= low && at < high) || at / 16 == COMPLETIONS / 16 : wdata[8*lane+:8] == 0, "a stray byte")
        if (wstrb[lane] && at == bad_write) write_fails = 1;
        else if (wstrb[lane]) memory[at] = wdata[8*lane+:8];
      end
      {write_at[written%64], write_left[written%64]} = {write_at[written%64] + BYTES, write_left[written%64] - 32'd1};
      `CHECK(wlast == (write_left[written%64] == 0), "WLAST is wrong")
      if (wlast) {verdicts[written%64], write_fails} = {write_fails, 2'b00};
      if (wlast) written = written + 1;
    end
    {rvalid, rlast, rresp, rdata} <= {1'b0, {8 * BYTES + 3{1'bx}}};
    if (read < reads && is_ready(1)) begin
      at = read_at[read%64];
      for (lane = 0; lane < BYTES; lane = lane + 1) beat[8*lane+:8] = memory[at+lane];
      {rvalid, rlast} <= {1'b1, read_left[read%64] == 1};
      {rresp, rdata} <= at / BYTES == bad_read / BYTES ? {2'b11, {8 * BYTES{1'bx}}} : {2'b00, beat};
      {read_at[read%64], read_left[read%64]} = {at + BYTES, read_left[read%64] - 32'd1};
    end
    {bvalid, bresp} <= answered < written && is_ready(3) ? {1'b1, verdicts[answered%64]} : 3'b0xx;
    {arready, awready, wready} <= {is_ready(9), is_ready(7), written < writes && is_ready(5)};
  end

  task put(input [11:0] address, input [31:0] word, input [1:0] response);
    begin
      {s_address, s_word} <= {address, word};
      if (`ONE_IN(4)) begin {s_awvalid, s_wvalid} <= 1 + `BELOW(2); repeat (2) @(posedge clk); end
      {s_awvalid, s_wvalid} <= 2'b11;
      do @(posedge clk); while (!s_awready);
      `CHECK(s_wready && !s_bvalid, "a register write is taken wrongly")
      // The next write is on offer while the response waits.
      if (`ONE_IN(4)) repeat (3) @(posedge clk) `CHECK(!s_awready, "a write is taken while a response waits")
      {s_awvalid, s_wvalid, s_ready, s_address, s_word} <= {3'b001, 44'bx};
      @(posedge clk) `CHECK(s_bvalid && s_bresp == response, "a register write gets the wrong response")
      s_ready <= 0;
    end
  endtask

  reg [31:0] value;
  task get(input [11:0] address);
    begin
      {s_address, s_arvalid} <= {address, 1'b1};
      do @(posedge clk); while (!s_arready);
      if (`ONE_IN(4)) repeat (3) @(posedge clk) `CHECK(!s_arready, "a read is taken while a response waits")
      {s_arvalid, s_ready, s_address} <= {2'b01, 12'bx};
      @(posedge clk) `CHECK(s_rvalid && s_rresp == (is_secure && !asks_securely ? SLVERR : OKAY), "a register read gets the wrong response")
      value = s_rdata;
      s_ready <= 0;
    end
  endtask

  task shows(input [11:0] address, input [31:0] wanted);
    begin get(address); `CHECK(value == wanted, "a register has the wrong value") end
  endtask

  task put_address(input [11:0] address, input [63:0] pair);
    begin put(address, pair[31:0], OKAY); put(address + 4, pair[63:32], OKAY); end
  endtask

  reg [63:0] firsts[0:WINDOWS-1], lasts[0:WINDOWS-1];
  reg [31:0] keys[0:WINDOWS-1];
  reg [3:0] rights[0:WINDOWS-1];
  task open(input integer window, input integer first, input integer last, input [3:0] given);
    begin
      {firsts[window], lasts[window], keys[window], rights[window]} = {ORIGIN + first, ORIGIN + last, $random << 8 | window, given};
      put_address(12'h800 + 32 * window, firsts[window]);
      put_address(12'h808 + 32 * window, lasts[window]);
      put(12'h810 + 32 * window, {keys[window][31:8], 4'd0, given}, OKAY);
    end
  endtask

  integer count, n, window;
  task set_up;
    begin
      put_address(QUEUES, ORIGIN + WORK);
      put_address(QUEUES + 8, ORIGIN + COMPLETIONS);
      put(QUEUE_SIZE, 2, OKAY);
      put(CONTROL, {is_secure, 2'b11}, OKAY);
      count = 0;
    end
  endtask

  function [3:0] verdict(input side, input is_remote, input [63:0] address, input [31:0] length, input [31:0] key);
    reg [65:0] last;
    begin
      last = {2'b00, address} + length - 1;
      if (key[7:0] >= WINDOWS || rights[key[7:0]] == 0 || keys[key[7:0]] != key) verdict = 4 + side;
      else if (!rights[key[7:0]][{is_remote, side}]) verdict = 6 + side;
      else verdict = length != 0 && (address < firsts[key[7:0]] || last > lasts[key[7:0]]) ? 8 + side : 0;
    end
  endfunction

  reg [63:0] source, destination;
  reg [31:0] length, source_key, destination_key;
  reg [15:0] operation, id;
  reg [3:0] status;
  reg [255:0] request;

  task draw;
    begin
      length = `ONE_IN(6) ? `BELOW(90 * BYTES) % 1700 : `BELOW(3 * BYTES);
      source = ORIGIN + 200 + (`ONE_IN(4) ? 0 : `ONE_IN(3) ? 1900 - length : `BELOW(1900 - length));
      destination = ORIGIN + 2100 + (`ONE_IN(4) ? 0 : `ONE_IN(3) ? 1996 - length : `BELOW(1996 - length));
      {source_key, destination_key, id} = {keys[0], keys[WINDOWS-1], 16'd1 + id * 16'd77};
      operation = 1 + `BELOW(2);
    end
  endtask

  task aim(input [63:0] from, input [63:0] to, input [31:0] bytes);
    {source, destination, length} = {ORIGIN + from, ORIGIN + to, bytes};
  endtask

  task post;
    begin
      request = {operation, id, destination_key, source_key, length, destination, source};
      for (n = 0; n < 32; n = n + 1) memory[WORK+32*(count%4)+n] = request[8*n+:8];
      status = verdict(0, operation == 1, source, length, source_key);
      if (status == 0) status = verdict(1, operation == 2, destination, length, destination_key);
      if (operation != 1 && operation != 2) status = 2;
      if (bad_read < DATA) {status, id} = {4'd1, 16'd0};
      {source_low, low} = {source[31:0] - ORIGIN[31:0], destination[31:0] - ORIGIN[31:0]};
      {source_high, high} = status != 0 || length == 0 ? 64'd0 : {source_low + length, low + length};
      if (high != 0 && bad_read != NONE) status = 10;
      if (high != 0 && bad_write >= low && bad_write < high) status = 11;
      for (n = low; high != 0 && n < high; n = n + 1) begin
        earlier[n] = memory[n];
        memory[source_low+n-low] = memory[n] + 1 + n[6:0];
      end
      count = count + 1;
      put(DOORBELL, count, OKAY);
    end
  endtask

  task check_outcome;
    begin
      n = COMPLETIONS + 4 * ((count - 1) % 4);
      `CHECK({memory[n+3], memory[n+2], memory[n+1], memory[n]} == {(count - 1) % 8 < 4, 11'd0, status, id}, "a completion is wrong")
      for (n = low; high != 0 && n < high; n = n + 1)
        `CHECK(memory[n] === memory[source_low+n-low] || (status != 0 && memory[n] === earlier[n]), "a byte is copied wrongly")
      bad_read = NONE;
      bad_write = NONE;
    end
  endtask

  task run;
    begin
      post;
      while (!irq) @(posedge clk);
      check_outcome;
      put(CONSUMED, count, OKAY);
      @(posedge clk) `CHECK(!irq, "the interrupt stays")
    end
  endtask

  task open_both;
    begin open(0, 200, 2099, 4'b0101); open(WINDOWS - 1, 2100, 4095, 4'b1010); end
  endtask

  integer round, began;
  initial begin
    for (n = 0; n < 4096; n = n + 1) memory[n] = n * 7;
    for (n = 0; n < WINDOWS; n = n + 1) rights[n] = 0;
    id = 0;
    repeat (2) @(posedge clk);
    `CHECK(!irq, "an interrupt in reset")
    rst_n <= 1;
    @(posedge clk) for (round = 0; round < 6; round = round + 1) shows(4 * round, 0);
    set_up;
    open_both;
    for (round = 0; round < REQUESTS; round = round + 1) begin
      draw;
      case (round % 2 ? round / 2 % 20 : 99)
        0: source_key = source_key ^ 1 << 8 + `BELOW(24);
        1: destination_key = destination_key ^ 1 << 8 + `BELOW(24);
        2: source_key = source_key | 128;
        3: destination_key = destination_key + 1;
        4: aim(199, 2100, 2);
        5: aim(2099, 3000, 2);
        6: aim(200, 2099, 1);
        7: aim(200, 4095, 2);
        8: {source, length} = {source ^ 64'd1 << 63, 32'd1};
        9: {destination, length} = {destination ^ 64'd1 << A % 64, 32'd1};
        10: length = 1 + (1 << (A < 32 ? A : 31));
        11: operation = round % 80 < 40 ? 0 : operation | 16'h8000;
        12: {source, length} = 96'd0;
        13: bad_read = WORK + 32 * (count % 4) + `BELOW(32);
        14: begin aim(201, 2102, 1500); bad_read = 201 + `BELOW(1500); end
        15: begin aim(203, 2100, 1500); bad_write = 2100 + `BELOW(1500); end
        16: begin aim(203, 2102, 2); bad_read = 204; end
        17: open(0, 200, 2099, operation == 1 ? 4'b1011 : 4'b1110);
        18: open(WINDOWS - 1, 2100, 4095, operation == 2 ? 4'b0111 : 4'b1101);
        19: if (round % 80 < 40) begin put(12'h808, lasts[0][31:0], OKAY); rights[0] = 0; end
            else begin put(12'h810, keys[0] >> 8 << 8, OKAY); rights[0] = 0; end
      endcase
      if (round % 2 && round / 2 % 20 >= 17) {source_key, destination_key} = {keys[0], keys[WINDOWS-1]};
      run;
      if (round % 2 && round / 2 % 20 >= 17) open_both;
    end

    // A long copy moves a beat a cycle.
    stalls = 0;
    draw;
    aim(201, 2103, 1890);
    began = cycle;
    run;
    `CHECK(cycle - began <= 1890 / BYTES + 75, "a long copy is slow")
    `CHECK(most_reads <= OUTSTANDING && most_writes <= OUTSTANDING && (SIZE > 3 || most_reads == OUTSTANDING), "the bursts in flight")

    // Four completions fill their queue, and one that is taken early raises no interrupt.
    put(CONTROL, 1, OKAY);
    repeat (5) begin draw; length = 0; post; repeat (45) @(posedge clk); end
    `CHECK(!irq, "an interrupt that is not enabled")
    shows(DOORBELL, count);
    shows(COMPLETED, count - 1);
    shows(CONSUMED, count - 5);
    put(CONTROL, 2, OKAY);
    put(CONSUMED, count, OKAY);
    repeat (45) @(posedge clk);
    `CHECK(!irq, "an interrupt for a completion that was taken")
    shows(COMPLETED, count - 1);
    put(CONSUMED, count - 1, OKAY);
    put(CONTROL, 3, OKAY);
    shows(CONTROL, 3);
    while (!irq) @(posedge clk);
    check_outcome;
    put(CONSUMED, count, OKAY);

    // What the registers refuse, also while the last request of a disabled engine runs.
    put(QUEUE_SIZE, 1, SLVERR);
    put(QUEUES, 64, SLVERR);
    put(COMPLETED, 0, SLVERR);
    put(12'h814, 0, SLVERR);
    put(12'h800 + 32 * WINDOWS, 0, SLVERR);
    if (A < 64) put(12'h804, 1 << 31, SLVERR);
    s_strobes = 4'h7;
    put(DOORBELL, 0, SLVERR);
    s_strobes = 4'hf;
    draw;
    aim(200, 2100, 1800);
    bad_write = COMPLETIONS + 4 * (count % 4);
    post;
    put(CONTROL, 2, OKAY);
    shows(STATUS, 1);
    asks_securely = 1;
    put(CONTROL, 6, SLVERR);
    put(QUEUES + 8, 64, SLVERR);

    // Its completion is lost, which halts the engine.
    while (!irq) @(posedge clk);
    put(CONTROL, 3, OKAY);
    shows(STATUS, 2);
    shows(COMPLETED, count - 1);
    bad_write = NONE;
    put(CONTROL, 0, OKAY);
    if (A < 64) put(QUEUES + 4, 1 << 31, SLVERR);
    set_up;
    draw;
    run;

    // A secure engine forgets what it was told before, and serves nobody else.
    put(CONTROL, 0, OKAY);
    asks_securely = 0;
    put(CONTROL, 4, SLVERR);
    asks_securely = 1;
    put(CONTROL, 5, OKAY);
    is_secure = 1;
    shows(CONTROL, 4);
    shows(DOORBELL, 0);
    set_up;
    draw;
    for (n = 0; n < WINDOWS; n = n + 1) rights[n] = 0;
    run;
    open_both;
    asks_securely = 0;
    shows(CONTROL, 0);
    put(DOORBELL, 9, SLVERR);
    for (round = 0; round < 5; round = round + 1) put(12'h800 + 4 * round, round == 0 ? 8191 : 0, SLVERR);
    asks_securely = 1;
    draw;
    run;
    is_done = 1;
  end
endmodule

module dma_tb;
  reg clk = 1'b0;
  wire [2:0] is_done;
  always #5 clk = !clk;

  dma_check #(.A(13), .SIZE(2), .OUTSTANDING(2), .WINDOWS(2), .REQUESTS(80), .ORIGIN(4096)) u_small (clk && !is_done[0], is_done[0]);
  dma_check #(.A(40), .SIZE(3), .OUTSTANDING(3), .WINDOWS(3), .REQUESTS(80), .ORIGIN(64'hfffff800)) u_usual (clk && !is_done[1], is_done[1]);
  dma_check #(.A(64), .SIZE(6), .OUTSTANDING(4), .WINDOWS(8), .REQUESTS(40), .ORIGIN(-64'd4096)) u_wide (clk && !is_done[2], is_done[2]);

  initial begin wait (&is_done) $display("PASS"); $finish; end
  initial #300000 `CHECK(1'b0, "an engine hangs")
endmodule
