// Steps links whose two ends are in different domains. Each end reads and writes the wires when its own clock rises.
#pragma once

#include "tile_group.h"

template <class Kind>
class CrossingGroup final : public TileGroup<Kind> {
public:
    using TileGroup<Kind>::TileGroup;

    void step(const Instant& instant) override {
        for (auto& link : this->tiles_) {
            auto& root = *link.root;
            const Domain &near = instant.domains[link.domains[0]], &far = instant.domains[link.domains[1]];
            if (!near.ticks && !far.ticks) continue;
            // The first slot is the valid at the near end, and the second the credit at the far end.
            for (int end : {0, 1}) {
                const Domain& domain = end ? far : near;
                if (!domain.ticks) continue;
                uint16_t& slot = domain.now.handshakes[link.handshakes + end];
                std::memcpy(word(root.handshakes_i, 0) + 2 * end, &slot, 2);
                slot = 0;
            }
            if (near.ticks) std::memcpy(word(root.flits_i, 0), near.now.flits + link.flits, 4 * Kind::FLIT_WORDS);

            this->set_clocks(root, false);
            Kind::evaluate(root);
            this->set_clock(root, 0, near.ticks);
            this->set_clock(root, 1, far.ticks);
            Kind::evaluate(root);

            if (near.ticks) near.next.handshakes[link.credit_to[0]] = part<uint16_t>(root.handshakes_o, 0);
            if (far.ticks) {
                far.next.handshakes[link.valid_to[0]] = part<uint16_t>(root.handshakes_o, 1);
                std::memcpy(far.next.flits + link.flit_to[0], word(root.flits_o, 0), 4 * Kind::FLIT_WORDS);
            }
        }
    }
};
