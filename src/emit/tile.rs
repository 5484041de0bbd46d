//! A kind of tile: a router with the stream adapters of its endpoints.

use askama::Template;

use super::verilog::{Connections, concatenation, ports};
use super::{Module, route_logic, router, tile_name};
use crate::config::Storage;
use crate::design::{Design, Pin, Signal, TileKind, WEIGHT_WIDTH, Widths};

#[derive(Template)]
#[template(path = "design/tile.v")]
struct Tile<'a> {
    design: &'a str,
    name: String,
    router_module: String,
    header_module: String,
    kind: &'a TileKind,
    widths: Widths,
    ports: String,
    header_pins: Vec<Signal>,
    vcs: usize,
    ejection_vcs: usize,
    depth: usize,
    storage: Storage,
    /// What each sender puts in a flit's age field, if there is one.
    weights: Vec<String>,
    /// Each sender's and receiver's beat, as a concatenation of its ports.
    sent_beats: Vec<String>,
    received_beats: Vec<String>,
    router_connections: Connections,
}

pub(super) fn module(design: &Design, kind: &TileKind) -> Module {
    let (program, router, age) = (&design.analysis.program, &design.analysis.spec.router, design.widths.age);
    let weight = |sender| match router.weights.is_empty() {
        true => format!("{age}'d0"),
        false => format!("{{{}'d0, s{sender}_weight_i}}", age - WEIGHT_WIDTH),
    };
    let beat = |prefix: String, id: &str, suffix: &str| {
        let names = design.payload_signals().into_iter().map(|signal| signal.name).chain([id.to_owned()]);
        concatenation(names.map(|name| format!("{prefix}_{name}_{suffix}")))
    };
    let mut groups = vec![kind.pins.iter().map(Pin::signal).collect()];
    groups.extend(design.tile_signals(kind));
    let template = Tile {
        design: design.name(),
        name: tile_name(design, kind),
        router_module: router::name(design, kind),
        header_module: route_logic::injection_name(design, kind),
        kind,
        widths: design.widths,
        ports: ports(&["clk_i", "rst_ni"], &groups),
        header_pins: Pin::of(&kind.injection).iter().map(Pin::signal).collect(),
        vcs: program.vcs,
        ejection_vcs: program.ejection_vcs,
        depth: router.buffer_depth,
        storage: ejector_storage(design),
        weights: (0..kind.senders).filter(|_| age > 0).map(weight).collect(),
        sent_beats: (0..kind.senders).map(|n| beat(format!("s{n}"), "id", "i")).collect(),
        received_beats: (0..kind.receivers).map(|n| beat(format!("m{n}"), "tid", "o")).collect(),
        router_connections: router_connections(design, kind),
    };
    Module::rendered(&template.name, &template)
}

/// An ejector reads combinationally.
pub(super) fn ejector_storage(design: &Design) -> Storage {
    Some(design.analysis.spec.router.storage).filter(|storage| !storage.is_clocked()).unwrap_or(Storage::Auto)
}

fn router_connections(design: &Design, kind: &TileKind) -> Connections {
    let mut connections = Connections::clocked("clk_i", "rst_ni");
    connections.pass(router::pins(kind));
    let sides = [
        ("in", design.link_in_signals(), "inject", kind.senders, kind.links_in),
        ("out", design.link_out_signals(), "eject", kind.receivers, kind.links_out),
    ];
    for (side, signals, adapter, endpoints, links) in sides {
        for signal in signals {
            let local = (0..endpoints).map(|n| format!("{adapter}{n}_{}", signal.name));
            let remote = (0..links).map(|n| signal.inner(&format!("{side}{n}_")).name);
            connections.add(signal.inner(&format!("{side}_")).name, concatenation(local.chain(remote)));
        }
    }
    connections
}
