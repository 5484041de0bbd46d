//! A kind of router: the core, with route logic at each input.

use askama::Template;

use crate::analysis::continues_ring;
use crate::bits::ones;
use crate::config::{Arbiter, Buffers, FlowControl, NetworkSpec, Pipeline, Priority, RouterSpec, Switching};
use crate::design::{Design, Pin, PortBuffers, Signal, TileKind, Widths};
use crate::emit::route_logic::{hop_name, in_port_numbers, in_port_width, route_width};
use crate::emit::verilog::{Connections, bits, concatenation, masks, numbers, ports, quoted};
use crate::emit::{Module, router_name};
use crate::routing::Op;

#[derive(Template)]
#[template(path = "design/router.v")]
struct Router<'a> {
    design: &'a str,
    name: String,
    route_module: String,
    kind: &'a TileKind,
    router: &'a RouterSpec,
    widths: Widths,
    ports: String,
    pins: Vec<Signal>,
    in_port_width: Option<usize>,
    in_port_numbers: String,
    vcs: usize,
    route_width: usize,
    input_stages: usize,
    core_parameters: Connections,
    own_tag: String,
    is_monitored: bool,
    view_width: usize,
}

pub fn pins(kind: &TileKind) -> Vec<Signal> {
    Pin::of(&kind.hop).iter().map(Pin::signal).collect()
}

pub fn module(design: &Design, kind: &TileKind) -> Module {
    let NetworkSpec { router, stream, monitor, .. } = &design.analysis.spec;
    let side = |prefix, signals: Vec<Signal>, count: usize| {
        signals.iter().map(|signal| Signal { width: signal.width * count, ..signal.inner(prefix) }).collect()
    };
    let view = monitor.iter().map(|_| Signal::output("view_o", design.router_view_width(kind))).collect();
    let inputs = side("in_", design.link_in_signals(), kind.inputs());
    let outputs = side("out_", design.link_out_signals(), kind.outputs());
    let mut core_parameters = Connections::default();
    let (own_tag, implied) = implied_bits(design, kind);
    let widths =
        [("WIDTH", "STORED_WIDTH"), ("AGE_WIDTH", "AGE_WIDTH"), ("TAG_WIDTH", "TAG_WIDTH"), ("IMPLIED", &implied)];
    widths.into_iter().for_each(|(name, value)| core_parameters.add(name, value));
    control_parameters(design, kind, &kind.buffers, stream.max_packet_flits.unwrap_or(1))
        .into_iter()
        .for_each(|(name, value)| core_parameters.add(name, value));
    let template = Router {
        design: design.name(),
        name: router_name(design, kind),
        route_module: hop_name(design, kind),
        kind,
        router,
        widths: design.widths,
        ports: ports(&["clk_i", "rst_ni"], &[pins(kind), inputs, outputs, view]),
        pins: pins(kind),
        in_port_width: in_port_width(kind),
        in_port_numbers: in_port_numbers(kind),
        vcs: design.vcs(),
        route_width: route_width(design, kind),
        input_stages: usize::from(router.pipeline == Pipeline::Classic),
        core_parameters,
        own_tag,
        is_monitored: monitor.is_some(),
        view_width: design.router_view_width(kind),
    };
    Module::rendered(&template.name, &template)
}

/// The core's parameters but for its widths. A proof scales down the buffers and the longest packet.
pub fn control_parameters(
    design: &Design,
    kind: &TileKind,
    buffers: &PortBuffers,
    packet: usize,
) -> Vec<(&'static str, String)> {
    let (program, router) = (&design.analysis.program, &design.analysis.spec.router);
    let is_shared = |n: usize| n / design.vcs() >= kind.receivers && program.shared_vcs >> (n % program.vcs) & 1 == 1;
    let arbiter = if router.arbiter.is_by_age() { Arbiter::RoundRobin } else { router.arbiter };
    let [constant, constant_values] = constant_route_bits(design, kind);
    let depth = buffers.inputs.iter().chain(&buffers.outputs).copied().max().unwrap_or(1);
    let mut parameters = vec![
        ("DEPTH", depth.to_string()),
        ("INPUTS", kind.inputs().to_string()),
        ("OUTPUTS", kind.outputs().to_string()),
        ("VCS", design.vcs().to_string()),
        ("TURNS", masks(&kind.turns, kind.inputs())),
        ("INJECTION_PORTS", kind.senders.to_string()),
        ("EJECTION_PORTS", kind.receivers.to_string()),
        ("EJECTION_VCS", program.ejection_vcs.to_string()),
        ("CHOICES", program.choices.len().to_string()),
        ("CONSTANT", constant),
        ("CONSTANT_VALUES", constant_values),
        ("ROUTE_VCS", quoted(route_vcs(design, kind))),
        ("ADAPTIVE", format!("1'b{}", u8::from(design.analysis.proof.adaptive))),
        ("SHARED", masks(&(0..kind.outputs() * design.vcs()).map(is_shared).collect::<Vec<_>>(), design.vcs())),
        ("SPEEDUP", router.input_speedup.to_string()),
        ("PIPELINE", quoted(router.pipeline)),
        ("ALLOCATOR", quoted(router.allocator)),
        ("ARBITER", quoted(arbiter)),
        ("CROSSBAR", quoted(router.crossbar)),
        ("STORAGE", quoted(router.storage)),
    ];
    for (name, depths) in [("IN_DEPTHS", &buffers.inputs), ("OUT_DEPTHS", &buffers.outputs)] {
        parameters.extend(depths.iter().any(|&own| own != depth).then(|| (name, numbers(depths.iter().copied(), 16))));
    }
    parameters.extend(flow_parameters(design, kind, buffers, packet));
    parameters.extend(network_parameters(design));
    parameters
}

/// Those that differ from wormhole switching with credits.
fn flow_parameters(
    design: &Design,
    kind: &TileKind,
    buffers: &PortBuffers,
    packet: usize,
) -> Vec<(&'static str, String)> {
    let (NetworkSpec { router, routing, link, .. }, topology) = (&design.analysis.spec, &design.analysis.topology);
    if link.flow_control == FlowControl::OnOff {
        let mark = |(depth, &stopping): (&usize, &usize)| if stopping > 0 { depth + 1 - stopping } else { 0 };
        let marks = numbers(buffers.inputs.iter().zip(&buffers.stopping).map(mark), 16);
        return vec![("FLOW", quoted("on-off")), ("OFF_MARKS", marks)];
    } else if router.buffers == Buffers::Shared {
        return vec![("FLOW", quoted("shared")), ("POOLED", "1'b1".to_owned())];
    } else if router.switching == Switching::Wormhole {
        return vec![];
    }
    let ports = &topology.routers[kind.routers[0]];
    let enters = ports.outputs.iter().flat_map(|output| {
        ports.inputs.iter().map(|input| {
            let continues = |to| input.link().is_some_and(|from| continues_ring(topology, from, to));
            routing.uses_bubbles && output.link().is_some_and(|to| !continues(to))
        })
    });
    vec![
        ("FLOW", quoted(if routing.uses_bubbles { "bubble" } else { "cut-through" })),
        ("PACKET", packet.to_string()),
        ("STORES", format!("1'b{}", u8::from(router.switching == Switching::StoreAndForward))),
        ("ENTERS", masks(&enters.collect::<Vec<_>>(), kind.inputs())),
    ]
}

/// Those that differ from one virtual network.
pub fn network_parameters(design: &Design) -> Vec<(&'static str, String)> {
    let stream = &design.analysis.spec.stream;
    let parameters = [
        (design.networks() > 1).then(|| ("NETWORKS", design.networks().to_string())),
        (stream.priority != Priority::Equal).then(|| ("RANKED", "1'b1".to_owned())),
        (!stream.weights.is_empty()).then(|| ("WEIGHTS", numbers(stream.weights.iter().copied(), 8))),
    ];
    parameters.into_iter().flatten().collect()
}

/// How many VCs a route allows. The router is smaller and faster if it need not choose among some.
fn route_vcs(design: &Design, kind: &TileKind) -> &'static str {
    let program = &design.analysis.program;
    let last_mask = kind.hop.outputs.last().map(|&gate| kind.hop.gates[gate].op);
    if program.ordered || program.vcs == 1 {
        "one"
    } else if !design.analysis.proof.adaptive && last_mask == Some(Op::Constant(ones(program.vcs as u32))) {
        "all"
    } else {
        "some"
    }
}

/// The mask of a route's bits that never change, and so need no storage; and their values.
fn constant_route_bits(design: &Design, kind: &TileKind) -> [String; 2] {
    let program = &design.analysis.program;
    let route = kind.hop.outputs[program.header.len()..].iter().map(|&gate| &kind.hop.gates[gate]);
    let value = |op, bit| if let Op::Constant(value) = op { Some(value >> bit & 1 == 1) } else { None };
    let bits: Vec<_> = route.flat_map(|gate| (0..gate.width).map(|bit| value(gate.op, bit))).collect();
    let mask = |flag: fn(&Option<bool>) -> bool| {
        masks(&bits.iter().map(flag).collect::<Vec<_>>(), program.vcs + kind.outputs())
    };
    [mask(Option::is_some), mask(|bit| *bit == Some(true))]
}

/// The position, laid out like `{header, source}`, and for each input the mask of the bits that equal it.
fn implied_bits(design: &Design, kind: &TileKind) -> (String, String) {
    let width = design.widths.header + design.widths.id;
    let at = |place: usize| kind.known_bits.iter().find(|known| known.place == place);
    if kind.known_bits.is_empty() {
        return (format!("{width}'d0"), format!("{}'d0", width * kind.inputs()));
    }
    let own = (0..width).map(|place| match at(place) {
        Some(known) => bits(&format!("{}_i", known.position.name), known.position_bit as usize, 1),
        None => "1'b0".to_owned(),
    });
    let implied = |input: usize| (0..width).map(move |place| at(place).is_some_and(|known| known.is_known_at[input]));
    (concatenation(own), masks(&(0..kind.inputs()).flat_map(implied).collect::<Vec<_>>(), width))
}
