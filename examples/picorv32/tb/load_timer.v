// Times the loads at a core's port, from the first cycle of ARVALID to the cycle of the R handshake, both included.
// A load is contested if the other core reads from the same subordinate in one of those cycles.
module load_timer (
    input wire       clk,
    input wire       arvalid,
    input wire [2:0] arprot,
    input wire       rvalid,
    input wire       rready,
    input wire       has_rival
);
  localparam LONGEST = 63;
  integer counts[0:1][1:LONGEST];
  integer loads = 0, cycles = 0, kind, length;
  reg is_fetch, is_contested;

  initial for (kind = 0; kind < 2; kind = kind + 1)
    for (length = 1; length <= LONGEST; length = length + 1) counts[kind][length] = 0;

  reg is_waiting = 1'b0;
  wire is_reading = arvalid || is_waiting;

  always @(posedge clk) if (is_reading) begin
    if (!is_waiting) {is_fetch, is_contested, cycles} = {arprot[2], 1'b0, 32'd0};
    cycles = cycles + 1;
    is_contested = is_contested || has_rival;
    is_waiting <= !(rvalid && rready);
    if (cycles > LONGEST) $fatal(1, "a read got no answer in %0d cycles", LONGEST);
    if (rvalid && rready && !is_fetch) begin
      counts[is_contested][cycles] = counts[is_contested][cycles] + 1;
      loads = loads + 1;
    end
  end

  task show(input integer core);
    for (kind = 0; kind < 2; kind = kind + 1)
      for (length = 1; length <= LONGEST; length = length + 1)
        if (counts[kind][length] > 0 && kind == 0)
          $display("core %0d: %0d lone loads of %0d cycles", core, counts[kind][length], length);
        else if (counts[kind][length] > 0)
          $display("core %0d: %0d contested loads of %0d cycles", core, counts[kind][length], length);
  endtask
endmodule
