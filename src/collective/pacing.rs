//! Gives messages turns in which no two share a link or a port.
//!
//! Sent all at once, they would block one another in the routers and leave the busiest links idle a third of the time.

use std::cmp::Reverse;

use super::routes::Routes;

/// A turn is longer than its longest message by this fraction, since paths of different lengths overlap in time.
const SLACK: u64 = 16;

/// For each `(from, to, bytes)`, the cycles until its turn.
pub fn delays(routes: &Routes, messages: &[(usize, usize, usize)]) -> Vec<u64> {
    let resources = |index: usize| routes.resources(messages[index].0, messages[index].1);
    let mut loads = vec![0; routes.resource_count()];
    (0..messages.len()).flat_map(resources).for_each(|resource| loads[resource] += 1);
    // Long messages share turns with one another, and those that are hardest to place choose first.
    let mut order: Vec<_> = (0..messages.len()).collect();
    let ports = loads[routes.design.analysis.topology.links.len()..].iter().copied().max().unwrap_or(0);
    order.sort_by_cached_key(|&index| {
        let crowding: usize = resources(index).map(|resource| loads[resource]).filter(|&load| load > ports).sum();
        Reverse((messages[index].2.next_power_of_two(), crowding))
    });
    // By resource, a bit for each turn in which it is taken.
    let mut taken: Vec<Vec<u64>> = vec![Vec::new(); loads.len()];
    let (mut turns, mut lengths) = (vec![0; messages.len()], Vec::<u64>::new());
    for index in order {
        let needed: Vec<_> = resources(index).collect();
        let busy = |word: usize| needed.iter().fold(0, |all, &resource| all | taken[resource].get(word).unwrap_or(&0));
        let word = (0..).find(|&word| busy(word) != u64::MAX).unwrap_or(0);
        let turn = 64 * word + busy(word).trailing_ones() as usize;
        for resource in needed {
            let words = taken[resource].len().max(word + 1);
            taken[resource].resize(words, 0);
            taken[resource][word] |= 1 << (turn % 64);
        }
        lengths.resize(lengths.len().max(turn + 1), 0);
        let (from, to, bytes) = messages[index];
        lengths[turn] = lengths[turn].max(routes.busy_cycles(from, to, bytes));
        turns[index] = turn;
    }
    let starts =
        lengths.iter().scan(0, |start, length| Some(std::mem::replace(start, *start + length + length / SLACK)));
    let starts: Vec<_> = starts.collect();
    turns.into_iter().map(|turn| starts[turn]).collect()
}
