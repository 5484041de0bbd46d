// The simulated fabric: groups of Verilated tiles, and the links between them.
// Traffic, checking and statistics live in nocgen, which calls the functions in fabric.cpp.
#pragma once

#include <cstdint>
#include <memory>

#include "verilated.h"

class VerilatedVcdC;

// A beat is BEAT_WORDS words: {id, last, valid}, then the payload.
constexpr int BEAT_WORDS = NOC_BEAT_WORDS;

// What nocgen offers in a cycle, by endpoint, and what happened at the clock edge.
struct Streams {
    const uint32_t* offers;
    const uint8_t* ready;
    uint32_t* taken;  // the senders whose beats were taken
    uint32_t* shown;  // for each receiver that showed a beat: its id, then the beat
    uint32_t taken_count;
    uint32_t shown_count;
};

// One cycle's values on all the links. Tiles read one copy and write the other.
struct Wires {
    uint16_t* handshakes;  // for each tile, the valids of its links in, then the credits of its links out
    uint32_t* flits;
};

// All the tiles of one kind.
class Group {
public:
    virtual ~Group() = default;
    virtual void step(Streams& streams, Wires now, Wires next) = 0;
    virtual void count_flits(uint64_t* by_link) const = 0;
    // Writes what each input VC waits for, and gives the end of what it wrote.
    virtual uint32_t* probe(uint32_t* waits) = 0;
    // For a waveform: shows the inputs with the clock low.
    virtual void show_inputs(const Streams& streams, Wires now) = 0;
    virtual void trace(VerilatedVcdC* wave) = 0;
};

// Reads the group's part of the layout, and moves `layout` past it.
using MakeGroup = std::unique_ptr<Group>(VerilatedContext& context, const uint32_t*& layout);
