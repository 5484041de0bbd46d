{= banner =}// The driver of the DMA engines of {= name =}. It needs no library, and takes no lock.
// The processor must be little-endian, and see the queues and the data uncached or coherently.
#ifndef {= prefix =}_H
#define {= prefix =}_H

#include <stdbool.h>
#include <stdint.h>

// Define these first to replace them. The first gives the address at which an engine sees a queue.
#ifndef {= prefix =}_BUS_ADDRESS
#define {= prefix =}_BUS_ADDRESS(pointer) ((uint64_t)(uintptr_t)(pointer))
#endif
// Orders accesses to memory and to devices.
#ifndef {= prefix =}_FENCE
#if defined(__riscv)
#define {= prefix =}_FENCE() __asm__ volatile("fence iorw, iorw" ::: "memory")
#elif defined(__aarch64__) || (defined(__ARM_ARCH) && __ARM_ARCH >= 7)
#define {= prefix =}_FENCE() __asm__ volatile("dsb sy" ::: "memory")
#else
#define {= prefix =}_FENCE() __sync_synchronize()
#endif
#endif

// The registers, as numbers of 32-bit words.
enum {
    {= prefix =}_CONTROL, {= prefix =}_STATUS, {= prefix =}_DOORBELL, {= prefix =}_COMPLETED, {= prefix =}_CONSUMED,
    {= prefix =}_QUEUE_SIZE, {= prefix =}_WORK_QUEUE = 8, {= prefix =}_COMPLETION_QUEUE = 10, {= prefix =}_WINDOWS = 512
};
// The bits of CONTROL, and of STATUS.
enum { {= prefix =}_ENABLE = 1, {= prefix =}_INTERRUPT = 2, {= prefix =}_SECURE = 4 };
enum { {= prefix =}_BUSY = 1, {= prefix =}_HALTED = 2 };
// A window's rights.
enum { {= prefix =}_LOCAL_READ = 1, {= prefix =}_LOCAL_WRITE = 2, {= prefix =}_REMOTE_READ = 4, {= prefix =}_REMOTE_WRITE = 8 };
// A request's operation.
enum { {= prefix =}_READ = 1, {= prefix =}_WRITE = 2 };
// A completion's status.
enum {
    {= prefix =}_OK, {= prefix =}_FETCH_ERROR, {= prefix =}_BAD_OPERATION,
    {= prefix =}_SOURCE_BAD_KEY = 4, {= prefix =}_DESTINATION_BAD_KEY,
    {= prefix =}_SOURCE_NO_RIGHT, {= prefix =}_DESTINATION_NO_RIGHT,
    {= prefix =}_SOURCE_OUTSIDE, {= prefix =}_DESTINATION_OUTSIDE,
    {= prefix =}_SOURCE_BUS_ERROR, {= prefix =}_DESTINATION_BUS_ERROR
};

struct {= stem =}_engine {
    uint64_t registers;        // their address in the system's map; copy the struct to give a processor's own
    uint64_t highest_address;  // that the engine can reach
    uint32_t windows;
};
{% for engine in engines %}
static const struct {= stem =}_engine {= stem =}_engine_{= engine.name =} = { {= "{:#x}"|format(engine.base) =}ULL, {= "{:#x}"|format(engine.highest_address) =}ULL, {= engine.windows =} };
{%- endfor %}

struct {= stem =}_request {
    uint64_t source, destination;
    uint32_t length, source_key, destination_key;
    uint16_t id, operation;
};

struct {= stem =}_completion {
    uint16_t id;
    uint8_t status;
};

// One end of a copy.
struct {= stem =}_place {
    uint64_t address;
    uint32_t key;
};

struct {= stem =} {
    const struct {= stem =}_engine *engine;
    volatile uint32_t *registers;
    volatile struct {= stem =}_request *requests;
    volatile uint32_t *completions;
    uint16_t entries, posted, consumed;
};

static inline void {= stem =}_put_address(volatile uint32_t *words, uint64_t address) {
    words[0] = (uint32_t)address;
    words[1] = (uint32_t)(address >> 32);
}

static inline bool {= stem =}_is_queue(const struct {= stem =}_engine *engine, uint64_t address, uint32_t bytes) {
    return (address & (bytes - 1u)) == 0 && (address | (bytes - 1u)) <= engine->highest_address;
}

// Lets the request in progress end, and starts no other.
static inline void {= stem =}_stop(struct {= stem =} *dma) {
    dma->registers[{= prefix =}_CONTROL] &= {= prefix =}_SECURE;
    while (dma->registers[{= prefix =}_STATUS] & {= prefix =}_BUSY) {}
    {= prefix =}_FENCE();
}

// Starts an engine with empty queues and no windows. Both queues have `entries` entries, a power of two up to 32,768,
// and each is aligned to its size in bytes. `options` may have INTERRUPT and SECURE. Gives false if an argument is
// wrong, or if the engine refuses.
static inline bool {= stem =}_start(
    struct {= stem =} *dma, const struct {= stem =}_engine *engine, volatile struct {= stem =}_request *requests,
    volatile uint32_t *completions, uint32_t entries, uint32_t options
) {
    uint64_t work_queue = {= prefix =}_BUS_ADDRESS(requests), completion_queue = {= prefix =}_BUS_ADDRESS(completions);
    uint32_t size = 0;
    while (size < 15 && 1u << size < entries) size++;
    if (entries != 1u << size || (options & ~(uint32_t)({= prefix =}_INTERRUPT | {= prefix =}_SECURE))) return false;
    if (!{= stem =}_is_queue(engine, work_queue, 32u << size)) return false;
    if (!{= stem =}_is_queue(engine, completion_queue, 4u << size)) return false;
    if ((uintptr_t)engine->registers != engine->registers) return false;

    volatile uint32_t *registers = (volatile uint32_t *)(uintptr_t)engine->registers;
    dma->engine = engine;
    dma->registers = registers;
    dma->requests = requests;
    dma->completions = completions;
    dma->entries = (uint16_t)entries;
    dma->posted = dma->consumed = 0;
    {= stem =}_stop(dma);
    registers[{= prefix =}_CONTROL] = options;
    for (uint32_t window = 0; window < engine->windows; window++) registers[{= prefix =}_WINDOWS + 8 * window + 4] = 0;
    for (uint32_t slot = 0; slot < entries; slot++) completions[slot] = 0;
    {= stem =}_put_address(registers + {= prefix =}_WORK_QUEUE, work_queue);
    {= stem =}_put_address(registers + {= prefix =}_COMPLETION_QUEUE, completion_queue);
    registers[{= prefix =}_QUEUE_SIZE] = size;
    {= prefix =}_FENCE();
    registers[{= prefix =}_CONTROL] = options | {= prefix =}_ENABLE;
    return registers[{= prefix =}_CONTROL] == (options | {= prefix =}_ENABLE);
}

// Opens a window on `size` bytes, and gives its key, or 0 if an argument is wrong. `tag` is the secret part of the
// key, from 1 to 0xffffff; use a new one each time, so that an old key opens nothing.
static inline uint32_t {= stem =}_register(
    struct {= stem =} *dma, uint32_t window, uint64_t address, uint64_t size, uint32_t rights, uint32_t tag
) {
    uint64_t last = address + size - 1u;
    if (window >= dma->engine->windows || size == 0 || last < address || last > dma->engine->highest_address) return 0;
    if (rights == 0 || rights > 0xfu || tag == 0 || tag > 0xffffffu) return 0;
    volatile uint32_t *words = dma->registers + {= prefix =}_WINDOWS + 8 * window;
    {= stem =}_put_address(words, address);
    {= stem =}_put_address(words + 2, last);
    words[4] = tag << 8 | rights;
    return tag << 8 | window;
}

// Closes a key's window. It waits for the request in progress, so that the engine no longer touches the window when it
// returns. Gives false if the key has no window.
static inline bool {= stem =}_deregister(struct {= stem =} *dma, uint32_t key) {
    volatile uint32_t *registers = dma->registers;
    if (key >> 8 == 0 || (key & 0xffu) >= dma->engine->windows) return false;
    registers[{= prefix =}_WINDOWS + 8 * (key & 0xffu) + 4] = 0;
    {= prefix =}_FENCE();
    uint32_t completed = registers[{= prefix =}_COMPLETED];
    while ((registers[{= prefix =}_STATUS] & {= prefix =}_BUSY) && registers[{= prefix =}_COMPLETED] == completed) {}
    {= prefix =}_FENCE();
    return true;
}

// Adds a request to the work queue, where it waits for the doorbell. Gives false if the queue is full: a slot is free
// again once its completion has been taken.
static inline bool {= stem =}_post(
    struct {= stem =} *dma, uint16_t operation, uint16_t id, const struct {= stem =}_place *source,
    const struct {= stem =}_place *destination, uint32_t length
) {
    if ((uint16_t)(dma->posted - dma->consumed) == dma->entries) return false;
    volatile struct {= stem =}_request *request = dma->requests + (dma->posted++ & (dma->entries - 1));
    request->source = source->address;
    request->destination = destination->address;
    request->length = length;
    request->source_key = source->key;
    request->destination_key = destination->key;
    request->id = id;
    request->operation = operation;
    return true;
}

// Posts a copy from remote memory to local memory.
static inline bool {= stem =}_post_read(
    struct {= stem =} *dma, uint16_t id, struct {= stem =}_place local, struct {= stem =}_place remote, uint32_t length
) {
    return {= stem =}_post(dma, {= prefix =}_READ, id, &remote, &local, length);
}

// Posts a copy from local memory to remote memory.
static inline bool {= stem =}_post_write(
    struct {= stem =} *dma, uint16_t id, struct {= stem =}_place local, struct {= stem =}_place remote, uint32_t length
) {
    return {= stem =}_post(dma, {= prefix =}_WRITE, id, &local, &remote, length);
}

// Rings the doorbell for all that has been posted.
static inline void {= stem =}_ring(struct {= stem =} *dma) {
    {= prefix =}_FENCE();
    dma->registers[{= prefix =}_DOORBELL] = dma->posted;
}

// Takes the next completion, if it is there. An interrupt's handler calls this until it gives false.
static inline bool {= stem =}_poll(struct {= stem =} *dma, struct {= stem =}_completion *completion) {
    volatile uint32_t *slot = dma->completions + (dma->consumed & (dma->entries - 1));
    bool phase = !(dma->consumed & dma->entries);
    if (*slot >> 31 != phase) return false;
    {= prefix =}_FENCE();
    uint32_t entry = *slot;
    completion->id = (uint16_t)entry;
    completion->status = (uint8_t)(entry >> 16);
    {= prefix =}_FENCE();
    dma->registers[{= prefix =}_CONSUMED] = ++dma->consumed;
    return true;
}

// Whether the engine could not write a completion. It then does nothing more until it is started again.
static inline bool {= stem =}_is_halted(const struct {= stem =} *dma) {
    return (dma->registers[{= prefix =}_STATUS] & {= prefix =}_HALTED) != 0;
}

// Waits for the next completion, whose doorbell must have been rung. Gives false if nothing is posted, or if the
// engine has halted.
static inline bool {= stem =}_wait(struct {= stem =} *dma, struct {= stem =}_completion *completion) {
    while (dma->posted != dma->consumed) {
        bool was_halted = {= stem =}_is_halted(dma);
        {= prefix =}_FENCE();
        if ({= stem =}_poll(dma, completion)) return true;
        if (was_halted) break;
    }
    return false;
}

#endif
