//! The self-checking bench of a memory-mapped fabric: a model at each port, and their control.

use askama::Template;

use super::implied;
use crate::config::axi::{AxiSpec, Group, PAGE, Port, Role};
use crate::design::axi::{Bus, clock_ports, interface_name};
use crate::design::{Design, Direction};
use crate::emit::library::{renamed, sources};
use crate::emit::verilog::{Connections, range};
use crate::emit::{FileSet, Module, banner};
use crate::topology::hops_from;

const MODELS: &[(&str, &str)] = sources!["../testbenches/axi":
    "tb_axi_clock", "tb_axi_control", "tb_axi_manager", "tb_axi_memory", "tb_axi_pattern", "tb_axi_queue",
    "tb_axi_source", "tb_axi_stable",
];
const MAIN: &str = include_str!("../../../testbenches/main.cpp");
/// The models neither drive nor read these; the cocotb test does.
const LEFT_OUT: [&str; 5] = ["lock", "cache", "qos", "region", "user"];
/// In ticks. With several clocks the fabric's is 2, so some are faster and some slower.
const HALF_PERIODS: [usize; 3] = [3, 1, 5];

#[derive(Template)]
#[template(path = "axi/tb.v")]
struct Bench<'a> {
    design: &'a Design,
    /// The ports of each clock and reset, and the half period.
    clocks: Vec<([String; 2], usize)>,
    wires: Vec<String>,
    connections: Connections,
    managers: usize,
    models: Vec<Model<'a>>,
}

struct Model<'a> {
    kind: &'static str,
    name: &'a str,
    parameters: Connections,
    connections: Connections,
}

pub(super) fn add(files: &mut FileSet, design: &Design) {
    let axi = design.axi();
    let own_clocks = axi.clocks().into_iter().zip(HALF_PERIODS.into_iter().cycle());
    let mut clocks = vec![(clock_ports(None), if axi.clocks().is_empty() { 0 } else { 2 })];
    clocks.extend(own_clocks.map(|(name, half_period)| (clock_ports(Some(name)), half_period)));

    let mut connections = Connections::default();
    clocks.iter().flat_map(|clock| &clock.0).for_each(|port| connections.add(port, format!("fabric_{port}")));
    let (mut wires, side_signals) = (Vec::new(), design.extra_signals());
    for signal in design.axi_top_signals().into_iter().skip(2 * axi.clocks().len()) {
        let is_idle = is_left_out(&signal.name) || side_signals.iter().any(|side| side.name == signal.name);
        let value = if is_idle && signal.direction == Direction::In { " = 0" } else { "" };
        wires.push(format!("wire {} {}{value};", range(signal.width), signal.name));
        connections.pass([signal]);
    }
    let ports = axi.ports(Role::Manager).chain(axi.ports(Role::Subordinate));
    let bench = Bench {
        design,
        clocks,
        wires,
        connections,
        managers: axi.ports(Role::Manager).count(),
        models: ports.enumerate().map(|(index, (group, port))| model(design, index, group, port)).collect(),
    };
    files.add_module(design, "tb", Module::rendered(&format!("{}_tb", design.name()), &bench));
    MODELS.iter().for_each(|source| files.add_module(design, "tb", renamed(design, source)));
    files.add("tb/main.cpp", format!("{}\n{MAIN}", banner(design, "//")));
}

fn is_left_out(signal: &str) -> bool {
    LEFT_OUT.iter().any(|end| signal.ends_with(end))
}

fn model<'a>(design: &Design, index: usize, group: &Group, port: &'a Port) -> Model<'a> {
    let (bus, is_manager) = (Bus::of(group), group.role == Role::Manager);
    let mut parameters = Connections::default();
    parameters.add("NAME", format!("\"{}\"", port.name));
    parameters.add("INDEX", index.to_string());
    parameters.add("SIZE", group.size().to_string());
    parameters.add("ID_WIDTH", bus.id.to_string());
    parameters.add("ADDRESS_WIDTH", bus.address.to_string());
    parameters.add("LITE", u8::from(group.is_lite()).to_string());
    if is_manager {
        parameters.add("BUFFERED", u8::from(group.buffered).to_string());
        add_windows(&mut parameters, design, group, port);
    } else {
        parameters.add("LONGEST", group.max_burst.to_string());
    }

    let [clock, reset] = clock_ports(group.clock.as_deref());
    let mut connections = Connections::default();
    connections.add("clk", format!("fabric_{clock}"));
    connections.add("rst_n", format!("fabric_{reset}"));
    connections.add("phase", "phase");
    connections.add("packets", "packets");
    connections.add("status", format!("status[{index}*192+:192]"));
    let present = bus.signals();
    for signal in (Bus { is_lite: false, ..bus }).signals().into_iter().filter(|signal| !is_left_out(&signal.name)) {
        let wire = match signal.direction {
            _ if present.iter().any(|s| s.name == signal.name) => {
                format!("{}_{}", interface_name(group, port), signal.name)
            }
            Direction::Out => implied(&signal.name, signal.width, group.size()),
            Direction::In => String::new(),
        };
        connections.add(signal.name, wire);
    }
    Model { kind: if is_manager { "manager" } else { "memory" }, name: &port.name, parameters, connections }
}

/// The map as this manager can reach it: a window for each member of each region.
fn add_windows(parameters: &mut Connections, design: &Design, manager: &Group, port: &Port) {
    let (axi, topology) = (design.axi(), &design.analysis.topology);
    let limit = 1u128 << manager.address_width;
    let hops = hops_from(&topology.next_routers(), port.router);
    let models: Vec<_> =
        axi.ports(Role::Manager).chain(axi.ports(Role::Subordinate)).map(|(_, p)| p.endpoint).collect();
    let (mut windows, mut distances) = (Vec::new(), Vec::new());
    for region in &axi.regions {
        let (group, ways) = (&axi.groups[region.group], region.members.len());
        let granule = region.granule.unwrap_or(PAGE);
        let reach = region.end().min(limit).saturating_sub(region.base);
        // Whole rounds of turns only, so that every member's window is within reach.
        let pages = (reach - reach % (granule * ways as u128)) / PAGE;
        for (member, target) in group.ports[region.members.clone()].iter().enumerate().filter(|_| pages > 0) {
            let model = models.iter().position(|&endpoint| endpoint == target.endpoint).unwrap_or_default();
            windows.push(format!(
                "8'd{}, 64'h{:x}, 64'd{pages}, 16'd{model}, 16'd{member}, 8'd{}, 8'd{}, 8'd{}",
                if group.is_lite() { group.data_width / 8 } else { 0 },
                region.base,
                ways.ilog2(),
                granule.ilog2(),
                group.address_width
            ));
            distances.push(topology.endpoint(target.endpoint).map_or(0, |end| hops[end.ejects.router]));
        }
    }
    parameters.add("WINDOWS", windows.len().to_string());
    parameters.add("NEAREST", (0..windows.len()).min_by_key(|&at| distances[at]).unwrap_or(0).to_string());
    windows.push("192'd0".to_owned());
    windows.reverse();
    parameters.add("TABLE", format!("{{{}}}", windows.join(",\n          ")));
    let hole = unmapped_page(axi).filter(|&page| page < limit);
    parameters.add("HAS_HOLE", u8::from(hole.is_some()).to_string());
    parameters.add("HOLE", format!("64'h{:x}", hole.unwrap_or(0)));
}

/// The page just above the lowest run of regions, where an error of one in a decoder would show; or else page 0.
fn unmapped_page(axi: &AxiSpec) -> Option<u128> {
    let is_free =
        |&page: &u128| page < 1 << axi.widths.address && axi.regions.iter().all(|r| !(r.base..r.end()).contains(&page));
    axi.regions.iter().map(|region| region.end()).chain([0]).find(is_free)
}
