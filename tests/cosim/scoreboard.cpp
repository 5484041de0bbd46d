// Shows the library's scoreboard good deliveries, and each kind of fault.
#include "scoreboard.h"

#include <cassert>

// A beat of one of eight two-flit packets from endpoint 0 to 1, and what may be wrong with it.
struct Delivery {
    int packet, beat;
    uint32_t flipped = 0, receiver = 1, source = 0;
    bool has_wrong_last = false;
};

// Gives the tags of the packets that became whole, or why the scoreboard failed.
static std::string deliver(uint32_t bits, bool is_ordered, const std::vector<Delivery>& deliveries) {
    cosim::Scoreboard board(3, bits, is_ordered);
    uint32_t payloads[8][2][2];
    for (uint32_t packet = 0; packet < 8; ++packet) {
        board.begin({{packet, 0, 1, 2, 0}, 0, 0, 0});
        for (uint32_t beat : {0, 1}) board.fill(0, beat, payloads[packet][beat]);
    }
    std::string tags;
    try {
        for (const Delivery& it : deliveries) {
            const uint32_t* sent = payloads[it.packet][it.beat];
            const uint32_t payload[] = {sent[0], bits > 32 ? sent[1] ^ it.flipped : 0};
            const auto whole = board.receive(it.receiver, it.source, (it.beat == 1) != it.has_wrong_last, payload);
            if (whole) tags += std::to_string(whole->packet.tag);
        }
    } catch (const cosim::Failure& failure) {
        assert(failure.status == NOCGEN_CORRUPT);
        return failure.why;
    }
    return tags;
}

int main() {
    std::vector<Delivery> backward;
    for (int n = 15; n >= 0; --n) backward.push_back({n / 2, 1 - n % 2});
    assert(deliver(64, true, {{0, 0}, {0, 1}, {1, 0}, {1, 1}}) == "01");
    assert(deliver(64, false, backward) == "76543210");
    assert(deliver(1, false, backward).size() == 8);

    const auto says = [](const std::string& why, const char* words) { return why.find(words) != why.npos; };
    assert(says(deliver(64, true, backward), "overtook"));
    assert(says(deliver(64, false, {{0, 0}, {0, 1}, {0, 0}}), "repeated"));
    assert(says(deliver(64, false, {{0, 0}, {1, 1}}), "corrupt"));
    assert(says(deliver(64, true, {{0, 1}}), "missing"));
    assert(says(deliver(64, true, {{0, 0, 1u << 31}}), "corrupt"));
    assert(says(deliver(64, true, {{0, 0, 0, 1, 0, true}}), "corrupt"));
    assert(says(deliver(64, true, {{0, 0, 0, 2}}), "not sent there"));
    assert(says(deliver(64, true, {{0, 0, 0, 1, 9}}), "never sent"));
    assert(says(deliver(64, true, {{0, 0}, {0, 1, 0, 1, 2}}), "inside"));
}
