// The C interface of a simulation model. groups.h lists the groups.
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
    std::vector<Domain> domains;
    // The network's lanes, where parts stand before them. Nothing reads what the tiles note of these.
    std::vector<uint32_t> inner_offers, inner_taken, inner_shown;
    std::vector<uint8_t> inner_ready;
    std::vector<LaneView> views;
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
    fabric->domains.assign(layout[2], {false, fabric->wires(0), fabric->wires(1)});
    const uint32_t inner_lanes = layout[3];
    fabric->inner_offers.resize(inner_lanes * BEAT_WORDS);
    fabric->inner_taken.resize(inner_lanes);
    fabric->inner_shown.resize(inner_lanes * (1 + BEAT_WORDS));
    fabric->inner_ready.resize(inner_lanes);
    // A lane may have only one of its two sides.
    static const char NOTHING[4 * BEAT_WORDS] = {};
    fabric->views.assign(inner_lanes, {NOTHING, NOTHING});
    layout += 4;
    for (MakeGroup* make : GROUPS) fabric->groups.push_back(make(fabric->context, layout));
    if (inner_lanes > 0)
        for (auto& group : fabric->groups) group->expose(fabric->views.data());
#if VM_TRACE
    for (auto& group : fabric->groups) group->trace(&fabric->wave);
    const char* unit = fabric->domains.size() > 1 ? "ps" : "ns";
    fabric->wave.set_time_unit(unit);
    fabric->wave.set_time_resolution(unit);
    fabric->wave.open(wave_path);
    if (!fabric->wave.isOpen()) return nullptr;
#endif
    return fabric.release();
}

// Raises the clocks of the domains that tick. `times` are the waveform's, before the edge and at it.
// Gives the errno of a failed write of the waveform, or 0.
EXPORT int noc_step(Fabric* fabric, const uint8_t* ticks, const uint64_t* times, Streams* streams) {
    for (Domain& domain : fabric->domains) domain.ticks = *ticks++;
    uint32_t* offers = fabric->inner_offers.data();
    uint8_t* ready = fabric->inner_ready.data();
    Streams inner{offers, ready, fabric->inner_taken.data(), fabric->inner_shown.data(), 0, 0};
    const bool has_parts = !fabric->views.empty();
    Instant instant{fabric->domains.data(), streams, has_parts ? &inner : streams, offers, ready,
                    fabric->views.data(),   0};
    if (has_parts)
        for (auto& group : fabric->groups) instant.common |= group->common();
#if VM_TRACE
    for (auto& group : fabric->groups) group->show_inputs(instant);
    fabric->wave.dump(times[0]);
#endif
    for (auto& group : fabric->groups) group->step(instant);
#if VM_TRACE
    fabric->wave.dump(times[1]);
#endif
    for (Domain& domain : fabric->domains)
        if (domain.ticks) std::swap(domain.now, domain.next);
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
