//! What a kernel does at its channels: when a beat is written for a neighbour, and when one is read.

use std::collections::BTreeMap;

use super::Compiler;
use super::boundary::{Channel, End, Ends, Time};
use super::graph::{Bit, Leaf};
use super::quads::LANES;
use super::transfers::Transfer;

/// How the sliced bits of an inbox's beats reach their slots.
pub struct Inbox {
    pub place: usize,
    /// The slots that tell where a beat is to be read, and where one crosses a link.
    pub read: usize,
    pub crosses: usize,
    /// Each bit of the beat, and its slot.
    pub bits: Vec<(usize, usize)>,
}

impl Inbox {
    /// Its bits, up to four of one chunk at a time.
    pub fn fours(&self) -> Vec<Vec<(usize, usize)>> {
        let mut bits = self.bits.clone();
        bits.sort_unstable();
        bits.chunk_by(|a, b| a.0 / 64 == b.0 / 64).flat_map(|chunk| chunk.chunks(LANES)).map(Vec::from).collect()
    }
}

/// The outputs that are worked out at one time.
#[derive(Default)]
pub struct Outputs {
    pub wires: Vec<(Bit, usize)>,
    pub beats: Vec<(Transfer, bool)>,
}

impl Compiler<'_> {
    pub(super) fn outputs(&mut self, outputs: &[(End, Bit)], time: Time) -> Outputs {
        let (graph, boundary) = (&mut self.circuit.graph, &self.ends.boundary);
        let (mut wires, mut beats) = (BTreeMap::new(), vec![BTreeMap::new(); boundary.outboxes.len()]);
        for &(end, bit) in outputs {
            match end {
                End::Wire(slot, is_inverted, when) if when == time => {
                    wires.insert(slot, bit.inverted_if(is_inverted));
                }
                End::Beat(outbox, position) if self.ends.time_of_outbox(outbox) == time => {
                    beats[outbox].insert(position, bit);
                }
                _ => (),
            }
        }
        let used = beats.into_iter().zip(&boundary.outboxes).enumerate().filter(|(_, (bits, _))| !bits.is_empty());
        let shape = self.ends.shape;
        let transfer = |(index, (bits, outbox)): (_, (_, &Channel))| {
            let is_always_written = self.is_watched || shape.signals_between_flits && index < shape.links_out;
            let is_valid = graph.any(outbox.forward.clone().map(|slot| wires[&slot]));
            let enable = if is_always_written { self.live } else { graph.and(self.live, is_valid) };
            (Transfer::new(outbox.place, enable, bits), false)
        };
        Outputs {
            beats: used.map(transfer).collect(),
            wires: wires.into_iter().map(|(slot, bit)| (bit, slot)).collect(),
        }
    }

    /// The inboxes without their bits, and what their slots must have.
    pub(super) fn inboxes(&mut self, outputs: &[(End, Bit)]) -> (Vec<Inbox>, Vec<(Bit, usize)>) {
        let (graph, Ends { boundary, shape, stalling, .. }) = (&mut self.circuit.graph, &mut self.ends);
        let (mut inboxes, mut roots) = (Vec::new(), Vec::new());
        for (index, Channel { forward, backward, place }) in boundary.inboxes.clone().into_iter().enumerate() {
            let valids: Vec<_> = forward.map(|slot| graph.leaf(Leaf::Wire(slot))).collect();
            let is_valid = graph.any(valids);
            let is_ready = |output: &&(End, Bit)| matches!(output.0, End::Wire(slot, ..) if slot == backward.start);
            let ready = outputs.iter().find(is_ready).filter(|_| stalling.contains(&index)).map(|output| output.1);
            let ticks = (shape.clocks > 1).then(|| graph.leaf(Leaf::Wire(boundary.ticks.start)));
            let crosses = graph.all([is_valid].into_iter().chain(ready).chain(ticks));
            // A bus without a handshake may read what a part is given at any time.
            let is_always_read =
                self.is_watched || shape.inner_lanes > 0 || shape.signals_between_flits && index < shape.links_in;
            let read = graph.and(self.live, if is_always_read { Bit::ONE } else { is_valid });
            let slots = boundary.add_slots(2);
            roots.extend([read, crosses].into_iter().zip(slots.clone()));
            let crosses = slots.start + usize::from(is_always_read || crosses != is_valid);
            inboxes.push(Inbox { place, read: slots.start, crosses, bits: Vec::new() });
        }
        (inboxes, roots)
    }
}
