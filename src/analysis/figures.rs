//! The figures that `check` gives beside the proof.

use super::Analysis;
use super::bisection::{Bisection, bisection};
use super::distance::{Distances, distances};
use super::load::{Load, loads};
use crate::config::Choice;
use crate::traffic::{Hotspot, Pattern};

#[derive(Debug)]
pub struct Figures {
    /// The most links out of any router.
    pub degree: usize,
    pub distances: Distances,
    pub bisection: Bisection,
    /// By name, each traffic pattern that is defined for the shape. None if packets get lost.
    pub loads: Vec<(String, Load)>,
}

impl Figures {
    pub fn of(analysis: &Analysis, hotspot: Hotspot, seed: u64) -> Self {
        let topology = &analysis.topology;
        let (names, demands): (Vec<_>, Vec<_>) = (Pattern::ALL.iter())
            .filter(|_| analysis.proof.strays.is_empty())
            .filter_map(|pattern| Some((pattern.to_string(), pattern.demand(topology, hotspot, seed).ok()?)))
            .unzip();
        Self {
            degree: topology.routers.iter().map(|router| router.links_out().count()).max().unwrap_or(0),
            distances: distances(topology),
            bisection: bisection(topology),
            loads: names.into_iter().zip(loads(&analysis.network(), &demands)).collect(),
        }
    }
}
