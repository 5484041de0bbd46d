//! Finds a start for each claim, so that no resource is used twice in one slot.
//!
//! Claims are placed longest first. One that finds no free start takes the start that evicts the least, and a claim
//! weighs more each time that it is evicted, so the search does not go in circles.

use std::collections::BinaryHeap;

const FREE: u32 = u32::MAX;
/// The evictions for each claim after which a period is given up.
const PATIENCE: usize = 6;
const LEAST_EVICTIONS: usize = 2000;

/// One flit in each period. It uses its nth resource n slots after its start.
pub struct Claim<'a> {
    pub resources: &'a [usize],
    /// Of starts that are equally good, it gets the first from here on.
    pub wish: usize,
}

pub struct Table {
    period: usize,
    /// By resource and slot, the claim that has it.
    owners: Vec<u32>,
}

impl Table {
    fn cells(&self, resources: &[usize], start: usize) -> impl Iterator<Item = usize> {
        let period = self.period;
        resources.iter().zip(start..).map(move |(resource, slot)| resource * period + slot % period)
    }

    /// Takes the first free start from the claim's wish on, if there is one.
    pub fn add(&mut self, claim: &Claim) -> Option<usize> {
        let mut starts = (0..self.period).map(|step| (claim.wish + step) % self.period);
        let start = starts.find(|&start| self.cells(claim.resources, start).all(|cell| self.owners[cell] == FREE))?;
        self.set(claim.resources, start, 0);
        Some(start)
    }

    fn set(&mut self, resources: &[usize], start: usize, owner: u32) {
        for (resource, slot) in resources.iter().zip(start..) {
            self.owners[resource * self.period + slot % self.period] = owner;
        }
    }
}

/// By claim its start, and the table that they fill.
pub fn place(claims: &[Claim], resources: usize, period: usize) -> Option<(Vec<usize>, Table)> {
    let mut table = Table { period, owners: vec![FREE; resources * period] };
    let (mut starts, mut costs) = (vec![0; claims.len()], vec![0; period]);
    let mut weights: Vec<_> = claims.iter().map(|claim| claim.resources.len()).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut waiting: BinaryHeap<_> = (0..claims.len()).map(|index| (weights[index], random.u32(..), index)).collect();
    let mut evictions_left = (PATIENCE * claims.len()).max(LEAST_EVICTIONS);
    while let Some((_, _, index)) = waiting.pop() {
        let Claim { resources, wish } = claims[index];
        costs.fill(0);
        for (delay, resource) in resources.iter().enumerate() {
            let (early, late) = table.owners[resource * period..][..period].split_at(delay % period);
            for (cost, &owner) in costs.iter_mut().zip(late.iter().chain(early)) {
                *cost += weights.get(owner as usize).unwrap_or(&0);
            }
        }
        let start = (wish..period).chain(0..wish).min_by_key(|&start| costs[start])?;
        for cell in Vec::from_iter(table.cells(resources, start)) {
            let victim = table.owners[cell] as usize;
            if victim != FREE as usize {
                evictions_left = evictions_left.checked_sub(1)?;
                table.set(claims[victim].resources, starts[victim], FREE);
                weights[victim] += 1 + random.usize(..claims[victim].resources.len());
                waiting.push((claims[victim].resources.len(), random.u32(..), victim));
            }
        }
        table.set(resources, start, index as u32);
        starts[index] = start;
    }
    Some((starts, table))
}
