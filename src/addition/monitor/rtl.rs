//! The monitor's parts of each tile and of each die.

use askama::Template;

use super::OWN_RESET;
use crate::addition::tree;
use crate::analysis::{Analysis, LinkShape};
use crate::config::{MonitorSpec, Priority};
use crate::design::{Design, Signal, TileKind};
use crate::emit::render;
use crate::emit::top::{far_name, link_name};
use crate::emit::verilog::{self, Connections, concatenation, literal, range, slice, wrapped};
use crate::router::{self, Outlet};

#[derive(Template)]
#[template(path = "monitor/tile_part.v")]
struct TilePart<'a> {
    design: &'a Design,
    monitor: MonitorSpec,
    reset: &'static str,
    inputs: usize,
    outputs: usize,
    flit_range: String,
    vc_range: String,
    send_range: String,
    grant_range: String,
    /// For each outlet, the router's `send` and `grant`.
    feeders: Vec<(String, String)>,
    /// The outputs whose outlet is a register.
    registers: Vec<usize>,
    /// The monitor's parameters for the ports that are pruned, if any are.
    skips: Vec<(&'static str, String)>,
    /// The places outside the router's inputs where a flit can wait: their number, when one does, and their inputs.
    others: usize,
    waits: String,
    homes: String,
}

#[derive(Template)]
#[template(path = "monitor/die_part.v")]
struct DiePart<'a> {
    design: &'a Design,
    reset: &'static str,
    ring_range: String,
    rings: String,
    /// What the ring starts and ends at.
    ends: String,
    /// The ring before and after each router that is not built, or is on another die.
    gaps: Vec<(String, String)>,
    link_vcs: usize,
    /// The links that can pass over a flit: the names of their two ends, and their shapes.
    links: Vec<(String, String, LinkShape)>,
}

#[derive(Template)]
#[template(path = "monitor/port.v")]
struct LitePort<'a> {
    design: &'a Design,
    suffix: &'a str,
    has_watchdog: bool,
    connections: Connections,
}

/// The wire that enters a router's stage of the ring.
fn ring(router: usize) -> String {
    format!("monitor_ring{router}")
}

/// A tile's monitor. It declares `monitor_flit` and the wires of `view_o`, for the router to drive.
pub fn tile_part(design: &Design, kind: &TileKind) -> String {
    let Some(monitor) = design.analysis.spec.monitor else { return String::new() };
    let (inputs, outputs) = (kind.inputs(), kind.outputs());
    let (spec, vcs) = (&design.analysis.spec, design.vcs());
    let switch_inputs = spec.router.input_speedup * inputs;
    let (mut feeders, mut registers, mut places) = (Vec::new(), Vec::new(), Vec::new());
    for Outlet { output, vc, waits } in router::kind(design).outlets(design, kind) {
        registers.extend(waits.is_none().then_some(output));
        let waits = waits.unwrap_or_else(|| format!("monitor_waits{output}"));
        places.push((waits, format!("monitor_feeder{}", feeders.len())));
        feeders.push((slice("monitor_send", output * vcs + vc, 1), slice("monitor_grant", output, switch_inputs)));
    }
    // A sender's flit waits for long behind a VC that is watched, or else behind a network with precedence.
    let ranked_lanes = if spec.stream.priority == Priority::Equal { 0 } else { design.networks() * kind.senders };
    let senders = (0..ranked_lanes).map(|lane| (format!("s{lane}_request && !s{lane}_grant"), lane % kind.senders));
    let tree = tree::places(design, kind).into_iter().enumerate();
    let link_vcs = design.wire_in_signals()[0].width;
    let queued =
        (0..design.watched_link_vcs(kind)).map(|n| (slice("monitor_queued_i", n, 1), kind.senders + n / link_vcs));
    let fixed = senders.chain(queued).chain(tree.map(|(index, (_, input))| (slice("tree_waits", index, 1), input)));
    places.extend(fixed.map(|(waits, input)| (waits, format!("6'd{input}"))));
    if places.is_empty() {
        // Verilog has no empty vector.
        places.push(("1'b0".to_owned(), "6'd0".to_owned()));
    }
    let (waits, homes): (Vec<_>, Vec<_>) = places.into_iter().unzip();
    let skips = |(name, numbers): (&'static str, &Vec<usize>)| {
        let skips: Vec<_> = numbers.iter().enumerate().map(|(place, number)| number - place).collect();
        skips.iter().any(|&skip| skip > 0).then(|| (name, verilog::numbers(skips, 6)))
    };
    let part = TilePart {
        design,
        monitor,
        reset: if design.is_reset_alone() { "monitor_rst_ni" } else { "rst_ni" },
        inputs,
        outputs,
        flit_range: range(outputs),
        vc_range: range(inputs * vcs),
        send_range: range(outputs * vcs),
        grant_range: range(outputs * switch_inputs),
        feeders,
        registers,
        skips: ["INPUT_SKIPS", "OUTPUT_SKIPS"].into_iter().zip(&kind.numbers).filter_map(skips).collect(),
        others: waits.len(),
        waits: concatenation(waits),
        homes: concatenation(homes),
    };
    render(&part).trim_end().to_owned()
}

/// Whether a link can pass over a flit, and has both of its ends where one monitor sees them.
fn is_watched(design: &Design, link: usize) -> bool {
    let Analysis { topology, links, .. } = &*design.analysis;
    let [from, to] =
        [topology.links[link].from.router, topology.links[link].to.router].map(|router| links.dies[router]);
    from == to && design.schedules(&links.shapes[link])
}

/// Puts a router's tile on the ring.
pub fn connect_tile(connections: &mut Connections, design: &Design, kind: &TileKind, router: usize) {
    let topology = &design.analysis.topology;
    let waits = |link: usize| match is_watched(design, link) {
        true => format!("{}_waits", link_name(topology, link)),
        false => format!("{}'d0", design.wire_in_signals()[0].width),
    };
    for Signal { name, width, .. } in design.tile_monitor_signals(kind) {
        let wire = match &*name {
            "monitor_id_i" => literal(width, &[router as u32]),
            "monitor_ring_i" => ring(router),
            "monitor_ring_o" => ring(router + 1),
            "monitor_queued_i" => concatenation(topology.routers[router].links_in().map(waits)),
            "monitor_retried_i" => super::retries::of_outputs(design, router, "retried"),
            "monitor_dead_i" => super::retries::of_outputs(design, router, "dead"),
            _ => OWN_RESET.to_owned(),
        };
        connections.add(name, wire);
    }
}

/// The AXI4-Lite port between the two ends of a ring, with the names that it has beside the ports of other dies.
pub fn port(design: &Design, die: usize, [clock, reset]: [&str; 2], [start, end]: [&str; 2]) -> String {
    let has_watchdog = design.analysis.spec.monitor.is_some_and(|monitor| monitor.watchdog_cycles.is_some());
    let mut connections = Connections::clocked(clock, reset);
    for signal in design.monitor_signals() {
        if let Some(name) = signal.name.strip_prefix("s_axil_") {
            connections.add(Signal { name: name.to_owned(), ..signal }.inner("").name, signal.of_die(die).name);
        }
    }
    let suffix = &die_suffix(die);
    connections.add("alarm_o", format!("{}_alarm{suffix}", if has_watchdog { "stall" } else { "unused" }));
    connections.add("ring_o", start);
    connections.add("ring_i", end);
    render(&LitePort { design, suffix, has_watchdog, connections }).trim_end().to_owned()
}

/// What ends the names of a die's own wires and instances.
pub fn die_suffix(die: usize) -> String {
    Signal::input("", 1).of_die(die).name
}

/// The ring's wires and the AXI4-Lite port, which go before the tiles of a die.
pub fn die_part(design: &Design, die: usize) -> String {
    let Analysis { spec, topology, links, .. } = &*design.analysis;
    let here = || (0..topology.routers.len()).filter(|&router| links.dies[router] == die);
    let stages = here().next().unwrap_or(0)..here().next_back().map_or(0, |last| last + 1);
    let reset = if design.is_reset_alone() { OWN_RESET } else { "rst_n" };
    let ([first, last], [start, end]) = ([stages.start, stages.end].map(ring), design.ring_ends().map(|it| it.name));
    let ends = match spec.channel {
        Some(_) => format!("\n  assign {first} = {start};\n  assign {end} = {last};"),
        None => port(design, 0, ["clk", reset], [&first, &last]),
    };
    let gaps = stages.clone().filter(|&router| topology.routers[router].inputs.is_empty() || links.dies[router] != die);
    let watched = (0..topology.links.len())
        .filter(|&link| is_watched(design, link) && links.dies[topology.links[link].to.router] == die);
    let part = DiePart {
        design,
        reset,
        ring_range: range(design.monitor_ring_width()),
        rings: wrapped(&(stages.start..=stages.end).map(ring).collect::<Vec<_>>()),
        ends,
        gaps: gaps.map(|router| (ring(router), ring(router + 1))).collect(),
        link_vcs: design.wire_in_signals()[0].width,
        links: watched.map(|link| (link_name(topology, link), far_name(design, link), links.shapes[link])).collect(),
    };
    render(&part).trim_end().to_owned()
}
