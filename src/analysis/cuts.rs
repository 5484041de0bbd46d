//! The bound on throughput that no routing can beat: the busiest cut across an axis.

use crate::topology::{Topology, axis_name};
use crate::traffic::Demand;

/// On a longer ring, only this many evenly spaced places are tried as the first edge of the cut.
const MOST_STARTS: usize = 64;

/// The flits a cycle on each link of the busiest cut, at a load of 1, and where that cut is.
pub fn busiest_cut(topology: &Topology, plan: &super::LinkPlan, demand: &Demand) -> (f64, String) {
    let grid = topology.grid();
    let mut busiest = (0.0, String::new());
    for axis in grid.axes() {
        let size = grid.size[axis];
        let place = |router| grid.coordinate(router, axis);
        let at_endpoint = |id: usize| place(topology.spec.router_of(id));
        let links = (topology.links.iter().zip(&plan.shapes))
            .map(|(link, shape)| (place(link.from.router), place(link.to.router), 1.0 / shape.cycles_per_flit as f64));
        let flows = demand.endpoints().iter().flat_map(|&from| {
            demand.flows_from(from).map(move |(to, rate)| (at_endpoint(from), at_endpoint(to), rate))
        });
        let (links, flows) = (Crossings::new(size, links), Crossings::new(size, flows));
        let (all, mut at_place) = (demand.endpoints().len(), vec![0; size]);
        demand.endpoints().iter().for_each(|&id| at_place[at_endpoint(id)] += 1);
        let uniform = demand.uniform_share() / all as f64;
        for start in (0..size).step_by(size.div_ceil(MOST_STARTS)) {
            let mut inside = 0;
            for (count, (links, flow)) in (1..size).zip(links.leaving(start).zip(flows.leaving(start))) {
                inside += at_place[(start + count - 1) % size];
                let load = (flow + uniform * (inside * (all - inside)) as f64) / links;
                if load > busiest.0 * (1.0 + 1e-9) {
                    busiest = (
                        load,
                        format!("the cut around {} = {start} to {}", axis_name(axis), (start + count - 1) % size),
                    );
                }
            }
        }
    }
    busiest
}

/// Weights between the coordinates of an axis. For each coordinate: another, and the weight to it and from it.
struct Crossings(Vec<Vec<(usize, f64, f64)>>);

impl Crossings {
    fn new(size: usize, weights: impl Iterator<Item = (usize, usize, f64)>) -> Self {
        let mut others = vec![Vec::new(); size];
        for (from, to, weight) in weights.filter(|weight| weight.0 != weight.1) {
            others[from].push((to, weight, 0.0));
            others[to].push((from, 0.0, weight));
        }
        Self(others)
    }

    /// The weight that leaves a range of coordinates, as it grows by one at a time from `start`.
    fn leaving(&self, start: usize) -> impl Iterator<Item = f64> {
        let size = self.0.len();
        (0..size).scan(0.0, move |total, count| {
            for &(other, to, from) in &self.0[(start + count) % size] {
                *total += if (other + size - start) % size < count { -from } else { to };
            }
            Some(*total)
        })
    }
}
