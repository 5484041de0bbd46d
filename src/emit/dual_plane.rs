//! Two planes, and the adapters that spread flows over them.

mod adapter;
mod bench;

use askama::Template;

use super::library::{renamed, sources};
use super::verilog::{Connections, concatenation, masks, ports, range, slice};
use super::{FileSet, Module, axis_wrapper};
use crate::config::dual_plane::NETWORKS;
use crate::design::dual_plane::PLANES;
use crate::design::{Design, Direction, Signal};
use crate::topology::Endpoint;

const MODULES: &[(&str, &str)] = sources!["templates/rtl/dual_plane":
    "plane_adapter", "plane_control", "plane_pressure", "plane_prober", "plane_receiver", "plane_sender"];
const CHECKER: &[(&str, &str)] = sources!["testbenches/fabric": "tb_planes"];
const MAIN: &str = include_str!("../../testbenches/main.cpp");

#[derive(Template)]
#[template(path = "dual_plane/top.v")]
struct Top<'a> {
    name: &'a str,
    title: String,
    ports: String,
    endpoints: usize,
    /// The endpoints that are built.
    live: usize,
    interval: usize,
    timeout: usize,
    silence: usize,
    planes: [Plane; PLANES],
    adapters: Vec<(usize, Connections)>,
    /// What the adapters of removed endpoints would drive and read.
    undriven: Vec<String>,
    unread: Vec<String>,
}

struct Plane {
    /// Each with its range.
    wires: Vec<(String, String)>,
    connections: Connections,
}

pub(super) fn add(files: &mut FileSet, design: &Design) {
    let generated = [adapter::module(design), top(design), axis_wrapper::around(design, design.dual_plane_signals())];
    for module in MODULES.iter().map(|source| renamed(design, source)).chain(generated) {
        files.add_module(design, "rtl", module);
    }
    bench::add(files, design);
}

pub(super) fn parts(design: &Design) -> Vec<(String, usize)> {
    let adapters = (format!("{}_adapter", design.name()), design.analysis.topology.endpoints.len());
    design.analysis.spec.dual_plane.iter().map(|_| adapters.clone()).collect()
}

/// A bit for each endpoint id, set where the endpoint is built.
fn present(design: &Design) -> String {
    let topology = &design.analysis.topology;
    let flags: Vec<_> = (0..topology.endpoint_ids).map(|id| topology.endpoint(id).is_some()).collect();
    if flags.contains(&false) { masks(&flags, 1) } else { format!("{{{}{{1'b1}}}}", flags.len()) }
}

fn plane(design: &Design, index: usize) -> Plane {
    let (mut wires, mut connections) = (Vec::new(), Connections::default());
    connections.add("clk", "clk");
    connections.add("rst_n", slice("plane_rst_n", index, 1));
    for signal in design.top_signals() {
        // The adapters send no packet that a plane would drop.
        let unused = if signal.name.contains("_axis_") { "" } else { "unused_" };
        let wire = format!("{unused}p{index}_{}", signal.name);
        connections.add(signal.name, &wire);
        wires.push((range(signal.width), wire));
    }
    Plane { wires, connections }
}

/// Each port of an endpoint's adapter that carries its packets, and what that is wired to.
fn wiring(design: &Design, id: usize) -> Vec<(Signal, String)> {
    let ids = design.analysis.topology.endpoint_ids;
    let own = design.dual_plane_endpoint_signals().into_iter().map(|s| slice(&s.name, id, s.width));
    let settlements = (design.settlement_signals().into_iter())
        .map(|s| concatenation((0..PLANES).map(|plane| slice(&s.name, plane * ids + id, s.width))));
    let lanes = adapter::plane_signals(design).into_iter().map(|(side, signal)| {
        let lane = |lane| {
            let vector = format!("p{}_{side}_axis_{}", lane / NETWORKS, signal.name);
            slice(&vector, lane % NETWORKS * ids + id, signal.width)
        };
        concatenation((0..PLANES * NETWORKS).map(lane))
    });
    adapter::stream_ports(design).into_iter().flatten().zip(own.chain(settlements).chain(lanes)).collect()
}

fn adapter_connections(design: &Design, index: usize, endpoint: &Endpoint) -> Connections {
    let mut connections = Connections::clocked("clk", "rst_n");
    // Endpoints that share a router start on different planes, and so do those at the same port of neighbours.
    connections.add("first_plane_i", format!("1'b{}", (endpoint.injects.router + endpoint.injects.port) % PLANES));
    connections.add("seed_i", format!("32'h{:08x}", fastrand::Rng::with_seed(endpoint.id as u64).u64(..) as u32 | 1));
    ["hush", "open", "down"].into_iter().for_each(|state| connections.add(format!("{state}_i"), state));
    for report in ["suspect", "heard", "idle"] {
        let planes = (0..PLANES).map(|plane| format!("{report}{plane}[{index}]"));
        connections.add(format!("{report}_o"), concatenation(planes));
    }
    wiring(design, endpoint.id).into_iter().for_each(|(port, wire)| connections.add(port.name, wire));
    connections
}

fn top(design: &Design) -> Module {
    let (topology, signals) = (&design.analysis.topology, design.dual_plane_signals());
    let groups: Vec<_> = signals.chunk_by(|a, b| group(a) == group(b)).map(<[_]>::to_vec).collect();
    let absent = (0..topology.endpoint_ids).filter(|&id| topology.endpoint(id).is_none());
    let (undriven, unread): (Vec<_>, Vec<_>) =
        absent.flat_map(|id| wiring(design, id)).partition(|(port, _)| port.direction == Direction::Out);
    let template = Top {
        name: design.name(),
        title: topology.title(),
        ports: ports(&["clk", "rst_n"], &groups),
        endpoints: topology.endpoint_ids,
        live: topology.endpoints.len(),
        interval: design.probe_interval(),
        timeout: design.probe_timeout(),
        silence: design.proof_of_silence(),
        planes: std::array::from_fn(|index| plane(design, index)),
        adapters: (topology.endpoints.iter().enumerate())
            .map(|(index, endpoint)| (endpoint.id, adapter_connections(design, index, endpoint)))
            .collect(),
        undriven: undriven.into_iter().map(|pair| pair.1).collect(),
        unread: unread.into_iter().map(|pair| pair.1).collect(),
    };
    Module::rendered(design.name(), &template)
}

fn group(signal: &Signal) -> Option<&'static str> {
    ["s_axis", "m_axis", "plane"].into_iter().find(|prefix| signal.name.starts_with(prefix))
}
