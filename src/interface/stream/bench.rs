//! The self-checking testbench that ships with a design.

use askama::Template;

use super::planes::{Planes, outer};
use crate::addition::tree;
use crate::design::{Design, Direction, Signal, System};
use crate::emit::constraints::CROSSING;
use crate::emit::instances::Instance;
use crate::emit::library::{renamed, renamed_for, sources};
use crate::emit::verilog::{Connections, concatenation, literal, range, slice};
use crate::emit::{FileSet, Module};

const CHECKER: &[(&str, &str)] = sources!["testbenches/fabric": "tb_traffic"];
const FOR_CLOCKED_DIES: &[(&str, &str)] = sources!["testbenches/fabric": "tb_crossing", "tb_die_clock"];
/// It starts the names of the wires on the traffic's side of a crossing.
const NEAR: &str = "traffic_";
/// With clocks for the dies, the traffic's is at most this much faster than the slowest.
const CLOCK_RATIO: usize = 16;

#[derive(Default, Template)]
#[template(path = "design/tb.v")]
struct Bench<'a> {
    name: &'a str,
    /// Each wire's range and name.
    wires: Vec<(String, String)>,
    assignments: Vec<(String, String)>,
    instances: Vec<Instance>,
    planes: usize,
    has_collectives: bool,
}

impl Bench<'_> {
    fn declare(&mut self, name: &str, width: usize) {
        self.wires.push((range(width), name.to_owned()));
    }

    fn add(&mut self, module: &str, name: String, parameters: &[(&str, String)], connections: Connections) {
        let mut listed = Connections::default();
        parameters.iter().for_each(|(name, value)| listed.add(*name, value));
        let parameters = (!parameters.is_empty()).then_some(listed);
        self.instances.push(Instance { module: format!("{}{module}", self.name), parameters, name, connections });
    }

    /// Drives the wires `lanes`, which stand for the design's lane signals.
    fn add_traffic(&mut self, design: &Design, suffix: &str, lanes: &[Signal], clocking: [String; 2]) {
        let mut connections = Connections::default();
        ["clk", "rst_n"].into_iter().zip(clocking).for_each(|(port, wire)| connections.add(port, wire));
        let own = design.lane_signals();
        own.iter().zip(lanes).for_each(|(signal, wire)| connections.add(signal.name.replace("_axis", ""), &wire.name));
        for absent in ["s_axis_tkeep", "s_axis_tuser", "m_axis_tkeep", "m_axis_tuser", "too_long"] {
            if own.iter().all(|signal| signal.name != absent) {
                let zero = if absent.starts_with("s_") { String::new() } else { format!("{}'d0", design.lanes()) };
                connections.add(absent.replace("_axis", ""), zero);
            }
        }
        let mut parameters = traffic_parameters(design);
        parameters.extend((!suffix.is_empty() || self.has_collectives).then(|| ("ENDS_RUN", "1'b0".to_owned())));
        self.add("_tb_traffic", format!("u_traffic{suffix}"), &parameters, connections);
    }

    fn add_die_clocks(&mut self, design: &Design) {
        for die in 0..design.clocked_dies().end {
            die_clocking(die).iter().for_each(|wire| self.declare(wire, 1));
            self.assignments
                .extend(design.clock_of_die(die).ports().into_iter().zip(die_clocking(die)).filter(|_| die > 0));
            self.add("_tb_die_clock", format!("u_clock{die}"), &[("DIE", die.to_string())], with_clocks(die));
        }
    }

    /// Brings some lanes from their dies' clocks to the traffic's. `signals` are those of one. Gives the wires on that side.
    fn add_crossings(&mut self, design: &Design, name: &str, signals: &[Signal], lanes: usize) -> Vec<Signal> {
        let (topology, near) = (&design.analysis.topology, |name: &str| format!("{NEAR}{name}"));
        let [sent, received] =
            ["s_axis", "m_axis"].map(|side| Vec::from_iter(signals.iter().filter(|s| s.name.starts_with(side))));
        let flags: Vec<_> = signals.iter().filter(|signal| !signal.name.contains("_axis")).collect();
        let width = |signals: &[&Signal]| signals.iter().map(|signal| signal.width).sum::<usize>().to_string();
        let sizes = [("IN_WIDTH", width(&sent[2..])), ("OUT_WIDTH", width(&received[2..])), ("FLAGS", width(&flags))];
        for lane in 0..lanes {
            let Some(endpoint) = topology.endpoint(lane % topology.endpoint_ids) else {
                for Signal { name, width, direction } in signals {
                    let [far, close] = [name, &near(name)].map(|wire| slice(wire, lane, *width));
                    self.assignments.push(if *direction == Direction::In { (far, close) } else { (close, far) });
                }
                continue;
            };
            let mut connections = with_clocks(design.analysis.links.dies[endpoint.injects.router]);
            for (port, wire) in [("", NEAR), ("die_", "")] {
                let of = |s: &&Signal| slice(&format!("{wire}{}", s.name), lane, s.width);
                for (side, stream) in [("s", &sent), ("m", &received)] {
                    connections.add(format!("{port}{side}_valid"), of(&stream[0]));
                    connections.add(format!("{port}{side}_ready"), of(&stream[1]));
                    connections.add(format!("{port}{side}_beat"), concatenation(stream[2..].iter().map(of)));
                }
                connections.add(format!("{port}flags"), concatenation(flags.iter().map(of)));
            }
            self.add("_tb_crossing", format!("u_{name}{lane}"), &sizes, connections);
        }
        let wires: Vec<_> =
            signals.iter().map(|s| Signal { name: near(&s.name), width: s.width * lanes, ..*s }).collect();
        wires.iter().for_each(|signal| self.declare(&signal.name, signal.width));
        wires
    }

    /// Adds the module under test, with `prefix` before the names of its `clk` and `rst_n`. `idle` inputs are tied low.
    fn add_fabric(&mut self, ports: Vec<Signal>, idle: Vec<Signal>, prefix: &str) {
        ports.iter().for_each(|signal| self.declare(&signal.name, signal.width));
        let inputs = idle.into_iter().filter(|signal| signal.direction == Direction::In);
        self.assignments.extend(inputs.map(|signal| (signal.name, "0".to_owned())));
        let mut connections = Connections::default();
        ["clk", "rst_n"].into_iter().for_each(|name| connections.add(name, format!("{prefix}{name}")));
        connections.pass(ports);
        self.add("", "u_fabric".to_owned(), &[], connections);
    }
}

fn die_clocking(die: usize) -> [String; 2] {
    [format!("die{die}_clk"), format!("die{die}_rst_n")]
}

fn with_clocks(die: usize) -> Connections {
    let mut connections = Connections::default();
    ["clk", "rst_n"].into_iter().for_each(|name| connections.add(name, name));
    ["die_clk", "die_rst_n"].into_iter().zip(die_clocking(die)).for_each(|(port, wire)| connections.add(port, wire));
    connections
}

fn slowness(design: &Design) -> usize {
    if design.clocked_dies().is_empty() { 1 } else { CLOCK_RATIO }
}

/// The parameters of `tb_traffic` for a design's stream ports.
fn traffic_parameters(design: &Design) -> Vec<(&'static str, String)> {
    let (stream, topology) = (&design.analysis.spec.stream, &design.analysis.topology);
    let mut present = vec![0; topology.endpoint_ids.div_ceil(32)];
    topology.endpoints.iter().for_each(|endpoint| present[endpoint.id / 32] |= 1 << (endpoint.id % 32));
    let slowness = slowness(design);
    let numbers = [
        ("ENDPOINTS", topology.endpoint_ids),
        ("NETWORKS", design.networks()),
        ("ID_WIDTH", design.widths.id),
        ("DATA_WIDTH", stream.data_width),
        ("KEEP_WIDTH", stream.keep_width),
        ("USER_WIDTH", stream.user_width),
        ("LONGEST_PACKET", 4 * design.deepest_buffer() + 8),
        ("MAX_PACKET", stream.max_packet_flits.unwrap_or(0)),
        ("RESET_CYCLES", if slowness > 1 { 8 * slowness } else { 2 }),
        ("QUIET_CYCLES", 40 * slowness.div_ceil(4)),
        ("PATIENCE", design.longest_silence() * slowness),
    ];
    let others = [
        ("PRESENT", literal(topology.endpoint_ids, &present)),
        ("ORDERED", format!("1'b{}", u8::from(design.analysis.program.ordered))),
    ];
    numbers
        .map(|(name, value)| (name, value.to_string()))
        .into_iter()
        .chain(others)
        .chain(design.pair_parameters().into_iter().flatten())
        .collect()
}

/// The bench of one network.
pub fn add(files: &mut FileSet, design: &Design) {
    let mut bench = Bench { name: design.name(), has_collectives: design.analysis.tree.is_some(), ..Bench::default() };
    let (has_clocks, mut lanes) = (!design.clocked_dies().is_empty(), design.lane_signals());
    bench.add_fabric(design.top_signals(), design.side_signals(), if has_clocks { "die0_" } else { "" });
    if has_clocks {
        bench.add_die_clocks(design);
        lanes = bench.add_crossings(design, "lane", &design.signals_of_lanes(1), design.lanes());
        if bench.has_collectives {
            bench.add_crossings(design, "group_lane", &design.group_signals(1), design.analysis.topology.endpoint_ids);
        }
    }
    bench.add_traffic(design, "", &lanes, ["clk", "rst_n"].map(String::from));
    let patience = design.longest_silence() * slowness(design);
    bench.instances.extend(tree::add_checker(files, design, patience, if has_clocks { NEAR } else { "" }));
    files.add_module(design, "tb", Module::rendered(&format!("{}_tb", design.name()), &bench));
    for source in CHECKER.iter().chain(FOR_CLOCKED_DIES.iter().filter(|_| has_clocks)) {
        files.add_module(design, "tb", renamed(design, source));
    }
    // The bench has its own FIFO between clocks, since a netlist has none that takes parameters.
    for source in CROSSING.iter().filter(|_| has_clocks) {
        files.add_module(design, "tb", renamed_for(&format!("{}_tb", design.name()), source));
    }
}

/// The bench of the module around all planes. It drives the unicast lanes, with every die on one clock.
pub fn add_for_planes(files: &mut FileSet, system: &System, planes: &Planes) {
    let mut bench = Bench { name: system.name(), planes: planes.len(), ..Bench::default() };
    let of_planes = |signals: fn(&Design) -> Vec<Signal>| {
        let named = |(design, plane): (_, &(String, _))| signals(design).iter().map(|s| outer(&plane.0, s)).collect();
        system.networks.iter().zip(planes).map(named).collect::<Vec<Vec<_>>>()
    };
    let idle = of_planes(|it| [it.added_lane_signals(it.analysis.topology.endpoint_ids), it.side_signals()].concat());
    bench.add_fabric(system.ports(), idle.concat(), "");
    for clock in &system.plan.clocks.all[1..] {
        bench.assignments.extend(clock.ports().into_iter().zip(["clk", "rst_n"].map(String::from)));
    }
    ["turn_clk", "turn_rst_n"].into_iter().for_each(|name| bench.declare(name, planes.len()));
    for (index, (design, lanes)) in system.networks.iter().zip(of_planes(Design::lane_signals)).enumerate() {
        bench.add_traffic(
            design,
            &index.to_string(),
            &lanes,
            ["turn_clk", "turn_rst_n"].map(|wire| slice(wire, index, 1)),
        );
    }
    let own = Module::rendered(&format!("{}_tb", system.name()), &bench);
    [own, renamed_for(system.name(), &CHECKER[0])]
        .into_iter()
        .for_each(|it| files.add_module(system.network(), "tb", it));
}
