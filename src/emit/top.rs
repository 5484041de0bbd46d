//! The top module: a tile for each router, and the wires between them.

use askama::Template;

use super::verilog::{Connections, literal, ports, range, slice};
use super::{Module, tile_name};
use crate::design::{Design, Direction, Signal, TileKind};
use crate::topology::{Peer, Topology};

#[derive(Template)]
#[template(path = "design/top.v")]
struct Top<'a> {
    design: &'a Design,
    ports: String,
    lane_range: String,
    flit_range: String,
    links: Vec<String>,
    /// The module, the router's id and the connections.
    tiles: Vec<(String, usize, Connections)>,
    /// The ports of endpoints that are not built: outputs with their widths, and inputs.
    idle_outputs: Vec<(String, usize)>,
    ignored_inputs: Vec<String>,
}

/// The start of the names of a link's wires, such as `r1_east`.
pub fn link_name(topology: &Topology, link: usize) -> String {
    let from = topology.links[link].from;
    format!("r{}_{}", from.router, topology.output_name(from))
}

pub(super) fn module(design: &Design) -> Module {
    let topology = &design.analysis.topology;
    let signals = design.top_signals();
    let group = |prefix| signals.iter().filter(|signal| signal.name.starts_with(prefix)).cloned().collect();
    let absent = (0..topology.endpoint_ids).filter(|&id| topology.endpoint(id).is_none());
    let lanes = absent.flat_map(|id| signals.iter().map(move |s| (id, s, s.width / topology.endpoint_ids)));
    let (outputs, inputs): (Vec<_>, Vec<_>) = lanes.partition(|lane| lane.1.direction == Direction::Out);
    let tile = |(router, kind): (usize, usize)| {
        (tile_name(design, &design.kinds[kind]), router, connections(design, &design.kinds[kind], router))
    };
    let template = Top {
        design,
        ports: ports(&["clk", "rst_n"], &["s_axis", "m_axis", "bad_dest"].map(group)),
        lane_range: range(design.analysis.program.vcs),
        flit_range: range(design.widths.flit),
        links: (0..topology.links.len()).map(|link| link_name(topology, link)).collect(),
        tiles: design.tiles().into_iter().map(tile).collect(),
        idle_outputs: outputs.into_iter().map(|(id, s, width)| (slice(&s.name, id, width), width)).collect(),
        ignored_inputs: inputs.into_iter().map(|(id, s, width)| slice(&s.name, id, width)).collect(),
    };
    Module::rendered(&design.fabric_name(), &template)
}

fn connections(design: &Design, kind: &TileKind, router: usize) -> Connections {
    let topology = &design.analysis.topology;
    let mut connections = Connections::clocked("clk", "rst_n");
    for pin in &kind.pins {
        let Signal { name, width, .. } = pin.signal();
        connections.add(name, literal(width, &pin.value(topology, router)));
    }
    let ports = &topology.routers[router];
    let senders = ports.senders().map(|id| (Peer::Endpoint(id), "s_axis_"));
    let receivers = ports.receivers().map(|id| (Peer::Endpoint(id), "m_axis_"));
    let links = ports.links_in().chain(ports.links_out()).map(|link| (Peer::Link(link), ""));
    for (group, (peer, prefix)) in design.tile_signals(kind).into_iter().zip(senders.chain(receivers).chain(links)) {
        for signal in group {
            let role = signal.role();
            let wire = match peer {
                Peer::Endpoint(id) if role == "bad_dest" => slice(role, id, 1),
                Peer::Endpoint(id) => slice(&format!("{prefix}{role}"), id, signal.width),
                Peer::Link(link) => format!("{}_{role}", link_name(topology, link)),
            };
            connections.add(signal.name, wire);
        }
    }
    connections
}
