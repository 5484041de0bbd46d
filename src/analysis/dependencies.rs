//! The channel dependency graph: which VC a packet can wait for while it holds another.
//!
//! With shared VCs this is Duato's extended graph over the escape VCs. A packet that holds an
//! escape VC may go on over shared VCs and then wait for another, an indirect dependency.

use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use super::walk::{Network, Paths};
use crate::bits::set_bits;
use crate::config::{Code, Problem};
use crate::routing::RouteProgram;
use crate::topology::{PortId, Topology};

/// The extended graph takes a bit for each pair of nodes.
const MOST_EXTENDED_NODES: usize = 1 << 15;

pub fn check_size(topology: &Topology, program: &RouteProgram) -> Result<(), Problem> {
    let nodes = topology.links.len() * (program.vcs - program.shared_vcs.count_ones() as usize);
    if program.shared_vcs == 0 || nodes <= MOST_EXTENDED_NODES {
        return Ok(());
    }
    let message =
        format!("with shared VCs the proof is limited to {MOST_EXTENDED_NODES} escape channels, and here are {nodes}");
    Err(Problem::new("routing.algorithm", Code::OutOfRange, message, "make the network smaller, or share no VCs"))
}

/// One escape VC of one link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    pub link: usize,
    pub vc: usize,
}

/// Filled by all walks at once. Nodes are numbered by link, then VC.
#[derive(Debug)]
pub struct Dependencies {
    vcs: usize,
    shared: usize,
    nodes: usize,
    /// By router, where its part of `waits` starts, and its number of outputs.
    routers: Vec<(usize, usize)>,
    /// By router, input, output and input VC: the output VCs that may be asked for.
    waits: Vec<AtomicU16>,
    /// A row of bits per node. Empty unless there are shared VCs.
    extended: Vec<AtomicU64>,
}

impl Dependencies {
    pub fn new(network: &Network) -> Self {
        let (vcs, shared) = (network.program.vcs, network.program.shared_vcs.count_ones() as usize);
        let nodes = network.topology.links.len() * (vcs - shared);
        let mut total = 0;
        let routers = (network.topology.routers.iter())
            .map(|router| {
                let start = total;
                total += router.inputs.len() * router.outputs.len() * vcs;
                (start, router.outputs.len())
            })
            .collect();
        let extended_words = if shared > 0 { nodes * nodes.div_ceil(64) } else { 0 };
        Self {
            vcs,
            shared,
            nodes,
            routers,
            waits: std::iter::repeat_with(AtomicU16::default).take(total).collect(),
            extended: std::iter::repeat_with(AtomicU64::default).take(extended_words).collect(),
        }
    }

    fn turn(&self, input: PortId, output: usize) -> &[AtomicU16] {
        let (start, outputs) = self.routers[input.router];
        &self.waits[start + (input.port * outputs + output) * self.vcs..][..self.vcs]
    }

    pub fn record(&self, paths: &Paths) {
        for arrival in paths.arrivals() {
            let input = PortId { router: paths.decisions[arrival.decision].router, port: arrival.input };
            for step in paths.steps(arrival.decision) {
                let turn = self.turn(input, step.output);
                for vc in set_bits(arrival.vcs.into()) {
                    // Nearly every dependency is known already, and reading does not contend.
                    if turn[vc].load(Relaxed) & step.vcs != step.vcs {
                        turn[vc].fetch_or(step.vcs, Relaxed);
                    }
                }
            }
        }
        if self.shared > 0 {
            self.record_extended(paths);
        }
    }

    fn record_extended(&self, paths: &Paths) {
        let words = self.nodes.div_ceil(64);
        // By decision, the escape VCs that can be asked for there or after hops on shared VCs,
        // and the range of words that holds them.
        let mut asked = vec![0u64; paths.decisions.len() * words];
        let mut spans = vec![(words, 0); paths.decisions.len()];
        for &decision in paths.order.iter().rev() {
            let (mut low, mut high) = spans[decision];
            for (link, arrival) in paths.steps(decision).iter().filter_map(|step| step.onward) {
                let (start, end) = spans[arrival.decision];
                let beyond = arrival.decision * words;
                for node in self.escape_nodes(link, arrival.vcs) {
                    asked[decision * words + node / 64] |= 1 << (node % 64);
                    (low, high) = (low.min(node / 64), high.max(node / 64 + 1));
                    for word in start..end {
                        let (known, bits) = (&self.extended[node * words + word], asked[beyond + word]);
                        if known.load(Relaxed) & bits != bits {
                            known.fetch_or(bits, Relaxed);
                        }
                    }
                }
                if (arrival.vcs.trailing_zeros() as usize) < self.shared && start < end {
                    let ranges = [decision * words + start..decision * words + end, beyond + start..beyond + end];
                    if let Ok([here, there]) = asked.get_disjoint_mut(ranges) {
                        here.iter_mut().zip(there).for_each(|(here, there)| *here |= *there);
                    }
                    (low, high) = (low.min(start), high.max(end));
                }
            }
            spans[decision] = (low, high);
        }
    }

    fn escape_nodes(&self, link: usize, vcs: u16) -> impl Iterator<Item = usize> + use<> {
        let first = link * (self.vcs - self.shared);
        set_bits((vcs >> self.shared).into()).map(move |escape| first + escape)
    }

    /// Whether any packet goes from this input to this output.
    pub fn has_turn(&self, input: PortId, output: usize) -> bool {
        self.turn(input, output).iter().any(|vcs| vcs.load(Relaxed) != 0)
    }

    pub fn node_count(&self) -> usize {
        self.nodes
    }

    pub fn channel(&self, node: usize) -> Channel {
        let escapes = self.vcs - self.shared;
        Channel { link: node / escapes, vc: self.shared + node % escapes }
    }

    /// The nodes that a packet in `node` can wait for.
    pub fn successors(&self, topology: &Topology, node: usize) -> Vec<usize> {
        if self.shared > 0 {
            let words = self.nodes.div_ceil(64);
            let row = self.extended[node * words..][..words].iter().enumerate();
            return row.flat_map(|(word, bits)| set_bits(bits.load(Relaxed)).map(move |bit| word * 64 + bit)).collect();
        }
        let Channel { link, vc } = self.channel(node);
        let input = topology.links[link].to;
        (topology.routers[input.router].outputs.iter().enumerate())
            .filter_map(|(output, port)| Some((output, port.link()?)))
            .flat_map(|(output, next)| self.escape_nodes(next, self.turn(input, output)[vc].load(Relaxed)))
            .collect()
    }
}
