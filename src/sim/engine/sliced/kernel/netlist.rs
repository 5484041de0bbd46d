//! A flat module of Yosys's own cells, as `write_json` gives it.

use std::collections::{BTreeMap, HashMap};

use petgraph::graph::{DiGraph, NodeIndex};
use serde::Deserialize;

/// A net's number, or a constant: `0`, `1`, `x` or `z`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged)]
pub enum Net {
    Number(usize),
    Constant(char),
}

#[derive(Debug, Deserialize)]
pub struct Port {
    pub bits: Vec<Net>,
}

#[derive(Debug, Deserialize)]
pub struct Cell {
    #[serde(rename = "type")]
    pub kind: String,
    parameters: HashMap<String, String>,
    connections: HashMap<String, Vec<Net>>,
}

impl Cell {
    pub fn nets(&self, port: &str) -> &[Net] {
        self.connections.get(port).map_or(&[], Vec::as_slice)
    }

    /// An absent parameter is zero.
    pub fn number(&self, parameter: &str) -> usize {
        self.parameters.get(parameter).and_then(|digits| usize::from_str_radix(digits, 2).ok()).unwrap_or(0)
    }

    /// Whether no bit of a parameter is this digit.
    pub fn lacks(&self, parameter: &str, digit: char) -> bool {
        self.parameters.get(parameter).is_none_or(|digits| !digits.contains(digit))
    }

    /// A memory's port has an equal slice of each of these.
    pub fn slice(&self, port: &str, index: usize, width: usize) -> &[Net] {
        &self.nets(port)[index * width..][..width]
    }
}

#[derive(Debug, Deserialize)]
struct Module {
    ports: HashMap<String, Port>,
    cells: BTreeMap<String, Cell>,
}

#[derive(Debug, Deserialize)]
struct File {
    modules: BTreeMap<String, Module>,
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// An index of `gates`.
    Gate(usize),
    /// An index of `memories`, and a port.
    Read(usize, usize),
}

#[derive(Debug, Default)]
pub struct Netlist {
    pub ports: HashMap<String, Port>,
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
    pub fn parse(json: &str) -> Result<Self, String> {
        let File { modules } = serde_json::from_str(json).map_err(|cause| cause.to_string())?;
        let Ok([Module { ports, cells }]) = <[_; 1]>::try_from(Vec::from_iter(modules.into_values())) else {
            return Err("it is not one flat module".to_owned());
        };
        let all = cells.values().flat_map(|cell| cell.connections.values()).chain(ports.values().map(|it| &it.bits));
        let nets = all.flat_map(|nets| numbers(nets)).max().map_or(0, |highest| highest + 1);
        let mut netlist = Self { ports, nets, ..Self::default() };
        for cell in cells.into_values() {
            match &*cell.kind {
                "$scopeinfo" => (),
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
