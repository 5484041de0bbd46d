// Steps the modules between nocgen's lanes and the network's, such as AXI ports. They go before the tiles, which they
// can do because what a tile shows them comes from its registers. The flat engine is one part with no tiles behind it.
#pragma once

#include "instances.h"

template <class Kind>
class PartGroup final : public Instances<Kind> {
    static constexpr int OUTER = Kind::SENDERS, INNER = Kind::INNER_LANES, LINKS = Kind::LINKS_OUT;

    struct Part {
        typename Kind::Root* root;
        std::array<uint32_t, Kind::CLOCKS> domains;
        std::array<uint32_t, OUTER> outer, outer_domains;
        std::array<uint32_t, INNER> inner;
        std::array<uint32_t, LINKS> link_domains;
        std::array<uint64_t, LINKS> sent{};
    };
    std::vector<Part> parts_;

    static bool ticks(const Part& it, const Instant& instant) {
        bool any = false;
        for (uint32_t domain : it.domains) any |= instant.domains[domain].ticks;
        return any;
    }

    // Gives a part its inputs, and the tiles its outputs.
    static void exchange(Part& it, const Instant& instant, bool settles) {
        auto& root = *it.root;
        for (int n = 0; n < OUTER; ++n) {
            std::memcpy(word(root.offers_i, n * BEAT_WORDS), instant.outer->offers + it.outer[n] * BEAT_WORDS,
                        4 * BEAT_WORDS);
            word(root.ready_i, 0)[n] = instant.outer->ready[it.outer[n]];
        }
        for (int n = 0; n < INNER; ++n) {
            const LaneView& view = instant.views[it.inner[n]];
            std::memcpy(word(root.inner_shown_i, n * BEAT_WORDS), view.shown, 4 * BEAT_WORDS);
            word(root.inner_taking_i, 0)[n] = *view.taking;
        }
        root.common_i = instant.common;
        if (settles) {
            Instances<Kind>::set_clocks(root, false);
            Kind::evaluate(root);
        }
        for (int n = 0; n < INNER; ++n) {
            std::memcpy(instant.inner_offers + it.inner[n] * BEAT_WORDS, word(root.inner_offers_o, n * BEAT_WORDS),
                        4 * BEAT_WORDS);
            instant.inner_ready[it.inner[n]] = part<uint8_t>(root.inner_ready_o, n);
        }
    }

public:
    PartGroup(VerilatedContext& context, const uint32_t*& layout) : parts_(*layout++) {
        for (Part& it : parts_) {
            it.root = this->add(context, *layout++);
            read_layout(layout, it.domains);
            read_layout(layout, it.outer);
            read_layout(layout, it.outer_domains);
            read_layout(layout, it.inner);
            read_layout(layout, it.link_domains);
            this->start(layout);
        }
    }

    void step(const Instant& instant) override {
        for (Part& it : parts_) {
            if (!ticks(it, instant)) continue;
            auto& root = *it.root;
            exchange(it, instant, Kind::SETTLES);
            for (int n = 0; n < OUTER; ++n) {
                if (!instant.domains[it.outer_domains[n]].ticks) continue;
                note_taken(root, n, it.outer[n], *instant.outer);
                note_shown(root, n, it.outer[n], *instant.outer);
            }
            for (int n = 0; n < LINKS; ++n)
                it.sent[n] += instant.domains[it.link_domains[n]].ticks && part<uint16_t>(root.handshakes_o, n) != 0;
            if constexpr (Kind::SETTLES) {
                for (int n = 0; n < Kind::CLOCKS; ++n) this->set_clock(root, n, instant.domains[it.domains[n]].ticks);
                Kind::evaluate(root);
            } else {
                Kind::clock(root);
            }
        }
    }

    uint32_t common() const override {
        uint32_t all = 0;
        for (const Part& it : parts_) all |= it.root->common_o;
        return all;
    }

    void count_flits(uint64_t* by_link) const override {
        for (int n = 0; n < LINKS; ++n) by_link[n] = parts_[0].sent[n];
    }

    void show_inputs(const Instant& instant) override {
        for (Part& it : parts_)
            if (ticks(it, instant)) exchange(it, instant, true);
    }
};
