//! A kind of router: the core, with route logic at each input.

use askama::Template;

use super::Module;
use super::route_logic::{hop_name, in_port_width, route_width};
use super::verilog::{masks, ports};
use crate::config::{Pipeline, RouterSpec};
use crate::design::{Design, Pin, Signal, TileKind, Widths};
use crate::routing::{Op, RouteProgram};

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
    program: &'a RouteProgram,
    constant: String,
    route_width: usize,
    input_stages: usize,
    adaptive: u8,
    turns: String,
    shared: String,
}

pub fn name(design: &Design, kind: &TileKind) -> String {
    format!("{}_router_{}", design.name(), kind.name)
}

pub fn pins(kind: &TileKind) -> Vec<Signal> {
    Pin::of(&kind.hop).iter().map(Pin::signal).collect()
}

pub(super) fn module(design: &Design, kind: &TileKind) -> Module {
    let (program, router) = (&design.analysis.program, &design.analysis.spec.router);
    let side = |prefix, signals: Vec<Signal>, count: usize| {
        signals.iter().map(|signal| Signal { width: signal.width * count, ..signal.inner(prefix) }).collect()
    };
    let inputs = side("in_", design.link_in_signals(), kind.inputs());
    let outputs = side("out_", design.link_out_signals(), kind.outputs());
    let is_shared = |n: usize| n / program.vcs >= kind.receivers && program.shared_vcs >> (n % program.vcs) & 1 == 1;
    let template = Router {
        design: design.name(),
        name: name(design, kind),
        route_module: hop_name(design, kind),
        kind,
        router,
        widths: design.widths,
        ports: ports(&["clk_i", "rst_ni"], &[pins(kind), inputs, outputs]),
        pins: pins(kind),
        in_port_width: in_port_width(kind),
        program,
        constant: constant_route_bits(program, kind),
        route_width: route_width(design, kind),
        input_stages: usize::from(router.pipeline == Pipeline::Classic),
        adaptive: design.analysis.proof.adaptive.into(),
        turns: masks(&kind.turns, kind.inputs()),
        shared: masks(&(0..kind.outputs() * program.vcs).map(is_shared).collect::<Vec<_>>(), program.vcs),
    };
    Module::rendered(&template.name, &template)
}

/// The bits of a route that need no storage.
fn constant_route_bits(program: &RouteProgram, kind: &TileKind) -> String {
    let route = kind.hop.outputs[program.header.len()..].iter().map(|&gate| &kind.hop.gates[gate]);
    let bits = route.flat_map(|gate| vec![matches!(gate.op, Op::Constant(_)); gate.width as usize]);
    masks(&bits.collect::<Vec<_>>(), program.vcs + kind.outputs())
}
