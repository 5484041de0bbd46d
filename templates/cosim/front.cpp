// The functions of the header. They check handles and arguments, and turn every failure into a code.
#pragma GCC visibility push(default)
#include "nocgen_model.h"
#pragma GCC visibility pop

#include <cstdio>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>

#include "network.h"

using namespace cosim;

namespace {

// Verilator has globals that its models touch as they are built and destroyed.
std::mutex building;

struct Instance {
    std::mutex turn;
    std::optional<Network> network;
    std::optional<Failure> stopped_by;

    Instance() {
        const std::lock_guard lock(building);
        network.emplace();
    }

    ~Instance() {
        const std::lock_guard lock(building);
        network.reset();
    }

    // A failure in the middle of a change leaves the network unfit for more.
    template <class Change>
    int change(Change change) {
        if (stopped_by) throw *stopped_by;
        try {
            change(*network);
            return NOCGEN_OK;
        } catch (const Failure& failure) {
            stopped_by = failure;
        } catch (const std::bad_alloc&) {
            stopped_by = Failure{NOCGEN_NO_MEMORY, "out of memory"};
        }
        throw *stopped_by;
    }
};

// A handle is looked up and never followed, so a wrong one does no harm.
struct Registry {
    std::shared_mutex mutex;
    std::unordered_map<const void*, std::shared_ptr<Instance>> instances;
};

// It is never destroyed, since the destructors of a user's globals may still call.
Registry& registry() {
    static Registry* const all = new Registry;
    return *all;
}

thread_local char last_error[256];

int fail(nocgen_status status, const char* why) {
    std::snprintf(last_error, sizeof last_error, "%s", why);
    return status;
}

template <class Call>
int64_t without_throwing(Call call) {
    try {
        return call();
    } catch (const Failure& failure) {
        return fail(failure.status, failure.why.c_str());
    } catch (const std::bad_alloc&) {
        return fail(NOCGEN_NO_MEMORY, "out of memory");
    }
}

std::shared_ptr<Instance> find(const nocgen_model* model) {
    const std::shared_lock lock(registry().mutex);
    const auto found = registry().instances.find(model);
    if (found != registry().instances.end()) return found->second;
    throw Failure{NOCGEN_BAD_HANDLE, "the model is null, destroyed, or of another library"};
}

template <class Call>
int64_t with(const nocgen_model* model, Call call) {
    return without_throwing([&]() -> int64_t {
        const auto instance = find(model);
        const std::lock_guard lock(instance->turn);
        return call(*instance);
    });
}

void require_pointer(const void* pointer, const char* what) {
    if (!pointer) throw Failure{NOCGEN_BAD_ARGUMENT, std::string(what) + " is null"};
}

void require_range(const char* what, uint32_t value, uint32_t least, uint32_t most) {
    if (value >= least && value <= most) return;
    throw Failure{NOCGEN_BAD_ARGUMENT, std::string("the ") + what + " must be from " + std::to_string(least) + " to " +
                                           std::to_string(most) + ", not " + std::to_string(value)};
}

uint32_t checked_lane(const char* what, uint32_t endpoint, uint32_t network) {
    require_range(what, endpoint, 0, ENDPOINTS - 1);
    require_range("network", network, 0, NETWORKS - 1);
    if (!IS_PRESENT[endpoint])
        throw Failure{NOCGEN_BAD_ARGUMENT, "endpoint " + std::to_string(endpoint) + " is removed"};
    return network * ENDPOINTS + endpoint;
}

bool connects(uint64_t source, uint64_t destination) {
    if (source >= ENDPOINTS || destination >= ENDPOINTS) return false;
    if (!IS_PRESENT[source] || !IS_PRESENT[destination]) return false;
    return !IS_BESPOKE || std::binary_search(PAIRS.begin(), PAIRS.end(), source * ENDPOINTS + destination);
}

}

nocgen_model* nocgen_model_create() {
    void* handle = nullptr;
    without_throwing([&] {
        const auto instance = std::make_shared<Instance>();
        const std::lock_guard lock(registry().mutex);
        registry().instances.emplace(instance.get(), instance);
        handle = instance.get();
        return NOCGEN_OK;
    });
    return static_cast<nocgen_model*>(handle);
}

int nocgen_model_destroy(nocgen_model* model) {
    return without_throwing([&] {
        // This, or a call that is still running, frees the instance outside the lock.
        const auto instance = find(model);
        const std::lock_guard lock(registry().mutex);
        registry().instances.erase(model);
        return NOCGEN_OK;
    });
}

int nocgen_model_shape(nocgen_model* model, nocgen_shape* shape) {
    return with(model, [&](Instance&) {
        require_pointer(shape, "the shape");
        *shape = {ENDPOINTS, NETWORKS, FLIT_BITS, MAX_PACKET_FLITS, IS_ORDERED};
        return NOCGEN_OK;
    });
}

int nocgen_model_connects(nocgen_model* model, uint32_t source, uint32_t destination) {
    return with(model, [&](Instance&) { return connects(source, destination); });
}

int nocgen_model_send(nocgen_model* model, const nocgen_packet* packet) {
    return with(model, [&](Instance& instance) {
        require_pointer(packet, "the packet");
        checked_lane("source", packet->source, packet->network);
        checked_lane("destination", packet->destination, packet->network);
        require_range("number of flits", packet->flits, 1, MAX_PACKET_FLITS);
        if (!connects(packet->source, packet->destination))
            throw Failure{NOCGEN_BAD_ARGUMENT, "`flows.only` has left out the way from endpoint " +
                                                   std::to_string(packet->source) + " to " +
                                                   std::to_string(packet->destination)};
        return instance.change([&](Network& network) { network.send(*packet); });
    });
}

int64_t nocgen_model_queued(nocgen_model* model, uint32_t source, uint32_t network) {
    return with(model, [&](Instance& instance) {
        return instance.network->queued(checked_lane("source", source, network));
    });
}

int nocgen_model_set_ready(nocgen_model* model, uint32_t endpoint, uint32_t network, int is_ready) {
    return with(model, [&](Instance& instance) {
        instance.network->set_ready(checked_lane("endpoint", endpoint, network), is_ready);
        return NOCGEN_OK;
    });
}

int nocgen_model_step(nocgen_model* model, uint64_t cycles) {
    return with(model, [&](Instance& instance) {
        // A negative number in the caller's hands would otherwise run for ever.
        if (cycles > INT64_MAX) throw Failure{NOCGEN_BAD_ARGUMENT, "the number of cycles is negative"};
        return instance.change([&](Network& network) {
            while (cycles-- > 0) network.step();
        });
    });
}

int64_t nocgen_model_poll(nocgen_model* model, nocgen_arrival* arrivals, uint32_t capacity) {
    return with(model, [&](Instance& instance) {
        if (capacity > 0) require_pointer(arrivals, "the array of arrivals");
        return instance.network->poll(arrivals, capacity);
    });
}

int nocgen_model_statistics(nocgen_model* model, nocgen_statistics* statistics) {
    return with(model, [&](Instance& instance) {
        require_pointer(statistics, "the place for the statistics");
        *statistics = instance.network->statistics();
        return NOCGEN_OK;
    });
}

const char* nocgen_model_error() { return last_error; }
