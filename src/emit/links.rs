//! Links that are more than wires. Each has a half at either router, so that dies can be cut between them.

use super::instances::{Instance, Instances};
use super::library::{FIFO, renamed, sources};
use super::verilog::{Connections, ports};
use super::{Module, constraints};
use crate::analysis::Holds;
use crate::analysis::LinkShape;
use crate::design::{Design, Signal};
use crate::retry::rtl::{self as retry, status_signals};

const HALVES: &[(&str, &str)] =
    sources!["templates/rtl/links": "link_queue", "link_receiver", "link_scheduler", "link_sender", "serialiser"];

pub fn name(design: &Design, kind: usize) -> String {
    format!("{}_link{kind}", design.stem())
}

/// The wires between the halves, as the sender has them.
pub fn wire_signals(design: &Design, shape: &LinkShape) -> Vec<Signal> {
    if let Some(sizes) = &shape.retry {
        return retry::wire_signals(shape, sizes);
    }
    let vcs = design.wire_in_signals()[0].width;
    vec![
        Signal::output("wire_valid", vcs),
        Signal::output("wire_phit", shape.phit_width),
        Signal::input("wire_credit", vcs),
        Signal::input("wire_up", 1),
    ]
}

/// The ports of a whole link's module, at the sending router and at the receiving one.
pub fn signals(design: &Design, shape: &LinkShape) -> [Vec<Signal>; 2] {
    [("in_", [design.wire_in_signals(), status_signals(shape)].concat()), ("out_", design.wire_out_signals())]
        .map(|(prefix, signals)| signals.iter().map(|signal| signal.inner(prefix)).collect())
}

/// One half, to be given its clocks. `router` and `wire` name what each signal of that side is wired to.
pub fn half(
    design: &Design,
    shape: &LinkShape,
    is_sender: bool,
    name: String,
    router: impl Fn(&Signal) -> String,
    wire: impl Fn(&Signal) -> String,
) -> Instance {
    let (part, side) =
        if is_sender { ("sender", design.wire_in_signals()) } else { ("receiver", design.wire_out_signals()) };
    let mut parameters = Connections::default();
    let sizes = [
        ("VCS", side[0].width),
        ("WIDTH", side[1].width),
        ("PHIT_WIDTH", shape.phit_width),
        ("STAGES", (shape.stages + usize::from(is_sender)) / 2),
    ];
    sizes.into_iter().for_each(|(name, value)| parameters.add(name, value.to_string()));
    let own = match &shape.retry {
        Some(sizes) => retry::parameters(design, shape, sizes, is_sender),
        None => vec![("CREDITS", (shape.slots + shape.tree_depth).to_string())],
    };
    let crosses = ("CROSSES", format!("1'b{}", u8::from(shape.crosses_clocks)));
    // The sender of a link with ack/nack has queues of its own, and does not wait for the other clock.
    let is_taken = |name: &str| !(is_sender && shape.retry.is_some() && ["CROSSES", "VC_CREDITS"].contains(&name));
    let all = own.into_iter().chain([crosses]).chain(schedule_parameters(design, shape));
    all.filter(|it| is_taken(it.0)).for_each(|(name, value)| parameters.add(name, value));
    let mut connections = Connections::default();
    for (signal, own) in side.iter().zip(["valid", "flit", "credit"]) {
        connections.add(Signal { name: own.into(), ..*signal }.inner("").name, router(signal));
    }
    for signal in
        wire_signals(design, shape).into_iter().map(|signal| if is_sender { signal } else { signal.reversed() })
    {
        connections.add(signal.inner("").name, wire(&signal));
    }
    for signal in status_signals(shape).iter().filter(|_| is_sender) {
        connections.add(signal.inner("").name, router(signal));
    }
    let family = if shape.retry.is_some() { "retry" } else { "link" };
    Instance { module: format!("{}_{family}_{part}", design.name()), parameters: Some(parameters), name, connections }
}

/// Those that make a link keep the routers' precedence and ages.
fn schedule_parameters(design: &Design, shape: &LinkShape) -> Vec<(&'static str, String)> {
    if !design.schedules(shape) {
        return Vec::new();
    }
    let widths = design.widths;
    let sizes = [
        ("VC_CREDITS", shape.depth.max(shape.tree_depth)),
        ("AGE_LOW", design.analysis.flit_low(Holds::Age)),
        ("AGE_WIDTH", widths.age),
        ("TREE_VCS", usize::from(design.analysis.tree.is_some())),
    ];
    sizes
        .map(|(name, size)| (name, size.to_string()))
        .into_iter()
        .chain(crate::router::vc::network_parameters(design))
        .collect()
}

/// Wires a half's own clock and reset, and for a receiver those of the link's wires.
pub fn clocked(mut half: Instance, own: [&str; 2], sender: Option<[&str; 2]>) -> Instance {
    let wires = own.into_iter().chain(sender.into_iter().flatten());
    ["clk_i", "rst_ni", "wire_clk_i", "wire_rst_ni"]
        .into_iter()
        .zip(wires)
        .for_each(|(port, wire)| half.connections.add(port, wire));
    half
}

/// A module with both halves of a link. `far_clock` is that of the receiver.
fn whole(design: &Design, name: String, shape: &LinkShape, far_clock: &str) -> Module {
    let own = ["clk_i", "rst_ni"];
    let clocking: Vec<_> = own.into_iter().chain(Some(far_clock).filter(|clock| !own.contains(clock))).collect();
    let mut module = Instances {
        about: format!(
            "// A link of {} wires and {} stages, which adds {} cycles to a hop.\n// Every output depends on registers only.",
            shape.phit_width,
            shape.stages,
            shape.delay()
        ),
        name,
        ports: ports(&clocking, &signals(design, shape)),
        ..Instances::default()
    };
    wire_signals(design, shape).iter().for_each(|signal| module.declare(signal.width, &[&signal.name]));
    for (is_sender, name, prefix, clock) in
        [(true, "u_sender", "in_", own[0]), (false, "u_receiver", "out_", far_clock)]
    {
        let half = half(design, shape, is_sender, name.into(), |s| s.inner(prefix).name, |s| s.name.clone());
        module.instances.push(clocked(half, [clock, own[1]], (!is_sender).then_some(own)));
    }
    module.module()
}

/// The halves, and a module for each shape with both on one clock. Synthesis uses that for the links between dies too.
pub fn modules(design: &Design) -> Vec<Module> {
    let kinds = design.link_kinds();
    let retrying = retry::MODULES.into_iter().flatten().filter(|_| design.has_retries());
    let library = HALVES.iter().chain(FIFO).chain(constraints::CROSSING).chain(retrying).filter(|_| !kinds.is_empty());
    let wholes = kinds.iter().enumerate().map(|(kind, (shape, _))| whole(design, name(design, kind), shape, "clk_i"));
    library.map(|source| renamed(design, source)).chain(wholes).collect()
}

/// For the simulator, a link's module whose receiver runs on `far_clk_i`.
pub fn between_clocks(design: &Design, kind: usize, shape: &LinkShape) -> Module {
    whole(design, format!("{}_clocked", name(design, kind)), shape, "far_clk_i")
}

/// Each link module, and how often it is used.
pub fn parts(design: &Design) -> Vec<(String, usize)> {
    design.link_kinds().iter().enumerate().map(|(kind, (_, links))| (name(design, kind), links.len())).collect()
}
