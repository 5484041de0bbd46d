// Drives the clock of a self-checking Verilog bench, which ends with $finish or fails with $stop.
#include "Vtb.h"
#include "verilated.h"

int main(int argc, char** argv) {
    VerilatedContext context;
    // Registers start at random, so one that needs a reset and lacks it shows.
    context.randReset(2);
    context.randSeed(1);
    context.fatalOnError(false);
    context.commandArgs(argc, argv);
    Vtb bench{&context};
    for (bool level = false; !context.gotFinish(); level = !level) {
        bench.clk = level;
        bench.eval();
    }
    bench.final();
    return context.gotError() ? 1 : 0;
}
