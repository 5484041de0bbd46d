//! Turns a module's netlist into a *kernel*: C++ that steps a block of its instances at once.
//!
//! `netlist` and `cells` give a `circuit` of one-bit gates. `split` finds the bits that only carry beats, which
//! `transfers` and `words` move as whole words. The rest have a bit of every instance in each word: `quads` groups
//! them, `schedule` orders them and `gates` prints them.

mod boundary;
mod cells;
#[cfg(test)]
mod cells_tests;
mod channels;
mod circuit;
mod gates;
mod graph;
mod netlist;
mod quads;
mod schedule;
mod sleep;
mod split;
mod transfers;
mod words;

use std::collections::BTreeMap;

use askama::Template;
use serde::{Deserialize, Serialize};

pub use boundary::{Boundary, Channel, Ends, LINE_WORDS, PROBE_PORT, Time};
pub use cells::UNDERSTOOD;

use crate::emit::render;
use crate::tools::yosys_json::{self, Module};
use boundary::End;
use channels::Inbox;
use circuit::Circuit;
use gates::Gate;
use graph::{Bit, Leaf, Node};
use netlist::Netlist;
use quads::Quads;
use schedule::{Homes, Scheduler};
use sleep::Sleep;
use split::Split;
use transfers::{Stores, Transfer};
use words::{Loops, Printer};

/// With more gates than this, compiling would take longer than most runs.
const MOST_STATEMENTS: usize = 40_000;

/// This bounds the search for quads.
const MOST_TRIED_GATES: usize = 600_000;

/// The text of all that decides a kernel, for the cache.
pub const RECIPE: [&str; 16] = [
    yosys_json::RECIPE,
    include_str!("mod.rs"),
    include_str!("boundary.rs"),
    include_str!("cells.rs"),
    include_str!("channels.rs"),
    include_str!("circuit.rs"),
    include_str!("gates.rs"),
    include_str!("graph.rs"),
    include_str!("netlist.rs"),
    include_str!("quads.rs"),
    include_str!("schedule.rs"),
    include_str!("sleep.rs"),
    include_str!("split.rs"),
    include_str!("transfers.rs"),
    include_str!("words.rs"),
    include_str!("../../../../../templates/sim/sliced.cpp"),
];

#[derive(Debug, Serialize, Deserialize)]
pub struct Kernel {
    pub source: String,
    pub boundary: Boundary,
}

#[derive(Template)]
#[template(path = "sim/sliced.cpp")]
struct Source<'a> {
    boundary: &'a Boundary,
    inboxes: &'a [Inbox],
    sleep: Option<Sleep>,
    /// The logic of each function, and then its loops.
    reset: String,
    sense: String,
    clock: String,
    show: String,
    probe: String,
}

struct Compiler<'a> {
    circuit: Circuit,
    ends: Ends<'a>,
    homes: Homes,
    live: Bit,
    /// Whether every net must be right in every cycle, and not only those that matter.
    is_watched: bool,
}

impl Kernel {
    /// `watched` are the numbers of the nets whose activity is to be counted, if any. The error says what is amiss.
    pub fn new(module: Module, ends: Ends, watched: Option<&[usize]>) -> Result<Self, String> {
        let netlist = Netlist::new(module)?;
        let mut circuit = Circuit::new(&netlist, &ends, watched.is_none())?;
        let live = circuit.graph.leaf(Leaf::Wire(ends.boundary.live));
        let value = |&net: &usize| circuit.nets.get(net).copied().unwrap_or(Bit::ZERO);
        let nets: Vec<_> = watched.unwrap_or_default().iter().map(value).collect();
        let (outputs, probe) = (circuit.outputs(&netlist, &ends), circuit.port(&netlist, PROBE_PORT));
        let compiler = Compiler { circuit, ends, homes: Homes::default(), live, is_watched: watched.is_some() };
        Ok(compiler.compile(&outputs, probe, nets))
    }
}

impl Compiler<'_> {
    fn compile(mut self, outputs: &[(End, Bit)], probe: Vec<Bit>, watched: Vec<Bit>) -> Kernel {
        let [early, mut late] = [Time::Early, Time::Late].map(|time| self.outputs(outputs, time));
        let handshakes = early.wires.iter().chain(&late.wires).map(|wire| wire.0).collect();
        let beats = outputs.iter().filter(|output| matches!(output.0, End::Beat(..))).map(|output| output.1);
        let split = match self.is_watched {
            true => Split::all_sliced(),
            false => Split::new(&mut self.circuit, handshakes, &Vec::from_iter(beats)),
        };
        let stores = Stores::new(&mut self.circuit, &split, &mut self.ends.boundary, self.live);
        late.beats.extend(stores.in_order(&self.circuit, &split));
        let (fixed, [showing, clocking]) = self.loops(&split, &stores, [early.beats, late.beats]);
        let fixed = fixed.into_iter().map(|(bits, place)| Transfer::new(place, self.live, bits));
        let at_reset = fixed.chain(stores.at_reset.clone()).map(|transfer| (transfer, false)).collect();
        let (_, [resetting]) = self.loops(&Split::all_sliced(), &stores, [at_reset]);

        let boundary = &mut self.ends.boundary;
        (boundary.probe, boundary.watched) = (boundary.add_slots(probe.len()), boundary.add_slots(watched.len()));
        let probe: Vec<_> = probe.into_iter().zip(boundary.probe.clone()).collect();
        let watched = watched.into_iter().zip(boundary.watched.clone());
        let show: Vec<_> = early.wires.into_iter().chain(showing.roots).collect();
        let mut clock: Vec<_> = late.wires.into_iter().chain(clocking.roots).chain(watched).collect();
        let (mut inboxes, sense) = self.inboxes(outputs);
        let mut needed = Vec::new();
        self.circuit.cone([&show, &clock, &probe, &sense].into_iter().flatten().map(|root| root.0), &mut needed);
        let needed = Vec::from_iter(self.circuit.graph.bits().filter(|bit| needed[bit.node()]));
        let quads = if self.is_watched { Quads::default() } else { self.best_quads(&needed, &clock) };
        let first = self.ends.boundary.slots;
        self.homes = Homes::for_quads(&quads, &mut self.ends.boundary);
        clock.extend(self.state(&needed));
        let Ends { boundary, shape, .. } = &mut self.ends;
        let has_other_inputs = shape.clocks > 1 || shape.inner_lanes > 0 || shape.signals_between_flits;
        let sleep = (!has_other_inputs && !self.is_watched)
            .then(|| Sleep::new(boundary, first..boundary.slots, clocking.enables));

        let (sense, probe) = (self.logic(&sense, true), self.logic(&probe, false));
        let mut edge = self.logic(&clock, true);
        let in_quads = self.schedule(&clock, &quads, false);
        if !quads.all.is_empty() && in_quads.len() <= MOST_STATEMENTS {
            edge = format!("#if HAS_QUADS\n{}#else\n{edge}#endif\n", gates::statements(&in_quads));
        }
        let clock = edge + &clocking.text;
        let show = self.logic(&show, true) + &showing.text;
        let mut reset = resetting.roots;
        for (&bit, &slot) in &self.homes.0 {
            match self.circuit.graph.node(bit) {
                Node::Leaf(Leaf::Beat(inbox, position)) => inboxes[inbox].bits.push((position, slot)),
                Node::Leaf(Leaf::Register(index)) => reset.push((self.circuit.registers[index].initial, slot)),
                Node::Leaf(_) => (),
                _ => reset.push((bit, slot)),
            }
        }
        reset.retain(|root| root.0 != Bit::ZERO);
        let gates = self.schedule(&reset, &Quads::default(), true);
        let reset = gates::table(&gates, &mut self.ends.boundary) + &resetting.text;
        let boundary = self.ends.boundary.padded();
        let source =
            render(&Source { boundary: &boundary, inboxes: &inboxes, sleep, reset, sense, clock, show, probe });
        Kernel { source, boundary }
    }

    /// The chunks that must be made at reset, and the loops of each list.
    fn loops<const N: usize>(
        &mut self,
        split: &Split,
        stores: &Stores,
        lists: [Vec<(Transfer, bool)>; N],
    ) -> (BTreeMap<BTreeMap<usize, Bit>, usize>, [Loops; N]) {
        let (circuit, boundary, (fixed, loops, named)) =
            (&mut self.circuit, &mut self.ends.boundary, Default::default());
        let mut printer = Printer { circuit, boundary, split, stores, fixed, loops, named };
        let loops = lists.map(|transfers| printer.print(transfers));
        (printer.fixed, loops)
    }

    fn best_quads(&mut self, needed: &[Bit], roots: &[(Bit, usize)]) -> Quads {
        let vectors = quads::vectors(&self.circuit, needed);
        quads::cheapest(&vectors, MOST_TRIED_GATES / needed.len(), |stride_of| {
            let (quads, boundary) = (Quads::new(&self.circuit, needed, stride_of), self.ends.boundary.clone());
            self.homes = Homes::for_quads(&quads, &mut self.ends.boundary);
            let roots = [roots.to_vec(), self.state(needed)].concat();
            let cost = gates::cost(&self.schedule(&roots, &quads, false));
            self.ends.boundary = boundary;
            (cost, quads)
        })
    }

    fn schedule(&mut self, roots: &[(Bit, usize)], quads: &Quads, is_reset: bool) -> Vec<Gate> {
        let (circuit, boundary, homes) = (&mut self.circuit, &mut self.ends.boundary, &mut self.homes);
        Scheduler { circuit, boundary, homes, quads, is_reset, done: Default::default() }.fill(roots)
    }

    /// The next value and the slot of each register and cell among these bits.
    fn state(&mut self, bits: &[Bit]) -> Vec<(Bit, usize)> {
        let next = |bit| match self.circuit.graph.node(bit) {
            Node::Leaf(leaf @ (Leaf::Register(_) | Leaf::Cell(..))) => {
                Some((self.circuit.definition(leaf)?, self.homes.slot(bit, &mut self.ends.boundary)))
            }
            _ => None,
        };
        bits.iter().copied().filter_map(next).collect()
    }

    fn logic(&mut self, roots: &[(Bit, usize)], is_hot: bool) -> String {
        let gates = self.schedule(roots, &Quads::default(), false);
        match is_hot && !self.is_watched && gates.len() <= MOST_STATEMENTS {
            true => gates::statements(&gates),
            false => gates::table(&gates, &mut self.ends.boundary),
        }
    }
}
