//! Packs a module's ports into the whole words of its wrapper.

use askama::Template;

use super::{GROUP_BITS, Harness, Shape, beat_words};
use crate::analysis::OPERATION_WIDTH;
use crate::design::{Design, Direction, Signal};
use crate::emit::render;
use crate::emit::verilog::{Connections, bits, concatenation, ports};

#[derive(Template)]
#[template(path = "sim/harness.v")]
pub struct Wrapper {
    name: String,
    inner_module: String,
    instance: &'static str,
    ports: String,
    wires: Vec<Signal>,
    outputs: Vec<(&'static str, String)>,
    connections: Connections,
    vcs: usize,
    /// Each router's path and kind, and where its bits start in `waits_o`.
    pub probes: Vec<(String, usize, usize, usize)>,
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
pub struct Packer {
    /// Each inner output, with the vector that it goes to and its place there.
    outputs: Vec<(&'static str, usize, String, usize)>,
}

impl Packer {
    /// The wire for an input. An output is noted, to be driven from `wire`.
    pub fn place(&mut self, vector: &'static str, low: usize, signal: &Signal, wire: String) -> String {
        if signal.direction == Direction::In {
            return bits(vector, low, signal.width);
        }
        self.outputs.push((vector, low, wire.clone(), signal.width));
        wire
    }

    pub fn stream(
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

    pub fn finish(self, design: &Design, shape: Shape, mut wrapper: Wrapper) -> Harness {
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
    pub fn new(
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
pub fn tie_off(connections: &mut Connections, signals: Vec<Signal>) {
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
