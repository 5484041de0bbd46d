//! A kind of tile: a router with the stream adapters of its endpoints.

use askama::Template;

use super::core;
use crate::addition;
use crate::config::Storage;
use crate::design::{Design, Pin, Signal, TileKind, WEIGHT_WIDTH, Widths};
use crate::emit::verilog::{Connections, concatenation, ports};
use crate::emit::{Module, route_logic, router_name, tile_name};
use crate::router::Outlet;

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
    built_in: String,
    header_pins: Vec<Signal>,
    /// For each sender, its destination and whether that is a good one.
    destinations: Vec<[String; 2]>,
    networks: usize,
    /// Of one virtual network.
    vcs: usize,
    longest_packet: Option<usize>,
    /// Whether the senders are the fabric's own ports.
    trusts_senders: bool,
    ejection_vcs: usize,
    depth: usize,
    storage: Storage,
    /// What each sender puts in a flit's age field, if there is one.
    weights: Vec<String>,
    /// Each sender's and receiver's beat, as a concatenation of its ports.
    sent_beats: Vec<String>,
    received_beats: Vec<String>,
    merge_parameters: Connections,
    /// For each sender, where there are several virtual networks.
    merges: Vec<Connections>,
    router_connections: Connections,
    /// The additions' text, before the router and after it.
    before: String,
    after: String,
    /// Whether anything reads which flits wait at a receiver.
    is_watched: bool,
}

pub fn module(design: &Design, kind: &TileKind) -> Module {
    let (program, router, age) = (&design.analysis.program, &design.analysis.spec.router, design.widths.age);
    let weight = |sender| match router.weights.is_empty() {
        true => format!("{age}'d0"),
        false => format!("{{{}'d0, s{sender}_weight_i}}", age - WEIGHT_WIDTH),
    };
    let beat = |prefix: String, suffix: &str, id: String| {
        let payload = design.payload_signals().into_iter().map(|signal| format!("{prefix}_{}_{suffix}", signal.name));
        concatenation(payload.chain([id]))
    };
    let (networks, senders) = (design.networks(), design.networks() * kind.senders);
    let mut merge_parameters = Connections::default();
    merge_parameters.add("WIDTH", "FLIT_WIDTH");
    core::network_parameters(design).into_iter().for_each(|(name, value)| merge_parameters.add(name, value));
    let merge = |sender: usize| {
        let mut connections = Connections::clocked("clk_i", "rst_ni");
        connections.add("request_i", of_lanes(design, "s", kind.senders, sender, "request"));
        connections.add("flit_i", of_lanes(design, "inject", kind.senders, sender, "flit"));
        connections.add("grant_o", of_lanes(design, "s", kind.senders, sender, "grant"));
        connections.add("flit_o", format!("merged{sender}_flit"));
        connections
    };
    let ejected = (0..kind.receivers).map(|n| of_lanes(design, "eject", kind.receivers, n, "valid"));
    let leaving: Vec<_> = ejected.chain((0..kind.links_out).map(|n| format!("out{n}_valid_o"))).collect();
    let (before, after): (Vec<_>, Vec<_>) = addition::of(design).map(|it| it.tile_text(design, kind, &leaving)).unzip();
    let mut groups = vec![kind.pins.iter().map(Pin::signal).collect()];
    groups.extend(design.tile_signals(kind));
    groups.extend(design.added_tile_signals(kind));
    let template = Tile {
        design: design.name(),
        name: tile_name(design, kind),
        router_module: router_name(design, kind),
        header_module: route_logic::injection_name(design, kind),
        kind,
        widths: design.widths,
        ports: ports(&["clk_i", "rst_ni"], &groups),
        built_in: design.built_in_text(kind),
        destinations: (0..senders).map(|lane| design.destination_text(kind, lane)).collect(),
        header_pins: Pin::of(&kind.injection).iter().map(Pin::signal).collect(),
        networks,
        vcs: program.vcs,
        longest_packet: design.analysis.spec.stream.max_packet_flits,
        trusts_senders: design.analysis.spec.channel.is_some(),
        ejection_vcs: program.ejection_vcs,
        depth: design.analysis.links.local.depth,
        storage: ejector_storage(design),
        weights: (0..senders).filter(|_| age > 0).map(|n| weight(n % kind.senders)).collect(),
        sent_beats: (0..senders).map(|n| beat(format!("s{n}"), "i", format!("s{}_id_i", n % kind.senders))).collect(),
        received_beats: (0..networks * kind.receivers)
            .map(|n| beat(format!("m{n}"), "o", format!("m{n}_tid_o")))
            .collect(),
        merge_parameters,
        merges: (0..kind.senders).filter(|_| networks > 1).map(merge).collect(),
        before: before.concat(),
        after: after.concat(),
        is_watched: design.analysis.spec.monitor.is_some(),
        router_connections: router_connections(design, kind),
    };
    Module::rendered(&template.name, &template)
}

/// Each VC of each receiver's ejector.
pub fn sink_buffers(design: &Design, kind: &TileKind) -> Vec<Outlet> {
    let program = &design.analysis.program;
    let of_lane = |lane: usize| {
        (0..program.ejection_vcs).map(move |vc| Outlet {
            output: lane % kind.receivers,
            vc: lane / kind.receivers * program.vcs + vc,
            waits: Some(format!("eject{lane}_waits[{vc}]")),
        })
    };
    (0..design.networks() * kind.receivers).flat_map(of_lane).collect()
}

/// An ejector reads combinationally.
pub fn ejector_storage(design: &Design) -> Storage {
    Some(design.analysis.spec.router.storage).filter(|storage| !storage.is_clocked()).unwrap_or(Storage::Auto)
}

/// The wires of one of `count` endpoints in all virtual networks, such as `{inject2_valid, inject0_valid}`.
fn of_lanes(design: &Design, prefix: &str, count: usize, endpoint: usize, role: &str) -> String {
    concatenation((0..design.networks()).map(|network| format!("{prefix}{}_{role}", network * count + endpoint)))
}

fn router_connections(design: &Design, kind: &TileKind) -> Connections {
    let mut connections = Connections::clocked("clk_i", "rst_ni");
    connections.pass(core::pins(kind));
    let sides = [
        ("in", design.link_in_signals(), "inject", kind.senders, kind.links_in),
        ("out", design.link_out_signals(), "eject", kind.receivers, kind.links_out),
    ];
    for (side, signals, adapter, endpoints, links) in sides {
        for signal in signals {
            let local = (0..endpoints).map(|n| match &*signal.name {
                "flit" if side == "in" && design.networks() > 1 => format!("merged{n}_flit"),
                "flit" => format!("{adapter}{n}_flit"),
                role => of_lanes(design, adapter, endpoints, n, role),
            });
            let remote = (0..links).map(|n| {
                let diverted = addition::of(design).find_map(|addition| addition.router_wire(side, n, &signal));
                diverted.unwrap_or_else(|| signal.inner(&format!("{side}{n}_")).name)
            });
            connections.add(signal.inner(&format!("{side}_")).name, concatenation(local.chain(remote)));
        }
    }
    addition::of(design).for_each(|addition| addition.connect_router(&mut connections));
    connections
}
