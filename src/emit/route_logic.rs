//! The two modules that hold a routing program: one at injection, and one at each router input.

use askama::Template;

use super::Module;
use super::circuit_printer::print;
use super::verilog::{bits, concatenation, numbers, ports, range, wrapped};
use crate::design::{Design, Pin, Signal, TileKind};
use crate::routing::{Circuit, HOP_IN_PORT, Op};

#[derive(Template)]
#[template(path = "design/route_logic.v")]
struct RouteLogic {
    name: String,
    about: String,
    ports: String,
    wires: Vec<String>,
    assignments: Vec<(&'static str, String)>,
    unused: String,
}

pub fn hop_name(design: &Design, kind: &TileKind) -> String {
    format!("{}_route_{}", design.name(), kind.name)
}

pub fn injection_name(design: &Design, kind: &TileKind) -> String {
    format!("{}_header_{}", design.name(), kind.name)
}

pub fn route_width(design: &Design, kind: &TileKind) -> usize {
    design.analysis.program.choices.len() * (design.analysis.program.vcs + kind.outputs())
}

/// The width of the input port's number, if the routing reads it.
pub fn in_port_width(kind: &TileKind) -> Option<usize> {
    let mut gates = kind.hop.live.iter().map(|&gate| &kind.hop.gates[gate]);
    gates.find(|gate| gate.op == Op::Input(HOP_IN_PORT)).map(|gate| gate.width as usize)
}

/// What the routing calls each input, as one constant.
pub fn in_port_numbers(kind: &TileKind) -> String {
    numbers(kind.numbers[0].iter().copied(), in_port_width(kind).unwrap_or(1))
}

pub fn hop(design: &Design, kind: &TileKind) -> Module {
    let program = &design.analysis.program;
    let fields = program.header.iter().map(|field| (field.name.clone(), field.value.width()));
    let inputs = in_port_width(kind).map(|width| Signal::input("in_port_i", width)).into_iter();
    Logic {
        name: hop_name(design, kind),
        about: format!(
            "// The route of a flit through a router, by {} routing, and its header as it leaves.\n\
             // The route is {{VCs, ports}}, two masks, for each choice that the flit has.",
            program.algorithm
        ),
        circuit: &kind.hop,
        inputs: inputs.chain([Signal::input("header_i", design.widths.header)]).collect(),
        first_input: "in_port_i",
        packed: ("header_i", fields.collect()),
        outputs: vec![("header_o", program.header.len()), ("route_o", 2 * program.choices.len())],
    }
    .module()
}

pub fn injection(design: &Design, kind: &TileKind) -> Module {
    let (program, widths) = (&design.analysis.program, design.widths);
    let words = program.random_widths.iter().enumerate().map(|(index, &width)| (format!("draw{index}"), width));
    let random = (widths.random > 0).then(|| Signal::input("random_i", widths.random));
    Logic {
        name: injection_name(design, kind),
        about: format!(
            "// The header of a new packet, by {} routing, the VCs that it may enter,\n\
             // and whether its destination exists.",
            program.algorithm
        ),
        circuit: &kind.injection,
        inputs: [Signal::input("tdest_i", widths.id)].into_iter().chain(random).collect(),
        first_input: "tdest_i",
        packed: ("random_i", words.collect()),
        outputs: vec![("header_o", program.header.len()), ("vcs_o", 1), ("deliverable_o", 1)],
    }
    .module()
}

struct Logic<'a> {
    name: String,
    about: String,
    circuit: &'a Circuit,
    inputs: Vec<Signal>,
    /// The circuit's first input is a port, and the others are the named parts of another.
    first_input: &'static str,
    packed: (&'static str, Vec<(String, u32)>),
    /// Each output port, with the number of the circuit's outputs that it packs.
    outputs: Vec<(&'static str, usize)>,
}

impl Logic<'_> {
    fn module(self) -> Module {
        let (mut wires, mut low) = (Vec::new(), 0);
        let mut names = vec![self.first_input.to_owned()];
        for (name, width) in self.packed.1.into_iter().map(|(name, width)| (name, width as usize)) {
            wires.push(format!("wire {} {name} = {};", range(width), bits(self.packed.0, low, width)));
            names.push(name);
            low += width;
        }
        let printed = print(self.circuit, &names);
        wires.extend(printed.wires);

        let (mut assignments, mut outputs, mut next) = (Vec::new(), Vec::new(), 0);
        for (port, count) in self.outputs {
            let gates = &self.circuit.outputs[next..next + count];
            outputs.push(Signal::output(port, gates.iter().map(|&g| self.circuit.gates[g].width as usize).sum()));
            assignments.push((port, concatenation(printed.outputs[next..next + count].to_vec())));
            next += count;
        }
        let pins: Vec<_> = Pin::of(self.circuit).iter().map(Pin::signal).collect();
        let given = pins.iter().chain(&self.inputs).map(|signal| signal.name.clone());
        let unused = wrapped(&given.chain(names.into_iter().skip(1)).chain(printed.partly_read).collect::<Vec<_>>());
        let ports = ports(&[], &[pins, self.inputs, outputs]);
        let template = RouteLogic { name: self.name, about: self.about, ports, wires, assignments, unused };
        Module::rendered(&template.name, &template)
    }
}

#[cfg(test)]
#[path = "route_logic_tests.rs"]
mod tests;
