//! The self-checking bench of a memory-mapped fabric: a model at each port, and their control.

use askama::Template;

use super::implied;
use crate::config::axi::{Order, PAGE, Region, Role, Span};
use crate::design::{Design, Direction};
use crate::emit::library::{renamed, sources};
use crate::emit::verilog::{Connections, range};
use crate::emit::{FileSet, Module};
use crate::interface::axi::ports::{Bus, interface_name};
use crate::interface::axi::{Axi, Fabric, Group, Port, Window};
use crate::plan::Clock;

const MODELS: &[(&str, &str)] = sources!["testbenches/axi":
    "tb_axi_clock", "tb_axi_control", "tb_axi_detacher", "tb_axi_manager", "tb_axi_memory", "tb_axi_pattern", "tb_axi_queue",
    "tb_axi_source", "tb_axi_stable",
];
/// The models neither drive nor read these; the cocotb test does.
const LEFT_OUT: [&str; 5] = ["lock", "cache", "qos", "region", "user"];
/// In ticks. With several clocks the fabric's is 2, so some are faster and some slower.
const HALF_PERIODS: [usize; 3] = [3, 1, 5];

/// With a shorter timeout a memory is prompt, and with one below the second figure no clock is slower than the fabric's.
const SLOWEST_ANSWER: usize = 20_000;
const SLOWEST_PROMPT_ANSWER: usize = 100;

#[derive(Template)]
#[template(path = "axi/tb.v")]
struct Bench<'a> {
    design: &'a Design,
    /// The ports of each clock and reset, and the half period.
    clocks: Vec<([String; 2], usize)>,
    wires: Vec<String>,
    connections: Connections,
    managers: usize,
    /// The managers that come and go, each with its router's clock and reset.
    detachers: Vec<(&'a str, [String; 2])>,
    patience: usize,
    models: Vec<Model<'a>>,
}

struct Model<'a> {
    kind: &'static str,
    name: &'a str,
    parameters: Connections,
    connections: Connections,
}

pub fn add(files: &mut FileSet, design: &Fabric) {
    let axi = design.axi;
    let own = if design.clocks.all.len() > 1 { 2 } else { 0 };
    let is_hurried = axi.groups.iter().any(|group| group.timeout.is_some_and(|cycles| cycles < SLOWEST_PROMPT_ANSWER));
    let others = HALF_PERIODS.map(|ticks| if is_hurried { ticks.min(own) } else { ticks });
    let half_periods = [own].into_iter().chain(others.into_iter().cycle());
    let clocks: Vec<_> = design.clocks.all.iter().map(Clock::ports).zip(half_periods).collect();

    // A manager that is detached for a while only stalls, where a subordinate would give errors.
    let detachable = axi.played_managers().filter(|(group, _)| group.detachable);
    let detachers: Vec<_> =
        detachable.map(|(_, port)| (&*port.name, design.clock_of_router(port.router).ports())).collect();

    let mut connections = Connections::default();
    clocks.iter().flat_map(|clock| &clock.0).for_each(|port| connections.add(port, format!("fabric_{port}")));
    let (mut wires, side_signals) = (Vec::new(), design.loose_signals());
    for signal in design.outer_signals().into_iter().filter(|signal| !signal.is_clocking()) {
        let is_idle = is_left_out(&signal.name) || side_signals.iter().any(|side| side.name == signal.name);
        let is_driven = detachers.iter().any(|(name, _)| signal.name == format!("{name}_detach"));
        let value = if is_idle && !is_driven && signal.direction == Direction::In { " = 0" } else { "" };
        wires.push(format!("wire {} {}{value};", range(signal.width), signal.name));
        connections.pass([signal]);
    }
    let bench = Bench {
        design,
        clocks,
        wires,
        connections,
        managers: axi.played_managers().count(),
        detachers,
        patience: design.networks.iter().map(Design::longest_silence).max().unwrap_or(0)
            + axi.longest_throttle(design.clocks),
        models: played(axi).enumerate().map(|(index, (group, port))| model(design, index, group, port)).collect(),
    };
    files.add_module(design, "tb", Module::rendered(&format!("{}_tb", design.name()), &bench));
    MODELS.iter().for_each(|source| files.add_module(design, "tb", renamed(design, source)));
}

/// In the order of their models.
fn played(axi: &Axi) -> impl Iterator<Item = (&Group, &Port)> {
    axi.played_managers().chain(axi.with_role(Role::Subordinate).filter(|(group, _)| group.is_outside()))
}

fn is_left_out(signal: &str) -> bool {
    LEFT_OUT.iter().any(|end| signal.ends_with(end))
}

fn model<'a>(design: &Fabric, index: usize, group: &Group, port: &'a Port) -> Model<'a> {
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
        parameters.add("IN_ORDER", u8::from(group.order == Order::Request).to_string());
        add_windows(&mut parameters, design, group);
    } else {
        parameters.add("LONGEST", group.max_burst.to_string());
        parameters.add("PROMPT", u8::from(group.timeout.is_some_and(|cycles| cycles < SLOWEST_ANSWER)).to_string());
    }

    let [clock, reset] = design.clock_of(group, port).ports();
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

fn add_windows(parameters: &mut Connections, design: &Fabric, manager: &Group) {
    let (axi, limit) = (design.axi, 1u128 << manager.address_width);
    let is_free =
        |&page: &u128| page < limit && manager.spans.iter().all(|it| !(it.from..it.from + it.size).contains(&page));
    // The first page of each region that it is barred from.
    let barred = axi.regions.iter().filter(|region| region.barred.contains(&manager.name) && is_free(&region.base));
    let barred = barred.map(|region| Window { region, member: 0, start: region.base, from: region.base, pages: 1 });
    let (mut windows, mut views) = (Vec::new(), Vec::new());
    for window @ Window { region, member, start, from, pages } in axi.windows(manager).into_iter().chain(barred) {
        let (group, target) = axi.target(&window);
        let model = played(axi).position(|(_, port)| port.endpoint == target.endpoint).unwrap_or_default();
        windows.push(format!(
            "8'd{}, 64'h{:x}, 64'd{pages}, 16'd{model}, 16'd{member}, 8'd{}, 8'd{}, 8'd{}",
            if group.is_lite() { group.data_width / 8 } else { 0 },
            region.base,
            region.members.len().ilog2(),
            region.granule.unwrap_or(PAGE).ilog2(),
            group.address_width
        ));
        views.push(format!("3'b{}, 64'h{:x}, 64'h{start:x}", rights(region, manager), from.wrapping_sub(start) as u64));
    }
    parameters.add("WINDOWS", windows.len().to_string());
    for (name, spare, mut rows) in [("TABLE", "192'd0", windows), ("VIEWS", "131'd0", views)] {
        rows.push(spare.to_owned());
        rows.reverse();
        parameters.add(name, format!("{{{}}}", rows.join(",\n          ")));
    }
    // The page just above the lowest run of spans, where an error of one in a decoder would show; or else page 0.
    let hole = manager.spans.iter().map(|Span { from, size, .. }| from + size).chain([0]).find(is_free);
    parameters.add("HAS_HOLE", u8::from(hole.is_some()).to_string());
    parameters.add("HOLE", format!("64'h{:x}", hole.unwrap_or(0)));
}

/// Three bits: it is secure, the manager may write it, and may read it.
fn rights(region: &Region, manager: &Group) -> String {
    let may = |way| region.allows(manager, way) && !region.barred.contains(&manager.name);
    [region.secure, may(1), may(0)].map(|is_so| u8::from(is_so).to_string()).concat()
}
