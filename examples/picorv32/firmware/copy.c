// Core 1 leaves a message in ram1, and stops. Core 0 then reads it with the DMA engine, and writes an answer beside it.
#include "soc_dma.h"
#include "soc_map.h"

enum { ENTRIES = 4, LETTERS = 70 };

// The registers of rtl/report.v.
struct report {
    uint32_t finished[2];
    uint32_t total[2];
};

static volatile struct report *const report = (void *)SOC_REPORT_BASE;
static volatile struct soc_dma_request requests[ENTRIES] __attribute__((aligned(32 * ENTRIES)));
static volatile uint32_t completions[ENTRIES] __attribute__((aligned(4 * ENTRIES)));
static volatile uint8_t letters[LETTERS];
static struct soc_dma dma;

// Neither is aligned. The window ends with the answer.
#define MESSAGE (SOC_RAM1_BASE + 3)
#define ANSWER (SOC_RAM1_BASE + 258)

static bool ends_with(uint16_t id, uint8_t status) {
    struct soc_dma_completion completion;
    return soc_dma_wait(&dma, &completion) && completion.id == id && completion.status == status;
}

// Gives the number of the step that fails, or 0.
static uint32_t converse(void) {
    if (!soc_dma_start(&dma, &soc_dma_engine_dma, requests, completions, ENTRIES, SOC_DMA_INTERRUPT)) return 1;
    uint32_t near = soc_dma_register(&dma, 0, (uintptr_t)letters, LETTERS, SOC_DMA_LOCAL_READ | SOC_DMA_LOCAL_WRITE, 0x1234);
    uint32_t far = soc_dma_register(&dma, 1, MESSAGE, ANSWER + LETTERS - MESSAGE, SOC_DMA_REMOTE_READ | SOC_DMA_REMOTE_WRITE, 0xabcd);
    struct soc_dma_place local = {(uintptr_t)letters, near}, message = {MESSAGE, far}, answer = {ANSWER, far};

    soc_dma_post_read(&dma, 10, local, message, LETTERS);
    soc_dma_ring(&dma);
    if (!ends_with(10, SOC_DMA_OK)) return 2;
    for (unsigned n = 0; n < LETTERS; n++) letters[n] = ~letters[n];

    // One doorbell for a full queue, in which all but the first request must fail.
    soc_dma_post_write(&dma, 11, local, answer, LETTERS);
    soc_dma_post_write(&dma, 12, local, (struct soc_dma_place){ANSWER + 1, far}, LETTERS);
    soc_dma_post_write(&dma, 13, local, (struct soc_dma_place){MESSAGE, far ^ 0x100}, LETTERS);
    soc_dma_post_write(&dma, 14, message, answer, LETTERS);
    if (soc_dma_post_write(&dma, 15, local, message, LETTERS)) return 3;
    soc_dma_ring(&dma);
    if (!ends_with(11, SOC_DMA_OK)) return 4;
    if (!ends_with(12, SOC_DMA_DESTINATION_OUTSIDE)) return 5;
    if (!ends_with(13, SOC_DMA_DESTINATION_BAD_KEY)) return 6;
    if (!ends_with(14, SOC_DMA_SOURCE_NO_RIGHT)) return 7;

    soc_dma_deregister(&dma, far);
    soc_dma_post_write(&dma, 16, local, message, LETTERS);
    soc_dma_ring(&dma);
    return ends_with(16, SOC_DMA_DESTINATION_BAD_KEY) ? 0 : 8;
}

void run(unsigned self) {
    if (self == 1) {
        for (unsigned n = 0; n < LETTERS; n++) ((volatile uint8_t *)MESSAGE)[n] = n + 1;
        report->finished[1] = 1;
        return;
    }
    while (!report->finished[1]) {}
    report->total[0] = converse();
    report->total[1] = dma.consumed;
}
