//! One router with named link ports, and wrappers that loop a router's links back for timing.

use std::collections::HashMap;

use askama::Template;

use crate::addition::tree;
use crate::analysis::{FlitField, Holds};
use crate::design::{Design, Direction, Pin, Signal, TileKind};
use crate::emit::verilog::{Connections, concatenation, literal, ports, range};
use crate::emit::{Module, render, router_name, single_router_name, tile_name};
use crate::topology::Port;

#[derive(Template)]
#[template(path = "design/single_router.v")]
struct SingleRouter<'a> {
    design: &'a Design,
    name: String,
    id: usize,
    protocol: String,
    view_width: usize,
    inner_module: String,
    /// Each parameter's declaration.
    parameters: Vec<String>,
    /// Each field of a flit: its bits, name and meaning.
    fields: Vec<(String, String, &'static str)>,
    ports: String,
    tree: String,
    connections: Connections,
}

#[derive(Template)]
#[template(path = "design/looped.v")]
struct Looped {
    inner_module: String,
    ports: String,
    connections: Connections,
}

/// The signals of each port of a router, inputs first, and then those of any collective lanes.
fn port_signals(design: &Design, kind: &TileKind) -> Vec<Vec<Signal>> {
    let router = &design.analysis.topology.routers[kind.routers[0]];
    let named = |port: &Port, side: &str, [local, link]: [Vec<Signal>; 2]| {
        let signals = if port.link().is_some() { link } else { local };
        signals.iter().map(|signal| signal.inner(&format!("{}_{side}_", port.name))).collect()
    };
    let inputs =
        router.inputs.iter().map(|port| named(port, "in", [design.link_in_signals(), design.wire_in_signals()]));
    let outputs =
        router.outputs.iter().map(|port| named(port, "out", [design.link_out_signals(), design.wire_out_signals()]));
    inputs.chain(outputs).chain(design.tile_group_signals(kind)).collect()
}

pub fn module(design: &Design, kind: &TileKind) -> Module {
    let (topology, id) = (&design.analysis.topology, kind.routers[0]);
    let mut connections = Connections::clocked("clk_i", "rst_ni");
    // What stands here for each port of a tile.
    let mut renamed = HashMap::new();
    let mut parameters = Vec::new();
    for pin in kind.router_pins().iter().chain(tree::pins(kind)) {
        let Signal { name, width, .. } = pin.signal();
        let parameter = name.trim_end_matches("_i").to_uppercase();
        parameters.push(format!("{} {parameter} = {}", range(width), literal(width, &pin.value(topology, id))));
        renamed.insert(name, parameter);
    }
    kind.router_pins().iter().map(Pin::signal).for_each(|pin| connections.add(&pin.name, &renamed[&pin.name]));
    let groups = port_signals(design, kind);
    let (inputs, outputs) = groups[..kind.inputs() + kind.outputs()].split_at(kind.inputs());
    let sides = [
        ("in", design.link_in_signals(), inputs, kind.senders),
        ("out", design.link_out_signals(), outputs, kind.receivers),
    ];
    for (side, signals, groups, endpoints) in sides {
        for (index, signal) in signals.iter().enumerate() {
            let wire = |(port, group): (usize, &Vec<Signal>)| match port.checked_sub(endpoints) {
                Some(link) if kind.tree.is_some() => {
                    renamed.insert(signal.inner(&format!("{side}{link}_")).name, group[index].name.clone());
                    tree::router_wire(side, link, signal)
                }
                _ => group[index].name.clone(),
            };
            connections.add(signal.inner(&format!("{side}_")).name, concatenation(groups.iter().enumerate().map(wire)));
        }
    }
    design.analysis.spec.monitor.iter().for_each(|_| connections.add("view_o", "unused_view"));
    let template = SingleRouter {
        design,
        name: single_router_name(design),
        id,
        protocol: super::kind(design).protocol(design, kind).trim_end().to_owned(),
        view_width: design.router_view_width(kind),
        inner_module: router_name(design, kind),
        parameters,
        fields: flit_fields(design),
        ports: ports(&["clk_i", "rst_ni"], &groups),
        tree: tree::instance(design, kind, false, |signal| renamed.get(&signal.name).unwrap_or(&signal.name).clone()),
        connections,
    };
    Module::rendered(&template.name, &template)
}

fn flit_fields(design: &Design) -> Vec<(String, String, &'static str)> {
    let describe = |FlitField { holds, name, low, width }| {
        let (prefix, meaning) = match holds {
            Holds::Data | Holds::Keep | Holds::User => ("t", "carried unchanged"),
            Holds::Source => ("", "the sender's id, which must be one that can reach the port"),
            Holds::Routing => ("", "routing; the same on every flit of a packet"),
            Holds::Age => ("", "on a local input, held at the weight less one"),
            Holds::Last => ("", "set on a packet's last flit"),
        };
        (format!("{:12}", format!("[{}:{low}]", low + width - 1)), format!("{:12}", format!("{prefix}{name}")), meaning)
    };
    design.analysis.flit_fields().into_iter().filter(|field| field.width > 0).map(describe).collect()
}

/// The text of `<name>_router_looped`.
pub fn looped_router(design: &Design) -> String {
    let kind = design.single_router();
    let groups = port_signals(design, &kind);
    looped(design, &kind, single_router_name(design), groups, (kind.senders, kind.inputs() + kind.receivers))
}

/// The text of `<tile>_looped`.
pub fn looped_tile(design: &Design, kind: &TileKind) -> String {
    let mut groups = design.tile_signals(kind);
    groups.push(kind.pins.iter().map(Pin::signal).collect());
    groups.push(design.tile_monitor_signals(kind));
    groups.extend(design.tile_group_signals(kind));
    let first_link = design.networks() * (kind.senders + kind.receivers);
    looped(design, kind, tile_name(design, kind), groups, (first_link, first_link + kind.links_in))
}

/// `first` holds the indices in `groups` of the first link in and the first link out.
fn looped(design: &Design, kind: &TileKind, module: String, groups: Vec<Vec<Signal>>, first: (usize, usize)) -> String {
    let mut drivers = HashMap::new();
    for (output, input) in opposite_links(design, kind) {
        for (out, into) in groups[first.1 + output].iter().zip(&groups[first.0 + input]) {
            let (driver, driven) = if out.direction == Direction::Out { (out, into) } else { (into, out) };
            drivers.insert(driven.name.clone(), driver.name.clone());
        }
    }
    let mut connections = Connections::clocked("clk_i", "rst_ni");
    for signal in groups.iter().flatten() {
        connections.add(&signal.name, drivers.get(&signal.name).unwrap_or(&signal.name));
    }
    let open: Vec<_> = groups.into_iter().flatten().filter(|signal| !drivers.contains_key(&signal.name)).collect();
    render(&Looped { inner_module: module, ports: ports(&["clk_i", "rst_ni"], &[open]), connections })
}

/// Pairs each link out with the link in that its far end enters by, or else with any that is left.
fn opposite_links(design: &Design, kind: &TileKind) -> Vec<(usize, usize)> {
    let topology = &design.analysis.topology;
    let router = &topology.routers[kind.routers[0]];
    let mut free: Vec<_> = router.inputs[kind.senders..].iter().map(|port| &port.name).enumerate().collect();
    let pair = |(output, link): (usize, usize)| {
        let far = topology.links[link].to;
        let entry = &topology.routers[far.router].inputs[far.port].name;
        let place = free.iter().position(|input| input.1 == entry).unwrap_or(0);
        (!free.is_empty()).then(|| (output, free.remove(place).0))
    };
    router.links_out().enumerate().filter_map(pair).collect()
}
