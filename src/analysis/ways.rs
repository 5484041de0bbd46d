//! The links that the packets of single pairs cross.

use std::collections::BTreeMap;

use super::Analysis;
use super::load::spread;
use super::walk::Goal;
use super::waypoints::Waypoints;
use crate::config::Talks;

/// Each link with the share of a pair's packets that cross it. On a single path they are in its order.
pub type Way = Vec<(usize, f64)>;

/// Where the routing has a choice, each way out of a router takes an equal share.
pub fn ways(analysis: &Analysis, pairs: &Talks) -> BTreeMap<(usize, usize), Way> {
    let (network, topology) = (analysis.network(), &analysis.topology);
    let waypoints = analysis.program.detour.as_ref().map(|detour| Waypoints::new(topology, detour));
    let mut by_dest = BTreeMap::<_, Vec<_>>::new();
    pairs.iter().for_each(|&pair| by_dest.entry(pair.1).or_default().push(pair));
    let all = Vec::from_iter(pairs.iter().copied());
    let of_goal = |goal| match goal {
        Goal::Endpoint(dest) => by_dest.get(&dest).map_or(&[][..], Vec::as_slice),
        Goal::Waypoint(_) => &all[..],
    };
    let goals: Vec<_> = network.goals().into_iter().filter(|&goal| !of_goal(goal).is_empty()).collect();
    let parts = network.map_walks(&goals, |goal, paths| {
        let part = |&(source, dest): &(usize, usize)| {
            let sent = |origin: usize| match (goal, &waypoints) {
                (Goal::Endpoint(_), Some(all)) => all.chance(source, dest, origin),
                (Goal::Waypoint(via), Some(all)) if origin == source => all.chance(source, dest, via),
                _ => f64::from(origin == source),
            };
            let mut way = Way::new();
            spread(paths, sent, |link, share| way.push((link, share)));
            ((source, dest), way)
        };
        of_goal(goal).iter().map(part).collect::<Vec<_>>()
    });
    let mut ways = BTreeMap::<_, Way>::new();
    for (pair, part) in parts.into_iter().flatten() {
        let way = ways.entry(pair).or_default();
        for (link, share) in part {
            match way.iter_mut().find(|known| known.0 == link) {
                Some(known) => known.1 += share,
                None => way.push((link, share)),
            }
        }
    }
    ways
}
