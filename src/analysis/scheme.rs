//! What a kind of router needs to know of the whole network, beyond the routes.

use std::sync::Arc;

use super::slots::Slots;
use super::{Analysis, recovery};
use crate::config::{Config, Lockstep, Recovery};
use crate::error::Result;

#[derive(Debug)]
pub enum Scheme {
    None,
    /// The links of the longest circuit.
    Circuits(usize),
    Slots(Arc<Slots>),
    /// By router, whether it has a spare buffer.
    Spares(Vec<bool>),
    /// By link, the next one of a tour of them all.
    Tour(Vec<usize>),
}

impl Scheme {
    /// `config` is only for showing what is wrong.
    pub(super) fn of(config: &Config, analysis: &Analysis) -> Result<Self> {
        Ok(match analysis.spec.lockstep().filter(|_| analysis.proof.strays.is_empty()) {
            Some(Lockstep::Circuit) => Self::Circuits(longest_route(analysis)),
            Some(Lockstep::Tdm) => Self::Slots(Arc::new(Slots::of(config, analysis)?)),
            Some(Lockstep::Recovery(Recovery::StaticBubble)) => Self::Spares(recovery::spares(analysis)),
            Some(Lockstep::Recovery(Recovery::Drain)) => {
                Self::Tour(recovery::tour(&analysis.topology).map_err(|problem| config.blame(problem))?)
            }
            _ => Self::None,
        })
    }

    /// The cycles after which its table of slots repeats, or 1.
    pub fn period(&self) -> usize {
        if let Self::Slots(slots) = self { slots.period } else { 1 }
    }

    pub fn has_spare(&self, router: usize) -> bool {
        matches!(self, Self::Spares(spares) if spares[router])
    }
}

fn longest_route(analysis: &Analysis) -> usize {
    let network = analysis.network();
    let longest = network.map_walks(&network.goals(), |_, paths| {
        let mut links = vec![0; paths.decisions.len()];
        for &decision in paths.order.iter().rev() {
            let onward = paths.steps(decision).iter().filter_map(|step| step.onward);
            links[decision] = onward.map(|(_, arrival)| 1 + links[arrival.decision]).max().unwrap_or(0);
        }
        links.into_iter().max().unwrap_or(0)
    });
    longest.into_iter().max().unwrap_or(0)
}
