//! A netlist as gates between registers, out of reset, with the values that reset leaves.

use std::collections::HashMap;

use super::boundary::{End, Ends};
use super::cells::{self, values};
use super::graph::{Bit, Graph, Leaf, Node};
use super::netlist::{Netlist, Step};
use crate::design::Direction;
use crate::tools::yosys_json::{Cell, Net};

/// As in the Verilator engines.
const EDGES_IN_RESET: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct Register {
    /// Registers that were declared as one vector share this number.
    pub vector: usize,
    pub position: usize,
    /// It depends only on pins.
    pub initial: Bit,
    pub next: Bit,
}

#[derive(Clone, Debug)]
pub struct Write {
    pub address: Vec<Bit>,
    /// By bit.
    pub enables: Vec<Bit>,
    pub data: Vec<Bit>,
}

/// It starts as zeros, since no design reads what was written during reset.
#[derive(Clone, Debug)]
pub struct Memory {
    pub words: usize,
    pub width: usize,
    /// A later one wins.
    pub writes: Vec<Write>,
}

#[derive(Clone, Debug)]
pub struct Read {
    pub memory: usize,
    pub address: Vec<Bit>,
}

#[derive(Debug, Default)]
pub struct Circuit {
    pub graph: Graph,
    pub registers: Vec<Register>,
    pub memories: Vec<Memory>,
    pub reads: Vec<Read>,
    /// By number, each net's value.
    pub nets: Vec<Bit>,
    definitions: HashMap<Leaf, Bit>,
}

fn assign(known: &mut [Bit], nets: &[Net], values: impl IntoIterator<Item = Bit>) {
    for (net, value) in nets.iter().zip(values) {
        if let Net::Number(number) = net {
            known[*number] = value;
        }
    }
}

impl Circuit {
    /// With `folds`, registers that never change become constants.
    pub fn new(netlist: &Netlist, ends: &Ends, folds: bool) -> Result<Self, String> {
        let mut circuit = Self::default();
        let count = netlist.registers.iter().map(|cell| cell.nets("Q").len()).sum();
        let mut initial = vec![Bit::ZERO; count];
        for _ in 0..EDGES_IN_RESET {
            initial = circuit.settle(netlist, ends, &initial, true)?;
        }
        // Each register is taken to keep its first value for ever, until it is seen to change.
        let (mut state, only_pins) = (initial.clone(), circuit.graph.clone());
        let mut changing = vec![false; count];
        let next = loop {
            let next = circuit.settle(netlist, ends, &state, false)?;
            let changed: Vec<_> = (0..count).filter(|&n| !changing[n] && (!folds || next[n] != initial[n])).collect();
            if changed.is_empty() {
                break next;
            }
            changed.into_iter().for_each(|index| changing[index] = true);
            circuit.graph = only_pins.clone();
            (0..count).filter(|&n| changing[n]).for_each(|n| state[n] = circuit.graph.leaf(Leaf::Register(n)));
        };
        for (vector, cell) in netlist.registers.iter().enumerate() {
            let clock = if cell.nets("C").is_empty() { cell.nets("CLK") } else { cell.nets("C") };
            let (ticks, first) = (circuit.ticks(clock, ends)?, circuit.registers.len());
            let hold = |graph: &mut Graph, n: usize| graph.mux(ticks, next[first + n], state[first + n]);
            let held = circuit.graph.bitwise(cell.nets("Q").len(), hold).into_iter().zip(&initial[first..]);
            let register = |(position, (next, &initial))| Register { vector, position, initial, next };
            circuit.registers.extend(held.enumerate().map(register));
        }
        circuit.memories = netlist.memories.iter().map(|cell| circuit.memory(cell, ends)).collect::<Result<_, _>>()?;
        Ok(circuit)
    }

    /// Works out every net from the registers' values, and gives their next values.
    fn settle(&mut self, netlist: &Netlist, ends: &Ends, state: &[Bit], is_reset: bool) -> Result<Vec<Bit>, String> {
        let (graph, mut known) = (&mut self.graph, vec![Bit::ZERO; netlist.nets]);
        for (port, ends) in ends.ports.iter().filter(|port| port.0.direction == Direction::In) {
            let nets = &netlist.ports.get(&port.name).ok_or_else(|| format!("it has no port {}", port.name))?.bits;
            assign(&mut known, nets, ends.iter().map(|end| end.input(graph, is_reset)));
        }
        let outputs: Vec<_> = netlist.registers.iter().flat_map(|cell| cell.nets("Q")).copied().collect();
        assign(&mut known, &outputs, state.iter().copied());
        self.reads.clear();
        for &step in &netlist.steps {
            match step {
                Step::Gate(index) => {
                    let cell = &netlist.gates[index];
                    let output = cells::output(graph, cell, &known);
                    assign(&mut known, cell.nets("Y"), output.ok_or_else(|| format!("it has a {} cell", cell.kind))?);
                }
                Step::Read(..) if is_reset => (),
                Step::Read(memory, port) => {
                    let (cell, read) = (&netlist.memories[memory], self.reads.len());
                    let address = values(cell.slice("RD_ADDR", port, cell.number("ABITS")), &known);
                    let data = cell.slice("RD_DATA", port, cell.number("WIDTH"));
                    assign(&mut known, data, (0..).map(|bit| graph.leaf(Leaf::Read(read, bit))));
                    self.reads.push(Read { memory, address });
                }
            }
        }
        self.nets = known;
        Ok(netlist.registers.iter().flat_map(|cell| values(cell.nets("D"), &self.nets)).collect())
    }

    /// Whether this clock rises. A module with one clock is stepped only when it does.
    fn ticks(&self, clock: &[Net], ends: &Ends) -> Result<Bit, String> {
        let bit = values(clock, &self.nets)[0];
        match self.graph.node(bit) {
            Node::Leaf(Leaf::Wire(slot)) if ends.boundary.ticks.contains(&slot) && !bit.is_inverted() => {
                Ok(if ends.shape.clocks > 1 { bit } else { Bit::ONE })
            }
            _ => Err("it has a clock that is no port".to_owned()),
        }
    }

    fn memory(&mut self, cell: &Cell, ends: &Ends) -> Result<Memory, String> {
        let (width, mut writes) = (cell.number("WIDTH"), Vec::new());
        for port in 0..cell.number("WR_PORTS") {
            let ticks = self.ticks(cell.slice("WR_CLK", port, 1), ends)?;
            let [address, enables, data] = [("WR_ADDR", cell.number("ABITS")), ("WR_EN", width), ("WR_DATA", width)]
                .map(|(name, width)| values(cell.slice(name, port, width), &self.nets));
            let enables = enables.into_iter().map(|enable| self.graph.and(enable, ticks)).collect();
            writes.push(Write { address, enables, data });
        }
        Ok(Memory { words: cell.number("OFFSET") + cell.number("SIZE"), width, writes })
    }

    /// Each bit of the output ports, and what it is.
    pub fn outputs(&self, netlist: &Netlist, ends: &Ends) -> Vec<(End, Bit)> {
        let ports = ends.ports.iter().filter(|port| port.0.direction == Direction::Out);
        ports.flat_map(|(port, ends)| ends.iter().copied().zip(self.port(netlist, &port.name))).collect()
    }

    pub fn port(&self, netlist: &Netlist, name: &str) -> Vec<Bit> {
        netlist.ports.get(name).map_or(Vec::new(), |port| values(&port.bits, &self.nets))
    }

    /// The next value of a register or a cell, or the logic of a read. A memory becomes gates only where this is asked.
    pub fn definition(&mut self, leaf: Leaf) -> Option<Bit> {
        if let Some(&known) = self.definitions.get(&leaf) {
            return Some(known);
        }
        let graph = &mut self.graph;
        let value = match leaf {
            Leaf::Pin(_) | Leaf::Wire(_) | Leaf::Beat(..) => return None,
            Leaf::Register(index) => return Some(self.registers[index].next),
            Leaf::Read(read, bit) => {
                let Read { memory, address } = &self.reads[read];
                (0..self.memories[*memory].words).fold(Bit::ZERO, |others, word| {
                    let (is_chosen, cell) = (graph.equals(address, word), graph.leaf(Leaf::Cell(*memory, word, bit)));
                    let chosen = graph.and(is_chosen, cell);
                    graph.or(others, chosen)
                })
            }
            Leaf::Cell(memory, word, bit) => {
                self.memories[memory].writes.iter().fold(graph.leaf(leaf), |old, write| {
                    let is_chosen = graph.equals(&write.address, word);
                    let is_written = graph.and(is_chosen, write.enables[bit]);
                    graph.mux(is_written, write.data[bit], old)
                })
            }
        };
        self.definitions.insert(leaf, value);
        Some(value)
    }

    /// Each node that these bits depend on, in this cycle or through registers.
    pub fn cone(&mut self, roots: impl IntoIterator<Item = Bit>, seen: &mut Vec<bool>) {
        let mut pending = Vec::from_iter(roots);
        while let Some(bit) = pending.pop() {
            seen.resize(self.graph.len(), false);
            if !std::mem::replace(&mut seen[bit.node()], true) {
                match self.graph.node(bit) {
                    Node::Leaf(leaf) => pending.extend(self.definition(leaf)),
                    gate => pending.extend(gate.operands()),
                }
            }
        }
        seen.resize(self.graph.len(), false);
    }
}
