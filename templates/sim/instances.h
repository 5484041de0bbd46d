// What all groups have: the Verilated models of one module, and ways to reach their ports.
//
// `Kind` gives the Verilated classes, the numbers of ports, `evaluate`, and `clock`, which is one rising edge of clk_i.
#pragma once

#include <array>
#include <cstring>
#include <string>
#include <vector>

#include "fabric.h"

// Verilator picks a port's type by its width, but each is little-endian words.
template <class T, class Port>
inline T part(const Port& port, int index) {
    T value;
    std::memcpy(&value, reinterpret_cast<const char*>(&port) + index * sizeof(T), sizeof(T));
    return value;
}

template <class Port>
inline char* word(Port& port, int index) {
    return reinterpret_cast<char*>(&port) + 4 * index;
}

template <class Numbers>
inline void read_layout(const uint32_t*& layout, Numbers& numbers) {
    for (uint32_t& number : numbers) number = *layout++;
}

template <class Kind>
class Instances : public Group {
protected:
    using Root = typename Kind::Root;
    std::vector<std::unique_ptr<typename Kind::Model>> models_;

    Root* add(VerilatedContext& context, uint32_t id) {
        const std::string name = Kind::NAME + (std::strcmp(Kind::NAME, "fabric") ? std::to_string(id) : "");
        return models_.emplace_back(std::make_unique<typename Kind::Model>(&context, name.c_str()))->rootp;
    }

    static void set_clock(Root& root, int index, bool level) {
        if (index == 0) root.clk_i = level;
        if constexpr (Kind::CLOCKS > 1)
            if (index > 0) word(root.clocks_i, 0)[index - 1] = level;
    }

    static void set_clocks(Root& root, bool level) {
        for (int index = 0; index < Kind::CLOCKS; ++index) set_clock(root, index, level);
    }

    // Reads the newest instance's constants, and takes it through reset.
    void start(const uint32_t*& layout) {
        auto& model = *models_.back();
        std::memcpy(word(model.rootp->pins_i, 0), layout, 4 * Kind::PIN_WORDS);
        layout += Kind::PIN_WORDS;
        for (int half_cycle = 0; half_cycle < 5; ++half_cycle) {
            model.rst_ni = half_cycle == 4;
            set_clocks(*model.rootp, half_cycle % 2);
            model.eval();
        }
    }

public:
    uint32_t* probe(uint32_t* waits) override {
        for (auto& model : models_) {
            model->rootp->probe_i = 1;
            for (bool level : {false, true}) {
                model->clk_i = level;
                model->eval();
            }
            std::memcpy(waits, word(model->rootp->waits_o, 0), 4 * Kind::WAIT_WORDS);
            waits += Kind::WAIT_WORDS;
        }
        return waits;
    }

    void trace(VerilatedVcdC* wave) override {
#if VM_TRACE
        for (auto& model : models_) model->trace(wave, 99);
#endif
    }
};

// Notes whether a sender's beat is taken, and gives that.
template <class Root>
inline uint32_t note_taken(Root& root, int n, uint32_t lane, Streams& streams) {
    const uint32_t taken = streams.offers[lane * BEAT_WORDS] & part<uint8_t>(root.taking_o, n);
    streams.taken[streams.taken_count] = lane;
    streams.taken_count += taken;
    return taken;
}

// Notes the beat that a receiver shows, and gives whether it leaves.
template <class Root>
inline uint32_t note_shown(Root& root, int n, uint32_t lane, Streams& streams) {
    const uint32_t valid = part<uint32_t>(root.shown_o, n * BEAT_WORDS) & 1;
    uint32_t* record = streams.shown + streams.shown_count * (1 + BEAT_WORDS);
    record[0] = lane;
    std::memcpy(record + 1, word(root.shown_o, n * BEAT_WORDS), 4 * BEAT_WORDS);
    streams.shown_count += valid;
    return valid & streams.ready[lane];
}
