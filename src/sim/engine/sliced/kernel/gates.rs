//! Sliced gates, each of which is one instruction for all of a block's instances, and their C++.

use super::boundary::Boundary;
use super::quads::LANES;

/// The compiler is made to forget what it has read after so many gates. It would sooner copy a slot to the stack than
/// read it twice.
const GATES_IN_MIND: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Slot(usize),
    /// A quad of slots, from this one on.
    Slots(usize),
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
    /// A quad of four operands. A table has no quads.
    Gather = 16,
    /// A quad of the lanes of another.
    Turn = 32,
}

#[derive(Clone, Debug)]
pub struct Gate {
    pub operator: Operator,
    pub operands: Vec<Operand>,
    /// For a turn, by lane, the lane that it gets.
    pub lanes: [usize; LANES],
    /// After this gate, each of these gets the result of a gate.
    pub stores: Vec<(Operand, usize)>,
}

/// About how many instructions these take.
pub fn cost(gates: &[Gate]) -> usize {
    let own = |Gate { operator, operands, stores, .. }: &Gate| {
        let is_gathered = *operator == Operator::Gather && operands.iter().any(|operand| *operand != operands[0]);
        stores.len() + if is_gathered { 7 } else { 2 }
    };
    gates.iter().map(own).sum()
}

fn name(operand: Operand) -> String {
    match operand {
        Operand::Slot(slot) => format!("slots[{slot}]"),
        Operand::Slots(first) => format!("QUAD({first})"),
        Operand::Gate(number) => format!("g{number}"),
    }
}

/// The gates as statements, for the compiler to keep in registers.
pub fn statements(gates: &[Gate]) -> String {
    let mut text = String::new();
    for (number, Gate { operator, operands, lanes, stores }) in gates.iter().enumerate() {
        let names = Vec::from_iter(operands.iter().copied().map(name));
        let (a, b) = (names.first().map_or("", String::as_str), names.last().map_or("", String::as_str));
        let expression = match operator {
            Operator::Zero => "Slot{}".to_owned(),
            Operator::One => "~Slot{}".to_owned(),
            Operator::Copy => a.to_owned(),
            Operator::Not => format!("~{a}"),
            Operator::And => format!("{a} & {b}"),
            Operator::NotAnd => format!("~{a} & {b}"),
            Operator::Xor => format!("{a} ^ {b}"),
            Operator::Or => format!("{a} | {b}"),
            Operator::Gather => format!("Quad{{{}}}", names.join(", ")),
            Operator::Turn => format!("TURN({a}, {})", lanes.map(|lane| lane.to_string()).join(", ")),
        };
        text += &format!("    const auto g{number} = {expression};\n");
        text.extend(stores.iter().map(|&(to, result)| format!("    {} = g{result};\n", name(to))));
        text += if number % GATES_IN_MIND == 0 || !stores.is_empty() { "    FORGET;\n" } else { "" };
    }
    text
}

/// The gates as a table, which runs several times slower and takes next to no time to compile.
pub fn table(gates: &[Gate], boundary: &mut Boundary) -> String {
    let (first, mut rows) = (boundary.add_slots(gates.len()).start, String::new());
    let slot = |operand: Option<&Operand>| match operand {
        Some(Operand::Slot(slot) | Operand::Slots(slot)) => *slot,
        Some(Operand::Gate(number)) => first + number,
        None => 0,
    };
    for (number, Gate { operator, operands, stores, .. }) in gates.iter().enumerate() {
        rows +=
            &format!("{},{},{},{},", *operator as u8, first + number, slot(operands.first()), slot(operands.last()));
        for (to, result) in stores {
            rows += &format!("{},{},{},0,", Operator::Copy as u8, slot(Some(to)), first + result);
        }
        rows += "\n";
    }
    format!(
        "    {{\n        static const u32 TABLE[] = {{\n{rows}0}};\n        run(slots, TABLE, sizeof TABLE / 16);\n    }}\n"
    )
}
