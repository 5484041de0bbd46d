//! A finished routing program. The proof interprets these expressions, and the Verilog prints them.

use super::circuit::Circuit;
use super::expr::Expr;
use crate::config::{Algorithm, Implementation};

/// Inputs of the injection logic: `tdest`, then each word of random bits.
pub const INJECT_DEST: usize = 0;
pub const INJECT_RANDOM: usize = 1;
/// Inputs of the logic at each hop: the input port's number, then each header field.
pub const HOP_IN_PORT: usize = 0;
pub const HOP_HEADER: usize = 1;

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    /// Over the injection inputs.
    pub initial: Expr,
    /// The field as it arrives at a router, and as it leaves.
    pub value: Expr,
    pub next: Expr,
    /// The position whose value at the destination's router this field holds all the way.
    pub destination_position: Option<String>,
}

/// A packet may take any of these VCs at any of these ports.
#[derive(Clone, Debug)]
pub struct Choice {
    pub ports: Expr,
    pub vcs: Expr,
}

/// A random input that is only ever compared with a threshold.
#[derive(Clone, Debug)]
pub struct Coin {
    pub input: usize,
    pub threshold: Expr,
    pub width: u32,
}

/// Routing in two legs, through a random waypoint. The first leg reads only the waypoint.
#[derive(Clone, Debug)]
pub struct Detour {
    pub axes: Vec<DetourAxis>,
}

/// One coordinate of the waypoint, uniform over `low .. low + span`.
#[derive(Clone, Debug)]
pub struct DetourAxis {
    pub axis: usize,
    /// The header field that holds it.
    pub field: usize,
    pub low: Expr,
    pub span: Expr,
}

#[derive(Clone, Debug)]
pub struct RouteProgram {
    pub algorithm: Algorithm,
    pub implementation: Implementation,
    pub ordered: bool,
    /// Of each virtual network. They are all routed alike.
    pub vcs: usize,
    /// The fewest VCs with which the algorithm's classes stay apart.
    pub needed_vcs: usize,
    /// The mask of the VCs that are given out only when empty. The others are escape VCs.
    pub shared_vcs: u16,
    /// Packets leave the network on this many of the lowest VCs.
    pub ejection_vcs: usize,
    pub header: Vec<Field>,
    pub random_widths: Vec<u32>,
    pub coins: Vec<Coin>,
    pub detour: Option<Detour>,
    pub injection_vcs: Expr,
    pub deliverable: Expr,
    /// The first is always open to a packet; a second adds adaptive VCs.
    pub choices: Vec<Choice>,
    /// What was not understood in the user's table of routes.
    pub warnings: Vec<String>,
}

impl RouteProgram {
    /// Outputs: each header field, the VCs, whether `tdest` is an endpoint, then `extra`.
    pub fn injection_circuit(&self, routers: &[usize], extra: impl IntoIterator<Item = Expr>) -> Circuit {
        let fields = self.header.iter().map(|field| field.initial.clone());
        let outputs: Vec<_> =
            fields.chain([self.injection_vcs.clone(), self.deliverable.clone()]).chain(extra).collect();
        Circuit::compile(&outputs, routers)
    }

    /// Outputs: each header field, then the ports and VCs of each choice.
    pub fn hop_circuit(&self, routers: &[usize], outputs: usize) -> Circuit {
        self.pruned_hop_circuit(routers, &Vec::from_iter(0..outputs))
    }

    /// The same for routers that have only the outputs with these numbers.
    pub fn pruned_hop_circuit(&self, routers: &[usize], outputs: &[usize]) -> Circuit {
        let width = outputs.len() as u32;
        let kept = |ports: &Expr| match outputs.iter().copied().eq(0..outputs.len()) {
            true => ports.resize(width),
            false => {
                let (all, places) = (ports.named("all_ports"), outputs.iter().enumerate());
                Expr::any(places.map(|(place, &n)| all.slice(n as u32, 1).gate(&Expr::constant(1 << place, width))))
            }
        };
        let fields = self.header.iter().map(|field| field.next.clone());
        let choices = self.choices.iter().flat_map(|choice| [kept(&choice.ports), choice.vcs.clone()]);
        Circuit::compile(&fields.chain(choices).collect::<Vec<_>>(), routers)
    }
}
