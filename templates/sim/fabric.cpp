// The C interface of a simulation model. groups.h lists the kinds of tile.
#include "fabric.h"

#include <cerrno>
#include <vector>

#include "groups.h"
#if VM_TRACE
#include "verilated_vcd_c.h"

// Keeps a failed write from Verilator, whose fatal error would wait for ever on the lock that the writer holds.
struct WaveFile final : VerilatedVcdFile {
    int error = 0;

    ssize_t write(const char* bytes, ssize_t length) override {
        if (error) return length;
        const ssize_t written = VerilatedVcdFile::write(bytes, length);
        if (written >= 0 || errno == EAGAIN || errno == EINTR) return written;
        error = errno;
        return length;
    }
};
#endif

struct Fabric {
    VerilatedContext context;
    std::vector<std::unique_ptr<Group>> groups;
    std::vector<uint16_t> handshakes[2];
    std::vector<uint32_t> flits[2];
    int now = 0;
#if VM_TRACE
    WaveFile file;
    VerilatedVcdC wave{&file};
    int wave_error() const { return file.error; }
#else
    int wave_error() const { return 0; }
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

// Gives the errno of a failed write of the waveform, or 0.
EXPORT int noc_step(Fabric* fabric, uint64_t cycle, Streams* streams) {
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
    return fabric->wave_error();
}

// Writes the rest of the waveform, and gives what noc_step does.
EXPORT int noc_flush_wave(Fabric* fabric) {
#if VM_TRACE
    fabric->wave.flush();
#endif
    return fabric->wave_error();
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
