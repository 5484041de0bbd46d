//! Logic as a graph of one-bit gates. Equal gates are shared, and constants are folded, as it is built.

use std::collections::HashMap;
use std::ops::Not;

/// A node's value, or its inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bit(u32);

impl Bit {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);

    pub fn node(self) -> usize {
        self.0 as usize >> 1
    }

    pub fn is_inverted(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn is_constant(self) -> bool {
        self.node() == 0
    }

    pub fn plain(self) -> Self {
        Self(self.0 & !1)
    }

    pub fn inverted_if(self, condition: bool) -> Self {
        Self(self.0 ^ u32::from(condition))
    }
}

impl Not for Bit {
    type Output = Self;

    fn not(self) -> Self {
        self.inverted_if(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Leaf {
    /// A slot that is set from outside and never changes.
    Pin(usize),
    /// A slot that is set from outside before each edge.
    Wire(usize),
    /// An inbox, and a bit of its beat.
    Beat(usize, usize),
    Register(usize),
    /// A memory's read port, and a bit of its word.
    Read(usize, usize),
    /// A memory, a word and a bit.
    Cell(usize, usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Zero,
    Leaf(Leaf),
    And(Bit, Bit),
    Xor(Bit, Bit),
    /// The select, which is never inverted; the value if it is one; and the value if it is zero.
    Mux(Bit, Bit, Bit),
}

impl Node {
    pub fn operands(self) -> impl DoubleEndedIterator<Item = Bit> {
        let (all, count) = match self {
            Self::Zero | Self::Leaf(_) => ([Bit::ZERO; 3], 0),
            Self::And(a, b) | Self::Xor(a, b) => ([a, b, b], 2),
            Self::Mux(select, one, zero) => ([select, one, zero], 3),
        };
        all.into_iter().take(count)
    }
}

#[derive(Clone, Debug)]
pub struct Graph {
    nodes: Vec<Node>,
    /// By node, the operation on whole vectors that it is a bit of, if any.
    vectors: Vec<Option<u32>>,
    /// By node, whether it follows from the pins alone.
    fixed: Vec<bool>,
    known: HashMap<Node, Bit>,
    /// The operation that new nodes are bits of.
    vector: Option<u32>,
    vector_count: u32,
}

impl Default for Graph {
    fn default() -> Self {
        let (nodes, known) = (vec![Node::Zero], HashMap::new());
        Self { nodes, vectors: vec![None], fixed: vec![true], known, vector: None, vector_count: 0 }
    }
}

impl Graph {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, bit: Bit) -> Node {
        self.nodes[bit.node()]
    }

    pub fn vector_of(&self, bit: Bit) -> Option<u32> {
        self.vectors[bit.node()]
    }

    pub fn is_fixed(&self, bit: Bit) -> bool {
        self.fixed[bit.node()]
    }

    pub fn bits(&self) -> impl Iterator<Item = Bit> + use<> {
        (0..self.len() as u32).map(|node| Bit(node << 1))
    }

    /// Makes a gate for each of so many bits, and notes that they are one operation on vectors.
    pub fn bitwise(&mut self, width: usize, mut gate: impl FnMut(&mut Self, usize) -> Bit) -> Vec<Bit> {
        self.vector = Some(self.vector_count);
        self.vector_count += 1;
        let bits = (0..width).map(|index| gate(self, index)).collect();
        self.vector = None;
        bits
    }

    fn add(&mut self, node: Node) -> Bit {
        *self.known.entry(node).or_insert_with(|| {
            let is_fixed = match node {
                Node::Leaf(leaf) => matches!(leaf, Leaf::Pin(_)),
                gate => gate.operands().all(|operand| self.fixed[operand.node()]),
            };
            self.fixed.push(is_fixed);
            self.vectors.push(self.vector);
            self.nodes.push(node);
            Bit((self.nodes.len() as u32 - 1) << 1)
        })
    }

    pub fn leaf(&mut self, leaf: Leaf) -> Bit {
        self.add(Node::Leaf(leaf))
    }

    pub fn and(&mut self, a: Bit, b: Bit) -> Bit {
        let (a, b) = (a.min(b), a.max(b));
        match (a, self.node(b)) {
            (Bit::ZERO, _) => Bit::ZERO,
            (Bit::ONE, _) => b,
            _ if a == b => a,
            _ if a == !b => Bit::ZERO,
            (_, Node::And(x, y)) if [x, y].contains(&!a) => {
                if b.is_inverted() {
                    a
                } else {
                    Bit::ZERO
                }
            }
            (_, Node::And(x, y)) if [x, y].contains(&a) && !b.is_inverted() => b,
            _ => self.add(Node::And(a, b)),
        }
    }

    pub fn or(&mut self, a: Bit, b: Bit) -> Bit {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Bit, b: Bit) -> Bit {
        let is_inverted = a.is_inverted() != b.is_inverted();
        let (a, b) = (a.min(b).plain(), a.max(b).plain());
        let plain = match a {
            Bit::ZERO => b,
            _ if a == b => Bit::ZERO,
            _ => self.add(Node::Xor(a, b)),
        };
        plain.inverted_if(is_inverted)
    }

    pub fn mux(&mut self, select: Bit, one: Bit, zero: Bit) -> Bit {
        let (one, zero) = if select.is_inverted() { (zero, one) } else { (one, zero) };
        match (select.plain(), one, zero) {
            (Bit::ZERO, ..) => zero,
            _ if one == zero => one,
            (select, Bit::ZERO, _) => self.and(!select, zero),
            (select, Bit::ONE, _) => self.or(select, zero),
            (select, _, Bit::ZERO) => self.and(select, one),
            (select, _, Bit::ONE) => self.or(!select, one),
            (select, ..) if one == !zero => self.xor(select, zero),
            (select, ..) => self.add(Node::Mux(select, one, zero)),
        }
    }

    pub fn all(&mut self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        bits.into_iter().fold(Bit::ONE, |all, bit| self.and(all, bit))
    }

    pub fn any(&mut self, bits: impl IntoIterator<Item = Bit>) -> Bit {
        !self.all(bits.into_iter().map(Bit::not))
    }

    /// Whether these bits, lowest first, are this number.
    pub fn equals(&mut self, bits: &[Bit], number: usize) -> Bit {
        let is_set = |place: usize| number.checked_shr(place as u32).is_some_and(|rest| rest & 1 == 1);
        let fits = number.checked_shr(bits.len() as u32).is_none_or(|rest| rest == 0);
        let same = bits.iter().enumerate().map(|(place, bit)| bit.inverted_if(!is_set(place)));
        if fits { self.all(same) } else { Bit::ZERO }
    }

    /// The sum, with the carry out as its highest bit.
    pub fn sum(&mut self, a: &[Bit], b: &[Bit], mut carry: Bit) -> Vec<Bit> {
        let mut sum = Vec::new();
        for (&a, &b) in a.iter().zip(b) {
            let differ = self.xor(a, b);
            sum.push(self.xor(differ, carry));
            carry = if a.is_constant() || b.is_constant() {
                let (constant, other) = (a.min(b), a.max(b));
                if constant == Bit::ONE { self.or(other, carry) } else { self.and(other, carry) }
            } else {
                self.mux(differ, carry, a)
            };
        }
        sum.push(carry);
        sum
    }
}
