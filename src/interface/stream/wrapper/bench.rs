//! The self-checking testbench of a fabric with converters.

use askama::Template;

use super::BENCH_MODULES;
use super::lanes::{ERROR, Lane, Ports, SIDES, width_of};
use crate::design::{Design, Direction};
use crate::emit::library::renamed;
use crate::emit::verilog::{Connections, concatenation, masks, numbers, range, slice};
use crate::emit::{FileSet, Module};
use crate::plan::Clock;

/// The longest packet, in beats of the widest port.
const LONGEST_PACKET: usize = 4;
/// A higher `max_packet_flits` would take too long to exceed.
const HIGHEST_LIMIT_TRIED: usize = 64;

#[derive(Template)]
#[template(path = "streams/tb.v")]
struct Bench<'a> {
    name: &'a str,
    top: &'a str,
    clocks: usize,
    endpoints: usize,
    present: String,
    patience: usize,
    /// Each with its range.
    wires: Vec<(String, String)>,
    connections: Connections,
    /// By endpoint, the grains after which its packets are cut.
    cuts: String,
    too_long: String,
    /// By lane, whether it sends.
    senders: String,
    /// By lane, the clock of its flags.
    flag_clocks: String,
    /// Each lane's name, parameters and connections.
    lanes: Vec<(&'a str, Connections, Connections)>,
}

/// The inputs that are named in `high` are tied to ones.
pub fn add(files: &mut FileSet, design: &Design, ports: &Ports, top: &str, high: &[&str]) {
    let (topology, clocks) = (&design.analysis.topology, ports.clocks());
    let is_present = |id| topology.endpoint(id).is_some();
    let (mut wires, mut connections) = (Vec::new(), Connections::default());
    for (index, clock) in clocks.iter().enumerate() {
        connections.add(clock.port(), slice("clocks", index, 1));
        connections.add(clock.reset(), slice("resets_n", index, 1));
    }
    let interfaces = ports.interfaces();
    let streams = interfaces.iter().flat_map(|interface| {
        interface.signals.iter().map(|signal| (interface.port(signal), interface.driver.is_some_and(is_present)))
    });
    for (signal, is_driven) in streams.chain(ports.others.iter().map(|signal| (signal.clone(), false))) {
        let name = signal.name;
        if is_driven || signal.direction == Direction::Out {
            connections.add(&name, &name);
            wires.push((range(signal.width), name));
        } else {
            let inverse = if high.contains(&&*name) { "~" } else { "" };
            connections.add(name, format!("{inverse}{}'d0", signal.width));
        }
    }
    let stream = &design.analysis.spec.stream;
    let cut = |lane: &Lane| {
        let flits = stream.max_packet_flits.filter(|&flits| flits <= HIGHEST_LIMIT_TRIED).unwrap_or(0);
        flits * stream.data_width / ports.data_width(lane) * ports.data_width(lane) / grain(design)
    };
    let flag = |index| stream.max_packet_flits.map_or("1'b0".to_owned(), |_| slice("too_long", index, 1));
    let lanes = ports.lanes.iter().filter(|lane| is_present(lane.id)).enumerate().map(|(index, lane)| {
        (lane.name.as_str(), lane_parameters(design, ports, lane), lane_connections(ports, &clocks, lane, index))
    });
    let flag_clock = |lane: &Lane| clocks.iter().position(|clock| *clock == lane.fabric_clock).unwrap_or_default();
    let senders: Vec<_> =
        ports.lanes.iter().filter(|lane| is_present(lane.id)).map(|lane| topology.sends(lane.id)).collect();
    let template = Bench {
        name: design.name(),
        top,
        clocks: clocks.len(),
        endpoints: topology.endpoint_ids,
        present: masks(&(0..topology.endpoint_ids).map(is_present).collect::<Vec<_>>(), 1),
        patience: design.longest_silence(),
        wires,
        connections,
        cuts: numbers(ports.lanes[..ports.ids].iter().map(cut), 32),
        too_long: concatenation((0..ports.lanes.len()).filter(|&index| is_present(ports.lanes[index].id)).map(flag)),
        senders: masks(&senders, senders.len()),
        flag_clocks: numbers(ports.lanes.iter().filter(|lane| is_present(lane.id)).map(flag_clock), 16),
        lanes: lanes.collect(),
    };
    files.add_module(design, "tb", Module::rendered(top, &template));
    BENCH_MODULES.iter().for_each(|source| files.add_module(design, "tb", renamed(design, source)));
}

fn widest(design: &Design) -> usize {
    let spec = &design.analysis.spec;
    spec.converters.iter().map(|endpoint| endpoint.data_width).fold(spec.stream.data_width, usize::max)
}

/// A packet's bits are a multiple of this. Without `tkeep` all endpoints have one width, and packets are whole beats.
fn grain(design: &Design) -> usize {
    if design.analysis.spec.stream.keep_width > 0 { 8 } else { widest(design) }
}

fn lane_parameters(design: &Design, ports: &Ports, lane: &Lane) -> Connections {
    let (spec, signals) = (&design.analysis.spec, ports.outer(lane, SIDES[0]));
    let (widest, grain) = (widest(design), grain(design));
    let allowed_bits = spec.stream.max_packet_flits.map_or(usize::MAX, |flits| flits * spec.stream.data_width);
    let numbers = [
        ("ID", lane.id),
        ("NETWORK", lane.network),
        ("ENDPOINTS", design.analysis.topology.endpoint_ids),
        ("ID_WIDTH", design.widths.id),
        ("DATA_WIDTH", width_of(&signals, "tdata")),
        ("KEEP_WIDTH", width_of(&signals, "tkeep")),
        ("USER_WIDTH", width_of(&signals, "tuser")),
        ("GRAIN", grain),
        ("LONGEST", allowed_bits.min(LONGEST_PACKET * widest) / grain),
    ];
    let mut parameters = Connections::default();
    numbers.into_iter().for_each(|(name, number)| parameters.add(name, number.to_string()));
    ["PRESENT", "CUTS"].into_iter().for_each(|name| parameters.add(name, name));
    design.pair_parameters().into_iter().flatten().for_each(|(name, value)| parameters.add(name, value));
    parameters.add("ORDERED", format!("1'b{}", u8::from(design.analysis.program.ordered)));
    parameters
}

fn lane_connections(ports: &Ports, clocks: &[Clock], lane: &Lane, index: usize) -> Connections {
    let clock = clocks.iter().position(|clock| *clock == lane.clock()).unwrap_or_default();
    let mut connections = Connections::default();
    connections.add("clk", slice("clocks", clock, 1));
    connections.add("rst_n", slice("resets_n", clock, 1));
    ["round", "seed", "quota"].into_iter().for_each(|name| connections.add(name, name));
    for (name, width) in [("done", 1), ("packets", 32), ("beats", 32)] {
        connections.add(name, slice(name, index, width));
    }
    for (side, unused) in SIDES.into_iter().zip(["", "1'b0"]) {
        let signals = ports.outer(lane, side);
        for signal in signals.iter().filter(|signal| signal.name != ERROR) {
            connections
                .add(format!("{}{}", &side[..2], signal.name), format!("{}_{}", lane.interface(side), signal.name));
        }
        let absent = ["tkeep", "tuser"].into_iter().filter(|name| width_of(&signals, name) == 0);
        absent.for_each(|name| connections.add(format!("{}{name}", &side[..2]), unused));
    }
    connections
}
