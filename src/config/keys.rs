//! Every config key. The reader, the JSON Schema and the manual all follow these tables.

use super::choices::*;
use super::{axi, clocks, collectives, dual_plane, monitor, stream_endpoints};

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

#[derive(Clone, Copy, Debug)]
pub enum Type {
    Flag,
    /// Lowest and highest, both allowed.
    Number(usize, usize),
    Choice(&'static [&'static str]),
    Text,
    /// A number, a list of numbers, or text such as `"4x4"`.
    Size,
    /// A list of router ids, and a list of pairs of them.
    Routers,
    Pairs,
    /// A list of numbers, each from the lowest to the highest.
    Numbers(usize, usize),
    Choices(&'static [&'static str]),
    /// A number from the lowest to the highest, or `"auto"`, which reads as 0.
    NumberOrAuto(usize, usize),
    /// An address or a count of bytes: a number, or text such as `"64KiB"`.
    Bytes,
    /// A list of pairs of those.
    Regions,
    /// A frequency, such as `"500MHz"`.
    Rate,
}

#[derive(Debug)]
pub struct Key {
    pub path: &'static str,
    pub of: Type,
    /// As TOML. `None` where there is no default, or it depends on other keys.
    pub default: Option<&'static str>,
    pub about: &'static str,
}

impl Key {
    /// The section, which is empty at the top level, and the key within it.
    pub fn parts(&self) -> (&'static str, &'static str) {
        self.path.rsplit_once('.').unwrap_or(("", self.path))
    }
}

pub const fn key(path: &'static str, of: Type, default: Option<&'static str>, about: &'static str) -> Key {
    Key { path, of, default, about }
}

#[rustfmt::skip]
const KEYS: &[Key] = &[
    key("name", Type::Text, None,
        "The top module's name, and the start of every other. Default: the file's stem, made a legal identifier."),

    key("topology.kind", Type::Choice(TopologyKind::NAMES), Some("\"mesh\""),
        "The shape of the network."),
    key("topology.size", Type::Size, None,
        "Routers along each axis, or the number of routers; for a crossbar or bus, the number of endpoints."),
    key("topology.concentration", Type::Number(1, limits::PORTS), Some("1"),
        "Endpoints per router."),
    key("topology.folded", Type::Flag, Some("false"),
        "Interleaves the routers of each ring of a torus, so that no link is longer than two tiles."),
    key("topology.express", Type::Number(2, limits::ROUTERS), None,
        "Adds links that skip this many routers along each axis of a mesh or torus."),
    key("topology.radix", Type::Number(2, limits::PORTS), None,
        "K, for a butterfly, omega, Benes or fat tree of K^L endpoints."),
    key("topology.levels", Type::Number(1, limits::DIMENSIONS), None,
        "L, for a butterfly, omega, Benes or fat tree of K^L endpoints."),
    key("topology.routers", Type::Number(1, limits::ROUTERS), None,
        "The number of routers in a custom topology."),
    key("topology.links", Type::Pairs, None,
        "The two-way links of a custom topology."),
    key("topology.one_way_links", Type::Pairs, None,
        "The one-way links of a custom topology, each from its first router to its second."),
    key("topology.endpoints", Type::Routers, None,
        "The router of each endpoint of a custom topology. Default: `concentration` on each."),
    key("topology.file", Type::Text, None,
        "A Graphviz DOT or BookSim anynet file with a custom topology, relative to the config."),

    key("faults.links", Type::Pairs, None,
        "Removes every link between each of these pairs of routers."),
    key("faults.routers", Type::Routers, None,
        "Removes these routers with their links and endpoints. Ids and port widths stay."),

    key("routing.algorithm", Type::Choice(Algorithm::NAMES), None,
        "Default: the topology's usual safe choice, with one path per pair."),
    key("routing.implementation", Type::Choice(Implementation::NAMES), None,
        "How routes are computed in hardware. Default: logic, or tables where there is no logic form."),
    key("routing.ordered", Type::Flag, None,
        "Packets between a pair of endpoints arrive in order. Default: true where the algorithm has one path per pair."),
    key("routing.deadlock_avoidance", Type::Choice(DeadlockAvoidance::NAMES), None,
        "How the cycles of a ring or torus are broken. Default: dateline."),
    key("routing.dateline_vcs", Type::Choice(DatelineVcs::NAMES), None,
        "Whether the dateline classes split the VCs, or keep one each and share the rest. Default: split."),
    key("routing.forbid", Type::Choices(Turn::NAMES), None,
        "The turns that `turn-model` forbids: \"north-west\" is travelling north, turning west."),
    key("routing.file", Type::Text, None,
        "The CSV table of routes for the `file` algorithm, relative to the config."),
    key("routing.seed", Type::Number(0, u32::MAX as usize), None,
        "Seeds the random generators of a randomised algorithm. Default: 1."),

    key("router.vcs", Type::Number(1, limits::VCS), None,
        "Virtual channels per port and virtual network. Default: 2, or more if the routing needs them."),
    key("router.buffer_depth", Type::NumberOrAuto(1, limits::BUFFER_DEPTH), Some("4"),
        "Flits per VC. With auto, each buffer covers its link's round trip."),
    key("router.buffers", Type::Choice(Buffers::NAMES), Some("\"private\""),
        "Whether the VCs of a link share its buffer, each keeping one slot."),
    key("router.pipeline", Type::Choice(Pipeline::NAMES), Some("\"two-cycle\""),
        "1, 2 or 5 cycles a hop, the link included."),
    key("router.arbiter", Type::Choice(Arbiter::NAMES), Some("\"round-robin\""),
        "The arbiters inside the allocators. With age the oldest packet wins, and weighted adds shares."),
    key("router.weights", Type::Numbers(1, limits::WEIGHT), None,
        "Each endpoint's share of contended bandwidth, by id, for the weighted arbiter."),
    key("router.allocator", Type::Choice(Allocator::NAMES), Some("\"input-first\""),
        "The form of the VC and switch allocators."),
    key("router.crossbar", Type::Choice(Crossbar::NAMES), Some("\"mux\""),
        "A select tree per output, or AND-OR crosspoints."),
    key("router.input_speedup", Type::Number(1, limits::VCS), Some("1"),
        "Crossbar inputs per port. It must divide the number of VCs."),
    key("router.storage", Type::Choice(Storage::NAMES), Some("\"auto\""),
        "What the input buffers are made of."),
    key("router.switching", Type::Choice(Switching::NAMES), None,
        "When a packet may start across a link. Default: wormhole, or cut-through with bubble flow control."),

    key("link.data_width", Type::Number(1, limits::DATA_WIDTH), Some("64"),
        "Payload bits per flit. Routing fields come on top."),
    key("link.flow_control", Type::Choice(FlowControl::NAMES), Some("\"credit\""),
        "How a router learns that the next buffer has room."),
    key("link.stages", Type::Number(0, limits::STAGES), Some("0"),
        "Extra pipeline registers on each link."),
    key("link.phit_width", Type::Number(1, 2 * limits::DATA_WIDTH), None,
        "Serialises each flit, routing fields included, over this many wires."),
    key("link.override.between", Type::Pairs, None,
        "The pairs of routers whose links, both ways, get this table's values."),
    key("link.override.stages", Type::Number(0, limits::STAGES), None,
        "Extra pipeline registers on these links."),
    key("link.override.phit_width", Type::Number(1, 2 * limits::DATA_WIDTH), None,
        "The wires that carry a flit on these links."),
    key("link.override.buffer_depth", Type::NumberOrAuto(1, limits::BUFFER_DEPTH), None,
        "Flits per VC at the far end of these links."),

    key("chiplets.dies", Type::Size, None,
        "Cuts a mesh or torus into this many dies along each axis."),
    key("chiplets.phit_width", Type::Number(1, 2 * limits::DATA_WIDTH), Some("16"),
        "The wires that carry a flit between dies."),
    key("chiplets.stages", Type::Number(2, limits::STAGES), Some("4"),
        "Pipeline registers on each link between dies, half of them on each die."),
    key("chiplets.own_clocks", Type::Flag, Some("false"),
        "Gives each die after the first a clock and a reset of its own."),

    key("plane.name", Type::Text, None,
        "The name of a separate physical network, which its ports carry."),
    key("plane.data_width", Type::Number(1, limits::DATA_WIDTH), None,
        "Its payload bits per flit. Default: `link.data_width`."),

    key("stream.keep", Type::Flag, Some("false"),
        "Adds `tkeep`, a bit per data byte."),
    key("stream.user_width", Type::Number(0, limits::USER_WIDTH), Some("0"),
        "Adds `tuser` of this width."),
    key("stream.max_packet_flits", Type::Number(1, limits::PACKET_FLITS), None,
        "Bounds packets: a longer one is cut into pieces, and flagged."),
    key("stream.virtual_networks", Type::Number(1, limits::VCS), Some("1"),
        "Message classes, each with its own VCs and stream lanes."),
    key("stream.waits", Type::Pairs, None,
        "Pairs of virtual networks: a sink of the first may wait until it can send on the second."),
    key("stream.priority", Type::Choice(Priority::NAMES), Some("\"equal\""),
        "Which virtual network goes first: any, the highest, or each in turn by its weight."),
    key("stream.weights", Type::Numbers(1, limits::WEIGHT), None,
        "Each virtual network's share of contended links, for weighted priority."),
];

/// The sections that are written `[[name]]`, any number of times.
pub const TABLE_ARRAYS: [&str; 5] = ["link.override", "plane", "stream.endpoint", "endpoint", "collectives.group"];

pub fn all() -> impl Iterator<Item = &'static Key> + Clone {
    [KEYS, stream_endpoints::KEYS, monitor::KEYS, axi::KEYS, collectives::KEYS, dual_plane::KEYS, clocks::KEYS]
        .into_iter()
        .flatten()
}

pub fn find(path: &str) -> Option<&'static Key> {
    all().find(|key| key.path.strip_suffix('*').map_or(key.path == path, |section| path.starts_with(section)))
}

/// The section names, arrays of tables included, in the tables' order.
pub fn sections() -> Vec<&'static str> {
    let mut seen = std::collections::HashSet::from([""]);
    all().map(|key| key.parts().0).filter(|name| seen.insert(name)).collect()
}

/// A section's header as it is written.
pub fn header(section: &str) -> String {
    if TABLE_ARRAYS.contains(&section) { format!("[[{section}]]") } else { format!("[{section}]") }
}
