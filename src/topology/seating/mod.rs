//! Seats endpoints on a topology so that their traffic takes the fewest hops, by simulated annealing.

mod places;
mod table;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use rayon::prelude::*;

pub use places::Places;
use table::Table;

/// Moves at one temperature.
const ROUND: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub struct Seating {
    pub places: Places,
    /// By endpoint, the place that it must keep.
    pub pins: Vec<Option<usize>>,
    /// A sender, a receiver, and the cost of each hop between them.
    pub traffic: Vec<(usize, usize, f64)>,
    pub spreads: Vec<Spread>,
}

/// Endpoints that keep out of one another's zones, such as routers or rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Spread {
    /// By endpoint.
    pub members: Vec<bool>,
    /// By place.
    pub zones: Vec<usize>,
    /// Of each two members in one zone.
    pub cost: f64,
}

/// A cost that is not a sum over pairs, such as that of overloaded links.
pub trait Strain: Clone + Sync {
    /// Adds an entry of the traffic between two places, or with a `sign` of -1 takes it away. Gives the change of cost.
    fn carry(&mut self, traffic: usize, places: (usize, usize), sign: f64) -> f64;
}

/// For a search that only counts hops.
#[derive(Clone)]
pub enum NoStrain {}

impl Strain for NoStrain {
    fn carry(&mut self, _: usize, _: (usize, usize), _: f64) -> f64 {
        match *self {}
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub starts: usize,
    /// In each start.
    pub moves: usize,
    pub seed: u64,
}

impl Seating {
    /// Enough to find the best seating of a few dozen endpoints, and bounded in time for any number.
    pub fn full_effort(&self, seed: u64) -> Effort {
        let endpoints = self.pins.len();
        let moves = (300 * endpoints * endpoints).min(60_000_000 / self.partners());
        Effort { starts: if endpoints > 24 { 24 } else { 56 }, moves, seed }
    }

    /// For a seating that is made whenever a config is read.
    pub fn least_effort(&self) -> Effort {
        Effort { starts: 2, moves: (400 * self.pins.len()).min(1_000_000 / self.partners()), seed: 1 }
    }

    /// Of an average endpoint, which is what a move takes to weigh.
    fn partners(&self) -> usize {
        2 + 2 * self.traffic.len() / self.pins.len().max(1)
    }

    /// By endpoint, its place.
    pub fn search(&self, effort: Effort) -> Vec<usize> {
        self.search_with(effort, None::<&NoStrain>)
    }

    pub fn search_with<S: Strain>(&self, effort: Effort, strain: Option<&S>) -> Vec<usize> {
        let first = self.greedy();
        let run = |start: usize| {
            let mut random = Rng::with_seed(effort.seed.wrapping_mul(1 << 20).wrapping_add(start as u64));
            let mut seats = first.clone();
            // Heavy flows freeze long before light ones, which can leave the whole twisted.
            // So some starts first find the shape of the graph, with all flows alike.
            let finds_shape = start % 3 == 2;
            if finds_shape {
                seats = self.levelled().anneal(seats, None::<&S>, effort.moves, 1.0, &mut random).1;
            }
            let (moves, heat) = if finds_shape { (effort.moves / 4, 0.3) } else { (effort.moves, 1.0) };
            self.anneal(seats, strain, moves, heat, &mut random)
        };
        let found: Vec<_> = (0..effort.starts).into_par_iter().map(run).collect();
        found.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1).unwrap_or_default()
    }

    fn levelled(&self) -> Self {
        let mean = self.traffic.iter().map(|it| it.2).sum::<f64>() / self.traffic.len().max(1) as f64;
        Self { traffic: self.traffic.iter().map(|&(from, to, _)| (from, to, mean)).collect(), ..self.clone() }
    }

    /// Seats the busiest first, and after it always the one that has most to do with those seated.
    fn greedy(&self) -> Vec<usize> {
        let mut table = Table::<NoStrain>::empty(self);
        let mut ties = vec![0.0; self.pins.len()];
        let total = |endpoint: usize| table.partners[endpoint].iter().map(|it| it.sent + it.received).sum::<f64>();
        let totals: Vec<_> = (0..self.pins.len()).map(total).collect();
        let remoteness = |place| (0..self.places.count()).map(|other| self.places.hops(place, other)).sum::<f64>();
        let mut free: Vec<_> = (0..self.places.count()).filter(|place| !self.pins.contains(&Some(*place))).collect();
        free.sort_by_cached_key(|&place| remoteness(place) as u64);
        let mut waiting: Vec<_> = (0..self.pins.len()).rev().collect();
        while !waiting.is_empty() {
            let urgency = |endpoint: usize| (self.pins[endpoint].is_some(), ties[endpoint], totals[endpoint]);
            let by_urgency = |a: &usize, b: &usize| urgency(waiting[*a]).partial_cmp(&urgency(waiting[*b]));
            let next = (0..waiting.len()).max_by(|a, b| by_urgency(a, b).unwrap_or(std::cmp::Ordering::Equal));
            let endpoint = waiting.remove(next.unwrap_or(0));
            let place = self.pins[endpoint].unwrap_or_else(|| {
                let costs = free.iter().map(|&place| table.cost_at(endpoint, place)).enumerate();
                free.remove(costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |cheapest| cheapest.0))
            });
            table.seat(endpoint, place);
            table.partners[endpoint].iter().for_each(|it| ties[it.endpoint] += it.sent + it.received);
        }
        table.seats
    }

    /// The least cost that was seen, with its seats. `heat` scales the first temperature.
    fn anneal<S: Strain>(
        &self,
        seats: Vec<usize>,
        strain: Option<&S>,
        moves: usize,
        heat: f64,
        random: &mut Rng,
    ) -> (f64, Vec<usize>) {
        let (mut table, mut cost) = Table::seated(self, &seats, strain.cloned());
        let mut best = (cost, seats);
        let movable: Vec<_> = (0..self.pins.len()).filter(|&endpoint| self.pins[endpoint].is_none()).collect();
        let weights = || self.traffic.iter().map(|it| it.2).filter(|&weight| weight > 0.0);
        if movable.is_empty() || self.places.count() < 2 || weights().count() == 0 {
            return best;
        }
        let hottest = 0.8 * weights().sum::<f64>() / self.pins.len() as f64 + 0.3 * weights().fold(0.0, f64::max);
        let coldest = (0.25 * weights().fold(f64::MAX, f64::min)).clamp(hottest / 200.0, hottest / 8.0);
        let rounds = moves.div_ceil(ROUND);
        for round in 0..rounds + rounds / 16 + 1 {
            let cooled = (coldest / (heat * hottest)).powf(round as f64 / rounds as f64);
            let temperature = if round < rounds { heat * hottest * cooled } else { 0.0 };
            for _ in 0..ROUND {
                let endpoint = movable[random.usize(..movable.len())];
                let place = table.tempting_place(endpoint, random);
                cost += table.try_move(endpoint, place, || -temperature * (1.0 - random.f64()).ln());
                if cost < best.0 - 1e-9 * hottest {
                    best.0 = cost;
                    best.1.copy_from_slice(&table.seats);
                }
            }
        }
        best
    }
}
