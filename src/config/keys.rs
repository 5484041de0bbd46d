//! Every config key. The reader, the JSON Schema and the manual all follow these tables.

use super::choices::*;
use super::key::{KeyTable, keys};
use super::{axi, clocks, collectives, dual_plane, fit, flows, monitor, stream_endpoints};

/// The largest designs that nocgen accepts.
pub mod limits {
    pub const ROUTERS: usize = 8192;
    pub const ENDPOINTS: usize = 8192;
    pub const PORTS: usize = 64;
    pub const VCS: usize = 16;
    pub const BUFFER_DEPTH: usize = 256;
    pub const DATA_WIDTH: usize = 4096;
    pub const USER_WIDTH: usize = 1024;
    pub const DIMENSIONS: usize = 16;
    pub const WEIGHT: usize = 16;
    /// Input VCs of a router that arbitrates by age, which compares every pair.
    pub const AGED_VCS: usize = 128;
    pub const STAGES: usize = 100;
    pub const PACKET_FLITS: usize = 65_536;
    pub const PLANES: usize = 16;
    pub const NAME_LENGTH: usize = 64;
}

keys! {
    NAME = "name", Text, None,
        "The top module's name, and the start of every other. Default: the file's stem, made a legal identifier.";

    TOPOLOGY_KIND = "topology.kind", Choice<TopologyKind>, Some("\"mesh\""),
        "The shape of the network.";
    TOPOLOGY_SIZE = "topology.size", Size, None,
        "Routers along each axis, or their number. For a crossbar or bus, the endpoints; a bus may have [segments, endpoints of each].";
    TOPOLOGY_CONCENTRATION = "topology.concentration", Number(1, limits::PORTS), Some("1"),
        "Endpoints per router.";
    TOPOLOGY_FOLDED = "topology.folded", Flag, Some("false"),
        "Interleaves the routers of each ring of a torus, so that no link is longer than two tiles.";
    TOPOLOGY_ONE_WAY = "topology.one_way", Flag, Some("false"),
        "Gives a ring or torus links in one direction only, toward rising coordinates.";
    TOPOLOGY_EXPRESS = "topology.express", Number(2, limits::ROUTERS), None,
        "Adds links that skip this many routers along each axis of a mesh or torus.";
    TOPOLOGY_RADIX = "topology.radix", Number(2, limits::PORTS), None,
        "K, for a butterfly, omega, Benes or fat tree of K^L endpoints.";
    TOPOLOGY_LEVELS = "topology.levels", Number(1, limits::DIMENSIONS), None,
        "L, for a butterfly, omega, Benes or fat tree of K^L endpoints.";
    TOPOLOGY_ROUTERS = "topology.routers", Number(1, limits::ROUTERS), None,
        "The number of routers in a custom topology.";
    TOPOLOGY_LINKS = "topology.links", Pairs, None,
        "The two-way links of a custom topology.";
    TOPOLOGY_ONE_WAY_LINKS = "topology.one_way_links", Pairs, None,
        "The one-way links of a custom topology, each from its first router to its second.";
    TOPOLOGY_ENDPOINTS = "topology.endpoints", Routers, None,
        "The router of each endpoint of a mesh, torus, ring or custom topology. Default: `concentration` on each.";
    TOPOLOGY_FILE = "topology.file", Text, None,
        "A Graphviz DOT or BookSim anynet file with a custom topology, relative to the config.";

    FAULTS_LINKS = "faults.links", Pairs, None,
        "Removes every link between each of these pairs of routers.";
    FAULTS_ROUTERS = "faults.routers", Routers, None,
        "Removes these routers with their links and endpoints. Ids and port widths stay.";

    ROUTING_ALGORITHM = "routing.algorithm", Choice<Algorithm>, None,
        "Default: the topology's usual safe choice, with one path per pair.";
    ROUTING_IMPLEMENTATION = "routing.implementation", Choice<Implementation>, None,
        "How routes are computed in hardware. Default: logic, or tables where there is no logic form.";
    ROUTING_ORDERED = "routing.ordered", Flag, None,
        "Packets between a pair of endpoints arrive in order. Default: true where the algorithm has one path per pair.";
    ROUTING_DEADLOCK_AVOIDANCE = "routing.deadlock_avoidance", Choice<DeadlockAvoidance>, None,
        "How the cycles of a ring or torus are broken. Default: dateline.";
    ROUTING_DATELINE_VCS = "routing.dateline_vcs", Choice<DatelineVcs>, None,
        "Whether the dateline classes split the VCs, or keep one each and share the rest. Default: split.";
    ROUTING_FORBID = "routing.forbid", Choices<Turn>, None,
        "The turns that `turn-model` forbids: \"north-west\" is travelling north, turning west.";
    ROUTING_FILE = "routing.file", Text, None,
        "The CSV table of routes for the `file` algorithm, relative to the config.";
    ROUTING_SEED = "routing.seed", Number(0, u32::MAX as usize), None,
        "Seeds the random generators of a randomised algorithm. Default: 1.";
    ROUTING_RECOVERY = "routing.recovery", Choice<Recovery>, None,
        "Lets fully adaptive routing with one VC deadlock, and sets it going again in this way. Default: none.";
    ROUTING_RECOVERY_CYCLES = "routing.recovery_cycles", Number(1, 1 << 20), None,
        "The cycles that a packet waits before it is suspect, or that lie between two drains. Default: 16, or 256.";

    ROUTER_KIND = "router.kind", Choice<RouterKindName>, None,
        "With VCs, elastic without them, or without buffers. Default: vc; for AXI, elastic where that will do.";
    ROUTER_VCS = "router.vcs", Number(1, limits::VCS), None,
        "Virtual channels per port and virtual network. Default: 2, or more if the routing needs them.";
    ROUTER_BUFFER_DEPTH = "router.buffer_depth", NumberOrAuto(1, limits::BUFFER_DEPTH), Some("4"),
        "Flits per VC. With auto, each buffer covers its link's round trip, which is an elastic router's default.";
    ROUTER_BUFFERS = "router.buffers", Choice<Buffers>, Some("\"private\""),
        "Whether the VCs of a link share its buffer, each keeping one slot.";
    ROUTER_PIPELINE = "router.pipeline", Choice<Pipeline>, Some("\"two-cycle\""),
        "1, 2 or 5 cycles a hop, the link included. An elastic router's default is single-cycle.";
    ROUTER_ARBITER = "router.arbiter", Choice<Arbiter>, Some("\"round-robin\""),
        "The arbiters inside the allocators. With age the oldest packet wins, and weighted adds shares.";
    ROUTER_WEIGHTS = "router.weights", Weights(1, limits::WEIGHT), None,
        "Each endpoint's share of contended bandwidth, for the weighted arbiter: a list by id, or a table by name.";
    ROUTER_ALLOCATOR = "router.allocator", Choice<Allocator>, Some("\"input-first\""),
        "The form of the VC and switch allocators.";
    ROUTER_CROSSBAR = "router.crossbar", Choice<Crossbar>, Some("\"mux\""),
        "A select tree per output, or AND-OR crosspoints.";
    ROUTER_INPUT_SPEEDUP = "router.input_speedup", Number(1, limits::VCS), Some("1"),
        "Crossbar inputs per port. It must divide the number of VCs.";
    ROUTER_STORAGE = "router.storage", Choice<Storage>, Some("\"auto\""),
        "What the input buffers are made of.";
    ROUTER_SWITCHING = "router.switching", Choice<Switching>, None,
        "When a packet may start across a link. Default: wormhole, or cut-through with bubble flow control.";

    LINK_DATA_WIDTH = "link.data_width", Number(1, limits::DATA_WIDTH), Some("64"),
        "Payload bits per flit. Routing fields come on top.";
    LINK_FLOW_CONTROL = "link.flow_control", Choice<FlowControl>, Some("\"credit\""),
        "How a router learns that the next buffer has room.";
    LINK_CHECK = "link.check", Choice<Check>, Some("\"crc\""),
        "How links with ack/nack find a damaged flit.";
    LINK_STAGES = "link.stages", Number(0, limits::STAGES), Some("0"),
        "Extra pipeline registers on each link.";
    LINK_PHIT_WIDTH = "link.phit_width", Number(1, 2 * limits::DATA_WIDTH), None,
        "Serialises each flit, routing fields included, over this many wires.";
    OVERRIDE_BETWEEN = "link.override.between", Pairs, None,
        "The pairs of routers whose links, both ways, get this table's values.";
    OVERRIDE_STAGES = "link.override.stages", Number(0, limits::STAGES), None,
        "Extra pipeline registers on these links.";
    OVERRIDE_PHIT_WIDTH = "link.override.phit_width", Number(1, 2 * limits::DATA_WIDTH), None,
        "The wires that carry a flit on these links.";
    OVERRIDE_FLOW_CONTROL = "link.override.flow_control", Choice<FlowControl>, None,
        "Credits or ack/nack on these links.";
    OVERRIDE_BUFFER_DEPTH = "link.override.buffer_depth", NumberOrAuto(1, limits::BUFFER_DEPTH), None,
        "Flits per VC at the far end of these links.";

    CHIPLETS_DIES = "chiplets.dies", Size, None,
        "Cuts a mesh or torus into this many dies along each axis.";
    CHIPLETS_PHIT_WIDTH = "chiplets.phit_width", Number(1, 2 * limits::DATA_WIDTH), Some("16"),
        "The wires that carry a flit between dies.";
    CHIPLETS_STAGES = "chiplets.stages", Number(2, limits::STAGES), Some("4"),
        "Pipeline registers on each link between dies, half of them on each die.";
    CHIPLETS_FLOW_CONTROL = "chiplets.flow_control", Choice<FlowControl>, None,
        "Credits or ack/nack between dies. Default: `link.flow_control`.";
    CHIPLETS_OWN_CLOCKS = "chiplets.own_clocks", Flag, Some("false"),
        "Gives each die after the first a clock and a reset of its own.";
    CHIPLETS_BYPASS = "chiplets.bypass", Flag, Some("false"),
        "Gives each die links of its own for the traffic that only passes through it.";

    PLANE_NAME = "plane.name", Text, None,
        "The name of a separate physical network, which its ports carry.";
    PLANE_DATA_WIDTH = "plane.data_width", Number(1, limits::DATA_WIDTH), None,
        "Its payload bits per flit. Default: `link.data_width`.";

    STREAM_KEEP = "stream.keep", Flag, Some("false"),
        "Adds `tkeep`, a bit per data byte.";
    STREAM_USER_WIDTH = "stream.user_width", Number(0, limits::USER_WIDTH), Some("0"),
        "Adds `tuser` of this width.";
    STREAM_MAX_PACKET_FLITS = "stream.max_packet_flits", Number(1, limits::PACKET_FLITS), None,
        "Bounds packets: a longer one is cut into pieces, and flagged.";
    STREAM_VIRTUAL_NETWORKS = "stream.virtual_networks", Number(1, limits::VCS), Some("1"),
        "Message classes, each with its own VCs and stream lanes.";
    STREAM_WAITS = "stream.waits", Pairs, None,
        "Pairs of virtual networks: a sink of the first may wait until it can send on the second.";
    STREAM_PRIORITY = "stream.priority", Choice<Priority>, Some("\"equal\""),
        "Which virtual network goes first: any, the highest, or each in turn by its weight.";
    STREAM_WEIGHTS = "stream.weights", Numbers(1, limits::WEIGHT), None,
        "Each virtual network's share of contended links, for weighted priority.";
}

pub const CONFIG: KeyTable = KeyTable {
    groups: &[
        KEYS,
        stream_endpoints::KEYS,
        monitor::KEYS,
        axi::KEYS,
        collectives::KEYS,
        dual_plane::KEYS,
        clocks::KEYS,
        flows::KEYS,
        fit::KEYS,
    ],
    arrays: &["link.override", "plane", "stream.endpoint", "endpoint", "collectives.group", "flow"],
};
