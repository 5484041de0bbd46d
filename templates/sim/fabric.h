// The simulated fabric: groups of Verilated tiles, and the links between them.
// Traffic, checking and statistics live in nocgen, which calls the functions in fabric.cpp.
#pragma once

#include <cstdint>
#include <memory>

#include "verilated.h"

class VerilatedVcdC;

// A beat is BEAT_WORDS words: {id, last, valid}, then the payload.
constexpr int BEAT_WORDS = NOC_BEAT_WORDS;

// What nocgen offers in a cycle, by lane, and what happened at the clock edge.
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
    uint16_t* handshakes;  // for each tile, the valids of its links in, then the credits or stalls of its links out
    uint32_t* flits;
};

// The clocks of one rate. Each domain swaps its two copies of the wires when it ticks.
struct Domain {
    bool ticks;
    Wires now, next;
};

// Where a tile keeps what it shows on one of the network's lanes, and whether it is ready there.
struct LaneView {
    const char* shown;
    const char* taking;
};

// What the groups share at an instant when some clock rises.
struct Instant {
    const Domain* domains;
    Streams* outer;    // nocgen's side of the parts
    Streams* network;  // the tiles' lanes; without parts, these are the outer ones
    uint32_t* inner_offers;
    uint8_t* inner_ready;
    const LaneView* views;
    uint32_t common;
};

// All the instances of one module.
class Group {
public:
    virtual ~Group() = default;
    virtual void step(const Instant& instant) = 0;
    virtual void expose(LaneView* by_lane) {}
    // The OR of what it drives on the word that the parts share.
    virtual uint32_t common() const { return 0; }
    virtual void count_flits(uint64_t* by_link) const = 0;
    // Writes what each input VC waits for, and gives the end of what it wrote.
    virtual uint32_t* probe(uint32_t* waits) = 0;
    // For a waveform: shows the inputs with the clock low.
    virtual void show_inputs(const Instant& instant) = 0;
    virtual void trace(VerilatedVcdC* wave) = 0;
};

// Reads the group's part of the layout, and moves `layout` past it.
using MakeGroup = std::unique_ptr<Group>(VerilatedContext& context, const uint32_t*& layout);
