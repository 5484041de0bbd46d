//! Orders the sliced gates, each of which is one instruction for all of a block's instances.

use std::collections::{BTreeMap, HashMap};

use super::boundary::Boundary;
use super::circuit::Circuit;
use super::graph::{Bit, Leaf, Node};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Slot(usize),
    /// The result of the gate with this number.
    Gate(usize),
}

/// The number tells which of `a & b`, `a`, `b` and 1, from the lowest bit up, make it when they are XORed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Zero = 0,
    And = 1,
    Copy = 2,
    NotAnd = 5,
    Xor = 6,
    Or = 7,
    One = 8,
    Not = 10,
}

#[derive(Clone, Debug)]
pub struct Gate {
    pub operator: Operator,
    pub operands: [Operand; 2],
    /// After this gate, each of these slots gets the result of a gate.
    pub stores: Vec<(usize, usize)>,
}

/// The slots that are read: those of the registers, the beats' bits, and what follows from the pins.
#[derive(Debug, Default)]
pub struct Homes(pub BTreeMap<Bit, usize>);

impl Homes {
    pub fn slot(&mut self, bit: Bit, boundary: &mut Boundary) -> usize {
        *self.0.entry(bit).or_insert_with(|| boundary.add_slots(1).start)
    }
}

/// An operand, and whether it is the inverse of what is meant. Carrying that along makes inverters free.
type Value = (Operand, bool);

pub struct Scheduler<'a> {
    circuit: &'a mut Circuit,
    boundary: &'a mut Boundary,
    homes: &'a mut Homes,
    /// Whether what follows from the pins is worked out here, and not read.
    is_reset: bool,
    gates: Vec<Gate>,
    values: HashMap<usize, Value>,
}

impl<'a> Scheduler<'a> {
    pub fn new(circuit: &'a mut Circuit, boundary: &'a mut Boundary, homes: &'a mut Homes, is_reset: bool) -> Self {
        Self { circuit, boundary, homes, is_reset, gates: Vec::new(), values: HashMap::new() }
    }

    /// Gates that put each bit in its slot, once nothing more reads what the slot had.
    pub fn fill(mut self, roots: &[(Bit, usize)]) -> Vec<Gate> {
        let results: Vec<_> = roots.iter().map(|&(bit, slot)| (slot, self.result(bit))).collect();
        let mut last_reads = HashMap::new();
        for (number, gate) in self.gates.iter().enumerate() {
            for operand in gate.operands {
                last_reads.extend(if let Operand::Slot(slot) = operand { Some((slot, number)) } else { None });
            }
        }
        for (slot, result) in results {
            self.gates[result.max(last_reads.get(&slot).copied().unwrap_or(0))].stores.push((slot, result));
        }
        self.gates
    }

    fn result(&mut self, bit: Bit) -> usize {
        let (operator, operand) = match bit {
            Bit::ZERO => (Operator::Zero, Operand::Slot(0)),
            Bit::ONE => (Operator::One, Operand::Slot(0)),
            _ => match self.value(bit) {
                (Operand::Gate(number), false) => return number,
                (operand, is_inverted) => (if is_inverted { Operator::Not } else { Operator::Copy }, operand),
            },
        };
        self.add(operator, operand, operand);
        self.gates.len() - 1
    }

    fn add(&mut self, operator: Operator, a: Operand, b: Operand) -> Operand {
        self.gates.push(Gate { operator, operands: [a, b], stores: Vec::new() });
        Operand::Gate(self.gates.len() - 1)
    }

    fn and(&mut self, a: Value, b: Value) -> Value {
        match (a.1, b.1) {
            (false, false) => (self.add(Operator::And, a.0, b.0), false),
            (true, false) => (self.add(Operator::NotAnd, a.0, b.0), false),
            (false, true) => (self.add(Operator::NotAnd, b.0, a.0), false),
            (true, true) => (self.add(Operator::Or, a.0, b.0), true),
        }
    }

    fn xor(&mut self, a: Value, b: Value) -> Value {
        (self.add(Operator::Xor, a.0, b.0), a.1 != b.1)
    }

    fn value(&mut self, bit: Bit) -> Value {
        let (operand, is_inverted) = match self.values.get(&bit.node()) {
            Some(&known) => known,
            None => self.work_out(bit.plain()),
        };
        self.values.insert(bit.node(), (operand, is_inverted));
        (operand, is_inverted != bit.is_inverted())
    }

    fn work_out(&mut self, bit: Bit) -> Value {
        let is_kept = self.circuit.graph.is_fixed(bit) && !self.is_reset;
        match self.circuit.graph.node(bit) {
            Node::Zero => (self.add(Operator::Zero, Operand::Slot(0), Operand::Slot(0)), false),
            Node::Leaf(Leaf::Pin(slot) | Leaf::Wire(slot)) => (Operand::Slot(slot), false),
            Node::Leaf(read @ Leaf::Read(..)) => {
                let logic = self.circuit.definition(read).unwrap_or(Bit::ZERO);
                self.value(logic)
            }
            Node::And(a, b) if !is_kept => {
                let (a, b) = (self.value(a), self.value(b));
                self.and(a, b)
            }
            Node::Xor(a, b) if !is_kept => {
                let (a, b) = (self.value(a), self.value(b));
                self.xor(a, b)
            }
            Node::Mux(select, one, zero) if !is_kept => {
                let (select, one, zero) = (self.value(select), self.value(one), self.value(zero));
                let difference = self.xor(one, zero);
                let change = self.and(select, difference);
                self.xor(zero, change)
            }
            _ => (Operand::Slot(self.homes.slot(bit, self.boundary)), false),
        }
    }
}

/// The gates as statements, for the compiler to keep in registers.
pub fn statements(gates: &[Gate]) -> String {
    let mut text = String::new();
    for (number, Gate { operator, operands, stores }) in gates.iter().enumerate() {
        let [a, b] = operands.map(|operand| match operand {
            Operand::Slot(slot) => format!("slots[{slot}]"),
            Operand::Gate(number) => format!("g{number}"),
        });
        let expression = match operator {
            Operator::Zero => "Slot{}".to_owned(),
            Operator::One => "~Slot{}".to_owned(),
            Operator::Copy => a,
            Operator::Not => format!("~{a}"),
            Operator::And => format!("{a} & {b}"),
            Operator::NotAnd => format!("~{a} & {b}"),
            Operator::Xor => format!("{a} ^ {b}"),
            Operator::Or => format!("{a} | {b}"),
        };
        text += &format!("    const Slot g{number} = {expression};\n");
        text.extend(stores.iter().map(|(slot, result)| format!("    slots[{slot}] = g{result};\n")));
    }
    text
}

/// The gates as a table, which runs several times slower and takes next to no time to compile.
pub fn table(gates: &[Gate], boundary: &mut Boundary) -> String {
    let (first, mut rows) = (boundary.add_slots(gates.len()).start, String::new());
    for (number, Gate { operator, operands, stores }) in gates.iter().enumerate() {
        let [a, b] = operands.map(|operand| match operand {
            Operand::Slot(slot) => slot,
            Operand::Gate(number) => first + number,
        });
        rows += &format!("{},{},{a},{b},", *operator as u8, first + number);
        rows.extend(
            stores.iter().map(|(slot, result)| format!("{},{slot},{},0,", Operator::Copy as u8, first + result)),
        );
        rows += "\n";
    }
    format!(
        "    {{\n        static const u32 TABLE[] = {{\n{rows}0}};\n        run(slots, TABLE, sizeof TABLE / 16);\n    }}\n"
    )
}
