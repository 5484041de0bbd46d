// What the library knows of its design.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace design {

constexpr uint32_t ENDPOINTS = {= endpoints =}, NETWORKS = {= networks =}, FLIT_BITS = {= flit_bits =};
constexpr uint32_t MAX_PACKET_FLITS = {= max_packet_flits =}, PAYLOAD_BITS = {= payload_bits =};
constexpr bool IS_ORDERED = {= is_ordered =};
// The cycles without a beat after which the fabric has hung.
constexpr uint64_t PATIENCE = {= patience =};

// By endpoint id, whether it exists.
constexpr bool IS_PRESENT[] = { {= is_present|join(", ") =} };
// With `flows.only`, each `source * ENDPOINTS + destination` that has a way, in rising order.
constexpr bool IS_BESPOKE = {= pairs.is_some() =};
constexpr std::initializer_list<uint64_t> PAIRS = { {% if let Some(pairs) = pairs %}{= pairs|join(", ") =}{% endif %} };

// The fabric also has lanes for collectives, which stay idle.
constexpr uint32_t FABRIC_LANES = {= wiring.lanes =}, LINKS = {= wiring.links =};
// Of each clock domain, that of `clk` first.
constexpr uint64_t PERIODS[] = { {= wiring.periods|join(", ") =} };
constexpr uint32_t LAYOUT[] = { {= wiring.layout|join(", ") =} };

}
