//! Who sits where, and what a change of seats would cost.

use fastrand::Rng;

use super::{Seating, Strain};

const NOBODY: usize = usize::MAX;

#[derive(Clone, Copy)]
pub struct Partner {
    pub endpoint: usize,
    pub sent: f64,
    pub received: f64,
}

pub struct Table<'a, S> {
    seating: &'a Seating,
    /// By endpoint.
    pub seats: Vec<usize>,
    pub partners: Vec<Vec<Partner>>,
    traffic: Vec<Vec<usize>>,
    /// By place.
    sitters: Vec<usize>,
    /// By spread and zone, its members there.
    crowds: Vec<Vec<f64>>,
    strain: Option<S>,
}

impl<'a, S: Strain> Table<'a, S> {
    pub fn empty(seating: &'a Seating) -> Self {
        let endpoints = seating.pins.len();
        let (mut pairs, mut traffic) = (std::collections::BTreeMap::<_, [f64; 2]>::new(), vec![Vec::new(); endpoints]);
        for (index, &(from, to, weight)) in seating.traffic.iter().enumerate().filter(|(_, it)| it.0 != it.1) {
            for (way, pair) in [(from, to), (to, from)].into_iter().enumerate() {
                pairs.entry(pair).or_default()[way] += weight;
                traffic[pair.0].push(index);
            }
        }
        let mut partners = vec![Vec::new(); endpoints];
        for ((own, endpoint), [sent, received]) in pairs {
            partners[own].push(Partner { endpoint, sent, received });
        }
        let crowds = seating.spreads.iter().map(|it| vec![0.0; it.zones.iter().max().map_or(0, |last| last + 1)]);
        let (seats, sitters) = (vec![NOBODY; endpoints], vec![NOBODY; seating.places.count()]);
        Self { seating, seats, partners, traffic, sitters, crowds: crowds.collect(), strain: None }
    }

    /// With its cost.
    pub fn seated(seating: &'a Seating, seats: &[usize], strain: Option<S>) -> (Self, f64) {
        let (mut table, mut cost) = (Self { strain, ..Self::empty(seating) }, 0.0);
        for (endpoint, &place) in seats.iter().enumerate() {
            cost += table.cost_at(endpoint, place) + table.seat(endpoint, place);
        }
        (table, cost)
    }

    /// What an endpoint that has no seat would cost at a place, but for its strain.
    pub fn cost_at(&self, endpoint: usize, place: usize) -> f64 {
        let spreads = self.seating.spreads.iter().zip(&self.crowds).filter(|it| it.0.members[endpoint]);
        spreads.map(|(spread, crowds)| spread.cost * crowds[spread.zones[place]]).sum::<f64>()
            + self.hop_cost(endpoint, place)
    }

    fn hop_cost(&self, endpoint: usize, place: usize) -> f64 {
        let (places, mut cost) = (&self.seating.places, 0.0);
        for partner in &self.partners[endpoint] {
            let there = self.seats[partner.endpoint];
            if there != NOBODY {
                cost += partner.sent * places.hops(place, there) + partner.received * places.hops(there, place);
            }
        }
        cost
    }

    /// Gives the change of strain.
    pub fn seat(&mut self, endpoint: usize, place: usize) -> f64 {
        (self.seats[endpoint], self.sitters[place]) = (place, endpoint);
        self.count(endpoint, 1.0)
    }

    fn unseat(&mut self, endpoint: usize) -> f64 {
        let change = self.count(endpoint, -1.0);
        self.sitters[self.seats[endpoint]] = NOBODY;
        self.seats[endpoint] = NOBODY;
        change
    }

    fn count(&mut self, endpoint: usize, sign: f64) -> f64 {
        for (spread, crowds) in self.seating.spreads.iter().zip(&mut self.crowds).filter(|it| it.0.members[endpoint]) {
            crowds[spread.zones[self.seats[endpoint]]] += sign;
        }
        let Some(strain) = &mut self.strain else { return 0.0 };
        let of_entry = |&index: &usize| {
            let (from, to) = (self.seats[self.seating.traffic[index].0], self.seats[self.seating.traffic[index].1]);
            if from == NOBODY || to == NOBODY { 0.0 } else { strain.carry(index, (from, to), sign) }
        };
        self.traffic[endpoint].iter().map(of_entry).sum()
    }

    /// Mostly a place near a partner.
    pub fn tempting_place(&self, endpoint: usize, random: &mut Rng) -> usize {
        let (partners, places) = (&self.partners[endpoint], &self.seating.places);
        if partners.is_empty() || random.u8(..4) == 0 {
            return random.usize(..places.count());
        }
        let near = &places.near[self.seats[partners[random.usize(..partners.len())].endpoint]];
        near[random.usize(..near.len())]
    }

    /// Moves an endpoint, and whoever sits there to its place, if that costs no more than is `allowed`.
    /// Gives the change of cost.
    pub fn try_move(&mut self, endpoint: usize, to: usize, allowed: impl FnOnce() -> f64) -> f64 {
        let (from, other) = (self.seats[endpoint], self.sitters[to]);
        if from == to || other != NOBODY && self.seating.pins[other].is_some() {
            return 0.0;
        }
        let moves = [(endpoint, from, to), (other, to, from)];
        let moves = &moves[..if other == NOBODY { 1 } else { 2 }];
        let mut change = 0.0;
        for &(mover, from, _) in moves {
            change += self.unseat(mover) - self.cost_at(mover, from);
        }
        for &(mover, _, to) in moves {
            change += self.cost_at(mover, to) + self.seat(mover, to);
        }
        if change <= 0.0 || change < allowed() {
            return change;
        }
        moves.iter().for_each(|&(mover, ..)| _ = self.unseat(mover));
        moves.iter().for_each(|&(mover, from, _)| _ = self.seat(mover, from));
        0.0
    }
}
