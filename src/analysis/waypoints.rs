//! How likely each router is as the waypoint between a pair, for routing in two legs.

use crate::routing::{Circuit, Detour};
use crate::topology::{Grid, Topology};
use crate::traffic::Demand;

struct Axis {
    size: usize,
    /// By router, its coordinate.
    coordinates: Vec<usize>,
    /// By source and destination coordinate, the first of the waypoint's coordinates and their number.
    ranges: Vec<(u16, u16)>,
    /// By the coordinate of one end and of the waypoint, the mean chance over the other end.
    from_source: Vec<f64>,
    to_dest: Vec<f64>,
}

impl Axis {
    fn chance(&self, source: usize, dest: usize, waypoint: usize) -> f64 {
        let (low, span) = self.ranges[self.coordinates[source] * self.size + self.coordinates[dest]];
        let offset = (self.coordinates[waypoint] + self.size - usize::from(low)) % self.size;
        if offset < span.into() { 1.0 / f64::from(span) } else { 0.0 }
    }
}

pub struct Waypoints<'a> {
    topology: &'a Topology,
    axes: Vec<Axis>,
}

impl<'a> Waypoints<'a> {
    pub fn new(topology: &'a Topology, detour: &Detour) -> Self {
        let (grid, routers): (Grid, Vec<_>) = (topology.grid(), (0..topology.routers.len()).collect());
        let axes = detour.axes.iter().map(|detour| {
            let (size, stride) = (grid.size[detour.axis], grid.stride(detour.axis));
            let circuit = Circuit::compile(&[detour.low.clone(), detour.span.clone()], &routers);
            let mut interpreter = circuit.interpreter();
            // By coordinate, an endpoint that has it, if any does.
            let mut dests = vec![0; size];
            topology.endpoints.iter().for_each(|end| dests[grid.coordinate(end.ejects.router, detour.axis)] = end.id);
            let range = |pair: usize| {
                interpreter.run(pair / size * stride, &[dests[pair % size] as u64]);
                (interpreter.output(0) as u16, interpreter.output(1) as u16)
            };
            let ranges: Vec<_> = (0..size * size).map(range).collect();
            let means = |pair: fn(usize, usize, usize) -> usize| {
                (0..size)
                    .flat_map(|end| mean_chances((0..size).map(|other| ranges[pair(end, other, size)]), size))
                    .collect()
            };
            Axis {
                size,
                coordinates: routers.iter().map(|&router| grid.coordinate(router, detour.axis)).collect(),
                from_source: means(|source, dest, size| source * size + dest),
                to_dest: means(|dest, source, size| source * size + dest),
                ranges,
            }
        });
        Self { topology, axes: axes.collect() }
    }

    fn router_of(&self, endpoint: usize) -> usize {
        self.topology.spec.router_of(endpoint)
    }

    pub fn chance(&self, source: usize, dest: usize, waypoint: usize) -> f64 {
        self.axes.iter().map(|axis| axis.chance(self.router_of(source), self.router_of(dest), waypoint)).product()
    }

    fn uniform_chance(&self, end: usize, waypoint: usize, means: fn(&Axis) -> &[f64]) -> f64 {
        self.axes
            .iter()
            .map(|axis| means(axis)[axis.coordinates[self.router_of(end)] * axis.size + axis.coordinates[waypoint]])
            .product()
    }

    /// Listed endpoints are not spread evenly along each axis, so their uniform traffic is summed one by one.
    fn mean_if_placed(&self, demand: &Demand, chance: impl Fn(usize) -> f64) -> Option<f64> {
        let ends = demand.endpoints();
        let is_needed = self.topology.spec.is_placed() && demand.uniform_share() > 0.0;
        is_needed.then(|| ends.iter().map(|&end| chance(end)).sum::<f64>() / ends.len() as f64)
    }

    /// Flits a cycle from an endpoint to a waypoint.
    pub fn first_leg(&self, demand: &Demand, source: usize, waypoint: usize) -> f64 {
        let listed: f64 =
            demand.flows_from(source).map(|(dest, rate)| rate * self.chance(source, dest, waypoint)).sum();
        let spread = self.mean_if_placed(demand, |dest| self.chance(source, dest, waypoint));
        listed
            + demand.uniform_share()
                * spread.unwrap_or_else(|| self.uniform_chance(source, waypoint, |axis| &axis.from_source))
    }

    /// By waypoint, the flits a cycle from it to an endpoint.
    pub fn second_legs(&self, demand: &Demand, dest: usize) -> Vec<f64> {
        let rates = demand.endpoints().iter().map(|&source| (source, demand.listed(source, dest)));
        let flows: Vec<_> = rates.filter(|flow| flow.1 > 0.0).collect();
        let from = |waypoint| {
            let listed: f64 = flows.iter().map(|&(source, rate)| rate * self.chance(source, dest, waypoint)).sum();
            let spread = self.mean_if_placed(demand, |source| self.chance(source, dest, waypoint));
            listed
                + demand.uniform_share()
                    * spread.unwrap_or_else(|| self.uniform_chance(dest, waypoint, |axis| &axis.to_dest))
        };
        (0..self.topology.routers.len()).map(from).collect()
    }
}

/// By coordinate, the mean over ranges of the chance of drawing it. A range may wrap around.
fn mean_chances(ranges: impl Iterator<Item = (u16, u16)>, size: usize) -> Vec<f64> {
    let mut steps = vec![0.0; 2 * size];
    for (low, span) in ranges {
        let chance = 1.0 / f64::from(span) / size as f64;
        steps[usize::from(low)] += chance;
        steps[usize::from(low + span)] -= chance;
    }
    (1..steps.len()).for_each(|place| steps[place] += steps[place - 1]);
    (0..size).map(|place| steps[place] + steps[place + size]).collect()
}
