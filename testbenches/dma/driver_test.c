// The driver of two engines with 3 windows and 40 address bits, on plain memory in place of their registers.
#include <assert.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>

static uint64_t bus_offset;
#define NOC_DMA_BUS_ADDRESS(pointer) (((uintptr_t)(pointer) & 0xfffu) + bus_offset)
#include "noc_dma.h"

static uint32_t registers[1024];
alignas(256) static struct noc_dma_request requests[8];
alignas(32) static uint32_t completions[8];

int main(void) {
    struct noc_dma_engine engine = noc_dma_engine_dma1;
    struct noc_dma dma;
    assert(noc_dma_engine_dma0.registers == 0x20000 && engine.registers == 0x21000 && sizeof *requests == 32);
    engine.registers = (uintptr_t)registers;

    assert(!noc_dma_start(&dma, &engine, requests, completions, 0, 0));
    assert(!noc_dma_start(&dma, &engine, requests, completions, 3, 0));
    assert(!noc_dma_start(&dma, &engine, requests, completions, 65536, 0));
    assert(!noc_dma_start(&dma, &engine, requests + 1, completions, 4, 0));
    assert(!noc_dma_start(&dma, &engine, requests, completions + 1, 4, 0));
    assert(!noc_dma_start(&dma, &engine, requests, completions, 4, 8));
    bus_offset = 1ULL << 40;
    assert(!noc_dma_start(&dma, &engine, requests, completions, 4, 0));
    bus_offset = 1ULL << 39;
    completions[0] = registers[0x850 / 4] = ~0u;
    assert(noc_dma_start(&dma, &engine, requests, completions, 4, NOC_DMA_SECURE));
    assert(registers[0] == 5 && registers[0x14 / 4] == 2 && registers[0x24 / 4] == 128 && registers[0x2c / 4] == 128);
    assert(completions[0] == 0 && registers[0x850 / 4] == 0);

    uint64_t end = 1ULL << 40;
    assert(!noc_dma_register(&dma, 3, 0, 1, 1, 1) && !noc_dma_register(&dma, 0, 5, 0, 1, 1));
    assert(!noc_dma_register(&dma, 0, end - 4, 5, 1, 1) && !noc_dma_register(&dma, 0, 4, ~0ULL, 1, 1));
    assert(!noc_dma_register(&dma, 0, 0, 1, 0, 1) && !noc_dma_register(&dma, 0, 0, 1, 16, 1));
    assert(!noc_dma_register(&dma, 0, 0, 1, 1, 0) && !noc_dma_register(&dma, 0, 0, 1, 1, 1u << 24));
    assert(noc_dma_register(&dma, 2, end - 4, 4, NOC_DMA_REMOTE_WRITE, 0xabcdef) == 0xabcdef02);
    uint32_t *window = registers + 0x840 / 4;
    assert(window[0] == ~3u && window[1] == 255 && window[2] == ~0u && window[3] == 255 && window[4] == 0xabcdef08);
    assert(!noc_dma_deregister(&dma, 0) && !noc_dma_deregister(&dma, 0x103));
    assert(noc_dma_deregister(&dma, 0xabcdef02) && window[4] == 0);

    // Past the point at which the counts wrap.
    struct noc_dma_place local = {1, 2}, remote = {3, 4};
    struct noc_dma_completion completion;
    assert(!noc_dma_wait(&dma, &completion));
    for (uint32_t lap = 0; lap < 17000; lap++) {
        for (uint16_t id = 0; id < 4; id++) assert((id % 2 ? noc_dma_post_write : noc_dma_post_read)(&dma, id, local, remote, lap));
        assert(!noc_dma_post_read(&dma, 9, local, remote, 0) && requests[3].length == lap);
        assert(requests[0].operation == 1 && requests[0].source == 3 && requests[0].destination_key == 2);
        assert(requests[1].operation == 2 && requests[1].source == 1 && requests[1].destination_key == 4);
        noc_dma_ring(&dma);
        for (uint32_t id = 0; id < 4; id++) {
            assert(!noc_dma_poll(&dma, &completion));
            completions[id] = ~lap << 31 | 9u << 16 | id;
            assert(noc_dma_wait(&dma, &completion) && completion.id == id && completion.status == NOC_DMA_DESTINATION_OUTSIDE);
        }
        assert(registers[0x08 / 4] == 4 * (lap + 1) % 65536 && registers[0x10 / 4] == registers[0x08 / 4]);
    }
    registers[0x04 / 4] = 2;
    assert(noc_dma_post_read(&dma, 9, local, remote, 0) && !noc_dma_wait(&dma, &completion) && noc_dma_is_halted(&dma));
    puts("PASS");
}
