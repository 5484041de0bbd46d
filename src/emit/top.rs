//! The top module: a tile for each router, and the links between them. With chiplets, those are in a module for each die.

use askama::Template;

use super::instances::Instances;
use super::verilog::{Connections, concatenation, literal, ports, slice};
use super::{Module, links, render, tile_name};
use crate::addition::{self, Placed};
use crate::design::{Design, Direction, Signal, TileKind};
use crate::topology::Topology;

const CLOCKING: [&str; 2] = ["clk", "rst_n"];

#[derive(Template)]
#[template(path = "design/top.v")]
struct About<'a> {
    design: &'a Design,
    remark: &'a str,
}

/// The start of the names of a link's wires, such as `r1_east`.
pub fn link_name(topology: &Topology, link: usize) -> String {
    let from = topology.links[link].from;
    format!("r{}_{}", from.router, topology.output_name(from))
}

/// Where a router's tile and the wires that leave it are, below the fabric: nothing, or such as `u_die1.`.
pub fn scope_of(design: &Design, router: usize) -> String {
    let die = design.analysis.links.dies[router];
    design.analysis.spec.link.chiplets.as_ref().map_or(String::new(), |_| format!("u_die{die}."))
}

fn grouped(signals: &[Signal]) -> Vec<Vec<Signal>> {
    let side = |signal: &Signal| signal.name.split_once("_axis_").map(|parts| parts.0.to_owned());
    signals.chunk_by(|a, b| side(a) == side(b)).map(<[_]>::to_vec).collect()
}

/// A module with the header comment of a network's, and nothing in it. `remark` is a further sentence.
pub fn empty_top(design: &Design, name: String, signals: &[Signal], remark: &str) -> Instances {
    let about = render(&About { design, remark }).trim_end().to_owned();
    Instances { about, name, ports: ports(&CLOCKING, &grouped(signals)), ..Instances::default() }
}

/// The top first, then any dies.
pub fn modules(design: &Design) -> Vec<Module> {
    let topology = &design.analysis.topology;
    let mut top = empty_top(design, design.fabric_name(), &design.top_signals(), "");
    let is_in_a_die = |id| design.analysis.spec.link.chiplets.is_some() && is_connected(topology, id);
    tie_off(&mut top, design, (0..topology.endpoint_ids).filter(|&id| !is_in_a_die(id)), |lane| lane);
    let mut dies = Vec::new();
    if design.analysis.spec.link.chiplets.is_some() {
        dies.extend(design.built_dies().into_iter().map(|die| add_die(&mut top, design, die)));
        // Pruning or faults can leave a die without a router.
        let used: Vec<_> = design.built_dies().into_iter().map(|die| design.clock_of_die(die)).collect();
        let clocks = (0..design.clocked_dies().end.max(1)).map(|die| design.clock_of_die(die));
        top.ignored_inputs.extend(clocks.filter(|clock| !used.contains(clock)).flat_map(|clock| clock.ports()));
    } else {
        fill(&mut top, design, 0, |lane| lane);
        top.ignored_inputs.extend(design.clock_of_die(0).ports().into_iter().filter(|_| design.kinds.is_empty()));
    }
    [top.module()].into_iter().chain(dies).collect()
}

fn is_connected(topology: &Topology, id: usize) -> bool {
    topology.sends(id) || topology.receives(id)
}

/// Ties off the ports of those of these endpoints that do not send, or do not receive.
fn tie_off(module: &mut Instances, design: &Design, ids: impl Iterator<Item = usize>, place: impl Fn(usize) -> usize) {
    let topology = &design.analysis.topology;
    let ids: Vec<_> = ids.filter(|&id| !topology.sends(id) || !topology.receives(id)).collect();
    let ports =
        [(design.lanes_of(ids.iter().copied()), design.signals_of_lanes(1)), (ids, design.added_lane_signals(1))];
    let lanes = ports.iter().flat_map(|(lanes, signals)| lanes.iter().map(move |&lane| (lane, signals)));
    for (lane, signal) in lanes.flat_map(|(lane, signals)| signals.iter().map(move |signal| (lane, signal))) {
        let (id, wire) = (lane % topology.endpoint_ids, slice(&signal.name, place(lane), signal.width));
        match signal.direction {
            _ if signal.name.starts_with("m_axis_") && topology.receives(id) => {}
            _ if !signal.name.starts_with("m_axis_") && topology.sends(id) => {}
            Direction::Out => module.idle_outputs.push((wire, signal.width)),
            Direction::In => module.ignored_inputs.push(wire),
        }
    }
}

/// Puts a die in the top, and gives its module.
fn add_die(top: &mut Instances, design: &Design, die: usize) -> Module {
    let (topology, plan) = (&design.analysis.topology, &design.analysis.links);
    let on_die = topology.endpoints.iter().filter(|end| plan.dies[end.injects.router] == die);
    let endpoints: Vec<_> = on_die.map(|end| end.id).filter(|&id| is_connected(topology, id)).collect();
    let lanes = design.lanes_of(endpoints.iter().copied());
    let mut connections = Connections::default();
    CLOCKING.into_iter().zip(design.clock_of_die(die).ports()).for_each(|(port, wire)| connections.add(port, wire));
    let mut groups = Vec::new();
    if !lanes.is_empty() {
        groups = grouped(&[design.signals_of_lanes(lanes.len()), design.added_lane_signals(endpoints.len())].concat());
        for (lanes, signals) in [(&lanes, design.signals_of_lanes(1)), (&endpoints, design.added_lane_signals(1))] {
            for Signal { name, width, .. } in signals {
                connections.add(&name, concatenation(lanes.iter().map(|&lane| slice(&name, lane, width))));
            }
        }
    }
    let (own, outer): (Vec<_>, Vec<_>) = design.added_die_signals(die).into_iter().unzip();
    own.iter().zip(outer).for_each(|(port, wire)| connections.add(&port.name, wire.name));
    groups.push(own);
    let mut senders = std::collections::BTreeSet::new();
    for (id, link) in topology.links.iter().enumerate() {
        let (from, to) = (plan.dies[link.from.router], plan.dies[link.to.router]);
        if (from == die) != (to == die) {
            let named = |s: Signal| Signal { name: format!("{}_{}", link_name(topology, id), s.name), ..s };
            let wires: Vec<_> = links::wire_signals(design, &plan.shapes[id]).into_iter().map(named).collect();
            wires.iter().filter(|_| from == die).for_each(|wire| top.declare(wire.width, &[&wire.name]));
            connections.pass(wires.clone());
            groups.push(wires.into_iter().map(|wire| if from == die { wire } else { wire.reversed() }).collect());
            senders.extend((to == die && plan.shapes[id].crosses_clocks).then_some(from));
        }
    }
    for sender in senders {
        forwarded(sender)
            .into_iter()
            .zip(design.clock_of_die(sender).ports())
            .for_each(|(port, wire)| connections.add(port, wire));
        groups.push(forwarded(sender).map(|name| Signal::input(name, 1)).to_vec());
    }
    let mut module = Instances {
        about: format!(
            "// Die {die}. Its lanes are those of endpoints {}, in that order.\n\
             // The wires of a link to another die run on the clock of the die that sends the flits.",
            super::verilog::wrapped(&endpoints.iter().map(usize::to_string).collect::<Vec<_>>())
                .replace("\n          ", "\n// ")
        ),
        name: format!("{}_die{die}", design.stem()),
        ports: ports(&CLOCKING, &groups),
        ..Instances::default()
    };
    let place = |lane| lanes.partition_point(|&other| other < lane);
    tie_off(&mut module, design, endpoints.into_iter(), place);
    fill(&mut module, design, die, place);
    top.add(module.name.clone(), format!("u_die{die}"), connections);
    module.module()
}

/// A die's names for the clock and reset that come with another's flits.
fn forwarded(die: usize) -> [String; 2] {
    [format!("clk_die{die}"), format!("rst_die{die}_n")]
}

/// Adds the tiles and links of one die. `place` gives a lane's place in the module's ports.
fn fill(module: &mut Instances, design: &Design, die: usize, place: impl Fn(usize) -> usize) {
    let (topology, plan) = (&design.analysis.topology, &design.analysis.links);
    module.added = addition::of(design).map(|addition| addition.die_text(design, die)).collect();
    for (router, kind) in design.tiles().into_iter().filter(|tile| plan.dies[tile.0] == die) {
        let kind = &design.kinds[kind];
        module.add(tile_name(design, kind), format!("u_r{router}"), tile_connections(design, kind, router, &place));
    }
    let (signals, kinds) = (design.wire_in_signals(), design.link_kinds());
    for (id, (link, shape)) in topology.links.iter().zip(&plan.shapes).enumerate() {
        let (from, to) = (plan.dies[link.from.router], plan.dies[link.to.router]);
        let [near, far] = [link_name(topology, id), far_name(design, id)];
        for end in [(from == die).then_some(&near), (to == die && far != near).then_some(&far)].into_iter().flatten() {
            module.declare(signals[0].width, &[&format!("{end}_valid"), &format!("{end}_{}", signals[2].name)]);
            module.declare(signals[1].width, &[&format!("{end}_flit")]);
        }
        let at = |end: &str, signal: &Signal| format!("{end}_{}", signal.name);
        if (from == die) != (to == die) {
            let end = if from == die { &near } else { &far };
            let half = links::half(design, shape, from == die, format!("u_{near}"), |s| at(end, s), |s| at(&near, s));
            let [clock, reset] = if shape.crosses_clocks { forwarded(from) } else { CLOCKING.map(String::from) };
            module.instances.push(links::clocked(half, CLOCKING, (to == die).then_some([&clock, &reset])));
        } else if let Some(kind) = kinds.iter().position(|kind| from == die && kind.0 == *shape) {
            let mut connections = Connections::clocked("clk", "rst_n");
            for (ports, end) in links::signals(design).into_iter().zip([&near, &far]) {
                ports.into_iter().zip(&signals).for_each(|(port, signal)| connections.add(port.name, at(end, signal)));
            }
            module.add(links::name(design, kind), format!("u_{near}"), connections);
        }
    }
}

/// The start of the names of a link's wires at the router that it enters.
pub fn far_name(design: &Design, link: usize) -> String {
    let suffix = if design.analysis.links.shapes[link].is_plain() { "" } else { "_far" };
    format!("{}{suffix}", link_name(&design.analysis.topology, link))
}

fn tile_connections(design: &Design, kind: &TileKind, router: usize, place: impl Fn(usize) -> usize) -> Connections {
    let topology = &design.analysis.topology;
    let mut connections = Connections::clocked("clk", "rst_n");
    for pin in &kind.pins {
        let Signal { name, width, .. } = pin.signal();
        connections.add(name, literal(width, &pin.value(topology, router)));
    }
    let ports = &topology.routers[router];
    let lanes = [("s_axis_", design.lanes_of(ports.senders())), ("m_axis_", design.lanes_of(ports.receivers()))];
    let mut groups = design.tile_signals(kind).into_iter();
    for (prefix, lanes) in lanes {
        for (lane, signal) in
            lanes.into_iter().zip(&mut groups).flat_map(|(lane, group)| group.into_iter().map(move |s| (lane, s)))
        {
            let prefix = if signal.role().starts_with("too_") || signal.role() == "bad_dest" { "" } else { prefix };
            connections.add(&signal.name, slice(&format!("{prefix}{}", signal.role()), place(lane), signal.width));
        }
    }
    let links = ports
        .links_in()
        .map(|link| far_name(design, link))
        .chain(ports.links_out().map(|link| link_name(topology, link)));
    for (link, group) in links.zip(groups) {
        group.iter().for_each(|signal| connections.add(&signal.name, format!("{link}_{}", signal.role())));
    }
    let placed = Placed { design, kind, router, place: &place };
    addition::of(design).for_each(|addition| addition.connect_tile(&mut connections, &placed));
    connections
}
