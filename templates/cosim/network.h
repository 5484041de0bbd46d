// One running network: the queues at its sources, its clocks, and the compiled RTL of fabric.cpp.
// Its arguments have been checked. A lane is an endpoint on a virtual network.
#pragma once

#include <algorithm>
#include <deque>
#include <numeric>

#include "../fabric.h"
#include "design.h"
#include "scoreboard.h"

struct Fabric;
extern "C" {
Fabric* noc_create(const uint32_t* layout, const char* wave_path);
int noc_step(Fabric* fabric, const uint8_t* ticks, const uint64_t* times, Streams* streams);
void noc_count_flits(const Fabric* fabric, uint64_t* by_link);
void noc_destroy(Fabric* fabric);
}

namespace cosim {

using namespace design;

class Network {
public:
    Network() { std::copy_n(PERIODS, DOMAINS, waits_); }

    void send(const nocgen_packet& packet) {
        const uint32_t lane = packet.network * ENDPOINTS + packet.source;
        if (senders_[lane].queue.empty()) due_.push_back(lane);
        senders_[lane].queue.push_back({packet, counts_.cycle, 0, 0});
        ++counts_.packets_sent;
    }

    size_t queued(uint32_t lane) const { return senders_[lane].queue.size(); }

    void set_ready(uint32_t lane, bool is_ready) { ready_[lane] = is_ready; }

    // Runs one cycle of `clk`, with the edges of the other clocks that fall in it.
    void step() {
        do {
            begin_due();
            Streams streams = clock();
            std::for_each_n(taken_.begin(), streams.taken_count, [&](uint32_t lane) { advance(lane); });
            for (uint32_t n = 0; n < streams.shown_count; ++n) receive(&shown_[n * (1 + BEAT_WORDS)]);
            // A sink that is not ready is no hang, so a beat that is only shown counts too.
            if (in_flight_ == 0 || streams.taken_count > 0 || streams.shown_count > 0) last_motion_ = counts_.cycle;
        } while (!ticks_[0]);
        if (++counts_.cycle - last_motion_ > PATIENCE)
            throw Failure{NOCGEN_DEADLOCK, "the network is deadlocked: it holds " + std::to_string(in_flight_) +
                                               " packets, and none has moved since cycle " +
                                               std::to_string(last_motion_)};
    }

    size_t poll(nocgen_arrival* arrivals, size_t capacity) {
        const size_t count = std::min(capacity, arrivals_.size());
        std::copy_n(arrivals_.begin(), count, arrivals);
        arrivals_.erase(arrivals_.begin(), arrivals_.begin() + count);
        return count;
    }

    nocgen_statistics statistics() const {
        // The far ends of the links come after all the near ones.
        std::vector<uint64_t> by_link(2 * LINKS);
        noc_count_flits(fabric_.get(), by_link.data());
        nocgen_statistics all = counts_;
        all.link_flits = std::accumulate(by_link.begin(), by_link.begin() + LINKS, uint64_t{0});
        return all;
    }

private:
    static constexpr size_t DOMAINS = std::size(PERIODS);

    struct Sender {
        std::deque<nocgen_arrival> queue;  // the first is at the port, unless the lane is due
        uint32_t beat = 0;
    };

    void begin_due() {
        for (uint32_t lane : due_) {
            scoreboards_[lane / ENDPOINTS].begin(senders_[lane].queue.front());
            ++in_flight_;
            offer(lane);
        }
        due_.clear();
    }

    void offer(uint32_t lane) {
        const Sender& sender = senders_[lane];
        const nocgen_packet& packet = sender.queue.front().packet;
        uint32_t* beat = &offers_[lane * BEAT_WORDS];
        beat[0] = packet.destination << 2 | (sender.beat + 1 == packet.flits) << 1 | 1;
        scoreboards_[packet.network].fill(packet.source, sender.beat, beat + 1);
    }

    // Goes to the next instant at which some clock rises.
    Streams clock() {
        const uint64_t pause = *std::min_element(waits_, waits_ + DOMAINS), wave_times[2] = {};
        for (size_t domain = 0; domain < DOMAINS; ++domain) {
            ticks_[domain] = waits_[domain] == pause;
            waits_[domain] = ticks_[domain] ? PERIODS[domain] : waits_[domain] - pause;
        }
        Streams streams{offers_.data(), ready_.data(), taken_.data(), shown_.data(), 0, 0};
        noc_step(fabric_.get(), ticks_, wave_times, &streams);
        return streams;
    }

    // Moves on from a beat that the fabric has taken.
    void advance(uint32_t lane) {
        Sender& sender = senders_[lane];
        if (sender.beat == 0) scoreboards_[lane / ENDPOINTS].note_entry(lane % ENDPOINTS, counts_.cycle);
        if (++sender.beat < sender.queue.front().packet.flits) return offer(lane);
        sender.beat = offers_[lane * BEAT_WORDS] = 0;
        sender.queue.pop_front();
        if (!sender.queue.empty()) due_.push_back(lane);
    }

    // `record` is a lane and the beat that it shows.
    void receive(const uint32_t* record) {
        const uint32_t lane = record[0], source = record[1] >> 2;
        if (lane >= NETWORKS * ENDPOINTS) throw Failure{NOCGEN_CORRUPT, "a beat came on a lane for collectives"};
        if (!ready_[lane]) return;
        auto whole = scoreboards_[lane / ENDPOINTS].receive(lane % ENDPOINTS, source, record[1] & 2, record + 2);
        if (!whole) return;
        whole->arrived = counts_.cycle;
        arrivals_.push_back(*whole);
        --in_flight_;
        ++counts_.packets_arrived;
        counts_.flits_arrived += whole->packet.flits;
        counts_.total_latency += whole->arrived - whole->created;
        counts_.max_latency = std::max(counts_.max_latency, whole->arrived - whole->created);
    }

    std::unique_ptr<Fabric, void (*)(Fabric*)> fabric_{noc_create(LAYOUT, ""), noc_destroy};
    std::vector<uint32_t> offers_ = std::vector<uint32_t>(FABRIC_LANES * BEAT_WORDS);
    std::vector<uint8_t> ready_ = std::vector<uint8_t>(FABRIC_LANES, 1);
    std::vector<uint32_t> taken_ = std::vector<uint32_t>(FABRIC_LANES);
    std::vector<uint32_t> shown_ = std::vector<uint32_t>(FABRIC_LANES * (1 + BEAT_WORDS));
    // By domain, the time until its next edge, and whether it rose at the last instant.
    uint64_t waits_[DOMAINS];
    uint8_t ticks_[DOMAINS] = {};

    std::vector<Sender> senders_ = std::vector<Sender>(NETWORKS * ENDPOINTS);
    std::vector<uint32_t> due_;  // the lanes that have a packet to begin
    std::vector<Scoreboard> scoreboards_ = std::vector(NETWORKS, Scoreboard(ENDPOINTS, PAYLOAD_BITS, IS_ORDERED));
    std::deque<nocgen_arrival> arrivals_;
    nocgen_statistics counts_ = {};
    uint64_t in_flight_ = 0, last_motion_ = 0;
};

}
