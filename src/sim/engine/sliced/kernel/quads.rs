//! Finds gates that can go four at a time. A block of up to 64 instances fills only a quarter of a vector register, so
//! the rest takes the same gate of other bits of a vector, such as those of a port's other VCs.

use std::collections::BTreeMap;

use super::circuit::Circuit;
use super::graph::{Bit, Leaf, Node};

pub const LANES: usize = 4;

/// The registers of a vector with this stride share no quad.
const APART: usize = usize::MAX;
/// The RTL lays a vector out VC by VC, so a router's number of ports makes a good stride.
const STRIDES: std::ops::RangeInclusive<usize> = 1..=8;

/// Registers, or gates of one kind, by lane.
pub type Quad = [Option<Bit>; LANES];

#[derive(Clone, Debug, Default)]
pub struct Quads {
    /// The registers come first.
    pub all: Vec<Quad>,
    pub registers: usize,
    /// By node, its quad and its lane.
    places: Vec<Option<(usize, usize)>>,
}

/// How the gates of a quad get one of their operands, the cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    /// From the same lanes of this quad, inverted or not.
    Aligned(usize, bool),
    Spread(Bit),
    /// From other lanes of this quad.
    Turned(usize),
    Gathered,
}

impl Quads {
    /// A register shares a quad with those that are multiples of its vector's stride away. `gates` are in order.
    pub fn new(circuit: &Circuit, gates: &[Bit], stride_of: impl Fn(usize) -> usize) -> Self {
        let mut quads = Self { places: vec![None; circuit.graph.len()], ..Self::default() };
        let mut groups = BTreeMap::<_, Quad>::new();
        for &bit in gates {
            if let Node::Leaf(Leaf::Register(index)) = circuit.graph.node(bit) {
                let (vector, position) = (circuit.registers[index].vector, circuit.registers[index].position);
                let (row, column) = (position / stride_of(vector), position % stride_of(vector));
                groups.entry((vector, row / LANES, column)).or_default()[row % LANES] = Some(bit);
            }
        }
        quads.adopt(groups.into_values(), 2);
        quads.registers = quads.all.len();
        // The bits of one operation on vectors do not depend on each other.
        for operation in gates.chunk_by(|&a, &b| circuit.graph.vector_of(a) == circuit.graph.vector_of(b)) {
            if operation.len() > 1 && circuit.graph.vector_of(operation[0]).is_some() {
                for (effort, least) in [(0, 3), (1, 3), (2, 3), (0, 2)] {
                    (0..3).for_each(|leader| quads.group(circuit, operation, leader, effort, least));
                }
            }
        }
        quads
    }

    pub fn place(&self, bit: Bit) -> Option<(usize, usize)> {
        self.places.get(bit.node()).copied().flatten()
    }

    fn adopt(&mut self, candidates: impl IntoIterator<Item = Quad>, least: usize) {
        for quad in candidates.into_iter().filter(|quad| quad.iter().flatten().count() >= least) {
            for (lane, bit) in quad.iter().enumerate() {
                bit.iter().for_each(|bit| self.places[bit.node()] = Some((self.all.len(), lane)));
            }
            self.all.push(quad);
        }
    }

    /// Makes quads of gates whose operand number `leader` is in a quad, which gives them their lanes. More `effort`
    /// allows costlier ways to the other operands.
    fn group(&mut self, circuit: &Circuit, gates: &[Bit], leader: usize, effort: usize, least: usize) {
        let mut groups = BTreeMap::<_, Vec<Quad>>::new();
        for &gate in gates.iter().filter(|&&gate| self.place(gate).is_none()) {
            let node = circuit.graph.node(gate);
            let Some((_, lane)) = node.operands().nth(leader).and_then(|operand| self.place(operand)) else { continue };
            let mut ways = [None; 3];
            for (index, operand) in node.operands().enumerate() {
                ways[index] = Some(match (self.place(operand), effort) {
                    (Some((quad, own)), _) if own == lane && (effort == 0 || index == leader) => {
                        Way::Aligned(quad, operand.is_inverted())
                    }
                    (None, 0 | 1) => Way::Spread(operand),
                    (Some((quad, _)), 0 | 1) => Way::Turned(quad),
                    _ => Way::Gathered,
                });
            }
            let alike = groups.entry((matches!(node, Node::Xor(..)), ways)).or_default();
            let free = alike.iter().position(|quad| quad[lane].is_none()).unwrap_or(alike.len());
            alike.resize(alike.len().max(free + 1), Quad::default());
            alike[free][lane] = Some(gate);
        }
        self.adopt(groups.into_values().flatten(), least);
    }

    /// The quad that has these bits in these lanes, and whether they are all inverted.
    pub fn having(&self, bits: &Quad) -> Option<(usize, bool)> {
        let mut lanes = bits.iter().enumerate().filter_map(|(lane, bit)| Some((lane, (*bit)?))).peekable();
        let first = lanes.peek()?.1;
        let (quad, _) = self.place(first)?;
        let fits = |(lane, bit): (usize, Bit)| {
            self.place(bit) == Some((quad, lane)) && bit.is_inverted() == first.is_inverted()
        };
        lanes.all(fits).then_some((quad, first.is_inverted()))
    }
}

/// The vectors of these bits' registers that could fill a quad, the widest first.
pub fn vectors(circuit: &Circuit, bits: &[Bit]) -> Vec<usize> {
    let mut widths = BTreeMap::<_, usize>::new();
    for &bit in bits {
        if let Node::Leaf(Leaf::Register(index)) = circuit.graph.node(bit) {
            *widths.entry(circuit.registers[index].vector).or_default() += 1;
        }
    }
    let mut vectors: Vec<_> = widths.keys().copied().filter(|vector| widths[vector] >= LANES).collect();
    vectors.sort_by_key(|vector| std::cmp::Reverse(widths[vector]));
    vectors
}

/// Tries each stride for all vectors at once, and then others for one vector at a time, in about so many trials.
/// A trial is given each vector's stride, and gives a cost.
pub fn cheapest(
    vectors: &[usize],
    trials: usize,
    mut trial: impl FnMut(&dyn Fn(usize) -> usize) -> (usize, Quads),
) -> Quads {
    let (mut usual, mut best) = (APART, (usize::MAX, Quads::default()));
    for stride in STRIDES.chain([APART]).take(trials) {
        let other = trial(&|_| stride);
        if other.0 < best.0 {
            (usual, best) = (stride, other);
        }
    }
    let mut strides = BTreeMap::new();
    let changes = vectors.iter().flat_map(|&vector| [(vector, 1), (vector, APART)]).filter(|change| change.1 != usual);
    for (vector, stride) in changes.take(trials) {
        let other = trial(&|own| if own == vector { stride } else { strides.get(&own).copied().unwrap_or(usual) });
        if other.0 < best.0 {
            strides.insert(vector, stride);
            best = other;
        }
    }
    best.1
}
