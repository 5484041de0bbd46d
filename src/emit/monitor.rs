//! The counters and the watchdog: their parts of each tile and of the top module, and their C header.

use askama::Template;

use super::library::{renamed, sources};
use super::top::{far_name, link_name};
use super::verilog::{Connections, concatenation, literal, range, slice, wrapped};
use super::{FileSet, Module, banner, collectives, render};
use crate::analysis::{Analysis, LinkShape};
use crate::config::{MonitorSpec, Priority};
use crate::design::{Design, Signal, TileKind};
use crate::topology::{Port, Router};

const MODULES: &[(&str, &str)] = sources!["templates/rtl/monitor": "by_input", "event_counters", "feeder", "link_watch", "monitor", "monitor_port", "watchdog"];
/// The wires that a tile's monitor declares for the router's `view_o`.
pub(super) const VIEW: &str = "{monitor_grant, monitor_send, monitor_pop, monitor_valid}";

#[derive(Template)]
#[template(path = "monitor/tile_part.v")]
struct TilePart<'a> {
    design: &'a Design,
    monitor: MonitorSpec,
    inputs: usize,
    outputs: usize,
    flit_range: String,
    vc_range: String,
    send_range: String,
    grant_range: String,
    /// For each VC of each sink, the router's `send` and `grant`.
    feeders: Vec<(String, String)>,
    /// The places outside the router's inputs where a flit can wait: their number, when one does, and their inputs.
    others: usize,
    waits: String,
    homes: String,
}

#[derive(Template)]
#[template(path = "monitor/top_part.v")]
struct TopPart<'a> {
    design: &'a Design,
    has_watchdog: bool,
    ring_range: String,
    rings: String,
    connections: Connections,
    /// The ring before and after each router that is not built.
    gaps: Vec<(String, String)>,
    link_vcs: usize,
    /// The links that can pass over a flit: the names of their two ends, and their shapes.
    links: Vec<(String, String, LinkShape)>,
}

#[derive(Template)]
#[template(path = "monitor/registers.h")]
struct Header<'a> {
    banner: String,
    name: &'a str,
    prefix: String,
    monitor: MonitorSpec,
    routers: &'a [Router],
    most_ports: usize,
    /// For inputs and for outputs, each router's list of names.
    sides: [(&'static str, Vec<String>); 2],
}

/// The wire that enters a router's stage of the ring.
fn ring(router: usize) -> String {
    format!("monitor_ring{router}")
}

/// The hand-written modules, if the design has a monitor.
pub(super) fn modules(design: &Design) -> Vec<Module> {
    design.analysis.spec.monitor.iter().flat_map(|_| MODULES).map(|source| renamed(design, source)).collect()
}

/// A tile's monitor. It declares `monitor_flit` and [`VIEW`], for the router to drive.
pub(super) fn tile_part(design: &Design, kind: &TileKind) -> String {
    let Some(monitor) = design.analysis.spec.monitor else { return String::new() };
    let (inputs, outputs) = (kind.inputs(), kind.outputs());
    let (Analysis { spec, program, .. }, vcs) = (&design.analysis, design.vcs());
    let switch_inputs = spec.router.input_speedup * inputs;
    let (mut feeders, mut places) = (Vec::new(), Vec::new());
    for lane in 0..design.networks() * kind.receivers {
        let (network, output) = (lane / kind.receivers, lane % kind.receivers);
        for vc in 0..program.ejection_vcs {
            places.push((format!("eject{lane}_waits[{vc}]"), format!("monitor_feeder{}", feeders.len())));
            let send = slice("monitor_send", output * vcs + network * program.vcs + vc, 1);
            feeders.push((send, slice("monitor_grant", output, switch_inputs)));
        }
    }
    // A sender's flit waits for long behind a VC that is watched, or else behind a network with precedence.
    let ranked_lanes = if spec.stream.priority == Priority::Equal { 0 } else { design.networks() * kind.senders };
    let senders = (0..ranked_lanes).map(|lane| (format!("s{lane}_request && !s{lane}_grant"), lane % kind.senders));
    let tree = collectives::places(design, kind).into_iter().enumerate();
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
    let part = TilePart {
        design,
        monitor,
        inputs,
        outputs,
        flit_range: range(outputs),
        vc_range: range(inputs * vcs),
        send_range: range(outputs * vcs),
        grant_range: range(outputs * switch_inputs),
        feeders,
        others: waits.len(),
        waits: concatenation(waits),
        homes: concatenation(homes),
    };
    render(&part).trim_end().to_owned()
}

/// Puts a router's tile on the ring.
pub(super) fn connect_tile(connections: &mut Connections, design: &Design, kind: &TileKind, router: usize) {
    let Analysis { topology, links, .. } = &design.analysis;
    let waits = |link: usize| match design.schedules(&links.shapes[link]) {
        true => format!("{}_waits", link_name(topology, link)),
        false => format!("{}'d0", design.wire_in_signals()[0].width),
    };
    let queued = std::iter::once_with(|| concatenation(topology.routers[router].links_in().map(waits)));
    let wires =
        [literal(design.router_id_width(), &[router as u32]), ring(router), ring(router + 1)].into_iter().chain(queued);
    design.tile_monitor_signals(kind).into_iter().zip(wires).for_each(|(port, wire)| connections.add(port.name, wire));
}

/// The ring's wires and the AXI4-Lite port, which go before the tiles in the top module.
pub(super) fn top_part(design: &Design) -> String {
    let Some(monitor) = design.analysis.spec.monitor else { return String::new() };
    let (routers, has_watchdog) = (&design.analysis.topology.routers, monitor.watchdog_cycles.is_some());
    let mut connections = Connections::clocked("clk", "rst_n");
    for signal in design.monitor_signals() {
        if let Some(name) = signal.name.strip_prefix("s_axil_") {
            connections.add(Signal { name: name.to_owned(), ..signal }.inner("").name, &signal.name);
        }
    }
    connections.add("alarm_o", if has_watchdog { "stall_alarm" } else { "unused_alarm" });
    connections.add("ring_o", ring(0));
    connections.add("ring_i", ring(routers.len()));
    let removed = (0..routers.len()).filter(|&router| routers[router].inputs.is_empty());
    let Analysis { topology, links, .. } = &design.analysis;
    let scheduled = links.shapes.iter().enumerate().filter(|(_, shape)| design.schedules(shape));
    let part = TopPart {
        design,
        has_watchdog,
        ring_range: range(design.monitor_ring_width()),
        rings: wrapped(&(0..=routers.len()).map(ring).collect::<Vec<_>>()),
        connections,
        gaps: removed.map(|router| (ring(router), ring(router + 1))).collect(),
        link_vcs: design.wire_in_signals()[0].width,
        links: scheduled.map(|(link, shape)| (link_name(topology, link), far_name(design, link), *shape)).collect(),
    };
    render(&part).trim_end().to_owned()
}

pub(super) fn add_header(files: &mut FileSet, design: &Design) {
    let Some(monitor) = design.analysis.spec.monitor else { return };
    let (name, routers) = (design.name(), &design.analysis.topology.routers);
    let names = |ports: &[Port]| {
        let quoted: Vec<_> = ports.iter().map(|port| format!("\"{}\"", port.name)).collect();
        if quoted.is_empty() { "0".to_owned() } else { quoted.join(", ") }
    };
    let header = Header {
        banner: banner(design, "//"),
        name,
        prefix: format!("{}_MONITOR", name.to_uppercase()),
        monitor,
        routers,
        most_ports: routers.iter().map(|router| router.inputs.len().max(router.outputs.len())).max().unwrap_or(1),
        sides: [
            ("input", routers.iter().map(|router| names(&router.inputs)).collect()),
            ("output", routers.iter().map(|router| names(&router.outputs)).collect()),
        ],
    };
    files.add(format!("{name}_monitor.h"), render(&header));
}
