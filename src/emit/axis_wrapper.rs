//! The wrapper with one named port per signal, for block designs and verification libraries.

mod bench;
mod converter;
mod lanes;

use std::collections::BTreeMap;

use askama::Template;

use super::library::sources;
use super::verilog::{Connections, concatenation, declaration, range};
use super::{FileSet, Module, constraints};
use crate::design::{Design, Signal};
use lanes::{COLLECTIVE_SIDES, Clock, Interface, Lane, Ports, SIDES};

const CONVERTER_MODULES: &[(&str, &str)] =
    sources!["templates/rtl/streams": "beat_limiter", "downsizer", "stream_converter", "upsizer"];
const BENCH_MODULES: &[(&str, &str)] = sources!["testbenches/streams": "tb_lane", "tb_rounds"];
/// Some tools limit the length of a string, so a clock with more interfaces than this is left unassociated.
const MOST_ASSOCIATED: usize = 512;
pub(super) const MONITOR_INTERFACE: &str = "s_axil";
/// A dual-plane fabric's addition to AXI4-Stream.
const NONSTANDARD: &str = "terror";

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

/// Adds the wrapper of a plain stream fabric. With converters, its bench takes the place of the fabric's.
pub(super) fn add(files: &mut FileSet, design: &Design) {
    let ports = Ports::new(design, design.top_signals(), design.networks());
    files.add_module(design, "rtl", module(design, &ports));
    let clocks: Vec<_> = ports.clocks().into_iter().filter_map(|clock| clock.0).collect();
    constraints::add(files, design, &clocks);
    if !design.analysis.spec.stream_endpoints.is_empty() {
        converter::add(files, design, &ports);
        bench::add(files, design, &ports);
    }
}

/// The wrapper of a top module that has these ports, and one lane for each endpoint.
pub(super) fn around(design: &Design, top_signals: Vec<Signal>) -> Module {
    module(design, &Ports::new(design, top_signals, 1))
}

pub(super) fn parts(design: &Design) -> Vec<(String, usize)> {
    let spec = &design.analysis.spec;
    let mut counts = BTreeMap::new();
    for endpoint in &spec.stream_endpoints {
        *counts.entry(converter::name(design, endpoint)).or_default() += spec.stream.virtual_networks;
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
        let is_scalar = ["tvalid", "tready", "tlast", NONSTANDARD].contains(&signal.name.as_str());
        let logical = (signal.name != NONSTANDARD).then(|| signal.name.to_uppercase());
        (logical, if is_scalar { text.replace("[0:0] ", "") } else { text })
    };
    interface.signals.iter().map(declare).collect()
}

/// The declaration of a port that is no stream's. Those of the monitor's interface get its attributes.
pub(super) fn other_port(signal: &Signal) -> String {
    let text = declaration(signal, 0);
    let Some(name) = signal.name.strip_prefix(MONITOR_INTERFACE).and_then(|rest| rest.strip_prefix('_')) else {
        return text;
    };
    let info = format!("xilinx.com:interface:aximm:1.0 {MONITOR_INTERFACE} {}", name.to_uppercase());
    let protocol = if name == "awvalid" { "(* X_INTERFACE_PARAMETER = \"PROTOCOL AXI4LITE\" *)\n    " } else { "" };
    format!("(* X_INTERFACE_INFO = \"{info}\" *)\n    {protocol}{}", text.replace("[0:0] ", ""))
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
        let monitor = design.analysis.spec.monitor.filter(|_| clock.0.is_none()).map(|_| MONITOR_INTERFACE);
        let names: Vec<_> = on_it.map(|interface| interface.name.as_str()).chain(monitor).collect();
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
