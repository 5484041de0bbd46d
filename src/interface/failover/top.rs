//! Two planes, and the adapters that spread flows over them.

use askama::Template;

use super::{PLANES, Planes, adapter};
use crate::design::{Direction, Signal};
use crate::emit::library::{renamed, sources};
use crate::emit::verilog::{Connections, concatenation, ports, range, slice};
use crate::emit::{FileSet, Module};
use crate::topology::Endpoint;

const MODULES: &[(&str, &str)] = sources!["templates/rtl/dual_plane":
    "plane_adapter", "plane_control", "plane_pressure", "plane_prober", "plane_receiver", "plane_sender"];

#[derive(Template)]
#[template(path = "dual_plane/top.v")]
struct Top<'a> {
    name: &'a str,
    title: String,
    ports: String,
    lanes: usize,
    /// The endpoint ids, if there are several virtual networks.
    stride: Option<usize>,
    /// The adapters that are built.
    live: usize,
    interval: usize,
    timeout: usize,
    silence: usize,
    planes: [Plane; PLANES],
    adapters: Vec<(String, Connections)>,
    /// What the adapters of removed endpoints would drive and read.
    undriven: Vec<String>,
    unread: Vec<String>,
}

struct Plane {
    /// Each with its range.
    wires: Vec<(String, String)>,
    connections: Connections,
}

pub fn add(files: &mut FileSet, design: &Planes) {
    for module in MODULES.iter().map(|source| renamed(design, source)).chain([adapter::module(design), top(design)]) {
        files.add_module(design, "rtl", module);
    }
}

fn plane(design: &Planes, index: usize) -> Plane {
    let (mut wires, mut connections) = (Vec::new(), Connections::default());
    connections.add("clk", "clk");
    connections.add("rst_n", slice("plane_rst_n", index, 1));
    for signal in design.lane_signals() {
        // The adapters send no packet that a plane would drop.
        let unused = if signal.name.contains("_axis_") { "" } else { "unused_" };
        let wire = format!("{unused}p{index}_{}", signal.name);
        connections.add(signal.name, &wire);
        wires.push((range(signal.width), wire));
    }
    for signal in design.side_signals() {
        connections.add(&signal.name, Planes::side_port(index, &signal).map_or("rst_n".to_owned(), |port| port.name));
    }
    Plane { wires, connections }
}

/// Each port of a lane's adapter that carries its packets, and what that is wired to.
fn wiring(design: &Planes, lane: usize) -> Vec<(Signal, String)> {
    let own = design.endpoint_signals().into_iter().map(|s| slice(&s.name, lane, s.width));
    let settlements = (design.settlement_signals().into_iter())
        .map(|s| concatenation((0..PLANES).map(|plane| slice(&s.name, plane * design.user_lanes() + lane, s.width))));
    let lanes = adapter::plane_signals(design).into_iter().map(|(side, Signal { name, width, .. })| {
        concatenation(
            design.plane_lanes(lane).map(|(plane, at)| slice(&format!("p{plane}_{side}_axis_{name}"), at, width)),
        )
    });
    adapter::stream_ports(design).into_iter().flatten().zip(own.chain(settlements).chain(lanes)).collect()
}

/// The name and the connections of the adapter at `index` among those that are built.
fn instance(design: &Planes, index: usize, (lane, endpoint): (usize, &Endpoint)) -> (String, Connections) {
    let (mut connections, [first_plane, seed]) =
        (Connections::clocked("clk", "rst_n"), adapter::constants(lane, endpoint));
    connections.add("first_plane_i", format!("1'b{first_plane}"));
    connections.add("seed_i", format!("32'h{seed:08x}"));
    ["hush", "open", "down"].into_iter().for_each(|state| connections.add(format!("{state}_i"), state));
    for report in ["suspect", "heard", "idle"] {
        let planes = (0..PLANES).map(|plane| format!("{report}{plane}[{index}]"));
        connections.add(format!("{report}_o"), concatenation(planes));
    }
    wiring(design, lane).into_iter().for_each(|(port, wire)| connections.add(port.name, wire));
    let network = (design.user_networks() > 1).then(|| format!("_v{}", lane / design.analysis.topology.endpoint_ids));
    (format!("n{}{}", endpoint.id, network.unwrap_or_default()), connections)
}

fn top(design: &Planes) -> Module {
    let (topology, signals) = (&design.analysis.topology, design.outer_signals());
    let groups: Vec<_> = signals.chunk_by(|a, b| group(a) == group(b)).map(<[_]>::to_vec).collect();
    let absent = (0..design.user_lanes()).filter(|lane| topology.endpoint(lane % topology.endpoint_ids).is_none());
    let (undriven, unread): (Vec<_>, Vec<_>) =
        absent.flat_map(|id| wiring(design, id)).partition(|(port, _)| port.direction == Direction::Out);
    let template = Top {
        name: design.name(),
        title: topology.title(),
        ports: ports(&["clk", "rst_n"], &groups),
        lanes: design.user_lanes(),
        stride: (design.user_networks() > 1).then_some(topology.endpoint_ids),
        live: design.adapters().len(),
        interval: design.probe_interval(),
        timeout: design.probe_timeout(),
        silence: design.proof_of_silence(),
        planes: std::array::from_fn(|index| plane(design, index)),
        adapters: design.adapters().into_iter().enumerate().map(|(index, at)| instance(design, index, at)).collect(),
        undriven: undriven.into_iter().map(|pair| pair.1).collect(),
        unread: unread.into_iter().map(|pair| pair.1).collect(),
    };
    Module::rendered(design.name(), &template)
}

fn group(signal: &Signal) -> Option<&'static str> {
    ["s_axis", "m_axis", "plane"].into_iter().find(|prefix| signal.name.starts_with(prefix))
}
