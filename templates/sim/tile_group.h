// Steps all the tiles of one kind. The flat engine is one tile that holds the whole top module.
// A tile's outputs depend on its registers only, so the tiles can be clocked in any order.
//
// `Kind` gives the Verilated classes, the numbers of ports, and `clock`, one rising edge.
#pragma once

#include <array>
#include <cstring>
#include <string>
#include <vector>

#include "fabric.h"

template <class Kind>
class TileGroup final : public Group {
    static constexpr int IN = Kind::LINKS_IN, OUT = Kind::LINKS_OUT;
    static constexpr int FLIT_WORDS = Kind::FLIT_WORDS;
    // A tile's handshakes are padded to whole 64-bit words.
    static constexpr int HANDSHAKE_WORDS = (IN + OUT + 3) / 4;

    struct Tile {
        typename Kind::Root* root;
        uint32_t handshakes, flits;  // where its inputs are in `Wires`
        int32_t held = 0;            // flits inside it
        int32_t unsettled = 0;       // edges until its registers are still
        std::array<uint32_t, Kind::SENDERS> senders;
        std::array<uint32_t, Kind::RECEIVERS> receivers;
        std::array<uint32_t, IN> credit_to;
        std::array<uint32_t, OUT> valid_to, flit_to;
        std::array<uint64_t, OUT> sent{};
    };

    std::vector<Tile> tiles_;
    std::vector<std::array<uint32_t, OUT>> link_ids_;
    std::vector<std::unique_ptr<typename Kind::Model>> models_;

    // Verilator picks a port's type by its width, but each is little-endian words.
    template <class T, class Port>
    static T part(const Port& port, int index) {
        T value;
        std::memcpy(&value, reinterpret_cast<const char*>(&port) + index * sizeof(T), sizeof(T));
        return value;
    }
    template <class Port>
    static char* word(Port& port, int index) {
        return reinterpret_cast<char*>(&port) + 4 * index;
    }

    static void reset(typename Kind::Model& model) {
        for (int half_cycle = 0; half_cycle < 5; ++half_cycle) {
            model.rst_ni = half_cycle == 4;
            model.clk_i = half_cycle % 2;
            model.eval();
        }
    }

    static bool is_idle(const Tile& tile, const Streams& streams, Wires now) {
        uint64_t busy = tile.held | tile.unsettled;
        for (int k = 0; k < HANDSHAKE_WORDS; ++k) busy |= part<uint64_t>(now.handshakes[tile.handshakes], k);
        for (uint32_t sender : tile.senders) busy |= streams.offers[sender * BEAT_WORDS] & 1;
        return busy == 0;
    }

    static void set_inputs(const Tile& tile, const Streams& streams, Wires now) {
        auto& root = *tile.root;
        std::memcpy(word(root.handshakes_i, 0), now.handshakes + tile.handshakes, 8 * HANDSHAKE_WORDS);
        std::memcpy(word(root.flits_i, 0), now.flits + tile.flits, 4 * IN * FLIT_WORDS);
        for (int n = 0; n < Kind::SENDERS; ++n)
            std::memcpy(word(root.offers_i, n * BEAT_WORDS), streams.offers + tile.senders[n] * BEAT_WORDS, 4 * BEAT_WORDS);
        for (int n = 0; n < Kind::RECEIVERS; ++n) word(root.ready_i, 0)[n] = streams.ready[tile.receivers[n]];
    }

    // Whether a flit moves is unpredictable, so nothing here branches on it.
    static void clock(Tile& tile, Streams& streams, Wires now, Wires next) {
        auto& root = *tile.root;
        set_inputs(tile, streams, now);
        int entered = 0, left = 0;
        for (int n = 0; n < IN; ++n) entered += now.handshakes[tile.handshakes + n] != 0;
        std::memset(now.handshakes + tile.handshakes, 0, 8 * HANDSHAKE_WORDS);
        for (int n = 0; n < Kind::SENDERS; ++n) {
            const uint32_t taken = streams.offers[tile.senders[n] * BEAT_WORDS] & part<uint8_t>(root.taking_o, n);
            streams.taken[streams.taken_count] = tile.senders[n];
            streams.taken_count += taken;
            entered += taken;
        }
        for (int n = 0; n < Kind::RECEIVERS; ++n) {
            const uint32_t valid = part<uint32_t>(root.shown_o, n * BEAT_WORDS) & 1;
            uint32_t* record = streams.shown + streams.shown_count * (1 + BEAT_WORDS);
            record[0] = tile.receivers[n];
            std::memcpy(record + 1, word(root.shown_o, n * BEAT_WORDS), 4 * BEAT_WORDS);
            streams.shown_count += valid;
            left += valid & streams.ready[tile.receivers[n]];
        }

        Kind::clock(root);

        for (int n = 0; n < IN; ++n) next.handshakes[tile.credit_to[n]] = part<uint16_t>(root.handshakes_o, n);
        for (int n = 0; n < OUT; ++n) {
            const uint16_t valid = part<uint16_t>(root.handshakes_o, IN + n);
            next.handshakes[tile.valid_to[n]] = valid;
            std::memcpy(next.flits + tile.flit_to[n], word(root.flits_o, n * FLIT_WORDS), 4 * FLIT_WORDS);
            tile.sent[n] += valid != 0;
            left += valid != 0;
        }
        tile.held += entered - left;
        tile.unsettled = left > 0 ? Kind::SETTLING_EDGES : tile.unsettled - (tile.unsettled > 0);
    }

public:
    TileGroup(VerilatedContext& context, const uint32_t*& layout) : tiles_(*layout++) {
        const auto read = [&](auto& numbers) {
            for (uint32_t& number : numbers) number = *layout++;
        };
        for (Tile& tile : tiles_) {
            const uint32_t router = *layout++;
            const std::string name = Kind::IS_WHOLE_FABRIC ? "fabric" : (Kind::WAIT_WORDS > 0 ? "r" : "link") + std::to_string(router);
            auto& model = *models_.emplace_back(std::make_unique<typename Kind::Model>(&context, name.c_str()));
            tile.root = model.rootp;
            tile.handshakes = *layout++;
            tile.flits = *layout++;
            read(tile.senders);
            read(tile.receivers);
            read(tile.credit_to);
            read(tile.valid_to);
            read(tile.flit_to);
            read(link_ids_.emplace_back());
            std::memcpy(word(tile.root->pins_i, 0), layout, 4 * Kind::PIN_WORDS);
            layout += Kind::PIN_WORDS;
            reset(model);
        }
    }

    void step(Streams& streams, Wires now, Wires next) override {
        Streams local = streams;
        for (Tile& tile : tiles_)
            if (!Kind::SKIPS_IDLE || !is_idle(tile, local, now)) clock(tile, local, now, next);
        streams = local;
    }

    void count_flits(uint64_t* by_link) const override {
        for (size_t t = 0; t < tiles_.size(); ++t)
            for (int n = 0; n < OUT; ++n) by_link[link_ids_[t][n]] = tiles_[t].sent[n];
    }

    uint32_t* probe(uint32_t* waits) override {
        for (Tile& tile : tiles_) {
            tile.root->probe_i = 1;
            Kind::clock(*tile.root);
            std::memcpy(waits, word(tile.root->waits_o, 0), 4 * Kind::WAIT_WORDS);
            waits += Kind::WAIT_WORDS;
        }
        return waits;
    }

    void show_inputs(const Streams& streams, Wires now) override {
        for (size_t t = 0; t < tiles_.size(); ++t) {
            set_inputs(tiles_[t], streams, now);
            models_[t]->clk_i = 0;
            models_[t]->eval();
        }
    }

    void trace(VerilatedVcdC* wave) override {
#if VM_TRACE
        for (auto& model : models_) model->trace(wave, 99);
#endif
    }
};
