//! The permutation that loads one link most, under routing that ignores congestion.
//! For each link that is a matching of senders to receivers with the greatest weight.

use pathfinding::prelude::{Matrix, kuhn_munkres};

use super::Analysis;
use super::load::spread;
use super::walk::{Goal, Network};
use super::waypoints::Waypoints;

const MOST_ENDPOINTS: usize = 256;
/// With a waypoint nearly every pair can use every link.
const MOST_ENDPOINTS_WITH_DETOURS: usize = 81;
/// The matching takes whole numbers.
const SCALE: f64 = (1u64 << 36) as f64;

#[derive(Debug)]
pub struct WorstCase {
    pub throughput_bound: f64,
    /// The traffic that does it, and the link or port that is then full.
    pub cause: String,
    pub place: String,
    /// Pairs of a sender and its receiver.
    pub permutation: Vec<(usize, usize)>,
}

/// A sender, a receiver, and the share of their traffic on some link.
type Use = (usize, usize, f64);

/// The error says why there is no figure.
pub fn permutation_bound(analysis: &Analysis) -> Result<WorstCase, String> {
    if !analysis.proof.strays.is_empty() {
        return Err("undefined while packets get lost".into());
    } else if analysis.spec.is_bespoke {
        return Err("undefined where only the flows have a way".into());
    } else if analysis.proof.adaptive {
        return Err("undefined for adaptive routing".into());
    }
    let network = &analysis.network();
    let endpoints = &network.topology.endpoints;
    let limit = if network.program.detour.is_some() { MOST_ENDPOINTS_WITH_DETOURS } else { MOST_ENDPOINTS };
    if endpoints.len() > limit {
        return Err(format!("not computed beyond {limit} endpoints"));
    }
    let mut uses = uses_by_link(network);
    for (link, uses) in uses.iter_mut().enumerate() {
        uses.iter_mut().for_each(|(_, _, share)| *share *= analysis.cycles_per_flit(link));
    }
    let mut ceilings: Vec<_> =
        uses.iter().map(|uses| ceiling(uses, network.topology.endpoint_ids)).enumerate().collect();
    ceilings.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut worst: Option<(f64, usize, _)> = None;
    for (link, ceiling) in ceilings {
        let least = worst.as_ref().map_or(0.0, |worst| worst.0) + 1e-9;
        if let Some((load, pairs)) =
            (ceiling > least).then(|| heaviest_matching(&uses[link])).filter(|found| found.0 > least)
        {
            worst = Some((load, link, pairs));
        }
    }
    let (load, link, mut permutation) = worst.ok_or("no packet crosses a link")?;
    let unmatched = |side: fn(&(usize, usize)) -> usize| {
        endpoints
            .iter()
            .map(|endpoint| endpoint.id)
            .filter(|&id| permutation.iter().all(|pair| side(pair) != id))
            .collect::<Vec<_>>()
    };
    let (senders, receivers) = (unmatched(|pair| pair.0), unmatched(|pair| pair.1));
    permutation.extend(senders.into_iter().zip(receivers));
    permutation.sort_unstable();
    Ok(WorstCase {
        throughput_bound: (1e9 / load.max(1.0)).round() / 1e9,
        cause: "a permutation".to_owned(),
        place: format!("link {}", network.topology.link_label(link)),
        permutation,
    })
}

fn uses_by_link(network: &Network) -> Vec<Vec<Use>> {
    let (topology, goals) = (network.topology, network.goals());
    // By goal and origin, the links that are used, with their shares.
    let legs = network.map_walks(&goals, |_, paths| {
        let from = |origin| {
            let mut links = Vec::new();
            spread(paths, |start| f64::from(start == origin), |link, share| links.push((link, share)));
            links
        };
        (0..topology.endpoint_ids.max(topology.routers.len())).map(from).collect::<Vec<_>>()
    });
    let waypoints = network.program.detour.as_ref().map(|detour| Waypoints::new(topology, detour));
    let mut uses = vec![Vec::new(); topology.links.len()];
    for (goal, to_dest) in goals.iter().zip(&legs) {
        let Goal::Endpoint(dest) = *goal else { continue };
        for source in topology.endpoints.iter().map(|endpoint| endpoint.id) {
            let mut shares = vec![0.0; uses.len()];
            let mut add = |leg: &[(usize, f64)], chance: f64| {
                leg.iter().for_each(|&(link, share)| shares[link] += chance * share)
            };
            match &waypoints {
                None => add(&to_dest[source], 1.0),
                Some(waypoints) => (0..topology.routers.len()).for_each(|via| {
                    [&legs[via][source], &to_dest[via]]
                        .into_iter()
                        .for_each(|leg| add(leg, waypoints.chance(source, dest, via)));
                }),
            }
            uses.iter_mut()
                .zip(shares)
                .filter(|entry| entry.1 > 0.0)
                .for_each(|(uses, share)| uses.push((source, dest, share)));
        }
    }
    uses
}

/// No matching is heavier than each sender's best, or each receiver's.
fn ceiling(uses: &[Use], ids: usize) -> f64 {
    let (mut senders, mut receivers) = (vec![0.0; ids], vec![0.0; ids]);
    for &(source, dest, share) in uses {
        (senders[source], receivers[dest]) = (share.max(senders[source]), share.max(receivers[dest]));
    }
    senders.iter().sum::<f64>().min(receivers.iter().sum())
}

fn heaviest_matching(uses: &[Use]) -> (f64, Vec<(usize, usize)>) {
    let distinct = |side: fn(&Use) -> usize| {
        uses.iter().map(side).collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>()
    };
    let (senders, receivers) = (distinct(|entry| entry.0), distinct(|entry| entry.1));
    let mut weights = Matrix::new(senders.len(), receivers.len().max(senders.len()), 0i64);
    for &(source, dest, share) in uses {
        weights[(senders.partition_point(|&id| id < source), receivers.partition_point(|&id| id < dest))] =
            (share * SCALE).round() as i64;
    }
    let (total, columns) = kuhn_munkres(&weights);
    (
        total as f64 / SCALE,
        senders
            .into_iter()
            .zip(columns)
            .filter_map(|(source, column)| Some((source, *receivers.get(column)?)))
            .collect(),
    )
}
