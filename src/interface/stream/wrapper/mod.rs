//! The wrapper with one named port per signal, for block designs and verification libraries.

mod bench;
mod converter;
mod lanes;

use std::collections::BTreeMap;

use askama::Template;

use crate::design::{Design, Signal};
use crate::emit::integration::ports_in;
use crate::emit::library::sources;
use crate::emit::verilog::{Connections, concatenation, declaration, range};
use crate::emit::vivado::{control_buses, other_port};
use crate::emit::{FileSet, Module};
use crate::plan::Clock;
pub use bench::add as add_bench;
pub use converter::add_area;
pub use lanes::Ports;
use lanes::{COLLECTIVE_SIDES, ERROR, Interface, Lane, SIDES};

const CONVERTER_MODULES: &[(&str, &str)] =
    sources!["templates/rtl/streams": "beat_limiter", "downsizer", "stream_converter", "upsizer"];
const BENCH_MODULES: &[(&str, &str)] = sources!["testbenches/streams": "tb_lane", "tb_rounds"];
/// Some tools limit the length of a string, so a clock with more interfaces than this is left unassociated.
const MOST_ASSOCIATED: usize = 512;

#[derive(Template)]
#[template(path = "design/axis_wrapper.v")]
struct Wrapper<'a> {
    design: &'a str,
    /// Each clock, its reset, and its interfaces.
    clocks: Vec<(String, String, String)>,
    /// Each interface's name, and its signals' logical names and declarations.
    interfaces: Vec<(String, Vec<Declaration>)>,
    others: String,
    converters: Vec<ConverterInstance>,
    /// Where some converter cuts packets, the range of `too_long` and the converters' part of it.
    cuts: Option<(String, String)>,
    connections: Connections,
}

type Declaration = (Option<String>, String);

struct ConverterInstance {
    module: String,
    lane: String,
    /// The streams between it and the fabric, with their ranges.
    wires: Vec<(String, String)>,
    connections: Connections,
}

/// Adds the wrapper and its converters, and gives its ports.
pub fn add(files: &mut FileSet, design: &Design, ports: &Ports) -> Vec<Signal> {
    converter::add(files, design, ports);
    let wrapper = module(design, ports);
    let signals = ports_in(&wrapper.text);
    files.add_module(design, "rtl", wrapper);
    signals
}

/// Each endpoint has so many virtual networks.
pub fn parts(design: &Design, networks: usize) -> Vec<(String, usize)> {
    let spec = &design.analysis.spec;
    let mut counts = BTreeMap::new();
    for endpoint in &spec.converters {
        *counts.entry(converter::name(design, endpoint)).or_default() += networks;
    }
    counts.into_iter().collect()
}

/// The wire that the fabric has for one signal of a lane.
fn inner_wire(lane: &Lane, side: &str, signal: &str) -> String {
    format!("{}{}_{signal}", if lane.converter.is_some() { "link_" } else { "" }, lane.interface(side))
}

/// The wire on which a lane's converter tells of a packet that it has cut.
fn cut_wire(design: &Design, lane: &Lane) -> Option<String> {
    converter::own_limit(design, lane.converter?).map(|_| format!("{}_too_long", lane.name))
}

fn declarations(interface: &Interface) -> Vec<Declaration> {
    let declare = |signal: &Signal| {
        let text = declaration(&interface.port(signal), 0);
        let is_scalar = ["tvalid", "tready", "tlast", ERROR].contains(&signal.name.as_str());
        let logical = (signal.name != ERROR).then(|| signal.name.to_uppercase());
        (logical, if is_scalar { text.replace("[0:0] ", "") } else { text })
    };
    interface.signals.iter().map(declare).collect()
}

fn module(design: &Design, ports: &Ports) -> Module {
    let interfaces = ports.interfaces();
    let mut connections = Connections::default();
    for clock in &ports.fabric_clocks {
        [clock.port(), clock.reset()].into_iter().for_each(|name| connections.add(&name, &name));
    }
    for (side, signal) in SIDES.into_iter().flat_map(|side| ports.inner(side).iter().map(move |s| (side, &s.name))) {
        let lanes = ports.lanes.iter().map(|lane| inner_wire(lane, side, signal));
        connections.add(format!("{side}_{signal}"), concatenation(lanes));
    }
    for (side, signals) in COLLECTIVE_SIDES.into_iter().zip(&ports.collective_streams) {
        for Signal { name, .. } in signals {
            connections
                .add(format!("{side}_{name}"), concatenation((0..ports.ids).map(|id| format!("{side}_n{id}_{name}"))));
        }
    }
    let cuts: Vec<_> = ports.lanes.iter().map(|lane| cut_wire(design, lane)).collect();
    let cuts = cuts
        .iter()
        .any(Option::is_some)
        .then(|| (range(cuts.len()), concatenation(cuts.iter().map(|wire| wire.clone().unwrap_or("1'b0".to_owned())))));
    for Signal { name, .. } in &ports.others {
        connections.add(name, if name == "too_long" && cuts.is_some() { "link_too_long" } else { name });
    }
    let clock = |clock: Clock| {
        let on_it = interfaces.iter().filter(|interface| interface.clock == clock);
        let buses = control_buses(design, &ports.others, &clock);
        let names: Vec<_> = on_it.map(|interface| interface.name.as_str()).chain(buses).collect();
        (clock.port(), clock.reset(), if names.len() <= MOST_ASSOCIATED { names.join(":") } else { String::new() })
    };
    let template = Wrapper {
        design: design.name(),
        clocks: ports.clocks().into_iter().map(clock).collect(),
        interfaces: interfaces.iter().map(|interface| (interface.name.clone(), declarations(interface))).collect(),
        others: ports.others.iter().map(other_port).collect::<Vec<_>>().join(",\n    "),
        converters: ports.lanes.iter().filter_map(|lane| converter_instance(design, ports, lane)).collect(),
        cuts,
        connections,
    };
    Module::rendered(&format!("{}_axis", design.name()), &template)
}

fn converter_instance(design: &Design, ports: &Ports, lane: &Lane) -> Option<ConverterInstance> {
    let endpoint = lane.converter?;
    let mut connections = Connections::clocked(&lane.fabric_clock.port(), &lane.fabric_clock.reset());
    if endpoint.clock.is_some() {
        connections.add("endpoint_clk_i", lane.clock().port());
        connections.add("endpoint_rst_ni", lane.clock().reset());
    }
    let mut wires = Vec::new();
    for (side, signal) in SIDES.into_iter().flat_map(|side| ports.inner(side).iter().map(move |s| (side, s))) {
        let wire = inner_wire(lane, side, &signal.name);
        connections.add(converter::outer_port(side, signal).name, format!("{}_{}", lane.interface(side), signal.name));
        connections.add(converter::inner_port(side, signal).name, &wire);
        wires.push((range(signal.width), wire));
    }
    if let Some(wire) = cut_wire(design, lane) {
        connections.add("too_long_o", &wire);
        wires.push((range(1), wire));
    }
    Some(ConverterInstance { module: converter::name(design, endpoint), lane: lane.name.clone(), wires, connections })
}
