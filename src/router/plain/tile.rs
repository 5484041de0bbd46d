//! A kind of tile: a router whose endpoint ports have ready and valid, and the logic that puts a header on its senders' beats.

use askama::Template;

use super::Core;
use crate::addition;
use crate::design::{Design, Pin, Signal, TileKind, Widths};
use crate::emit::verilog::{Connections, concatenation, ports};
use crate::emit::{Module, route_logic, router_name, tile_name};

#[derive(Template)]
#[template(path = "design/plain_tile.v")]
struct Tile<'a> {
    design: &'a str,
    core: &'a Core,
    ready_follows_links: bool,
    name: String,
    router_module: String,
    header_module: String,
    widths: Widths,
    ports: String,
    built_in: String,
    header_pins: Vec<Signal>,
    /// For each sender, its destination and whether that is a good one.
    destinations: Vec<[String; 2]>,
    checks_senders: bool,
    longest_packet: Option<usize>,
    /// Each sender's and receiver's beat, as a concatenation of its ports.
    sent_beats: Vec<String>,
    received_beats: Vec<String>,
    router_connections: Connections,
    /// The additions' text, before the router and after it.
    before: String,
    after: String,
}

pub fn module(design: &Design, kind: &TileKind, core: &Core) -> Module {
    let beat = |prefix: String, suffix: &str, id: String| {
        let payload = design.payload_signals().into_iter().map(|signal| format!("{prefix}_{}_{suffix}", signal.name));
        concatenation(payload.chain([id]))
    };
    let ejected = (0..kind.receivers).map(|n| format!("(eject{n}_valid && eject{n}_ready)"));
    let sent = kind.buffers.have_ready[1][kind.receivers..].iter().enumerate().map(|(n, &has_ready)| {
        if has_ready { format!("(out{n}_valid_o && out{n}_ready_i)") } else { format!("out{n}_valid_o") }
    });
    let leaving: Vec<_> = ejected.chain(sent).collect();
    let (before, after): (Vec<_>, Vec<_>) = addition::of(design).map(|it| it.tile_text(design, kind, &leaving)).unzip();
    let mut groups = vec![kind.pins.iter().map(Pin::signal).collect()];
    groups.extend(design.tile_signals(kind));
    groups.extend(design.added_tile_signals(kind));
    let template = Tile {
        design: design.name(),
        core,
        ready_follows_links: crate::router::kind(design).ready_follows_links(),
        name: tile_name(design, kind),
        router_module: router_name(design, kind),
        header_module: route_logic::injection_name(design, kind),
        widths: design.widths,
        ports: ports(&["clk_i", "rst_ni"], &groups),
        built_in: design.built_in_text(kind),
        destinations: (0..kind.senders).map(|lane| design.destination_text(kind, lane)).collect(),
        header_pins: Pin::of(&kind.injection).iter().map(Pin::signal).collect(),
        checks_senders: design.checks_senders(),
        longest_packet: design.analysis.spec.stream.max_packet_flits.filter(|_| design.checks_senders()),
        sent_beats: (0..kind.senders).map(|n| beat(format!("s{n}"), "i", format!("s{n}_id_i"))).collect(),
        received_beats: (0..kind.receivers).map(|n| beat(format!("m{n}"), "o", format!("m{n}_tid_o"))).collect(),
        router_connections: router_connections(design, kind),
        before: before.concat(),
        after: after.concat(),
    };
    Module::rendered(&template.name, &template)
}

fn router_connections(design: &Design, kind: &TileKind) -> Connections {
    let mut connections = Connections::clocked("clk_i", "rst_ni");
    connections.pass(kind.router_pins().iter().map(Pin::signal));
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
    addition::of(design).for_each(|addition| addition.connect_router(&mut connections));
    connections
}
