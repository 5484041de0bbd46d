//! The tile and the router module of every kind without VCs. Only the core within them differs.

mod tile;

use askama::Template;

use super::alone;
use crate::design::{Design, Pin, Signal, TileKind, Widths};
use crate::emit::library::sources;
use crate::emit::route_logic::{self, hop_name, in_port_numbers, in_port_width};
use crate::emit::verilog::{Connections, ports};
use crate::emit::{Module, router_name};

/// What such a tile has beside its router.
pub const ADAPTERS: [&[(&str, &str)]; 2] =
    [sources!["templates/rtl/elastic": "elastic_injector"], sources!["templates/rtl": "packet_limiter", "random"]];

pub struct Core {
    /// Each starts a sentence: of the tile's comment, and of the router's.
    pub title: &'static str,
    pub about: String,
    pub module: &'static str,
    pub parameters: Connections,
    /// Its inputs for constants, each with its value in terms of the router's pins.
    pub pins: Vec<(&'static str, String)>,
    /// Whether it takes each flit's route from the route logic, and shows a monitor what waits.
    pub is_routed: bool,
    /// Whether it gives a packet's later beats the first one's header, and cuts the packet, by itself.
    pub keeps_destination: bool,
}

#[derive(Template)]
#[template(path = "design/plain_router.v")]
struct Router<'a> {
    design: &'a str,
    name: String,
    route_module: String,
    kind: &'a TileKind,
    core: &'a Core,
    widths: Widths,
    ports: String,
    route_pins: Vec<Signal>,
    in_port_width: Option<usize>,
    in_port_numbers: String,
    choices: usize,
    has_view: bool,
    connections: Connections,
}

/// The generated modules of each kind of tile.
pub fn tile_modules(design: &Design, core_of: impl Fn(&TileKind) -> Core) -> Vec<Module> {
    let of_kind = |kind| {
        let core = core_of(kind);
        let header = (kind.senders > 0).then(|| route_logic::injection(design, kind));
        router(design, kind, &core).into_iter().chain([tile::module(design, kind, &core)]).chain(header)
    };
    design.kinds.iter().flat_map(of_kind).collect()
}

/// Those of the best-connected router as a top module.
pub fn lone_router(design: &Design, core_of: impl Fn(&TileKind) -> Core) -> Vec<Module> {
    let kind = design.single_router();
    [router(design, &kind, &core_of(&kind)), vec![alone::module(design, &kind)]].concat()
}

/// The router's module, after any route logic.
fn router(design: &Design, kind: &TileKind, core: &Core) -> Vec<Module> {
    let side = |prefix, signals: Vec<Signal>, count: usize| {
        signals.iter().map(|signal| Signal { width: signal.width * count, ..signal.inner(prefix) }).collect()
    };
    let inputs = side("in_", design.link_in_signals(), kind.inputs());
    let outputs = side("out_", design.link_out_signals(), kind.outputs());
    let view = Vec::from_iter(design.router_view(kind));
    let template = Router {
        design: design.name(),
        name: router_name(design, kind),
        route_module: hop_name(design, kind),
        kind,
        core,
        widths: design.widths,
        has_view: !view.is_empty(),
        connections: connections(core, !view.is_empty()),
        ports: ports(
            &["clk_i", "rst_ni"],
            &[kind.router_pins().iter().map(Pin::signal).collect(), inputs, outputs, view],
        ),
        route_pins: Pin::of(&kind.hop).iter().map(Pin::signal).collect(),
        in_port_width: in_port_width(kind),
        in_port_numbers: in_port_numbers(kind),
        choices: design.analysis.program.choices.len(),
    };
    let route = core.is_routed.then(|| route_logic::hop(design, kind));
    route.into_iter().chain([Module::rendered(&template.name, &template)]).collect()
}

fn connections(core: &Core, has_view: bool) -> Connections {
    let mut connections = Connections::clocked("clk_i", "rst_ni");
    core.pins.iter().for_each(|(port, value)| connections.add(*port, value));
    ["in_valid_i", "in_ready_o"].into_iter().for_each(|port| connections.add(port, port));
    if core.is_routed {
        connections.add("in_route_i", "in_route");
    }
    connections.add("in_flit_i", if core.is_routed { "in_flit" } else { "in_flit_i" });
    ["out_valid_o", "out_ready_i", "out_flit_o"].into_iter().for_each(|port| connections.add(port, port));
    for wire in ["holds", "takes"].into_iter().filter(|_| core.is_routed) {
        connections.add(format!("{wire}_o"), format!("{}{wire}", if has_view { "" } else { "unused_" }));
    }
    connections
}
