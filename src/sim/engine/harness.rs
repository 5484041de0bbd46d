//! The wrapper that the simulator compiles around a module. Its ports are whole words, which C++ can copy.

use askama::Template;

use super::network::Stepped;
use super::{Field, Part, Tie};
use crate::design::{Direction, Signal};
use crate::emit::render;
use crate::emit::verilog::{Connections, bits, concatenation, ports};

/// The C++ class that steps a module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(clippy::enum_variant_names, reason = "these are the classes' names")]
pub enum Stepper {
    #[default]
    TileGroup,
    /// For a link whose two ends are in different domains.
    CrossingGroup,
    PartGroup,
}

/// The numbers that the C++ side needs to know about a wrapper.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    pub stepper: Stepper,
    /// It starts the name of each instance in a waveform.
    pub name: &'static str,
    pub senders: usize,
    pub receivers: usize,
    pub inner_lanes: usize,
    pub links_in: usize,
    pub links_out: usize,
    pub flit_words: usize,
    /// The links in, and the links out, that have ready and valid, as masks.
    pub stalling: [u64; 2],
    pub pin_words: usize,
    pub wait_words: usize,
    pub clocks: usize,
    /// Whether new inputs must be evaluated before the outputs are read.
    pub settles: bool,
    /// Whether a link's flit counts even while its valid wires are low.
    pub signals_between_flits: bool,
    /// Clock edges after a tile's last flit has left until its registers are still; `None` if it is always clocked.
    pub settling_edges: Option<usize>,
}

impl Shape {
    /// Slots of 16 bits for the valids and credits, padded to 64 bits.
    pub fn handshake_slots(&self) -> usize {
        (self.links_in + self.links_out).next_multiple_of(4)
    }
}

/// After a hang, a router tells which of its input VCs wait for each output VC.
#[derive(Debug)]
pub struct Probe {
    /// In terms of the output `o` and its VC `v`.
    pub waiting: String,
    pub input_vcs: usize,
    pub outputs: usize,
    pub vcs: usize,
    pub low: usize,
}

#[derive(Debug)]
pub struct Harness {
    pub module: String,
    pub text: String,
    pub shape: Shape,
}

/// What a wrapper shows of the inside of its module.
#[derive(Debug, Default)]
pub struct Inside {
    /// The module's name in the wrapper, after `u_`.
    pub instance: &'static str,
    /// The path and the width of each link's valid wires.
    pub valids: Vec<(String, usize)>,
    pub probes: Vec<Probe>,
}

#[derive(Template)]
#[template(path = "sim/harness.v")]
struct Wrapper<'a> {
    name: &'a str,
    part: &'a Part,
    inside: &'a Inside,
    ports: String,
    wires: Vec<&'a Signal>,
    outputs: Vec<(&'a str, String)>,
    connections: Connections,
}

/// A module's output: the wrapper's vector that it goes to, its place there, its wire and its width.
type Output = (&'static str, usize, String, usize);

impl Harness {
    /// A beat has so many words: `{id, last, valid}`, and then the payload.
    pub fn new(&Stepped { ref part, shape, ref inside, .. }: &Stepped, beat_words: usize) -> Self {
        let (mut connections, mut outputs) = (Connections::default(), Vec::<Output>::new());
        for (port, ties) in &part.ports {
            let (width, is_input) = (port.width / ties.len(), port.direction == Direction::In);
            let places = ties.iter().map(|&tie| place(tie, is_input, &shape, 32 * beat_words));
            let sense = if matches!(ties[..], [Tie::Stall(_)]) { "~" } else { "" };
            if is_input {
                let wire = |(place, tie): (Option<_>, &Tie)| match place {
                    Some((vector, low)) if !["clk_i", "rst_ni"].contains(&vector) => {
                        sense.to_owned() + &bits(vector, low, width)
                    }
                    Some((scalar, _)) => scalar.to_owned(),
                    None => format!("{}{width}'d0", if matches!(tie, Tie::High) { "~" } else { "" }),
                };
                connections.add(&port.name, concatenation(places.zip(ties).map(wire)));
            } else {
                connections.add(&port.name, &port.name);
                let output = |(index, place): (usize, Option<_>)| {
                    place.map(|(vector, low)| {
                        (vector, low, sense.to_owned() + &bits(&port.name, index * width, width), width)
                    })
                };
                outputs.extend(places.enumerate().filter_map(output));
            }
        }
        let valids = inside.valids.iter().enumerate();
        outputs.extend(valids.map(|(link, (path, width))| ("handshakes_o", 16 * link, path.clone(), *width)));

        let [inputs, mut driven] = vectors(&shape, 32 * beat_words);
        let values: Vec<_> = driven.iter().map(|port| (port.name.clone(), packed(&outputs, port))).collect();
        driven.push(Signal::output("waits_o", 32 * shape.wait_words.max(1)));
        let module = format!("{}_harness", part.module);
        let wrapper = Wrapper {
            name: &module,
            part,
            inside,
            ports: ports(&["clk_i", "rst_ni"], &[inputs, driven]).replace("output wire [", "output logic ["),
            wires: part.ports.iter().map(|port| &port.0).filter(|port| port.direction == Direction::Out).collect(),
            outputs: values.iter().map(|(name, value)| (&**name, value.clone())).collect(),
            connections,
        };
        Self { text: render(&wrapper), module, shape }
    }
}

/// The wrapper's vector that a tie means, and the lowest bit there.
fn place(tie: Tie, is_input: bool, shape: &Shape, beat: usize) -> Option<(&'static str, usize)> {
    let (low, input, output) = match tie {
        Tie::Outer(lane, Field::At(bit)) => (beat * lane + bit, "offers_i", "shown_o"),
        Tie::Outer(lane, Field::Ready) => (8 * lane, "ready_i", "taking_o"),
        Tie::Inner(lane, Field::At(bit)) => (beat * lane + bit, "inner_shown_i", "inner_offers_o"),
        Tie::Inner(lane, Field::Ready) => (8 * lane, "inner_taking_i", "inner_ready_o"),
        Tie::Common(bit) => (bit, "common_i", "common_o"),
        Tie::Handshake(slot) | Tie::Stall(slot) => (16 * slot, "handshakes_i", "handshakes_o"),
        Tie::Flit(link) => (32 * shape.flit_words * link, "flits_i", "flits_o"),
        Tie::Pin(word) => return Some(("pins_i", 32 * word)),
        Tie::Clock(index) if index > 0 && shape.clocks > 1 => return Some(("clocks_i", 8 * (index - 1))),
        Tie::Clock(_) => return Some(("clk_i", 0)),
        Tie::Reset => return Some(("rst_ni", 0)),
        Tie::High | Tie::Idle => return None,
    };
    Some((if is_input { input } else { output }, low))
}

/// The wrapper's inputs and outputs, but for its first clock, its reset and its probes.
fn vectors(shape: &Shape, beat: usize) -> [Vec<Signal>; 2] {
    let (handshakes, flit) = (16 * shape.handshake_slots(), 32 * shape.flit_words);
    let mut all = vec![
        ("probe_i", 1),
        ("pins_i", 32 * shape.pin_words),
        ("offers_i", beat * shape.senders),
        ("ready_i", 8 * shape.receivers),
        ("handshakes_i", handshakes),
        ("flits_i", flit * shape.links_in),
        ("taking_o", 8 * shape.senders),
        ("shown_o", beat * shape.receivers),
        ("handshakes_o", handshakes),
        ("flits_o", flit * shape.links_out),
    ];
    if shape.stepper != Stepper::TileGroup {
        let (beats, bytes) = (beat * shape.inner_lanes, 8 * shape.inner_lanes);
        all.extend([("clocks_i", 8 * (shape.clocks - 1)), ("common_i", 1), ("common_o", 1)]);
        all.extend([
            ("inner_shown_i", beats),
            ("inner_taking_i", bytes),
            ("inner_offers_o", beats),
            ("inner_ready_o", bytes),
        ]);
    }
    [("_i", Direction::In), ("_o", Direction::Out)].map(|(end, direction)| {
        let signal = |&(name, width): &(&str, usize)| Signal {
            name: name.into(),
            width: width.max(1).next_multiple_of(32),
            direction,
        };
        all.iter().filter(|port| port.0.ends_with(end)).map(signal).collect()
    })
}

/// The outputs that go to a vector, with zeros between them.
fn packed(outputs: &[Output], port: &Signal) -> String {
    let mut parts: Vec<_> = outputs.iter().filter(|output| output.0 == port.name).collect();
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
