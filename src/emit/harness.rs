//! What the simulator compiles around the RTL: a wrapper for each kind of tile, or for the whole
//! top module, whose ports are whole words.

pub mod dual_plane;

use askama::Template;

use super::top::{link_name, scope_of};
use super::verilog::{Connections, bits, concatenation, ports};
use super::{links, render, tile_name};
use crate::analysis::OPERATION_WIDTH;
use crate::design::{Design, Direction, Signal, TileKind};

/// Enough for any group's number.
const GROUP_BITS: usize = 6;

/// The numbers that the C++ side needs to know about a wrapper.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub senders: usize,
    pub receivers: usize,
    pub links_in: usize,
    pub links_out: usize,
    pub flit_words: usize,
    pub pin_words: usize,
    pub wait_words: usize,
    pub is_whole_fabric: bool,
    /// Clock edges after a tile's last flit has left until its registers are still; `None` if it is always clocked.
    pub settling_edges: Option<usize>,
}

impl Shape {
    /// Slots of 16 bits for the valids and credits, padded to 64 bits.
    pub fn handshake_slots(&self) -> usize {
        (self.links_in + self.links_out).next_multiple_of(4)
    }
}

#[derive(Debug)]
pub struct Harness {
    pub module: String,
    pub text: String,
    pub shape: Shape,
}

#[derive(Template)]
#[template(path = "sim/harness.v")]
struct Wrapper {
    name: String,
    inner_module: String,
    instance: &'static str,
    ports: String,
    wires: Vec<Signal>,
    outputs: Vec<(&'static str, String)>,
    connections: Connections,
    vcs: usize,
    /// Each router's path and kind, and where its bits start in `waits_o`.
    probes: Vec<(String, usize, usize, usize)>,
}

/// Words of a beat: `{id, last, valid}`, then the payload.
pub fn beat_words(design: &Design) -> usize {
    1 + design.widths.payload.div_ceil(32)
}

/// Words of a router's probe: a bit for each input VC and output VC.
pub fn wait_words(design: &Design, kind: &TileKind) -> usize {
    (kind.inputs() * kind.outputs() * design.vcs().pow(2)).div_ceil(32)
}

/// The `id` of a beat on a collective lane.
pub fn group_address(group: usize, operation: usize, sender: usize) -> usize {
    (sender << OPERATION_WIDTH | operation) << GROUP_BITS | group
}

/// A stream signal's place in a beat.
fn place_in_beat(design: &Design, name: &str) -> usize {
    match name {
        "coll_tdest" => 2,
        "coll_tuser" => 2 + GROUP_BITS,
        "coll_tid" => 2 + GROUP_BITS + OPERATION_WIDTH,
        _ if name.starts_with("coll_") => place_in_beat(design, &name["coll_".len()..]),
        "tvalid" => 0,
        "tlast" => 1,
        "tdest" | "tid" => 2,
        _ => 32 + design.payload_signals().iter().take_while(|s| s.name != name).map(|s| s.width).sum::<usize>(),
    }
}

/// Sorts the inner module's ports into the wrapper's vectors.
#[derive(Default)]
struct Packer {
    /// Each inner output, with the vector that it goes to and its place there.
    outputs: Vec<(&'static str, usize, String, usize)>,
}

impl Packer {
    /// The wire for an input. An output is noted, to be driven from `wire`.
    fn place(&mut self, vector: &'static str, low: usize, signal: &Signal, wire: String) -> String {
        if signal.direction == Direction::In {
            return bits(vector, low, signal.width);
        }
        self.outputs.push((vector, low, wire.clone(), signal.width));
        wire
    }

    fn stream(
        &mut self,
        design: &Design,
        is_sender: bool,
        index: usize,
        role: &str,
        signal: &Signal,
        wire: String,
    ) -> String {
        match (role.trim_start_matches("coll_"), is_sender) {
            ("bad_dest" | "too_long" | "bad_collective", _) => wire,
            ("tready", true) => self.place("taking_o", 8 * index, signal, wire),
            ("tready", false) => self.place("ready_i", 8 * index, signal, wire),
            _ => {
                let low = 32 * beat_words(design) * index + place_in_beat(design, role);
                self.place(if is_sender { "offers_i" } else { "shown_o" }, low, signal, wire)
            }
        }
    }

    fn packed(&self, port: &Signal) -> String {
        let mut parts: Vec<_> = self.outputs.iter().filter(|output| output.0 == port.name).collect();
        parts.sort_by_key(|part| part.1);
        let (mut pieces, mut next) = (Vec::new(), 0);
        for (_, low, wire, width) in parts {
            pieces.extend((*low > next).then(|| format!("{}'d0", low - next)));
            pieces.push(wire.clone());
            next = low + width;
        }
        pieces.extend((port.width > next).then(|| format!("{}'d0", port.width - next)));
        concatenation(pieces)
    }

    fn finish(self, design: &Design, shape: Shape, mut wrapper: Wrapper) -> Harness {
        let (beat, handshakes) = (32 * beat_words(design), 16 * shape.handshake_slots());
        let sized = |make: fn(&'static str, usize) -> Signal, (name, width): (_, usize)| {
            make(name, width.max(1).next_multiple_of(32))
        };
        let inputs = [
            ("probe_i", 1),
            ("pins_i", 32 * shape.pin_words),
            ("offers_i", beat * shape.senders),
            ("ready_i", 8 * shape.receivers),
            ("handshakes_i", handshakes),
            ("flits_i", 32 * shape.flit_words * shape.links_in),
        ];
        let outputs = [
            ("taking_o", 8 * shape.senders),
            ("shown_o", beat * shape.receivers),
            ("handshakes_o", handshakes),
            ("flits_o", 32 * shape.flit_words * shape.links_out),
        ];
        let inputs = inputs.map(|port| sized(Signal::input, port)).to_vec();
        let mut signals = outputs.map(|port| sized(Signal::output, port)).to_vec();
        wrapper.outputs = outputs.iter().zip(&signals).map(|(port, signal)| (port.0, self.packed(signal))).collect();
        signals.push(Signal::output("waits_o", 32 * shape.wait_words.max(1)));
        wrapper.ports = ports(&["clk_i", "rst_ni"], &[inputs, signals]).replace("output wire [", "output logic [");
        Harness { module: wrapper.name.clone(), text: render(&wrapper), shape }
    }
}

impl Wrapper {
    fn new(
        design: &Design,
        inner_module: String,
        instance: &'static str,
        signals: Vec<Signal>,
        connections: Connections,
    ) -> Self {
        Self {
            name: format!("{inner_module}_harness"),
            inner_module,
            instance,
            ports: String::new(),
            wires: signals.into_iter().filter(|signal| signal.direction == Direction::Out).collect(),
            outputs: Vec::new(),
            connections,
            vcs: design.vcs(),
            probes: Vec::new(),
        }
    }
}

/// For ports that the simulator does not drive. All clocks are one.
fn tie_off(connections: &mut Connections, signals: Vec<Signal>) {
    for Signal { name, direction, .. } in signals {
        let wire = match direction {
            Direction::Out => &name,
            Direction::In if name.starts_with("clk_") => "clk_i",
            Direction::In if name.starts_with("rst_") => "rst_ni",
            Direction::In => "'0",
        };
        connections.add(&name, wire);
    }
}

/// A wrapper for each kind of tile, then for each kind of link.
pub fn parts(design: &Design) -> Vec<Harness> {
    let links = (0..design.link_kinds().len()).map(|kind| link(design, kind));
    design.kinds.iter().map(|kind| tile(design, kind)).chain(links).collect()
}

/// A link's module is stepped like a tile with one link in and one out.
fn link(design: &Design, kind: usize) -> Harness {
    let (mut packer, mut connections) = (Packer::default(), Connections::clocked("clk_i", "rst_ni"));
    let groups = links::signals(design);
    for (end, signal) in groups.iter().enumerate().flat_map(|(end, signals)| signals.iter().map(move |s| (end, s))) {
        let (vector, low) = match (signal.role(), signal.direction) {
            ("flit", Direction::In) => ("flits_i", 0),
            ("flit", Direction::Out) => ("flits_o", 0),
            (_, Direction::In) => ("handshakes_i", 16 * end),
            (_, Direction::Out) => ("handshakes_o", 16 * end),
        };
        connections.add(&signal.name, packer.place(vector, low, signal, signal.name.clone()));
    }
    let shape = Shape {
        senders: 0,
        receivers: 0,
        links_in: 1,
        links_out: 1,
        flit_words: groups[0][1].width.div_ceil(32),
        pin_words: 0,
        wait_words: 0,
        is_whole_fabric: false,
        settling_edges: None,
    };
    packer.finish(design, shape, Wrapper::new(design, links::name(design, kind), "link", groups.concat(), connections))
}

fn tile(design: &Design, kind: &TileKind) -> Harness {
    let mut connections = Connections::clocked("clk_i", "rst_ni");
    let mut pin_words = 0;
    for signal in kind.pins.iter().map(|pin| pin.signal()) {
        connections.add(signal.name, bits("pins_i", 32 * pin_words, signal.width));
        pin_words += signal.width.div_ceil(32);
    }
    let flit_words = design.widths.link.div_ceil(32);
    let (mut packer, groups) = (Packer::default(), design.tile_signals(kind));
    let (senders, receivers) = (design.networks() * kind.senders, design.networks() * kind.receivers);
    let endpoints = senders + receivers;
    for (group, signal) in
        groups.iter().enumerate().flat_map(|(group, signals)| signals.iter().map(move |s| (group, s)))
    {
        let (name, is_input) = (signal.name.clone(), signal.direction == Direction::In);
        let wire = match (group.checked_sub(endpoints), signal.role()) {
            (None, role) if group < senders => packer.stream(design, true, group, role, signal, name),
            (None, role) => packer.stream(design, false, group - senders, role, signal, name),
            (Some(link), "flit") if is_input => packer.place("flits_i", 32 * flit_words * link, signal, name),
            (Some(link), "flit") => packer.place("flits_o", 32 * flit_words * (link - kind.links_in), signal, name),
            (Some(link), _) => {
                packer.place(if is_input { "handshakes_i" } else { "handshakes_o" }, 16 * link, signal, name)
            }
        };
        connections.add(&signal.name, wire);
    }
    let (group_lanes, for_groups) = (design.group_lanes(kind.senders), design.tile_group_signals(kind));
    for (place, signal) in for_groups.iter().enumerate().flat_map(|(place, all)| all.iter().map(move |s| (place, s))) {
        let (is_sender, role) = (place < group_lanes, format!("coll_{}", signal.role()));
        let lane = place % group_lanes + if is_sender { senders } else { receivers };
        connections.add(&signal.name, packer.stream(design, is_sender, lane, &role, signal, signal.name.clone()));
    }
    let shape = Shape {
        senders: senders + group_lanes,
        receivers: receivers + group_lanes,
        links_in: kind.links_in,
        links_out: kind.links_out,
        flit_words,
        pin_words,
        wait_words: wait_words(design, kind),
        is_whole_fabric: false,
        settling_edges: design.settling_edges(),
    };
    tie_off(&mut connections, design.tile_monitor_signals());
    let signals = [groups.concat(), for_groups.concat(), design.tile_monitor_signals()].concat();
    let mut wrapper = Wrapper::new(design, tile_name(design, kind), "tile", signals, connections);
    wrapper.probes.push(("u_tile".to_owned(), kind.inputs(), kind.outputs(), 0));
    packer.finish(design, shape, wrapper)
}

pub fn whole_fabric(design: &Design) -> Harness {
    let topology = &design.analysis.topology;
    let (mut packer, mut connections) = (Packer::default(), Connections::default());
    connections.add("clk", "clk_i");
    connections.add("rst_n", "rst_ni");
    tie_off(&mut connections, design.extra_signals());
    let unicast = design.lane_signals().into_iter().map(|port| (port, 0, design.lanes()));
    let ids = topology.endpoint_ids;
    for (port, first, count) in
        unicast.chain(design.group_signals(ids).into_iter().map(|port| (port, design.lanes(), ids)))
    {
        let lane = Signal { width: port.width / count, ..port.clone() };
        let role = port.name.rsplit("axis_").next().unwrap_or_default();
        let wire = |id| {
            let slice = bits(&port.name, id * lane.width, lane.width);
            packer.stream(design, port.name.starts_with('s'), first + id, role, &lane, slice)
        };
        let lanes = concatenation((0..count).map(wire).collect::<Vec<_>>());
        connections.add(&port.name, if port.direction == Direction::In { lanes } else { port.name.clone() });
    }
    let valid = design.wire_out_signals().swap_remove(0);
    for link in 0..topology.links.len() {
        packer.place(
            "handshakes_o",
            16 * link,
            &valid,
            format!(
                "u_fabric.{}{}_valid",
                scope_of(design, topology.links[link].from.router),
                link_name(topology, link)
            ),
        );
    }
    let mut wrapper = Wrapper::new(design, design.name().to_owned(), "fabric", design.top_signals(), connections);
    let mut words = 0;
    for (kind, router) in design.kinds.iter().flat_map(|kind| kind.routers.iter().map(move |router| (kind, router))) {
        wrapper.probes.push((
            format!("u_fabric.{}u_r{router}", scope_of(design, *router)),
            kind.inputs(),
            kind.outputs(),
            32 * words,
        ));
        words += wait_words(design, kind);
    }
    let shape = Shape {
        senders: design.simulated_lane_count(),
        receivers: design.simulated_lane_count(),
        links_in: 0,
        links_out: topology.links.len(),
        flit_words: 0,
        pin_words: 0,
        wait_words: words,
        is_whole_fabric: true,
        settling_edges: None,
    };
    packer.finish(design, shape, wrapper)
}
