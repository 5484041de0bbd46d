//! A circuit as the simulator takes it: each cell is replaced by Yosys's own gates for its function.

use super::circuit::Circuit;
use super::function::{Function, Operator};
use crate::tools::mapping::{Net, Port};
use crate::tools::yosys_json::{self, Cell, Module, Wire};

struct Writer {
    module: Module,
    next_net: Net,
}

/// The circuit's nets keep their numbers.
pub fn as_gates(circuit: &Circuit) -> Module {
    let mut writer = Writer { module: Module::default(), next_net: circuit.nets };
    for gate in &circuit.gates {
        let ((inputs, outputs), stored) = (gate.nets.split_at(gate.cell.inputs()), writer.new_net());
        if let Some(register) = &gate.cell.register {
            let next = writer.value(&register.next, inputs, stored);
            writer.add("$_DFF_P_", &[("C", inputs[register.clock]), ("D", next)], ("Q", stored));
        }
        for (function, &output) in gate.cell.functions.iter().zip(outputs) {
            let value = writer.value(function, inputs, stored);
            writer.add("$_BUF_", &[("A", value)], ("Y", output));
        }
    }
    let port = |Port { name, is_input, nets }: &Port| {
        let direction = Some(if *is_input { "input" } else { "output" }.to_owned());
        (name.clone(), Wire { direction, bits: nets.iter().copied().map(bit).collect() })
    };
    Module { ports: circuit.ports.iter().map(port).collect(), ..writer.module }
}

fn bit(net: Net) -> yosys_json::Net {
    ['0', '1'].get(net).map_or(yosys_json::Net::Number(net), |&digit| yosys_json::Net::Constant(digit))
}

impl Writer {
    fn new_net(&mut self) -> Net {
        self.next_net += 1;
        self.next_net - 1
    }

    fn add(&mut self, kind: &str, inputs: &[(&str, Net)], output: (&str, Net)) {
        let connections = inputs.iter().chain([&output]).map(|&(pin, net)| (pin.to_owned(), vec![bit(net)])).collect();
        let cells = &mut self.module.cells;
        cells.insert(cells.len().to_string(), Cell { kind: kind.to_owned(), connections, ..Cell::default() });
    }

    /// The net that has the function's value.
    fn value(&mut self, function: &Function, inputs: &[Net], stored: Net) -> Net {
        let (kind, operands) = match function {
            Function::Constant(value) => return Net::from(*value),
            Function::Input(pin) => return inputs[*pin],
            Function::Stored => return stored,
            Function::Not(inner) => ("$_NOT_", std::slice::from_ref(&**inner)),
            Function::Both(Operator::Or, operands) => ("$_OR_", &operands[..]),
            Function::Both(Operator::And, operands) => ("$_AND_", &operands[..]),
            Function::Both(Operator::Xor, operands) => ("$_XOR_", &operands[..]),
        };
        let values = operands.iter().map(|operand| self.value(operand, inputs, stored));
        let (pins, output) = (Vec::from_iter(["A", "B"].into_iter().zip(values)), self.new_net());
        self.add(kind, &pins, ("Y", output));
        output
    }
}
