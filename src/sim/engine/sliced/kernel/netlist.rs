//! A flat module of Yosys's own cells, sorted by kind and put in order.

use std::collections::BTreeMap;

use petgraph::graph::{DiGraph, NodeIndex};

use crate::tools::yosys_json::{Cell, Module, Net, Wire};

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// An index of `gates`.
    Gate(usize),
    /// An index of `memories`, and a port.
    Read(usize, usize),
}

#[derive(Debug, Default)]
pub struct Netlist {
    pub ports: BTreeMap<String, Wire>,
    pub gates: Vec<Cell>,
    pub registers: Vec<Cell>,
    pub memories: Vec<Cell>,
    /// Each comes after those that it reads.
    pub steps: Vec<Step>,
    /// One more than the highest number of a net.
    pub nets: usize,
}

fn numbers(nets: &[Net]) -> impl Iterator<Item = usize> {
    nets.iter().filter_map(|net| if let Net::Number(number) = net { Some(*number) } else { None })
}

impl Netlist {
    pub fn new(Module { ports, cells, .. }: Module) -> Result<Self, String> {
        let all = cells.values().flat_map(|cell| cell.connections.values()).chain(ports.values().map(|it| &it.bits));
        let nets = all.flat_map(|nets| numbers(nets)).max().map_or(0, |highest| highest + 1);
        let mut netlist = Self { ports, nets, ..Self::default() };
        for cell in cells.into_values() {
            match &*cell.kind {
                "$dff" | "$_DFF_P_" if cell.lacks("CLK_POLARITY", '0') => netlist.registers.push(cell),
                "$mem_v2" if cell.lacks("RD_CLK_ENABLE", '1') && cell.lacks("WR_CLK_POLARITY", '0') => {
                    netlist.memories.push(cell);
                }
                _ => netlist.gates.push(cell),
            }
        }
        netlist.steps = netlist.sorted()?;
        Ok(netlist)
    }

    fn sorted(&self) -> Result<Vec<Step>, String> {
        let mut order = DiGraph::<Step, ()>::new();
        let (mut drivers, mut readers) = (vec![None::<NodeIndex>; self.nets], Vec::new());
        let mut add = |step, inputs: [&[Net]; 3], outputs: &[Net]| {
            let node = order.add_node(step);
            numbers(outputs).for_each(|net| drivers[net] = Some(node));
            readers.extend(inputs.into_iter().flat_map(numbers).map(|net| (net, node)));
        };
        for (index, gate) in self.gates.iter().enumerate() {
            add(Step::Gate(index), ["A", "B", "S"].map(|port| gate.nets(port)), gate.nets("Y"));
        }
        for (index, memory) in self.memories.iter().enumerate() {
            for port in 0..memory.number("RD_PORTS") {
                let address = memory.slice("RD_ADDR", port, memory.number("ABITS"));
                add(
                    Step::Read(index, port),
                    [address, &[], &[]],
                    memory.slice("RD_DATA", port, memory.number("WIDTH")),
                );
            }
        }
        for (driver, reader) in readers.into_iter().filter_map(|(net, reader)| Some((drivers[net]?, reader))) {
            order.add_edge(driver, reader, ());
        }
        let sorted = petgraph::algo::toposort(&order, None).map_err(|_| "its logic has a loop".to_owned())?;
        Ok(sorted.into_iter().map(|node| order[node]).collect())
    }
}
