// Steps the models through their phases, and gives the verdict. The last line printed starts with PASS or FAIL.
//
//   0  short bursts of every kind and light stalls, with errors and unmapped addresses among them
//   1  long bursts too, and heavy stalls; memories wait for AWVALID and WVALID together
//   2  managers copy, holding RREADY low until their writes progress, through one single-ported memory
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
    input  wire [MODELS*128-1:0] status,  // each {phases finished or idle, bursts, beats, sum of the bytes written}
    output reg  [1:0]            phase,
    output reg  [31:0]           packets
);
  localparam [1:0] DONE = 2'd3;
  localparam SETTLING_CYCLES = 64;

  integer cycles, quiet, model;
  reg [31:0] bursts, beats, earlier_beats, sent, stored;
  reg finished, idle, measuring;
  initial measuring = $test$plusargs("cycles=") != 0;

  always @(posedge clk) begin
    {bursts, beats, sent, stored, finished, idle} = {128'd0, 2'b11};
    for (model = 0; model < MODELS; model = model + 1) begin
      if (model < MANAGERS) begin
        finished = finished && status[model*128+96+:2] > phase;
        idle = idle && status[model*128+98];
        bursts = bursts + status[model*128+64+:32];
        beats = beats + status[model*128+32+:32];
        sent = sent + status[model*128+:32];
      end else begin
        stored = stored + status[model*128+:32];
      end
    end

    packets <= rst_n ? bursts : 32'd0;
    earlier_beats <= beats;
    cycles <= rst_n ? cycles + 1 : 0;
    quiet <= !rst_n || finished || beats != earlier_beats || (idle && phase != DONE) ? 0 : quiet + 1;
    if (!rst_n) begin
      phase <= 2'd0;
    end else if (finished && sent !== stored) begin
      $display("FAIL packets=%0d cycle %0d: the memories did not get exactly the bytes that were written", bursts, cycles);
      $stop;
    end else if (finished) begin
      phase <= measuring ? DONE : phase + 2'd1;
    end else if (phase == DONE && quiet == SETTLING_CYCLES) begin
      $display("PASS packets=%0d beats=%0d cycles=%0d", bursts, beats, cycles);
      $finish;
    end else if (quiet == 8 * PATIENCE) begin
      $display("FAIL packets=%0d cycle %0d: deadlock in phase %0d, where no beat moves", bursts, cycles, phase);
      $stop;
    end
  end
endmodule
