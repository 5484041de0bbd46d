//! A netlist with its library's figures, which turns the activity of its nets into power.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Power;
use super::cell::{Cell, Energy};
use super::library::Library;
use crate::error::Result;
use crate::tools::mapping::{Net, Netlist, Port, part_names};

/// A clock gate would save little on fewer registers.
const FEWEST_GATED: usize = 4;
/// Shares an output's toggles evenly among its causes where none of them seems possible.
const LEAST_WEIGHT: f64 = 1e-9;

/// What a net did.
#[derive(Clone, Copy, Debug, Default)]
pub struct Signal {
    pub toggles_a_second: f64,
    pub share_high: f64,
}

impl Signal {
    pub fn clock(hertz: f64) -> Self {
        Self { toggles_a_second: 2.0 * hertz, share_high: 0.5 }
    }
}

pub struct Circuit {
    pub ports: Vec<Port>,
    pub gates: Vec<Gate>,
    pub nets: usize,
    /// The joules of a toggle, for each of the library's units of capacitance.
    pub charge_energy: f64,
}

/// An instance of a cell.
pub struct Gate {
    pub cell: Arc<Cell>,
    /// By pin. An output that leads nowhere has a net of its own.
    pub nets: Vec<Net>,
    part: usize,
    /// The joules of a toggle, for each of the cell's energies.
    joules: Vec<f64>,
    /// Of a register that shares a clock gate: what opens that, and how many share it.
    gating: Option<(Vec<(Net, bool)>, usize)>,
}

impl Circuit {
    pub fn new(netlist: &Netlist, library: &Library) -> Result<Self> {
        let mut nets = netlist.nets;
        let (mut kinds, mut gates, mut sharing) = (BTreeMap::new(), Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for instance in &netlist.cells {
            if !kinds.contains_key(&instance.kind) {
                kinds.insert(&instance.kind, Arc::new(library.cell(&instance.kind)?));
            }
            let cell = Arc::clone(&kinds[&instance.kind]);
            let net_of = |(pin, name)| match instance.pins.get(name) {
                Some(&net) => net,
                None if pin < cell.inputs() => 0,
                None => (nets, nets += 1).0,
            };
            let nets: Vec<_> = cell.pins.iter().enumerate().map(net_of).collect();
            if let Some(register) = cell.register.as_ref().filter(|_| !instance.enables.is_empty()) {
                sharing.entry((nets[register.clock], &instance.enables)).or_default().push(gates.len());
            }
            gates.push(Gate { cell, nets, part: instance.part, joules: Vec::new(), gating: None });
        }
        for ((_, enables), registers) in sharing.into_iter().filter(|group| group.1.len() >= FEWEST_GATED) {
            registers.iter().for_each(|&register| gates[register].gating = Some((enables.clone(), registers.len())));
        }
        let mut circuit = Self {
            ports: netlist.ports.clone(),
            gates,
            nets,
            charge_energy: 0.5 * library.farads * library.volts.powi(2),
        };
        circuit.look_up_energies(library.joules);
        Ok(circuit)
    }

    pub fn registers(&self) -> impl Iterator<Item = &Gate> {
        self.gates.iter().filter(|gate| gate.cell.register.is_some())
    }

    /// The inputs that clock a register. No logic makes a clock.
    pub fn clock_ports(&self) -> impl Iterator<Item = &Port> {
        let clocks_a_register = |port: &&Port| {
            self.registers().any(|gate| gate.cell.register.iter().any(|it| [gate.nets[it.clock]] == port.nets[..]))
        };
        self.ports.iter().filter(|port| port.is_input && port.nets.len() == 1).filter(clocks_a_register)
    }

    /// Those that something drives, but for the clocks.
    pub fn data_nets(&self) -> Vec<Net> {
        let clocks: Vec<_> = self.clock_ports().map(|port| port.nets[0]).collect();
        let inputs = self.ports.iter().filter(|port| port.is_input).flat_map(|port| &port.nets);
        let outputs = self.gates.iter().flat_map(|gate| &gate.nets[gate.cell.inputs()..]);
        inputs.filter(|net| !clocks.contains(net)).chain(outputs).copied().collect()
    }

    /// By net, the capacitance of the pins that it drives.
    pub fn loads(&self) -> Vec<f64> {
        let mut loads = vec![0.0; self.nets];
        let pins = self.gates.iter().flat_map(|gate| gate.nets.iter().zip(&gate.cell.capacitances));
        pins.for_each(|(&net, capacitance)| loads[net] += capacitance);
        loads
    }

    /// By net, how long it takes to change by its slowest cause. The module's inputs take no time.
    fn transitions(&self, loads: &[f64]) -> Vec<f64> {
        let mut causes = vec![Vec::new(); self.nets];
        for gate in &self.gates {
            for transition in &gate.cell.transitions {
                causes[gate.nets[transition.output]].push((gate.nets[transition.cause], &transition.tables));
            }
        }
        let mut order = petgraph::graph::DiGraph::<(), ()>::with_capacity(self.nets, 0);
        let nodes: Vec<_> = (0..self.nets).map(|_| order.add_node(())).collect();
        for (net, causes) in causes.iter().enumerate() {
            order.extend_with_edges(causes.iter().map(|cause| (nodes[net], nodes[cause.0])));
        }
        let mut times = vec![0.0; self.nets];
        // This order has each net after its causes.
        for net in petgraph::algo::kosaraju_scc(&order).into_iter().flatten().map(|node| node.index()) {
            let by_cause = causes[net].iter().map(|(cause, tables)| {
                tables.iter().map(|table| table.at(times[*cause], loads[net])).sum::<f64>() / tables.len() as f64
            });
            times[net] = by_cause.fold(0.0, f64::max);
        }
        times
    }

    /// `unit` is that of the tables, in joules.
    fn look_up_energies(&mut self, unit: f64) {
        let loads = self.loads();
        let times = self.transitions(&loads);
        for Gate { cell, nets, joules, .. } in &mut self.gates {
            let of_toggle = |Energy { pin, cause, tables, .. }: &Energy| {
                let load = if *pin < cell.inputs() { 0.0 } else { loads[nets[*pin]] };
                0.5 * unit * tables.iter().map(|table| table.at(times[nets[cause.unwrap_or(*pin)]], load)).sum::<f64>()
            };
            *joules = cell.energies.iter().map(of_toggle).collect();
        }
    }

    /// By part, in the order of `part_names`. `signals` is by net.
    pub fn power(&self, signals: &[Signal]) -> Vec<Power> {
        let (mut parts, mut chances) = (vec![Power::default(); part_names().count()], Vec::new());
        for gate in &self.gates {
            gate.find_chances(signals, &mut chances);
            parts[gate.part] += gate.power(signals, &chances, self.charge_energy);
        }
        parts
    }
}

impl Gate {
    pub fn is_gated(&self) -> bool {
        self.gating.is_some()
    }

    /// By state, its share of the time if the inputs are independent.
    fn find_chances(&self, signals: &[Signal], chances: &mut Vec<f64>) {
        chances.clear();
        chances.push(1.0);
        for &net in &self.nets[..self.cell.inputs()] {
            for state in 0..chances.len() {
                chances.push(chances[state] * signals[net].share_high);
                chances[state] *= 1.0 - signals[net].share_high;
            }
        }
    }

    /// A net's charge is counted at the pins that it drives, so that none is lost or counted twice between modules.
    fn power(&self, signals: &[Signal], chances: &[f64], charge_energy: f64) -> Power {
        let (cell, toggles) = (&self.cell, |pin: usize| signals[self.nets[pin]].toggles_a_second);
        let leakage = cell.leakage.iter().zip(chances).map(|(watts, chance)| watts * chance).sum();
        let mut power = Power { leakage, ..Power::default() };
        for (pin, capacitance) in cell.capacitances.iter().enumerate() {
            let sum = if cell.is_clock(pin) { &mut power.clock } else { &mut power.nets };
            *sum += charge_energy * capacitance * toggles(pin);
        }
        let chance = |energy: &Energy| energy.states.iter().map(|&state| chances[state]).sum::<f64>();
        let weight = |energy: &Energy| energy.cause.map_or(0.0, |cause| toggles(cause) * chance(energy) + LEAST_WEIGHT);
        for (energy, joules) in cell.energies.iter().zip(&self.joules).filter(|it| toggles(it.0.pin) > 0.0) {
            // An output's toggles are shared among its inputs, by how often each toggles in a state that passes it on.
            let rivals = cell.energies.iter().filter(|other| other.pin == energy.pin && other.rail == energy.rail);
            let share =
                energy.cause.map_or_else(|| chance(energy), |_| weight(energy) / rivals.map(weight).sum::<f64>());
            let sum = if cell.is_clock(energy.pin) { &mut power.clock } else { &mut power.internal };
            *sum += share * joules * toggles(energy.pin);
        }
        // The gate costs as much as one register that is always clocked, and is left out if it saves less.
        let of_gate = self.gating.as_ref().map_or(0.0, |(_, sharing)| 1.0 / *sharing as f64);
        Power { gated_clock: power.clock * (self.share_clocked(signals) + of_gate).min(1.0), ..power }
    }

    /// The share of its clock's edges that gating lets through.
    pub fn share_clocked(&self, signals: &[Signal]) -> f64 {
        let share_at = |&(net, level): &(Net, bool)| (f64::from(!level) - signals[net].share_high).abs();
        self.gating.as_ref().map_or(1.0, |(enables, _)| enables.iter().map(share_at).sum::<f64>().min(1.0))
    }
}
