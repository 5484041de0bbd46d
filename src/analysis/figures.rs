//! The figures that `check` gives beside the proof.

use super::Analysis;
use super::bisection::{Bisection, bisection};
use super::connectivity::{WeakPoints, weak_points};
use super::distance::{Distances, distances};
use super::load::{Load, loads};
use super::worst_case::{WorstCase, worst_case};
use crate::config::Choice;
use crate::topology::{Link, floorplan};
use crate::traffic::{Hotspot, Pattern};

#[derive(Debug)]
pub struct Figures {
    /// The most links out of any router.
    pub degree: usize,
    pub distances: Distances,
    pub bisection: Bisection,
    /// By name, each traffic pattern that is defined for the shape. None if packets get lost.
    pub loads: Vec<(String, Load)>,
    pub worst_case: Result<WorstCase, String>,
    pub weak_points: WeakPoints,
    /// By link, the tiles that it spans, where the topology has a floorplan.
    pub link_lengths: Option<Vec<usize>>,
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
            loads: names.into_iter().zip(loads(analysis, &demands)).collect(),
            worst_case: match &analysis.proof {
                proof if !proof.strays.is_empty() => Err("undefined while packets get lost".into()),
                proof if proof.adaptive => Err("undefined for adaptive routing".into()),
                _ => worst_case(&analysis.network(), &analysis.links),
            },
            weak_points: weak_points(topology),
            link_lengths: floorplan(topology).filter(|_| !topology.links.is_empty()).map(|tiles| {
                let length = |link: &Link| {
                    tiles[link.from.router].iter().zip(&tiles[link.to.router]).map(|(a, b)| a.abs_diff(*b)).sum()
                };
                topology.links.iter().map(length).collect()
            }),
        }
    }
}
