//! The figures that `check` gives beside the proof.

use super::Analysis;
use super::bisection::{Bisection, bisection};
use super::connectivity::{WeakPoints, weak_points};
use super::distance::{Distances, distances};
use super::load::Load;
use super::worst_case::WorstCase;
use crate::topology::{Link, floorplan};

#[derive(Debug)]
pub struct Figures {
    /// The most links out of any router.
    pub degree: usize,
    /// `None` for a bespoke network, which does not join all pairs.
    pub graph: Option<GraphFigures>,
    /// By name, each traffic pattern that is defined for the shape. None if packets get lost.
    pub loads: Vec<(String, Load)>,
    /// What those loads are of, unless that is flits between any endpoints.
    pub note: Option<String>,
    pub worst_case: Result<WorstCase, String>,
    /// By link, the tiles that it spans, where the topology has a floorplan.
    pub link_lengths: Option<Vec<usize>>,
}

/// What follows from the ways between all pairs of endpoints.
#[derive(Debug)]
pub struct GraphFigures {
    pub distances: Distances,
    pub bisection: Bisection,
    pub weak_points: WeakPoints,
}

impl Figures {
    /// `loads` are those of the traffic that the design carries.
    pub fn of(analysis: &Analysis, loads: Vec<(String, Load)>, worst_case: Result<WorstCase, String>) -> Self {
        let topology = &analysis.topology;
        Self {
            degree: topology.routers.iter().map(|router| router.links_out().count()).max().unwrap_or(0),
            graph: (!analysis.spec.is_bespoke).then(|| GraphFigures {
                distances: distances(topology),
                bisection: bisection(topology),
                weak_points: weak_points(topology),
            }),
            loads,
            note: None,
            worst_case,
            link_lengths: floorplan(topology).filter(|_| !topology.links.is_empty()).map(|tiles| {
                let length = |link: &Link| {
                    tiles[link.from.router].iter().zip(&tiles[link.to.router]).map(|(a, b)| a.abs_diff(*b)).sum()
                };
                topology.links.iter().map(length).collect()
            }),
        }
    }
}
