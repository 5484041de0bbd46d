//! The rings, trees and relays of which the algorithms are made.

use std::collections::BTreeMap;

use super::{Move, Rounds};

/// Each rank of the ring ends with the reduction of the slots that it `owns`.
pub fn ring_reduce(ring: &[usize], owns: impl Fn(usize) -> Vec<usize>) -> Rounds {
    around(ring, owns, true)
}

/// Every rank of the ring ends with the slots that each `owns`.
pub fn ring_gather(ring: &[usize], owns: impl Fn(usize) -> Vec<usize>) -> Rounds {
    around(ring, owns, false)
}

fn around(ring: &[usize], owns: impl Fn(usize) -> Vec<usize>, merges: bool) -> Rounds {
    let count = ring.len();
    let pass = |step: usize, place: usize| {
        let owner = ring[(place + count - step - usize::from(merges)) % count];
        Move { from: ring[place], to: ring[(place + 1) % count], slots: owns(owner), merges }
    };
    (0..count - 1).map(|step| (0..count).map(|place| pass(step, place)).collect()).collect()
}

/// Carries each `(slot, from, goal)` by way of `next(round, at, goal)`. Slots that go the same way share a message.
pub fn relay(mut errands: Vec<(usize, usize, usize)>, next: impl Fn(usize, usize, usize) -> usize) -> Rounds {
    let mut rounds = Rounds::new();
    loop {
        errands.retain(|&(_, at, goal)| at != goal);
        if errands.is_empty() {
            return rounds;
        }
        // In this order each sender starts above itself, so that they do not all start at one receiver.
        let mut messages: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (slot, at, goal) in &mut errands {
            let (from, to) = (*at, next(rounds.len(), *at, *goal));
            if to != from {
                messages.entry((from, to < from, to)).or_default().push(*slot);
            }
            *at = to;
        }
        rounds
            .push(messages.into_iter().map(|((from, _, to), slots)| Move { from, to, slots, merges: false }).collect());
    }
}

/// Pairs of a parent and a child, each parent's own pair before those of its children.
pub struct Tree(pub Vec<(usize, usize)>);

impl Tree {
    /// The first rank is the root, and `parent` gives an earlier place for each other place.
    pub fn over(ranks: &[usize], parent: impl Fn(usize) -> usize) -> Self {
        Self((1..ranks.len()).map(|place| (ranks[parent(place)], ranks[place])).collect())
    }

    /// A search tree, below `above` if that is given. Only ranks at odd places have children.
    pub fn binary(ranks: &[usize], above: Option<usize>) -> Self {
        let Some(height) = ranks.len().checked_ilog2() else { return Self(Vec::new()) };
        let middle = (1 << height) - 1;
        let below = [&ranks[..middle], &ranks[middle + 1..]].map(|half| Self::binary(half, Some(ranks[middle])).0);
        Self(above.map(|parent| (parent, ranks[middle])).into_iter().chain(below.concat()).collect())
    }

    pub fn down(&self, slots: &[usize]) -> Rounds {
        self.0.iter().map(|&(from, to)| vec![Move { from, to, slots: slots.to_vec(), merges: false }]).collect()
    }

    pub fn up(&self, slots: &[usize]) -> Rounds {
        self.0.iter().rev().map(|&(to, from)| vec![Move { from, to, slots: slots.to_vec(), merges: true }]).collect()
    }
}
