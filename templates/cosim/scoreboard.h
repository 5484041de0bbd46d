// Checks that each beat arrives once, intact, at its destination and in order, as the scoreboard of `sim` does.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "nocgen_model.h"

namespace cosim {

// What a call throws when it fails.
struct Failure {
    nocgen_status status;
    std::string why;
};

// The packets of one virtual network that have begun to enter it.
class Scoreboard {
public:
    Scoreboard(uint32_t endpoints, uint32_t payload_bits, bool is_ordered)
        : words_((payload_bits + 31) / 32), top_mask_(~0u >> (32 * words_ - payload_bits)), is_ordered_(is_ordered),
          sources_(endpoints), receivers_(endpoints) {}

    // Makes a packet its source's newest.
    void begin(const nocgen_arrival& times) {
        Source& source = sources_[times.packet.source];
        source.flights.push_back({times, mix(source.begun++ << 16 ^ times.packet.source)});
    }

    // Gives a beat of a source's newest packet its payload.
    void fill(uint32_t source, uint32_t beat, uint32_t* payload) const {
        const Flight& flight = sources_[source].flights.back();
        for (uint32_t index = 0; index < words_; ++index) payload[index] = word(flight, beat, index);
    }

    void note_entry(uint32_t source, uint64_t cycle) { sources_[source].flights.back().times.entered = cycle; }

    // Takes a beat, and gives its packet if that is now whole. With narrow data and free order, several packets can
    // have the same first beats, so all stay candidates until a beat tells them apart.
    std::optional<nocgen_arrival> receive(uint32_t endpoint, uint32_t source, bool is_last, const uint32_t* payload) {
        Receiver& receiver = receivers_[endpoint];
        const auto corrupt = [&](const std::string& what) {
            const std::string route = "from endpoint " + std::to_string(source) + " at " + std::to_string(endpoint);
            return Failure{NOCGEN_CORRUPT, "a beat " + route + " " + what};
        };
        if (receiver.beats > 0 && receiver.source != source) throw corrupt("came inside another's packet");
        if (source >= sources_.size()) throw corrupt("was never sent");

        std::vector<Flight>& flights = sources_[source].flights;
        Flight *oldest = nullptr, *match = nullptr;
        for (Flight& flight : flights) {
            if (flight.times.packet.destination != endpoint) continue;
            flight.is_candidate =
                (flight.is_candidate || receiver.beats == 0) && fits(flight, receiver.beats, is_last, payload);
            if (!oldest) oldest = &flight;
            if (!match && flight.is_candidate) match = &flight;
        }
        if (!oldest) throw corrupt("was not sent there, or came twice");
        if (!match) throw corrupt("is corrupt, missing or repeated");
        if (is_ordered_ && match != oldest) throw corrupt("overtook an earlier packet");

        receiver = {source, is_last ? 0 : receiver.beats + 1};
        if (!is_last) return std::nullopt;
        const nocgen_arrival times = match->times;
        flights.erase(flights.begin() + (match - flights.data()));
        return times;
    }

private:
    struct Flight {
        nocgen_arrival times;
        uint64_t key;  // its payload follows from this
        bool is_candidate = false;
    };
    struct Source {
        std::vector<Flight> flights;  // oldest first
        uint64_t begun = 0;
    };
    // The packet that is arriving, and its beats so far.
    struct Receiver {
        uint32_t source = 0, beats = 0;
    };

    static uint64_t mix(uint64_t value) {
        const auto product = static_cast<__uint128_t>(value ^ 0x2d358dccaa6c78a5) * (value ^ 0x8bb84b93962eacc9);
        return static_cast<uint64_t>(product ^ product >> 64);
    }

    uint32_t word(const Flight& flight, uint64_t beat, uint32_t index) const {
        return mix(flight.key + (beat << 16 | index)) & (index + 1 == words_ ? top_mask_ : ~0u);
    }

    bool fits(const Flight& flight, uint32_t beat, bool is_last, const uint32_t* payload) const {
        bool is_same = is_last == (beat + 1 == flight.times.packet.flits);
        for (uint32_t index = 0; is_same && index < words_; ++index)
            is_same = payload[index] == word(flight, beat, index);
        return is_same;
    }

    uint32_t words_, top_mask_;
    bool is_ordered_;
    std::vector<Source> sources_;
    std::vector<Receiver> receivers_;
};

}
