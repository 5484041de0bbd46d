//! The self-checking testbench that ships with a design.

use askama::Template;

use super::instances::Instance;
use super::library::{renamed, sources};
use super::verilog::{Connections, concatenation, literal, range, slice};
use super::{FileSet, Module, banner, collectives};
use crate::design::{Design, Direction, Signal};

const CHECKER: &[(&str, &str)] = sources!["testbenches/fabric": "tb_traffic"];
const FOR_CLOCKED_DIES: &[(&str, &str)] = sources!["testbenches/fabric": "tb_crossing", "tb_die_clock"];
const MAIN: &str = include_str!("../../testbenches/main.cpp");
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

    /// Gives each die a clock, and brings each lane to the traffic's. Gives the wires on that side.
    fn add_crossings(&mut self, design: &Design) -> Vec<Signal> {
        let (topology, near) = (&design.analysis.topology, |name: &str| format!("traffic_{name}"));
        let clocking = |die: usize| [format!("die{die}_clk"), format!("die{die}_rst_n")];
        let with_clocks = |die| {
            let mut connections = Connections::default();
            ["clk", "rst_n"].into_iter().for_each(|name| connections.add(name, name));
            ["die_clk", "die_rst_n"]
                .into_iter()
                .zip(clocking(die))
                .for_each(|(port, wire)| connections.add(port, wire));
            connections
        };
        for die in 0..design.clocked_dies().end {
            clocking(die).iter().for_each(|wire| self.declare(wire, 1));
            self.assignments.extend(design.clocking_of_die(die).into_iter().zip(clocking(die)).filter(|_| die > 0));
            self.add("_tb_die_clock", format!("u_clock{die}"), &[("DIE", die.to_string())], with_clocks(die));
        }
        let signals = design.signals_of_lanes(1);
        for lane in 0..design.lanes() {
            let Some(endpoint) = topology.endpoint(lane % topology.endpoint_ids) else {
                for Signal { name, width, direction } in &signals {
                    let [far, close] = [name, &near(name)].map(|wire| slice(wire, lane, *width));
                    self.assignments.push(if *direction == Direction::In { (far, close) } else { (close, far) });
                }
                continue;
            };
            let mut connections = with_clocks(design.analysis.links.dies[endpoint.injects.router]);
            for (port, wire) in [("", "traffic_"), ("die_", "")] {
                let of = |s: &Signal| slice(&format!("{wire}{}", s.name), lane, s.width);
                for side in ["s", "m"] {
                    let stream: Vec<_> =
                        signals.iter().filter(|s| s.name.starts_with(&format!("{side}_axis"))).map(of).collect();
                    connections.add(format!("{port}{side}_valid"), &stream[0]);
                    connections.add(format!("{port}{side}_ready"), &stream[1]);
                    connections.add(format!("{port}{side}_beat"), concatenation(stream[2..].to_vec()));
                }
                connections.add(format!("{port}flags"), concatenation(design.flag_signals().iter().map(of)));
            }
            let sizes = [("WIDTH", 1 + design.widths.beat), ("FLAGS", design.flag_signals().len())];
            self.add("_tb_crossing", format!("u_lane{lane}"), &sizes.map(|(n, v)| (n, v.to_string())), connections);
        }
        let lanes: Vec<_> = design.lane_signals().into_iter().map(|s| Signal { name: near(&s.name), ..s }).collect();
        lanes.iter().for_each(|signal| self.declare(&signal.name, signal.width));
        lanes
    }
}

/// The parameters of `tb_traffic` for a design's stream ports.
pub(super) fn traffic_parameters(design: &Design) -> Vec<(&'static str, String)> {
    let (stream, topology) = (&design.analysis.spec.stream, &design.analysis.topology);
    let mut present = vec![0; topology.endpoint_ids.div_ceil(32)];
    topology.endpoints.iter().for_each(|endpoint| present[endpoint.id / 32] |= 1 << (endpoint.id % 32));
    let slowness = if design.clocked_dies().is_empty() { 1 } else { CLOCK_RATIO };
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
    numbers.map(|(name, value)| (name, value.to_string())).into_iter().chain(others).collect()
}

pub(super) fn add(files: &mut FileSet, design: &Design) {
    let mut bench = Bench { name: design.name(), planes: design.planes.len(), ..Bench::default() };
    bench.has_collectives = design.analysis.tree.is_some();
    let has_clocks = !design.clocked_dies().is_empty();
    design.top_signals().iter().for_each(|signal| bench.declare(&signal.name, signal.width));
    let idle = design.monitor_signals().into_iter().filter(|signal| signal.direction == Direction::In);
    bench.assignments.extend(idle.map(|signal| (signal.name, "0".to_owned())));
    let mut connections = Connections::default();
    ["clk", "rst_n"]
        .into_iter()
        .for_each(|name| connections.add(name, format!("{}{name}", if has_clocks { "die0_" } else { "" })));
    connections.pass(design.top_signals());
    bench.add("", "u_fabric".to_owned(), &[], connections);

    if design.planes.is_empty() {
        let lanes = if has_clocks { bench.add_crossings(design) } else { design.lane_signals() };
        bench.add_traffic(design, "", &lanes, ["clk", "rst_n"].map(String::from));
        bench.instances.extend(collectives::add_checker(files, design, design.longest_silence()));
    } else {
        ["turn_clk", "turn_rst_n"].into_iter().for_each(|name| bench.declare(name, design.planes.len()));
        for (index, (plane, lanes)) in design.planes.iter().zip(design.plane_signals()).enumerate() {
            bench.add_traffic(
                plane,
                &index.to_string(),
                &lanes,
                ["turn_clk", "turn_rst_n"].map(|wire| slice(wire, index, 1)),
            );
        }
    }
    files.add_module(design, "tb", Module::rendered(&format!("{}_tb", design.name()), &bench));
    for source in CHECKER.iter().chain(FOR_CLOCKED_DIES.iter().filter(|_| has_clocks)) {
        files.add_module(design, "tb", renamed(design, source));
    }
    files.add("tb/main.cpp", format!("{}\n{MAIN}", banner(design, "//")));
}
