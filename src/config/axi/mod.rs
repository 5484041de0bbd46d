//! The `[[endpoint]]` tables of a memory-mapped fabric, and the stream fabric that carries it.

mod endpoints;
mod places;
mod regions;
mod widths;

pub use regions::{PAGE, Region};
pub use widths::AxiWidths;

use std::cmp::Ordering;

use crate::config::keys::{self, Key, Type, key, limits};
use crate::config::settings::Settings;
use crate::config::{Choice, Code, Problem, Spec, Switching, choice};

choice!(Protocol { Axi4 = "axi4", Lite = "axi4-lite" });
choice!(Role { Manager = "manager", Subordinate = "subordinate" });
// In the order of their virtual networks. A write's data follows its address on AW.
choice!(Network { Ar = "ar", Aw = "aw", R = "r", B = "b" });

const MOST_PORTS: usize = 256;

#[rustfmt::skip]
pub(super) const KEYS: &[Key] = &[
    key("endpoint.name", Type::Text, None,
        "The name in the endpoint's ports, such as `s_axi_cpu_awvalid`."),
    key("endpoint.count", Type::Number(1, MOST_PORTS), None,
        "Makes this many alike, numbered from 0."),
    key("endpoint.protocol", Type::Choice(Protocol::NAMES), Some("\"axi4\""),
        "The endpoint's protocol."),
    key("endpoint.role", Type::Choice(Role::NAMES), None,
        "A manager makes requests, and a subordinate answers them."),
    key("endpoint.data_width", Type::Number(32, 1024), None,
        "Data bits, a power of two. Default: `link.data_width`, and at most 64 for AXI4-Lite."),
    key("endpoint.id_width", Type::Number(0, 32), Some("4"),
        "ID bits of an AXI4 endpoint. With 0 the ID signals are still there, one bit wide."),
    key("endpoint.address_width", Type::Number(12, 64), Some("32"),
        "Address bits. A subordinate sees the lowest of the manager's."),
    key("endpoint.user_width", Type::Number(0, limits::USER_WIDTH), Some("0"),
        "Adds user signals of this width to all five channels of an AXI4 endpoint."),
    key("endpoint.base", Type::Bytes, None,
        "A subordinate's first address, a multiple of 4 KiB. With `count`, each follows the one before."),
    key("endpoint.size", Type::Bytes, None,
        "The bytes of each subordinate, a multiple of 4 KiB."),
    key("endpoint.regions", Type::Regions, None,
        "Further pairs of a base and a size."),
    key("endpoint.interleave", Type::Bytes, None,
        "Deals the addresses out to the `count` subordinates in turns of this many bytes."),
    key("endpoint.router", Type::Number(0, limits::ROUTERS - 1), None,
        "The endpoint's router. Default: nocgen places it."),
    key("endpoint.routers", Type::Routers, None,
        "A router for each of the `count` endpoints."),
    key("endpoint.clock", Type::Text, None,
        "Gives the endpoint the clock `clk_<clock>` and the reset `rst_<clock>_n`."),
    key("endpoint.outstanding", Type::Number(1, 64), None,
        "The reads in flight, and the writes. Default: 16, or 4 for AXI4-Lite."),
    key("endpoint.max_burst", Type::Number(1, 256), None,
        "Longer bursts are split. A power of two, from 16 for a manager. Default: 64 for a buffered manager, else 256."),
    key("endpoint.buffered", Type::Flag, Some("true"),
        "Whether a manager has the buffers that keep it from ever blocking the network."),

    key("output.rust_hdl", Type::Flag, Some("false"),
        "Also writes `integration/<name>.rs`, a RustHDL block that wraps the top module."),
];

/// One table: endpoints that differ only in their places and addresses.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    pub role: Role,
    pub protocol: Protocol,
    pub data_width: usize,
    /// Zero where the endpoint has no IDs.
    pub id_width: usize,
    pub address_width: usize,
    pub user_width: usize,
    pub clock: Option<String>,
    pub outstanding: usize,
    pub max_burst: usize,
    pub buffered: bool,
    pub ports: Vec<Port>,
}

#[derive(Clone, Debug)]
pub struct Port {
    pub name: String,
    /// The id of its endpoint in the stream fabric.
    pub endpoint: usize,
    pub router: usize,
}

#[derive(Clone, Debug)]
pub struct AxiSpec {
    pub groups: Vec<Group>,
    /// By rising address.
    pub regions: Vec<Region>,
    pub widths: AxiWidths,
    pub warnings: Vec<String>,
}

impl Group {
    /// AXI's `size` for a full beat.
    pub fn size(&self) -> usize {
        (self.data_width / 8).ilog2() as usize
    }

    pub fn is_lite(&self) -> bool {
        self.protocol == Protocol::Lite
    }
}

impl AxiSpec {
    /// In the order of the config.
    pub fn ports(&self, role: Role) -> impl Iterator<Item = (&Group, &Port)> {
        self.all_ports().filter(move |(group, _)| group.role == role)
    }

    pub fn all_ports(&self) -> impl Iterator<Item = (&Group, &Port)> {
        self.groups.iter().flat_map(|group| group.ports.iter().map(move |port| (group, port)))
    }

    /// The clocks beside `clk`, each once.
    pub fn clocks(&self) -> Vec<&str> {
        let clocks: std::collections::BTreeSet<_> = self.groups.iter().filter_map(|g| g.clock.as_deref()).collect();
        clocks.into_iter().collect()
    }
}

pub(super) fn apply(settings: &Settings, spec: &mut Spec, problems: &mut Vec<Problem>) {
    let tables = settings.tables("endpoint");
    if tables.is_empty() {
        return;
    }
    refuse_stream_keys(settings, spec, problems);
    let known = problems.len();
    let groups = endpoints::groups(tables, spec.stream.data_width, problems);
    let Some(mut groups) = groups else { return };
    let regions = regions::regions(tables, &groups, problems);
    problems.extend(places::place(settings, &mut groups, &mut spec.topology).err());
    if problems.len() > known || regions.is_empty() {
        return;
    }
    let link_width = settings.has("link.data_width").then_some(spec.stream.data_width);
    let widths = AxiWidths::of(&groups, &regions, link_width);
    let mut warnings = regions::out_of_reach(&regions, &groups);
    warnings.extend(link_width.and_then(|width| other_link_width(width, 8 << widths.link_size)));
    carry(&groups, &widths, spec);
    spec.axi = Some(AxiSpec { groups, regions, widths, warnings });
}

fn other_link_width(asked: usize, built: usize) -> Option<String> {
    let reason = match built.cmp(&asked) {
        Ordering::Equal => return None,
        Ordering::Less => "a beat must fit a turn of `endpoint.interleave`",
        Ordering::Greater => "half a beat would access an AXI4-Lite register twice; `link.phit_width` can narrow them",
    };
    Some(format!("the links carry beats of {built} bits, not the {asked} of `link.data_width`, since {reason}"))
}

/// Sets up the stream fabric, and says what its proof may take for granted.
fn carry(groups: &[Group], widths: &AxiWidths, spec: &mut Spec) {
    use Network::{Ar, Aw, B, R};
    spec.stream.data_width = widths.flit;
    spec.stream.virtual_networks = Network::ALL.len();
    if spec.router.switching != Switching::Wormhole || spec.routing.uses_bubbles {
        let longest = |group: &Group| widths.longest_piece(group);
        let most = |role| groups.iter().filter(|group| group.role == role).map(longest).max().unwrap_or(1);
        spec.stream.max_packet_flits = Some(1 + most(Role::Manager).min(most(Role::Subordinate)));
    }
    // A single-ported memory takes no read in the middle of a write, and no request while a response waits.
    let waits = [(Ar, Aw), (Ar, R), (Ar, B), (Aw, R), (Aw, B)];
    spec.stream.waits = waits.map(|(sink, needed)| (sink as usize, needed as usize)).to_vec();
    spec.assumptions =
        vec!["a subordinate answers each request that it accepts, without waiting on a request of its own".into()];
    let unbuffered = groups.iter().filter(|group| group.role == Role::Manager && !group.buffered);
    spec.assumptions.extend(unbuffered.map(|Group { name, .. }| {
        format!(
            "{name} has no buffers, so it takes read data, and supplies the rest of a write burst, \
             without waiting on any other transaction"
        )
    }));
}

fn refuse_stream_keys(settings: &Settings, spec: &Spec, problems: &mut Vec<Problem>) {
    let is_for_streams = |section| ["stream", "collectives"].contains(&section);
    for key in keys::all().filter(|key| is_for_streams(key.parts().0) && settings.has(key.path)) {
        let message = format!("`{}` is for stream fabrics, and [[endpoint]] makes a memory-mapped one", key.path);
        problems.push(Problem::new(key.path, Code::Conflict, message, "remove the key"));
    }
    if !settings.tables("collectives.group").is_empty() {
        let message = "[[collectives.group]] is for stream fabrics, and [[endpoint]] makes a memory-mapped one";
        problems.push(Problem::new("collectives.group", Code::Conflict, message, "remove the table").in_table(0));
    }
    if !spec.routing.ordered {
        let key = if settings.has("routing.ordered") { "routing.ordered" } else { "routing.algorithm" };
        let message = "AXI needs the requests between two endpoints to stay in order";
        let fix = "use ordered routing, with an algorithm that has one path per pair";
        problems.push(Problem::new(key, Code::Conflict, message, fix));
    }
    let width = spec.stream.data_width;
    if !width.is_power_of_two() || !(32..=1024).contains(&width) {
        let message = format!("the links of a memory-mapped fabric cannot carry beats of {width} bits");
        problems.push(Problem::new("link.data_width", Code::OutOfRange, message, endpoints::WIDTHS));
    }
}
