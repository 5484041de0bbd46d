// A closed loop: each endpoint asks another for data, and asks again when the reply has come.
//
//   g++ -std=c++17 nocgen_example.cpp -L. -lnocgen_model -Wl,-rpath,'$ORIGIN' -o example && ./example
#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "nocgen_model.h"

constexpr uint32_t ROUNDS = 100, REPLY_FLITS = 4;
enum Tag : uint64_t { REQUEST, REPLY };

// Passes on a call's result, unless it is a failure.
static int64_t check(int64_t result) {
    if (result >= 0) return result;
    std::fprintf(stderr, "%s\n", nocgen_model_error());
    std::exit(1);
}

int main() {
    nocgen_model* model = nocgen_model_create();
    nocgen_shape shape;
    check(nocgen_model_shape(model, &shape));
    const uint32_t reply_flits = std::min(REPLY_FLITS, shape.max_packet_flits);
    const uint32_t reply_network = std::min(1u, shape.networks - 1);
    std::vector<uint64_t> asked_at(shape.endpoints), rounds(shape.endpoints);
    uint64_t cycle = 0, trips = 0, wanted_trips = 0, total_cycles = 0;

    const auto ask = [&](uint32_t client, uint32_t server) {
        const nocgen_packet request = {REQUEST, client, server, 1, 0};
        check(nocgen_model_send(model, &request));
        asked_at[client] = cycle;
    };

    // A client's server is the first endpoint from the far side on that it can talk to.
    for (uint32_t client = 0; client < shape.endpoints; ++client) {
        for (uint32_t step = 0; step < shape.endpoints; ++step) {
            const uint32_t other = (client + shape.endpoints / 2 + step) % shape.endpoints;
            if (!check(nocgen_model_connects(model, client, other))) continue;
            if (!check(nocgen_model_connects(model, other, client))) continue;
            ask(client, other);
            wanted_trips += ROUNDS;
            break;
        }
    }
    if (wanted_trips == 0) {
        std::fputs("no two endpoints of this design can talk both ways\n", stderr);
        return 1;
    }

    while (trips < wanted_trips) {
        check(nocgen_model_step(model, 1));
        ++cycle;
        for (nocgen_arrival arrival; check(nocgen_model_poll(model, &arrival, 1));) {
            const uint32_t here = arrival.packet.destination, peer = arrival.packet.source;
            if (arrival.packet.tag == REQUEST) {
                const nocgen_packet reply = {REPLY, here, peer, reply_flits, reply_network};
                check(nocgen_model_send(model, &reply));
                continue;
            }
            total_cycles += arrival.arrived - asked_at[here];
            ++trips;
            if (++rounds[here] < ROUNDS) ask(here, peer);
        }
    }

    nocgen_statistics statistics;
    check(nocgen_model_statistics(model, &statistics));
    std::printf("%" PRIu64 " round trips in %" PRIu64 " cycles, %.2f cycles each\n", trips, statistics.cycle,
                static_cast<double>(total_cycles) / static_cast<double>(trips));
    check(nocgen_model_destroy(model));
}
