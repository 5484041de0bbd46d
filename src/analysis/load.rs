//! The flits that each link carries under a traffic pattern, and the throughput bound that follows.

use rayon::prelude::*;

use super::Analysis;
use super::cuts::busiest_cut;
use super::walk::{Goal, Paths};
use super::waypoints::Waypoints;
use crate::traffic::Demand;

/// Figures for an offered load of 1.
#[derive(Clone, Debug)]
pub struct Load {
    /// The offered load at which the bottleneck is full.
    pub throughput_bound: f64,
    pub bottleneck: String,
    /// The share of the busiest link's cycles that it needs.
    pub channel_load: f64,
    /// The mean hops of a packet, detours included.
    pub mean_hops: f64,
    /// By link, how often a packet crosses it on average.
    pub crossings: Vec<f64>,
}

pub fn loads(analysis: &Analysis, demands: &[Demand]) -> Vec<Load> {
    let (network, topology) = (analysis.network(), &analysis.topology);
    let waypoints = analysis.program.detour.as_ref().map(|detour| Waypoints::new(topology, detour));
    let goals = network.goals();
    let zero = || vec![vec![0.0; topology.links.len()]; demands.len()];
    // Fixed chunks keep the order of the sums, and so their last digits, the same on any machine.
    let partial: Vec<_> = (goals.par_chunks(goals.len().div_ceil(16)))
        .map(|chunk| {
            let (mut walker, mut links) = (network.walker(), zero());
            for &goal in chunk {
                let paths = walker.walk(goal);
                for (demand, links) in demands.iter().zip(&mut links) {
                    let carry = |link: usize, flits| links[link] += flits;
                    match (goal, &waypoints) {
                        (Goal::Waypoint(via), Some(all)) => {
                            spread(paths, |source| all.first_leg(demand, source, via), carry)
                        }
                        (Goal::Endpoint(dest), Some(all)) => {
                            let legs = all.second_legs(demand, dest);
                            spread(paths, |via| legs[via], carry);
                        }
                        (Goal::Endpoint(dest) | Goal::Waypoint(dest), None) => {
                            spread(paths, |source| demand.between(source, dest), carry)
                        }
                    }
                }
            }
            links
        })
        .collect();
    (demands.iter().enumerate())
        .map(|(index, demand)| {
            let sum = |link: usize| partial.iter().map(|part| part[index][link]).sum();
            summarize(analysis, demand, (0..topology.links.len()).map(sum).collect())
        })
        .collect()
}

/// The share of a demand's packets that cross at least one of the marked links.
pub fn share_crossing(
    analysis: &Analysis,
    demand: &Demand,
    load: &Load,
    is_marked: impl Fn(usize) -> bool + Sync,
) -> f64 {
    if analysis.program.detour.is_some() {
        // The two legs are walked apart, so this is an estimate.
        return load
            .crossings
            .iter()
            .enumerate()
            .filter(|link| is_marked(link.0))
            .map(|link| link.1)
            .sum::<f64>()
            .min(1.0);
    }
    let network = analysis.network();
    let by_goal = network.map_walks(&network.goals(), |(Goal::Endpoint(dest) | Goal::Waypoint(dest)), paths| {
        let mut chance = vec![0.0; paths.decisions.len()];
        for &decision in paths.order.iter().rev() {
            let onward = paths.steps(decision).iter().filter_map(|step| step.onward);
            let total: f64 = onward.map(|(link, then)| if is_marked(link) { 1.0 } else { chance[then.decision] }).sum();
            chance[decision] = total / paths.steps(decision).len().max(1) as f64;
        }
        let starts = paths.starts.iter();
        starts
            .map(|start| start.share * demand.between(start.origin, dest) * chance[start.arrival.decision])
            .sum::<f64>()
    });
    by_goal.iter().sum::<f64>() / demand.endpoints().iter().map(|&id| demand.sent_by(id)).sum::<f64>()
}

/// Sends `sent(origin)` along the paths, evenly over the ways out of each router.
pub(super) fn spread(paths: &Paths, sent: impl Fn(usize) -> f64, mut carry: impl FnMut(usize, f64)) {
    let mut flow = vec![0.0; paths.decisions.len()];
    paths.starts.iter().for_each(|start| flow[start.arrival.decision] += start.share * sent(start.origin));
    for &decision in &paths.order {
        if flow[decision] > 0.0 {
            let steps = paths.steps(decision);
            let each = flow[decision] / steps.len() as f64;
            for (link, arrival) in steps.iter().filter_map(|step| step.onward) {
                flow[arrival.decision] += each;
                carry(link, each);
            }
        }
    }
}

fn summarize(analysis: &Analysis, demand: &Demand, links: Vec<f64>) -> Load {
    let Analysis { topology, proof, links: plan, .. } = analysis;
    let cycles = links.iter().enumerate().map(|(link, flits)| flits * analysis.cycles_per_flit(link));
    let speed = |id| topology.endpoint(id).map_or(1.0, |end| analysis.speed_of(end.injects.router));
    let ids = || topology.endpoints.iter().map(|endpoint| endpoint.id);
    let received = demand.received();
    let (channel_load, channel) = match busiest(cycles.enumerate()) {
        // Adaptive routing may spread the load over any links of a cut.
        _ if proof.adaptive && !topology.spec.kind.has_coordinates() => (0.0, String::new()),
        _ if proof.adaptive => {
            let (load, cut) = busiest_cut(topology, plan, demand);
            (load / analysis.fastest_die(), cut)
        }
        (link, load) if load > 0.0 => (load, format!("link {}", topology.link_label(link))),
        _ => (0.0, String::new()),
    };
    let sender = busiest(ids().map(|id| (id, demand.sent_by(id) / speed(id))));
    let receiver = busiest(ids().map(|id| (id, received[id] / speed(id))));
    let (which, load) = busiest([channel_load, sender.1, receiver.1].into_iter().enumerate());
    let sent: f64 = ids().map(|id| demand.sent_by(id)).sum();
    Load {
        throughput_bound: rounded(1.0 / load),
        bottleneck: match which {
            0 => channel,
            1 => format!("injection at endpoint {}", sender.0),
            _ => format!("ejection at endpoint {}", receiver.0),
        },
        channel_load: rounded(channel_load),
        mean_hops: rounded(links.iter().sum::<f64>() / sent),
        crossings: links.iter().map(|flits| flits / sent).collect(),
    }
}

/// The first of the greatest, rounding errors aside.
fn busiest(loads: impl Iterator<Item = (usize, f64)>) -> (usize, f64) {
    loads.fold((0, 0.0), |most, next| if next.1 > most.1 * (1.0 + 1e-9) { next } else { most })
}

/// Drops the noise of summing many fractions.
pub(super) fn rounded(value: f64) -> f64 {
    (value * 1e12).round() / 1e12 + 0.0
}
