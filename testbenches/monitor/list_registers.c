// Prints what the header of a fabric named noc says: each port's kind, router, name and registers.
#include <stdio.h>

#include "noc_monitor.h"

int main(void) {
    uint32_t registers[4] = {0, 0x80000302u, 0, 0};
    uint32_t word = noc_monitor_read(registers, NOC_MONITOR_WATCHDOG);
    noc_monitor_control(registers, NOC_MONITOR_CONTROL_FREEZE | NOC_MONITOR_CONTROL_CLEAR);
    if (registers[0] != 3 || !NOC_MONITOR_WATCHDOG_FIRED(word)) return 1;
    if (NOC_MONITOR_WATCHDOG_ROUTER(word) != 3 || NOC_MONITOR_WATCHDOG_INPUT(word) != 2) return 1;

    for (uint32_t router = 0; router < NOC_MONITOR_ROUTERS; router++) {
        const char *name;
        for (uint32_t port = 0; (name = noc_monitor_output_name(router, port)); port++)
            printf("flits %u %s %u\n", router, name, NOC_MONITOR_FLITS(router, port));
#ifdef NOC_MONITOR_RETRIES
        if (NOC_MONITOR_RETRIES_COUNT(0x32u) != 3 || !NOC_MONITOR_RETRIES_DEAD(0x32u)) return 1;
        for (uint32_t port = 0; (name = noc_monitor_output_name(router, port)); port++)
            printf("retries %u %s %u\n", router, name, NOC_MONITOR_RETRIES(router, port));
#endif
        for (uint32_t port = 0; (name = noc_monitor_input_name(router, port)); port++) {
            printf("stalls %u %s %u\n", router, name, NOC_MONITOR_STALLS(router, port));
            printf("wait %u %s %u\n", router, name, NOC_MONITOR_WAIT(router, port));
            printf("input %u %s %u\n", router, name, port);
        }
    }
    return 0;
}
