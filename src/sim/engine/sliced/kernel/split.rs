//! Which of a circuit's bits are sliced, and which are kept in whole words.
//!
//! Sliced logic costs the same in every cycle, and a word costs nothing until it moves. So all that can affect a
//! handshake is sliced, and the wide vectors that only carry beats stay whole.

use std::collections::{BTreeSet, HashMap};

use super::circuit::Circuit;
use super::graph::{Bit, Leaf, Node};

/// A narrower vector is cheaper sliced.
const LEAST_WHOLE_BITS: usize = 8;

/// Where a word gets one of its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Constant,
    /// From a word that was made of the pins at reset.
    Fixed,
    /// From a beat, a register or a memory that is kept whole.
    Stored(Leaf),
    /// From this operation on words.
    Vector(u32),
    Sliced,
}

#[derive(Debug, Default)]
pub struct Split {
    /// By node.
    sliced: Vec<bool>,
    /// By operation, and by vector of registers, the bits that are not sliced.
    operation_bits: HashMap<u32, usize>,
    register_bits: HashMap<usize, usize>,
    slices_all: bool,
    pub whole_registers: BTreeSet<usize>,
    /// Each is a memory, and a bit of its words.
    pub whole_columns: BTreeSet<(usize, usize)>,
}

impl Split {
    pub fn all_sliced() -> Self {
        Self { slices_all: true, ..Self::default() }
    }

    pub fn new(circuit: &mut Circuit, mut handshakes: Vec<Bit>, beats: &[Bit]) -> Self {
        let mut split = Self::default();
        loop {
            circuit.cone(handshakes, &mut split.sliced);
            split.count(circuit);
            handshakes = split.follow(circuit, beats);
            handshakes.retain(|bit| !split.is_sliced(*bit));
            if handshakes.is_empty() {
                return split;
            }
        }
    }

    fn is_sliced(&self, bit: Bit) -> bool {
        self.sliced.get(bit.node()).is_none_or(|&is_sliced| is_sliced)
    }

    fn count(&mut self, Circuit { graph, registers, .. }: &Circuit) {
        (self.operation_bits, self.register_bits) = Default::default();
        for bit in graph.bits().filter(|bit| !self.sliced[bit.node()]) {
            match (graph.node(bit), graph.vector_of(bit)) {
                (Node::Leaf(Leaf::Register(index)), _) => {
                    *self.register_bits.entry(registers[index].vector).or_default() += 1;
                }
                (_, Some(operation)) => *self.operation_bits.entry(operation).or_default() += 1,
                _ => (),
            }
        }
    }

    /// Notes what must be kept whole for these bits, and gives the sliced bits that the words need.
    fn follow(&mut self, circuit: &Circuit, beats: &[Bit]) -> Vec<Bit> {
        (self.whole_registers, self.whole_columns) = Default::default();
        let (mut pending, mut needed, mut seen) = (beats.to_vec(), Vec::new(), vec![false; circuit.graph.len()]);
        while let Some(bit) = pending.pop() {
            if std::mem::replace(&mut seen[bit.node()], true) {
                continue;
            }
            match (self.form(circuit, bit), circuit.graph.node(bit)) {
                (Form::Sliced, _) => needed.push(bit),
                (Form::Vector(_), Node::Mux(select, one, zero)) => {
                    needed.push(select);
                    pending.extend([one, zero]);
                }
                (Form::Vector(_), gate) => pending.extend(gate.operands()),
                (Form::Stored(Leaf::Register(index)), _) => {
                    self.whole_registers.insert(index);
                    pending.push(circuit.registers[index].next);
                }
                (Form::Stored(Leaf::Read(read, column)), _) => {
                    let read = &circuit.reads[read];
                    self.whole_columns.insert((read.memory, column));
                    needed.extend(&read.address);
                    for write in &circuit.memories[read.memory].writes {
                        needed.extend(write.address.iter().chain([&write.enables[column]]));
                        pending.push(write.data[column]);
                    }
                }
                _ => (),
            }
        }
        needed
    }

    pub fn form(&self, Circuit { graph, registers, memories, reads, .. }: &Circuit, bit: Bit) -> Form {
        let is_wide = |bits: Option<&usize>| bits.is_some_and(|&bits| bits >= LEAST_WHOLE_BITS) && !self.is_sliced(bit);
        match (graph.node(bit), graph.vector_of(bit)) {
            (Node::Zero, _) => Form::Constant,
            _ if self.slices_all => Form::Sliced,
            _ if graph.is_fixed(bit) => Form::Fixed,
            (Node::Leaf(leaf), _) => {
                let is_whole = match leaf {
                    Leaf::Beat(..) => true,
                    Leaf::Read(read, _) => memories[reads[read].memory].width >= LEAST_WHOLE_BITS,
                    Leaf::Register(index) => is_wide(self.register_bits.get(&registers[index].vector)),
                    _ => false,
                };
                if is_whole { Form::Stored(leaf) } else { Form::Sliced }
            }
            (_, Some(operation)) if is_wide(self.operation_bits.get(&operation)) => Form::Vector(operation),
            _ => Form::Sliced,
        }
    }
}
