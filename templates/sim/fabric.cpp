// The C interface of a simulation model. groups.h lists the kinds of tile.
#include "fabric.h"

#include <vector>

#include "groups.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

struct Fabric {
    VerilatedContext context;
    std::vector<std::unique_ptr<Group>> groups;
    std::vector<uint16_t> handshakes[2];
    std::vector<uint32_t> flits[2];
    int now = 0;
#if VM_TRACE
    VerilatedVcdC wave;
#endif

    Wires wires(int copy) { return {handshakes[copy].data(), flits[copy].data()}; }
};

#define EXPORT extern "C" __attribute__((visibility("default")))

// Builds the fabric and takes it through reset. Gives null if the waveform cannot be opened.
EXPORT Fabric* noc_create(const uint32_t* layout, const char* wave_path) {
    auto fabric = std::make_unique<Fabric>();
    fabric->context.threads(1);
    fabric->context.traceEverOn(VM_TRACE);
    for (int copy : {0, 1}) {
        fabric->handshakes[copy].resize(layout[0]);
        fabric->flits[copy].resize(layout[1]);
    }
    layout += 2;
    for (MakeGroup* make : GROUPS) fabric->groups.push_back(make(fabric->context, layout));
#if VM_TRACE
    for (auto& group : fabric->groups) group->trace(&fabric->wave);
    fabric->wave.set_time_unit("ns");
    fabric->wave.set_time_resolution("ns");
    fabric->wave.open(wave_path);
    if (!fabric->wave.isOpen()) return nullptr;
#endif
    return fabric.release();
}

EXPORT void noc_step(Fabric* fabric, uint64_t cycle, Streams* streams) {
    const Wires now = fabric->wires(fabric->now), next = fabric->wires(!fabric->now);
#if VM_TRACE
    for (auto& group : fabric->groups) group->show_inputs(*streams, now);
    fabric->wave.dump(10 * cycle);
#endif
    for (auto& group : fabric->groups) group->step(*streams, now, next);
#if VM_TRACE
    fabric->wave.dump(10 * cycle + 5);
#endif
    fabric->now = !fabric->now;
}

EXPORT void noc_count_flits(const Fabric* fabric, uint64_t* by_link) {
    for (auto& group : fabric->groups) group->count_flits(by_link);
}

EXPORT void noc_probe(Fabric* fabric, uint32_t* waits) {
    for (auto& group : fabric->groups) waits = group->probe(waits);
}

EXPORT void noc_destroy(Fabric* fabric) {
    Verilated::threadContextp(&fabric->context);
    delete fabric;
}
