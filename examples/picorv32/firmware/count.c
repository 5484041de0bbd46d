// Both cores add to one counter, ROUNDS times each. With LOCK = 0 they do so without the lock, and lose updates.
#include <stdint.h>

#include "soc_map.h"

// The RAM starts as zeros.
struct shared {
    uint32_t wants[2];
    uint32_t turn;
    uint32_t counter;
};

// The registers of rtl/report.v.
struct report {
    uint32_t finished[2];
    uint32_t total[2];
};

static volatile struct shared *const shared = (void *)SOC_RAM1_BASE;
static volatile struct report *const report = (void *)SOC_REPORT_BASE;

// Peterson's lock, since PicoRV32 has no atomic instructions. It needs no fence here: a core waits for the response to
// each access before it makes the next.
static void lock(unsigned self) {
    unsigned other = 1 - self;
    shared->wants[self] = 1;
    shared->turn = other;
    while (shared->wants[other] && shared->turn == other) {}
}

static void unlock(unsigned self) {
    shared->wants[self] = 0;
}

void run(unsigned self) {
    for (unsigned round = 0; round < ROUNDS; round++) {
        if (LOCK) lock(self);
        shared->counter++;
        if (LOCK) unlock(self);
    }
    report->finished[self] = 1;
    while (!report->finished[1 - self]) {}
    report->total[self] = shared->counter;
}
