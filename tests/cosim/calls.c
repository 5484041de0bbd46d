/* Calls the library of a 2x2 mesh from C, wrongly and rightly, beside that of another design. */
#include <assert.h>
#include <pthread.h>
#include <string.h>

#include "noc_model.h"
#include "other_model.h"

#define REFUSED(call, words) assert((call) == NOCGEN_BAD_ARGUMENT && strstr(noc_model_error(), words))

static int send(noc_model* model, uint32_t source, uint32_t destination, uint32_t flits, uint32_t network) {
    const nocgen_packet packet = {UINT64_MAX - flits, source, destination, flits, network};
    return noc_model_send(model, &packet);
}

static void bad_calls_change_nothing(void) {
    noc_model *model = noc_model_create(), *gone = noc_model_create();
    other_model* other = other_model_create();
    noc_model* wrong[] = {NULL, gone, (noc_model*)other};
    nocgen_statistics statistics;
    assert(noc_model_destroy(gone) == NOCGEN_OK);
    for (int n = 0; n < 3; ++n)
        assert(noc_model_step(wrong[n], 1) == NOCGEN_BAD_HANDLE && noc_model_destroy(wrong[n]) == NOCGEN_BAD_HANDLE);
    REFUSED(send(model, 4, 0, 1, 0), "the source must be from 0 to 3, not 4");
    REFUSED(send(model, 0, UINT32_MAX, 1, 0), "destination");
    REFUSED(send(model, 0, 1, 0, 0), "flits");
    REFUSED(send(model, 0, 1, 65537, 0), "flits");
    REFUSED(send(model, 0, 1, 1, 1), "network");
    REFUSED(noc_model_send(model, NULL), "null");
    REFUSED(noc_model_poll(model, NULL, 1), "null");
    REFUSED(noc_model_shape(model, NULL), "null");
    REFUSED(noc_model_statistics(model, NULL), "null");
    REFUSED(noc_model_queued(model, 4, 0), "source");
    REFUSED(noc_model_set_ready(model, 0, 1, 0), "network");
    REFUSED(noc_model_step(model, (uint64_t)-1), "negative");
    assert(noc_model_connects(model, 0, 3) == 1 && noc_model_connects(model, 0, 4) == 0);
    assert(noc_model_statistics(model, &statistics) == NOCGEN_OK && statistics.packets_sent + statistics.cycle == 0);
}

static void a_sink_that_is_not_ready_is_no_deadlock(void) {
    noc_model* model = noc_model_create();
    nocgen_arrival arrivals[3];
    nocgen_statistics statistics;
    assert(noc_model_set_ready(model, 3, 0, 0) == NOCGEN_OK);
    assert(send(model, 0, 3, 100, 0) == NOCGEN_OK && send(model, 0, 3, 2, 0) == NOCGEN_OK);
    assert(noc_model_step(model, 3000) == NOCGEN_OK);
    assert(noc_model_poll(model, arrivals, 3) == 0 && noc_model_queued(model, 0, 0) == 2);
    assert(noc_model_set_ready(model, 3, 0, 1) == NOCGEN_OK && noc_model_step(model, 300) == NOCGEN_OK);
    assert(noc_model_poll(model, arrivals, 1) == 1 && noc_model_poll(model, arrivals + 1, 2) == 1);
    assert(arrivals[0].arrived >= 3099 && arrivals[1].packet.tag == UINT64_MAX - 2);
    assert(noc_model_queued(model, 0, 0) == 0);
    assert(noc_model_statistics(model, &statistics) == NOCGEN_OK && statistics.link_flits == 2 * 102);
}

/* Runs a model of each design in step, and gives the total latency of each. */
static void* run_both(void* totals) {
    noc_model* model = noc_model_create();
    other_model* other = other_model_create();
    nocgen_statistics statistics[2];
    for (uint32_t n = 0; n < 2000; ++n) {
        const nocgen_packet packet = {n, n % 2, n / 2 % 2, 1, 0};
        assert(noc_model_send(model, &packet) == NOCGEN_OK && other_model_send(other, &packet) == NOCGEN_OK);
        const uint64_t cycles = n < 1999 ? 2 : 100;
        assert(noc_model_step(model, cycles) == NOCGEN_OK && other_model_step(other, cycles) == NOCGEN_OK);
    }
    assert(noc_model_statistics(model, statistics) == NOCGEN_OK);
    assert(other_model_statistics(other, statistics + 1) == NOCGEN_OK);
    for (int n = 0; n < 2; ++n) {
        assert(statistics[n].packets_arrived == 2000);
        ((uint64_t*)totals)[n] = statistics[n].total_latency;
    }
    assert(noc_model_destroy(model) == NOCGEN_OK && other_model_destroy(other) == NOCGEN_OK);
    return NULL;
}

static void instances_and_libraries_share_nothing(void) {
    pthread_t threads[4];
    uint64_t alone[2], totals[4][2];
    run_both(alone);
    assert(alone[0] != alone[1]);
    for (int n = 0; n < 4; ++n) assert(pthread_create(&threads[n], NULL, run_both, totals[n]) == 0);
    for (int n = 0; n < 4; ++n) assert(pthread_join(threads[n], NULL) == 0 && !memcmp(totals[n], alone, sizeof alone));
}

int main(void) {
    bad_calls_change_nothing();
    a_sink_that_is_not_ready_is_no_deadlock();
    instances_and_libraries_share_nothing();
    return 0;
}
