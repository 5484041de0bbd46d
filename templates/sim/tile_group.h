// Steps all the tiles of one kind, or all the links of one kind.
// A tile's outputs depend on its registers only, so the tiles can be clocked in any order.
#pragma once

#include "instances.h"

template <class Kind>
class TileGroup : public Instances<Kind> {
protected:
    static constexpr int IN = Kind::LINKS_IN, OUT = Kind::LINKS_OUT;
    static constexpr int FLIT_WORDS = Kind::FLIT_WORDS;
    // A tile's handshakes are padded to whole 64-bit words.
    static constexpr int HANDSHAKE_WORDS = (IN + OUT + 3) / 4;

    struct Tile {
        typename Kind::Root* root;
        std::array<uint32_t, 2> domains;  // of its links in, and of its links out
        uint32_t handshakes, flits;       // where its inputs are in `Wires`
        int32_t held = 0;                 // flits inside it
        // Edges until its registers are still. Some change once after reset.
        int32_t unsettled = Kind::SETTLING_EDGES;
        std::array<uint32_t, Kind::SENDERS> senders;
        std::array<uint32_t, Kind::RECEIVERS> receivers;
        std::array<uint32_t, IN> credit_to;
        std::array<uint32_t, OUT> valid_to, flit_to;
        std::array<uint64_t, OUT> sent{};
    };

    std::vector<Tile> tiles_;
    std::vector<std::array<uint32_t, OUT>> link_ids_;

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
            std::memcpy(word(root.offers_i, n * BEAT_WORDS), streams.offers + tile.senders[n] * BEAT_WORDS,
                        4 * BEAT_WORDS);
        for (int n = 0; n < Kind::RECEIVERS; ++n) word(root.ready_i, 0)[n] = streams.ready[tile.receivers[n]];
    }

    // Whether a flit moves is unpredictable, so nothing here branches on it.
    static void clock(Tile& tile, Streams& streams, Wires now, Wires next) {
        auto& root = *tile.root;
        set_inputs(tile, streams, now);
        if constexpr (Kind::SETTLES) {
            Instances<Kind>::set_clocks(root, false);
            Kind::evaluate(root);
        }
        int entered = 0, left = 0;
        for (int n = 0; n < IN; ++n) {
            const bool is_stalled = (Kind::STALLING_IN >> n & 1) && part<uint16_t>(root.handshakes_o, n);
            entered += (now.handshakes[tile.handshakes + n] != 0) & !is_stalled;
        }
        for (int n = 0; n < OUT; ++n) {
            const bool can_stall = Kind::STALLING_OUT >> n & 1;
            const bool crosses =
                (part<uint16_t>(root.handshakes_o, IN + n) != 0) & !(can_stall && now.handshakes[tile.handshakes + IN + n]);
            tile.sent[n] += crosses;
            left += crosses & can_stall;
        }
        std::memset(now.handshakes + tile.handshakes, 0, 8 * HANDSHAKE_WORDS);
        for (int n = 0; n < Kind::SENDERS; ++n) entered += note_taken(root, n, tile.senders[n], streams);
        for (int n = 0; n < Kind::RECEIVERS; ++n) left += note_shown(root, n, tile.receivers[n], streams);

        Kind::clock(root);

        for (int n = 0; n < IN; ++n) next.handshakes[tile.credit_to[n]] = part<uint16_t>(root.handshakes_o, n);
        for (int n = 0; n < OUT; ++n) {
            const uint16_t valid = part<uint16_t>(root.handshakes_o, IN + n);
            next.handshakes[tile.valid_to[n]] = valid;
            std::memcpy(next.flits + tile.flit_to[n], word(root.flits_o, n * FLIT_WORDS), 4 * FLIT_WORDS);
            // With credits, a flit is as good as gone once it is on the wires.
            left += (valid != 0) & !(Kind::STALLING_OUT >> n & 1);
        }
        tile.held += entered - left;
        tile.unsettled = left > 0 ? Kind::SETTLING_EDGES : tile.unsettled - (tile.unsettled > 0);
    }

public:
    TileGroup(VerilatedContext& context, const uint32_t*& layout) : tiles_(*layout++) {
        for (Tile& tile : tiles_) {
            tile.root = this->add(context, *layout++);
            read_layout(layout, tile.domains);
            tile.handshakes = *layout++;
            tile.flits = *layout++;
            read_layout(layout, tile.senders);
            read_layout(layout, tile.receivers);
            read_layout(layout, tile.credit_to);
            read_layout(layout, tile.valid_to);
            read_layout(layout, tile.flit_to);
            read_layout(layout, link_ids_.emplace_back());
            this->start(layout);
        }
    }

    void step(const Instant& instant) override {
        Streams local = *instant.network;
        for (Tile& tile : tiles_) {
            const Domain& domain = instant.domains[tile.domains[0]];
            if (domain.ticks && (!Kind::SKIPS_IDLE || !is_idle(tile, local, domain.now)))
                clock(tile, local, domain.now, domain.next);
        }
        *instant.network = local;
    }

    void expose(LaneView* by_lane) override {
        for (Tile& tile : tiles_) {
            for (int n = 0; n < Kind::SENDERS; ++n) by_lane[tile.senders[n]].taking = word(tile.root->taking_o, 0) + n;
            for (int n = 0; n < Kind::RECEIVERS; ++n)
                by_lane[tile.receivers[n]].shown = word(tile.root->shown_o, n * BEAT_WORDS);
        }
    }

    void count_flits(uint64_t* by_link) const override {
        for (size_t t = 0; t < tiles_.size(); ++t)
            for (int n = 0; n < OUT; ++n) by_link[link_ids_[t][n]] = tiles_[t].sent[n];
    }

    void show_inputs(const Instant& instant) override {
        for (Tile& tile : tiles_) {
            const Domain& domain = instant.domains[tile.domains[0]];
            if (!domain.ticks) continue;
            set_inputs(tile, *instant.network, domain.now);
            this->set_clocks(*tile.root, false);
            Kind::evaluate(*tile.root);
        }
    }
};
