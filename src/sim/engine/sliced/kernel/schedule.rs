//! Puts the sliced gates in an order, depth first so that most results are used at once.

use std::collections::{BTreeMap, HashMap};

use super::boundary::Boundary;
use super::circuit::Circuit;
use super::gates::{Gate, Operand, Operator};
use super::graph::{Bit, Leaf, Node};
use super::quads::{LANES, Quad, Quads};

/// The slots that are read: those of the registers, the beats' bits, and what follows from the pins.
#[derive(Clone, Debug, Default)]
pub struct Homes(pub BTreeMap<Bit, usize>);

impl Homes {
    pub fn slot(&mut self, bit: Bit, boundary: &mut Boundary) -> usize {
        *self.0.entry(bit).or_insert_with(|| boundary.add_slots(1).start)
    }

    /// Gives the registers of each quad their slots side by side.
    pub fn for_quads(quads: &Quads, boundary: &mut Boundary) -> Self {
        let homes =
            quads.all[..quads.registers].iter().flat_map(|quad| quad.iter().zip(quad_of_slots(boundary)..).take(LANES));
        Self(homes.filter_map(|(bit, slot)| Some(((*bit)?, slot))).collect())
    }
}

fn quad_of_slots(boundary: &mut Boundary) -> usize {
    boundary.slots = boundary.slots.next_multiple_of(LANES);
    boundary.add_slots(LANES).start
}

/// An operand, and whether it is the inverse of what is meant. Carrying that along makes inverters free.
type Value = (Operand, bool);

pub struct Scheduler<'a> {
    pub circuit: &'a mut Circuit,
    pub boundary: &'a mut Boundary,
    pub homes: &'a mut Homes,
    pub quads: &'a Quads,
    /// Whether what follows from the pins is worked out here, and not read.
    pub is_reset: bool,
    pub done: Done,
}

#[derive(Default)]
pub struct Done {
    gates: Vec<Gate>,
    /// By node, by quad, and by what has been brought together.
    values: HashMap<usize, Value>,
    quads: HashMap<usize, Value>,
    gathered: HashMap<Quad, Value>,
    /// By quad, the slots from which its lanes are read.
    laid_out: HashMap<usize, usize>,
}

impl Scheduler<'_> {
    /// Gates that put each bit in its slot, once nothing more reads what the slot had.
    pub fn fill(mut self, roots: &[(Bit, usize)]) -> Vec<Gate> {
        let mut waiting: BTreeMap<usize, Bit> = roots.iter().map(|&(bit, slot)| (slot, bit)).collect();
        let quad_homes: Vec<_> = (0..self.quads.registers).map(|quad| self.home_of(quad)).collect();
        let mut results = Vec::new();
        for &(bit, slot) in roots {
            let first = slot - slot % LANES;
            let bits = std::array::from_fn(|lane| waiting.get(&(first + lane)).copied());
            if !waiting.contains_key(&slot) {
            } else if quad_homes.binary_search(&first).is_ok() && self.quads.having(&bits).is_some() {
                let value = self.gather(bits);
                results.push((Operand::Slots(first), self.result(value)));
                (first..first + LANES).for_each(|slot| _ = waiting.remove(&slot));
            } else {
                let value = self.value(bit);
                results.push((Operand::Slot(slot), self.result(value)));
            }
        }
        let slots = |operand| match operand {
            Operand::Slot(slot) => slot..slot + 1,
            Operand::Slots(first) => first..first + LANES,
            Operand::Gate(_) => 0..0,
        };
        let (mut gates, mut last_reads) = (self.done.gates, vec![0; self.boundary.slots]);
        for (number, gate) in gates.iter().enumerate() {
            gate.operands.iter().for_each(|&operand| last_reads[slots(operand)].fill(number));
        }
        for (to, result) in results {
            gates[last_reads[slots(to)].iter().fold(result, |last, &read| last.max(read))].stores.push((to, result));
        }
        gates
    }

    fn home_of(&self, quad: usize) -> usize {
        self.quads.all[quad].iter().flatten().next().map_or(0, |bit| self.homes.0[bit] / LANES * LANES)
    }

    /// The number of a gate that has a value, not inverted.
    fn result(&mut self, value: Value) -> usize {
        match value {
            (Operand::Gate(number), false) => return number,
            (operand, is_inverted) => self.add(if is_inverted { Operator::Not } else { Operator::Copy }, &[operand]),
        };
        self.done.gates.len() - 1
    }

    fn add(&mut self, operator: Operator, operands: &[Operand]) -> Operand {
        self.done.gates.push(Gate { operator, operands: operands.to_vec(), lanes: [0; LANES], stores: Vec::new() });
        Operand::Gate(self.done.gates.len() - 1)
    }

    fn and(&mut self, a: Value, b: Value) -> Value {
        match (a.1, b.1) {
            (false, false) => (self.add(Operator::And, &[a.0, b.0]), false),
            (true, false) => (self.add(Operator::NotAnd, &[a.0, b.0]), false),
            (false, true) => (self.add(Operator::NotAnd, &[b.0, a.0]), false),
            (true, true) => (self.add(Operator::Or, &[a.0, b.0]), true),
        }
    }

    fn xor(&mut self, a: Value, b: Value) -> Value {
        (self.add(Operator::Xor, &[a.0, b.0]), a.1 != b.1)
    }

    /// A gate like `node`, of these operands.
    fn apply(&mut self, node: Node, operands: &[Value]) -> Value {
        match (node, operands) {
            (_, &[select, one, zero]) => {
                let difference = self.xor(one, zero);
                let change = self.and(select, difference);
                self.xor(zero, change)
            }
            (Node::Xor(..), _) => self.xor(operands[0], operands[1]),
            _ => self.and(operands[0], operands[1]),
        }
    }

    fn value(&mut self, bit: Bit) -> Value {
        if bit.is_constant() {
            return (self.add(if bit == Bit::ONE { Operator::One } else { Operator::Zero }, &[]), false);
        }
        let (operand, is_inverted) = match self.done.values.get(&bit.node()) {
            Some(&known) => known,
            None => self.work_out(bit.plain()),
        };
        self.done.values.insert(bit.node(), (operand, is_inverted));
        (operand, is_inverted != bit.is_inverted())
    }

    fn work_out(&mut self, bit: Bit) -> Value {
        let is_kept = self.circuit.graph.is_fixed(bit) && !self.is_reset;
        match (self.circuit.graph.node(bit), self.quads.place(bit)) {
            (Node::Leaf(Leaf::Pin(slot) | Leaf::Wire(slot)), _) => (Operand::Slot(slot), false),
            (Node::Leaf(read @ Leaf::Read(..)), _) => {
                let logic = self.circuit.definition(read).unwrap_or(Bit::ZERO);
                self.value(logic)
            }
            (node, _) if is_kept || matches!(node, Node::Leaf(_)) => {
                (Operand::Slot(self.homes.slot(bit, self.boundary)), false)
            }
            (_, Some((quad, lane))) => self.lane(quad, lane),
            (node, None) => {
                let operands: Vec<_> = node.operands().map(|operand| self.value(operand)).collect();
                self.apply(node, &operands)
            }
        }
    }

    /// One lane of a quad, which is cheapest to get through memory.
    fn lane(&mut self, quad: usize, lane: usize) -> Value {
        let (operand, is_inverted) = self.quad(quad);
        let first = *self.done.laid_out.entry(quad).or_insert_with(|| {
            let (first, Operand::Gate(number)) = (quad_of_slots(self.boundary), operand) else { unreachable!() };
            self.done.gates[number].stores.push((Operand::Slots(first), number));
            first
        });
        (Operand::Slot(first + lane), is_inverted)
    }

    fn quad(&mut self, quad: usize) -> Value {
        if quad < self.quads.registers {
            return (Operand::Slots(self.home_of(quad)), false);
        }
        if let Some(&known) = self.done.quads.get(&quad) {
            return known;
        }
        let nodes = self.quads.all[quad].map(|bit| bit.map(|bit| self.circuit.graph.node(bit)));
        let node = nodes.into_iter().flatten().next().unwrap_or(Node::Zero);
        let operand = |index| self.gather(nodes.map(|node| node.and_then(|node| node.operands().nth(index))));
        let operands: Vec<_> = (0..node.operands().count()).map(operand).collect();
        let value = self.apply(node, &operands);
        self.done.quads.insert(quad, value);
        value
    }

    /// A quad with these bits.
    fn gather(&mut self, bits: Quad) -> Value {
        let first = bits.into_iter().flatten().next().unwrap_or(Bit::ZERO);
        let upright = bits.map(|bit| bit.map(|bit| bit.inverted_if(first.is_inverted())));
        let (operand, is_inverted) = match (self.quads.having(&upright), self.done.gathered.get(&upright)) {
            (Some((quad, _)), _) => self.quad(quad),
            (_, Some(&known)) => known,
            _ => {
                let value = self.assemble(upright.map(|bit| bit.unwrap_or(first.plain())));
                self.done.gathered.insert(upright, value);
                value
            }
        };
        (operand, is_inverted != first.is_inverted())
    }

    fn assemble(&mut self, bits: [Bit; LANES]) -> Value {
        let places = bits.map(|bit| self.quads.place(bit).filter(|_| !bit.is_inverted()));
        if let Some((quad, _)) = places[0].filter(|first| places.iter().all(|it| it.is_some_and(|it| it.0 == first.0)))
        {
            let ((operand, is_inverted), lanes) = (self.quad(quad), places.map(|place| place.map_or(0, |it| it.1)));
            self.done.gates.push(Gate { operator: Operator::Turn, operands: vec![operand], lanes, stores: Vec::new() });
            return (Operand::Gate(self.done.gates.len() - 1), is_inverted);
        }
        let values = bits.map(|bit| self.value(bit));
        let is_inverted = values[0].1;
        let operands =
            values.map(|(operand, own)| if own == is_inverted { operand } else { self.add(Operator::Not, &[operand]) });
        match operands[0] {
            Operand::Slot(first) if (first..).map(Operand::Slot).zip(operands).all(|(next, own)| next == own) => {
                (Operand::Slots(first), is_inverted)
            }
            _ => (self.add(Operator::Gather, &operands), is_inverted),
        }
    }
}
