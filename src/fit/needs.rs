//! What the flows ask of a network, whatever its shape. It is read from any design that has the right widths.

use std::collections::BTreeMap;

use super::layout::{Demand, FULL};
use crate::design::System;
use crate::flows::{Leg, Trip};

pub struct Needs {
    /// The network's endpoints, in the order that the demands number them, with their ids in that design.
    pub names: Vec<String>,
    pub ids: Vec<usize>,
    /// Each is some of the system's networks, on which the same endpoints talk.
    pub classes: Vec<Vec<usize>>,
    /// One for each pair that may talk. Its claims are the true shares of a link.
    pub demands: Vec<Demand>,
    /// By demand, the flows that it is part of.
    pub flows: Vec<Vec<usize>>,
}

/// The least that a lone burst can take, which is with all its endpoints on one router.
pub fn cycles_without_links(system: &System, trip: &Trip) -> f64 {
    let crossing = |leg: &Leg| system.networks[leg.network].latency_along(0, &Vec::new(), leg.flits);
    trip.cycles_outside + trip.legs.iter().map(crossing).sum::<f64>()
}

impl Needs {
    pub fn of(system: &System, hertz: f64) -> Self {
        let ids: Vec<_> = system.network().analysis.topology.endpoints.iter().map(|endpoint| endpoint.id).collect();
        let all = || ids.iter().flat_map(|&from| ids.iter().map(move |&to| (from, to))).collect();
        let (mut classes, mut pairs) = (Vec::<Vec<usize>>::new(), BTreeMap::new());
        for (network, design) in system.networks.iter().enumerate() {
            let talks = design.analysis.spec.talks.clone().unwrap_or_else(all);
            let class =
                talks.iter().find_map(|pair| pairs.get(pair)).map_or(classes.len(), |it: &(Demand, _)| it.0.class);
            classes.resize(classes.len().max(class + 1), Vec::new());
            classes[class].push(network);
            for pair in talks {
                let [from, to] = [pair.0, pair.1].map(|id| ids.partition_point(|&other| other < id));
                let demand = Demand { from, to, class, claims: [0; 2], spare_cycles: None };
                pairs.entry(pair).or_insert((demand, Vec::new()));
            }
        }
        for (flow, placed) in system.plan.flows.iter().enumerate() {
            for trip in system.agent().trips(system, placed) {
                let idle = cycles_without_links(system, &trip);
                let spare = placed.flow.latency.map(|bound| (bound * hertz - idle).max(0.0) as usize / trip.legs.len());
                for leg in &trip.legs {
                    let Some((demand, flows)) = pairs.get_mut(&(leg.from, leg.to)) else { continue };
                    let within = classes[demand.class].iter().position(|&network| network == leg.network);
                    let share = (leg.flits_a_second / hertz).min(1e6);
                    demand.claims[within.unwrap_or(0) % 2] += (share * FULL as f64).ceil() as i64;
                    demand.spare_cycles = demand.spare_cycles.into_iter().chain(spare).min();
                    flows.extend((flows.last() != Some(&flow)).then_some(flow));
                }
            }
        }
        let (demands, flows) = pairs.into_values().unzip();
        Self { names: ids.iter().map(|&id| system.plan.name_of(id)).collect(), ids, classes, demands, flows }
    }
}
