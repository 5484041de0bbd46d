//! Prints a routing circuit as Verilog wires.
//!
//! Operands always have their operation's width, so Verilog's context rules change no value.

use std::collections::HashSet;

use super::verilog::{bits, concatenation, range};
use crate::design::Pin;
use crate::routing::{Binary, Circuit, Op};

/// A longer expression gets a wire of its own.
const MOST_INLINE: usize = 56;

#[derive(Debug)]
pub struct Printed {
    /// Declarations with their values, operands first.
    pub wires: Vec<String>,
    /// An expression for each output.
    pub outputs: Vec<String>,
    /// The wires of which only some bits are read.
    pub partly_read: Vec<String>,
}

/// `inputs` names a declared vector for each input of the circuit.
pub fn print(circuit: &Circuit, inputs: &[String]) -> Printed {
    let mut uses = vec![0; circuit.gates.len()];
    let mut is_cut = vec![false; circuit.gates.len()];
    for &gate in &circuit.live {
        let op = circuit.gates[gate].op;
        op.operands().into_iter().for_each(|operand| uses[operand] += 1);
        match op {
            Op::Slice(a, low) if low > 0 || circuit.gates[gate].width < circuit.gates[a].width => is_cut[a] = true,
            Op::Lookup(_, index) => uses[index] += 1,
            _ => {}
        }
    }
    circuit.outputs.iter().for_each(|&gate| uses[gate] += 1);

    let mut printer = Printer {
        circuit,
        inputs,
        texts: vec![(String::new(), true); circuit.gates.len()],
        taken: inputs.iter().cloned().collect(),
        wires: Vec::new(),
    };
    let mut partly_read = Vec::new();
    for &index in &circuit.live {
        let gate = &circuit.gates[index];
        let (text, is_atom) = printer.expression(index);
        let is_leaf = matches!(gate.op, Op::Constant(_) | Op::Input(_) | Op::Strap(_));
        let deserves_wire = gate.name.is_some() || is_cut[index] || uses[index] > 1 || text.len() > MOST_INLINE;
        printer.texts[index] = if deserves_wire && !is_leaf {
            (printer.declare(gate.name.as_deref().unwrap_or("term"), gate.width as usize, &text), true)
        } else {
            (text, is_atom)
        };
        if is_cut[index] && !is_leaf {
            partly_read.push(printer.texts[index].0.clone());
        }
    }
    let outputs = circuit.outputs.iter().map(|&gate| printer.texts[gate].0.clone()).collect();
    Printed { wires: printer.wires, outputs, partly_read }
}

struct Printer<'a> {
    circuit: &'a Circuit,
    inputs: &'a [String],
    /// By gate, its text, and whether that can be an operand without brackets.
    texts: Vec<(String, bool)>,
    taken: HashSet<String>,
    wires: Vec<String>,
}

impl Printer<'_> {
    fn declare(&mut self, wanted: &str, width: usize, value: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        let name = std::iter::once(wanted.to_owned()).chain(numbered).find(|name| !self.taken.contains(name));
        let name = name.expect("the numbers never run out");
        self.taken.insert(name.clone());
        self.wires.push(format!("wire {} {name} = {value};", range(width)));
        name
    }

    fn operand(&self, gate: usize) -> String {
        match &self.texts[gate] {
            (text, true) => text.clone(),
            (text, false) => format!("({text})"),
        }
    }

    fn expression(&mut self, gate: usize) -> (String, bool) {
        let gates = &self.circuit.gates;
        let width = gates[gate].width as usize;
        match gates[gate].op {
            Op::Constant(value) if width == 1 => (format!("1'b{value}"), true),
            Op::Constant(value) => (format!("{width}'d{value}"), true),
            Op::Input(input) => (self.inputs[input].clone(), true),
            Op::Strap(strap) => (Pin::Strap(self.circuit.straps[strap].clone()).signal().name, true),
            Op::Lookup(table, index) => {
                let (table, entries) = (&self.circuit.tables[table], 1 << gates[index].width);
                let pin = Pin::Table(table.clone(), entries).signal().name;
                let planes = (0..width).map(|plane| {
                    let name = format!("{}_plane{plane}", table.name);
                    format!(
                        "{}[{}]",
                        self.declare(&name, entries, &bits(&pin, plane * entries, entries)),
                        self.texts[index].0
                    )
                });
                (concatenation(planes.collect::<Vec<_>>()), true)
            }
            Op::Not(a) => (format!("~{}", self.operand(a)), true),
            Op::Binary(op, a, b) => {
                let chains = matches!(op, Binary::And | Binary::Or | Binary::Xor)
                    && matches!(gates[a].op, Op::Binary(inner, ..) if inner == op);
                let left = if chains { self.texts[a].0.clone() } else { self.operand(a) };
                (format!("{left} {} {}", symbol(op), self.operand(b)), false)
            }
            Op::Select(when, a, b) => {
                (format!("{} ? {} : {}", self.operand(when), self.operand(a), self.operand(b)), false)
            }
            Op::Slice(a, low) => {
                let (source, low) = (gates[a].width as usize, low as usize);
                let kept = width.min(source - low);
                let text = if kept == source { self.operand(a) } else { bits(&self.texts[a].0, low, kept) };
                (if kept == width { text } else { format!("{{{}'d0, {text}}}", width - kept) }, true)
            }
        }
    }
}

fn symbol(op: Binary) -> &'static str {
    match op {
        Binary::And => "&",
        Binary::Or => "|",
        Binary::Xor => "^",
        Binary::Add => "+",
        Binary::Sub => "-",
        Binary::Mul => "*",
        Binary::Div => "/",
        Binary::Rem => "%",
        Binary::ShiftLeft => "<<",
        Binary::Equal => "==",
        Binary::Less => "<",
    }
}
