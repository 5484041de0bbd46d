//! A circuit as the simulator takes it: Yosys's JSON, with each cell replaced by the gates of its function.

use serde_json::{Map, Value as Json, json};

use super::circuit::Circuit;
use super::function::{Function, Operator};
use crate::tools::mapping::{Net, Port};

struct Writer {
    cells: Vec<String>,
    next_net: Net,
}

/// The circuit's nets keep their numbers.
pub fn as_json(circuit: &Circuit, module: &str) -> String {
    let mut writer = Writer { cells: Vec::new(), next_net: circuit.nets };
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
        let bits: Vec<_> = nets.iter().copied().map(bit).collect();
        (name.clone(), json!({ "direction": if *is_input { "input" } else { "output" }, "bits": bits }))
    };
    let (module, ports) = (json!(module), Json::Object(circuit.ports.iter().map(port).collect::<Map<_, _>>()));
    let cells = writer.cells.join(",");
    format!(r#"{{"modules":{{{module}:{{"ports":{ports},"netnames":{{}},"cells":{{{cells}}}}}}}}}"#)
}

fn bit(net: Net) -> Json {
    if net < 2 { json!(net.to_string()) } else { json!(net) }
}

impl Writer {
    fn new_net(&mut self) -> Net {
        self.next_net += 1;
        self.next_net - 1
    }

    fn add(&mut self, kind: &str, inputs: &[(&str, Net)], output: (&str, Net)) {
        let pins = inputs.iter().chain([&output]).map(|&(pin, net)| (pin.to_owned(), json!([bit(net)])));
        let cell = json!({ "type": kind, "parameters": {}, "connections": pins.collect::<Map<_, _>>() });
        self.cells.push(format!(r#""{}":{cell}"#, self.cells.len()));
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
