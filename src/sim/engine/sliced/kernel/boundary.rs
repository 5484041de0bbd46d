//! A module's ports as channels. A channel has handshake wires both ways, and a beat that counts while it is valid.
//!
//! A *slot* holds one wire of every instance in a block. Beats are kept whole, in each instance's *record*.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::graph::{Bit, Graph, Leaf};
use crate::design::{Direction, Signal};
use crate::sim::engine::harness::Shape;
use crate::sim::{Field, Part, Tie};

pub const PROBE_PORT: &str = "waits_o";
/// The 64-bit words in a cache line.
pub const LINE_WORDS: usize = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Channel {
    /// The slots of its valid wires, and of its credits or its ready wire.
    pub forward: Range<usize>,
    pub backward: Range<usize>,
    /// Where in the record an outbox has its beat. An inbox has the distance to its beat there, and then a count.
    pub place: usize,
}

/// What the engine needs to know to wire a kernel up. Channels are the links, the outer lanes and the inner lanes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Boundary {
    pub inboxes: Vec<Channel>,
    pub outboxes: Vec<Channel>,
    /// The slot that is set for each instance that exists.
    pub live: usize,
    /// By clock, whether it rises.
    pub ticks: Range<usize>,
    /// Each slot, and its bit among an instance's pins.
    pub pins: Vec<(usize, usize)>,
    /// The inputs, and then the outputs: each slot, and its bit of the word that parts share.
    pub common: [Vec<(usize, usize)>; 2],
    pub probe: Range<usize>,
    pub watched: Range<usize>,
    pub slots: usize,
    /// In 64-bit words.
    pub record: usize,
}

impl Boundary {
    pub fn add_slots(&mut self, count: usize) -> Range<usize> {
        self.slots += count;
        self.slots - count..self.slots
    }

    pub fn add_words(&mut self, count: usize) -> usize {
        self.record = self.record.next_multiple_of(count.clamp(1, 2)) + count;
        self.record - count
    }

    /// With an odd number of lines in a record, the same word of each falls in another set of the cache.
    pub fn padded(self) -> Self {
        let record = (self.record.div_ceil(LINE_WORDS) | 1) * LINE_WORDS;
        Self { slots: self.slots.next_multiple_of(LINE_WORDS), record, ..self }
    }
}

/// What one bit of a port is.
#[derive(Clone, Copy, Debug)]
pub enum End {
    Constant(bool),
    Reset,
    Pin(usize),
    /// A slot, whether the port has its inverse, and when an output is worked out.
    Wire(usize, bool, Time),
    /// An inbox or an outbox, and a bit of its beat.
    Beat(usize, usize),
}

impl End {
    pub fn input(self, graph: &mut Graph, is_reset: bool) -> Bit {
        match self {
            Self::Constant(level) => Bit::ZERO.inverted_if(level),
            Self::Reset => Bit::ZERO.inverted_if(!is_reset),
            Self::Pin(slot) => graph.leaf(Leaf::Pin(slot)),
            Self::Wire(..) | Self::Beat(..) if is_reset => Bit::ZERO,
            Self::Wire(slot, is_inverted, _) => graph.leaf(Leaf::Wire(slot)).inverted_if(is_inverted),
            Self::Beat(inbox, bit) => graph.leaf(Leaf::Beat(inbox, bit)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Time {
    /// From the registers alone, after an edge, so that neighbours can be clocked in any order.
    Early,
    /// With the inputs, just before an edge.
    Late,
}

pub struct Ends<'a> {
    pub boundary: Boundary,
    pub ports: Vec<(&'a Signal, Vec<End>)>,
    pub shape: Shape,
    /// The inboxes of links whose wire back is a stall.
    pub stalling: Vec<usize>,
    lane_time: Time,
}

impl<'a> Ends<'a> {
    /// `lane_time` is when the lanes' outputs are worked out.
    pub fn new(part: &'a Part, shape: Shape, beat_words: usize, lane_time: Time) -> Self {
        let mut boundary = Boundary::default();
        boundary.live = boundary.add_slots(1).start;
        boundary.ticks = boundary.add_slots(shape.clocks);
        let mut channel = |words: usize| Channel { place: boundary.add_words(words), ..Channel::default() };
        let inboxes = (0..shape.links_in + shape.senders + shape.inner_lanes).map(|_| channel(2)).collect();
        let words = |index| if index < shape.links_out { shape.flit_words } else { beat_words }.div_ceil(2);
        let outboxes = (0..shape.links_out + shape.receivers + shape.inner_lanes).map(words).map(channel).collect();
        let boundary = Boundary { inboxes, outboxes, ..boundary };
        let mut ends = Self { boundary, ports: Vec::new(), shape, stalling: Vec::new(), lane_time };
        for (port, ties) in &part.ports {
            let (width, is_input) = (port.width / ties.len(), port.direction == Direction::In);
            let bits = ties.iter().flat_map(|&tie| ends.tie(tie, is_input, width)).collect();
            ends.ports.push((port, bits));
        }
        ends
    }

    pub fn time_of_outbox(&self, outbox: usize) -> Time {
        if outbox < self.shape.links_out { Time::Early } else { self.lane_time }
    }

    fn tie(&mut self, tie: Tie, is_input: bool, width: usize) -> Vec<End> {
        let Shape { links_in, links_out, senders, receivers, clocks, .. } = self.shape;
        let each = |end: &dyn Fn(usize) -> End| (0..width).map(end).collect();
        match tie {
            Tie::Outer(lane, field) | Tie::Inner(lane, field) => {
                let is_inbox = is_input != matches!(field, Field::Ready);
                let (links, outer) = if is_inbox { (links_in, senders) } else { (links_out, receivers) };
                let index = links + lane + if matches!(tie, Tie::Inner(..)) { outer } else { 0 };
                match field {
                    Field::Ready | Field::At(0) => {
                        let slot = self.wires(is_inbox, index, is_input, 1);
                        each(&|_| End::Wire(slot, false, self.lane_time))
                    }
                    Field::At(low) => each(&|bit| End::Beat(index, low + bit)),
                }
            }
            Tie::Handshake(slot) | Tie::Stall(slot) => {
                let (is_inbox, is_stall) = (slot < links_in, matches!(tie, Tie::Stall(_)));
                let first = self.wires(is_inbox, if is_inbox { slot } else { slot - links_in }, is_input, width);
                self.stalling.extend((is_inbox && is_stall).then_some(slot));
                each(&|bit| End::Wire(first + bit, is_stall, Time::Early))
            }
            Tie::Flit(link) => each(&|bit| End::Beat(link, bit)),
            Tie::Pin(word) => {
                let slots = self.boundary.add_slots(width);
                self.boundary.pins.extend(slots.clone().zip(32 * word..));
                slots.map(End::Pin).collect()
            }
            Tie::Common(low) => {
                let slots = self.boundary.add_slots(width);
                self.boundary.common[usize::from(!is_input)].extend(slots.clone().zip(low..));
                slots.map(|slot| End::Wire(slot, false, Time::Early)).collect()
            }
            Tie::Clock(index) => vec![End::Wire(self.boundary.ticks.start + index.min(clocks - 1), false, Time::Late)],
            Tie::Reset => vec![End::Reset],
            Tie::High | Tie::Idle => each(&|_| End::Constant(matches!(tie, Tie::High))),
        }
    }

    /// The first slot of a channel's wires in one direction. Several inputs may share them.
    fn wires(&mut self, is_inbox: bool, index: usize, is_input: bool, width: usize) -> usize {
        let next = self.boundary.slots;
        let channel = if is_inbox { &mut self.boundary.inboxes[index] } else { &mut self.boundary.outboxes[index] };
        let wires = if is_inbox == is_input { &mut channel.forward } else { &mut channel.backward };
        if Range::is_empty(wires) {
            *wires = next..next + width;
            self.boundary.slots += width;
        }
        wires.start
    }
}
