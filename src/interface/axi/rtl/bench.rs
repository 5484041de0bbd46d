//! The self-checking bench of a memory-mapped fabric: a model at each port, and their control.

use askama::Template;

use super::implied;
use crate::config::axi::{Order, PAGE, Region, Role, Span};
use crate::design::{Design, Direction};
use crate::emit::library::{renamed, sources};
use crate::emit::verilog::{Connections, range};
use crate::emit::{FileSet, Module};
use crate::interface::axi::ports::{Bus, Outlet};
use crate::interface::axi::{Axi, Fabric, Group, Window, peripherals};
use crate::plan::Clock;

const MODELS: &[(&str, &str)] = sources!["testbenches/axi":
    "tb_axi_clock", "tb_axi_control", "tb_axi_detacher", "tb_axi_manager", "tb_axi_memory", "tb_axi_pattern", "tb_axi_queue",
    "tb_axi_source", "tb_axi_stable", "tb_segment_beat",
];
/// The models neither drive nor read these; the cocotb test does.
const LEFT_OUT: [&str; 5] = ["lock", "cache", "qos", "region", "user"];
/// In ticks. With several clocks the fabric's is 2, so some are faster and some slower.
const HALF_PERIODS: [usize; 3] = [3, 1, 5];

/// With a shorter timeout a memory is prompt, and with one below the second figure no clock is slower than the fabric's.
const SLOWEST_ANSWER: usize = 20_000;
const SLOWEST_PROMPT_ANSWER: usize = 100;
/// The control waits eight times as long, which covers the slowest clock and the longest stalls.
const ACCESS_PATIENCE: usize = 8;
/// In the place of a register's bytes, it marks a window whose length is in bytes.
const IN_SEGMENT: u8 = 255;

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
    kind: String,
    name: &'a str,
    /// What it needs beside it.
    before: String,
    parameters: Connections,
    connections: Connections,
}

pub fn add(files: &mut FileSet, design: &Fabric) {
    let axi = design.axi;
    let own = if design.clocks.all.len() > 1 { 2 } else { 0 };
    let is_hurried = axi.outlets().any(|it| it.table.timeout.is_some_and(|cycles| cycles < SLOWEST_PROMPT_ANSWER));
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
            + axi.longest_throttle(design.clocks)
            + segment_patience(axi),
        models: played(axi).enumerate().map(|(index, outlet)| model(design, index, outlet)).collect(),
    };
    files.add_module(design, "tb", Module::rendered(&format!("{}_tb", design.name()), &bench));
    let has_peripherals = axi.groups.iter().any(|group| group.segment.is_some() || group.is_bridged());
    let models = MODELS.iter().chain(peripherals::MODELS.iter().filter(|_| has_peripherals));
    models.for_each(|source| files.add_module(design, "tb", renamed(design, source)));
}

/// In the order of their models.
fn played(axi: &Axi) -> impl Iterator<Item = Outlet<'_>> {
    let with = |role| axi.outlets().filter(move |it| it.table.role == role && it.group.is_outside());
    with(Role::Manager).chain(with(Role::Subordinate))
}

/// No beat moves while a segment works through the writes that the managers' buffers hold.
fn segment_patience(axi: &Axi) -> usize {
    let members = axi.groups.iter().filter(|group| group.segment.is_some()).flat_map(|group| group.behind());
    let accesses = members.map(|member| PAGE as usize >> member.size().min(2)).max().unwrap_or(0);
    axi.played_managers().count() * accesses * ACCESS_PATIENCE
}

fn is_left_out(signal: &str) -> bool {
    signal.contains("_axi_") && LEFT_OUT.iter().any(|end| signal.ends_with(end))
}

fn model<'a>(design: &Fabric, index: usize, outlet: Outlet<'a>) -> Model<'a> {
    let Outlet { name, table, group, port } = outlet;
    let mut parameters = Connections::default();
    parameters.add("NAME", format!("\"{name}\""));
    parameters.add("INDEX", index.to_string());
    parameters.add("SIZE", table.size().to_string());
    parameters.add("ADDRESS_WIDTH", table.address_width.to_string());
    if table.role == Role::Subordinate {
        parameters.add("PROMPT", u8::from(table.timeout.is_some_and(|cycles| cycles < SLOWEST_ANSWER)).to_string());
    }
    let clocking = design.clock_of(group, port).ports().map(|port| format!("fabric_{port}"));
    let mut connections = Connections::default();
    connections.add("clk", &clocking[0]);
    connections.add("rst_n", &clocking[1]);
    connections.add("phase", "phase");
    connections.add("packets", "packets");
    connections.add("status", format!("status[{index}*192+:192]"));
    if group.segment.is_some() {
        let (kind, lines) = peripherals::peripheral_model(&outlet, &mut connections);
        return Model {
            kind,
            name,
            before: lines.iter().map(|it| format!("  {it}\n")).collect(),
            parameters,
            connections,
        };
    }

    let (bus, is_manager) = (Bus::of(table), table.role == Role::Manager);
    parameters.add("ID_WIDTH", bus.id.to_string());
    parameters.add("LITE", u8::from(table.is_lite()).to_string());
    if is_manager {
        parameters.add("BUFFERED", u8::from(table.buffered).to_string());
        parameters.add("IN_ORDER", u8::from(table.order == Order::Request).to_string());
        add_windows(&mut parameters, design, group);
    } else {
        parameters.add("LONGEST", table.max_burst.to_string());
    }
    let (mut before, mut stem) = (String::new(), outlet.interface_name());
    if table.is_bridged() {
        parameters.add("FRONT", format!("\"{}\"", peripherals::short_name(table.protocol)));
        (before, stem) = (peripherals::front(&outlet, &clocking).text(design.name()) + "\n", format!("{name}_"));
    }
    let (present, all) = (bus.signals(), Bus { is_lite: false, ..bus }.signals());
    for signal in all.into_iter().filter(|signal| LEFT_OUT.iter().all(|end| !signal.name.ends_with(end))) {
        let wire = match signal.direction {
            _ if present.iter().any(|s| s.name == signal.name) => format!("{stem}_{}", signal.name),
            Direction::Out => implied(&signal.name, signal.width, table.size()),
            Direction::In => String::new(),
        };
        connections.add(signal.name, wire);
    }
    let kind = if is_manager { "axi_manager" } else { "axi_memory" }.to_owned();
    Model { kind, name, before, parameters, connections }
}

fn add_windows(parameters: &mut Connections, design: &Fabric, manager: &Group) {
    let (axi, limit) = (design.axi, 1u128 << manager.address_width);
    let is_free =
        |&page: &u128| page < limit && manager.spans.iter().all(|it| !(it.from..it.from + it.size).contains(&page));
    // The first page of each region that it is barred from.
    let barred = axi.regions.iter().filter(|region| region.barred.contains(&manager.name) && is_free(&region.base));
    let barred = barred.map(|region| Window { region, member: 0, start: region.base, from: region.base, pages: 1 });
    let model_of = |name: &str| played(axi).position(|outlet| outlet.name == name).unwrap_or_default();
    let regions = peripherals::regions_of_bench(axi, manager, model_of);
    let (mut windows, mut views) = (Vec::new(), Vec::new());
    for window @ Window { region, member, start, from, pages } in axi.windows(manager).into_iter().chain(barred) {
        let (group, target) = axi.target(&window);
        let view = |first: u128| {
            format!("3'b{}, 64'h{:x}, 64'h{first:x}", rights(region, manager), from.wrapping_sub(start) as u64)
        };
        if let Some(segment) = &group.segment {
            for share in segment.shares(from, start, pages * PAGE) {
                windows.push(format!("8'd{IN_SEGMENT}, 64'd0, 64'd{}, 56'd0", share.size.min(u32::MAX.into())));
                views.push(view(share.to));
            }
            continue;
        }
        let model = model_of(&target.name);
        windows.push(format!(
            "8'd{}, 64'h{:x}, 64'd{pages}, 16'd{model}, 16'd{member}, 8'd{}, 8'd{}, 8'd{}",
            if group.is_lite() { group.data_width / 8 } else { 0 },
            region.base,
            region.members.len().ilog2(),
            region.granule.unwrap_or(PAGE).ilog2(),
            group.address_width
        ));
        views.push(view(start));
    }
    parameters.add("WINDOWS", windows.len().to_string());
    parameters.add("REGIONS", regions.len().to_string());
    for (name, spare, mut rows) in
        [("TABLE", "192'd0", windows), ("VIEWS", "131'd0", views), ("SEGMENTS", "168'd0", regions)]
    {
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
