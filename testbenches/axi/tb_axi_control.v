// Steps the models through their phases, and gives the verdict. The last line printed starts with PASS or FAIL.
//
//   0  short bursts of every kind and light stalls, with errors and unmapped addresses among them;
//      managers begin with one transaction at a time
//   1  long bursts too, and heavy stalls; every READY waits for VALID, and AWREADY for WVALID too
//   2  managers copy, holding RREADY low until their writes progress, through a memory that does one burst at a time
//
// Memories may answer in the cycle of the handshake.
// An AXI4-Lite memory stands for registers that change when read and ignore WSTRB, so its accesses are counted,
// and so are those of a segment's members.
//
// +packets=N is the bursts of each manager and direction in a phase, and +seed=N varies them.
// With +cycles=N there is only phase 0, and it is a measurement: see the source model.
module nocgen_tb_axi_control #(
    parameter MANAGERS = 1,
    parameter MODELS = 2,  // the managers come first
    parameter PATIENCE = 1000
) (
    input  wire                  clk,
    input  wire                  rst_n,
    input  wire [MODELS*192-1:0] status,  // each {idle, phases finished, bursts, beats, the tallies}
    output reg  [1:0]            phase,
    output reg  [31:0]           packets
);
  localparam [1:0] DONE = 2'd3;
  localparam SETTLING_CYCLES = 64;

  integer cycles, quiet, model;
  reg [31:0] bursts, beats, earlier_beats;
  // The managers' tallies less the memories': reads of registers, writes of them, and the sum of the bytes written.
  reg [31:0] reads, writes, sum;
  reg finished, idle;

  always @(posedge clk) begin
    {bursts, beats, reads, writes, sum, finished, idle} = {160'd0, 2'b11};
    for (model = 0; model < MODELS; model = model + 1) begin
      if (model < MANAGERS) begin
        finished = finished && status[model*192+160+:2] > phase;
        idle = idle && status[model*192+162];
        bursts = bursts + status[model*192+128+:32];
        beats = beats + status[model*192+96+:32];
      end
      reads = reads + (model < MANAGERS ? status[model*192+64+:32] : -status[model*192+64+:32]);
      writes = writes + (model < MANAGERS ? status[model*192+32+:32] : -status[model*192+32+:32]);
      sum = sum + (model < MANAGERS ? status[model*192+:32] : -status[model*192+:32]);
    end

    packets <= rst_n ? bursts : 32'd0;
    earlier_beats <= beats;
    cycles <= rst_n ? cycles + 1 : 0;
    quiet <= !rst_n || finished || beats != earlier_beats || (idle && phase != DONE) ? 0 : quiet + 1;
    if (!rst_n) begin
      phase <= 2'd0;
    end else if (finished && {reads, writes} !== 64'd0) begin
      $display("FAIL packets=%0d cycle %0d: registers got %0d reads and %0d writes more than were asked for",
               bursts, cycles, $signed(-reads), $signed(-writes));
      $stop;
    end else if (finished && sum !== 32'd0) begin
      $display("FAIL packets=%0d cycle %0d: the memories did not get exactly the bytes that were written", bursts, cycles);
      $stop;
    end else if (finished) begin
      phase <= phase + 2'd1;
    end else if (phase == DONE && quiet == SETTLING_CYCLES) begin
      $display("PASS packets=%0d beats=%0d cycles=%0d", bursts, beats, cycles);
      $finish;
    end else if (quiet == 8 * PATIENCE) begin
      $display("FAIL packets=%0d cycle %0d: deadlock in phase %0d, where no beat moves", bursts, cycles, phase);
      $stop;
    end
  end
endmodule
