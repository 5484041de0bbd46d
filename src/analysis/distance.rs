//! Shortest paths between all ordered pairs of endpoints, each with itself included.

use rayon::prelude::*;

use crate::topology::Topology;

#[derive(Clone, Copy, Debug)]
pub struct Distances {
    pub diameter: usize,
    pub mean_hops: f64,
    /// The mean and the least number of shortest paths, over pairs at least a hop apart.
    pub mean_paths: f64,
    pub fewest_paths: f64,
}

#[derive(Clone, Copy)]
struct Totals {
    diameter: usize,
    hops: f64,
    apart: f64,
    paths: f64,
    fewest_paths: f64,
}

impl Totals {
    const NONE: Self = Self { diameter: 0, hops: 0.0, apart: 0.0, paths: 0.0, fewest_paths: f64::INFINITY };

    fn merge(self, other: Self) -> Self {
        Self {
            diameter: self.diameter.max(other.diameter),
            hops: self.hops + other.hops,
            apart: self.apart + other.apart,
            paths: self.paths + other.paths,
            fewest_paths: self.fewest_paths.min(other.fewest_paths),
        }
    }
}

pub fn distances(topology: &Topology) -> Distances {
    let next_routers = topology.next_routers();
    let from_each: Vec<_> = (0..topology.routers.len())
        .into_par_iter()
        .map(|source| totals_from(topology, &next_routers, source))
        .collect();
    let totals = from_each.into_iter().fold(Totals::NONE, Totals::merge);
    let any_apart = totals.apart > 0.0;
    Distances {
        diameter: totals.diameter,
        mean_hops: totals.hops / (topology.endpoints.len() as f64).powi(2),
        mean_paths: if any_apart { totals.paths / totals.apart } else { 1.0 },
        fewest_paths: if any_apart { totals.fewest_paths } else { 1.0 },
    }
}

fn totals_from(topology: &Topology, next_routers: &[Vec<usize>], source: usize) -> Totals {
    let senders = topology.routers[source].senders().count() as f64;
    if senders == 0.0 {
        return Totals::NONE;
    }
    let mut hops = vec![usize::MAX; next_routers.len()];
    let mut paths = vec![0.0; next_routers.len()];
    (hops[source], paths[source]) = (0, 1.0);
    let mut queue = std::collections::VecDeque::from([source]);
    while let Some(router) = queue.pop_front() {
        for &next in &next_routers[router] {
            if hops[next] == usize::MAX {
                hops[next] = hops[router] + 1;
                queue.push_back(next);
            }
            if hops[next] == hops[router] + 1 {
                paths[next] += paths[router];
            }
        }
    }
    (topology.endpoints.iter().map(|dest| dest.ejects.router))
        .filter(|&router| router != source)
        .map(|router| Totals {
            diameter: hops[router],
            hops: senders * hops[router] as f64,
            apart: senders,
            paths: senders * paths[router],
            fewest_paths: paths[router],
        })
        .fold(Totals::NONE, Totals::merge)
}
