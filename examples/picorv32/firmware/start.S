// Gives each core its number and its stack, calls `run`, and stops the core.
#include "soc_map.h"

#define STACK_BYTES 256

#if SOC_RAM0_BASE != 0
#error "the cores start at address 0, so ram0 must be there"
#endif

    .section .start, "ax"
    .global start, stacks
    .set stacks, SOC_RAM0_SIZE - 2 * STACK_BYTES

// Core n leaves reset at address 4n.
start:
    j core0
    j core1
core0:
    li a0, 0
    li sp, stacks + STACK_BYTES
    j enter
core1:
    li a0, 1
    li sp, stacks + 2 * STACK_BYTES
enter:
    call run
    ebreak
