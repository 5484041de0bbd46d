//! Counts how often each net of a netlist changes, and how often it is high, in every instance.

use super::Site;
use super::wiring::Block;
use crate::emit::FileSet;
use crate::emit::verilog::Connections;
use crate::error::Result;
use crate::sim::engine::{Members, Role, Shell};
use crate::tools::yosys_json::Module;

/// A module that the simulator steps, with all its instances.
pub struct Unit<'a> {
    /// Its number in an `Activity`.
    pub index: usize,
    pub module: &'a str,
    pub parameters: Option<&'a Connections>,
    pub rtl: &'a FileSet,
    pub role: Role,
    pub sites: &'a [Site],
    /// What its sites refer to.
    pub members: Members<'a>,
    pub shell: &'a Shell,
}

/// A netlist to run in place of a unit's RTL.
#[derive(Hash)]
pub struct Watched {
    /// One flat module with the unit's ports. Its cells are Yosys's own gates, and `$dff` or `$_DFF_P_`.
    pub module: Module,
    /// The numbers there of the nets to count.
    pub nets: Vec<usize>,
}

pub type Watcher<'a> = &'a (dyn Fn(&Unit) -> Result<Watched> + Sync);

/// A count for each bit of some words, kept in carry-save form so that adding takes a few operations a word.
#[derive(Clone, Debug, Default)]
struct Counter {
    /// By weight, two lists of words. The second is empty while it waits for more to add.
    levels: Vec<[Vec<u64>; 2]>,
}

impl Counter {
    /// It leaves `words` with anything.
    fn add(&mut self, words: &mut Vec<u64>) {
        for [sum, waiting] in &mut self.levels {
            if waiting.is_empty() {
                return std::mem::swap(waiting, words);
            }
            for ((sum, &waiting), word) in sum.iter_mut().zip(&*waiting).zip(&mut *words) {
                let differs = *sum ^ waiting;
                (*sum, *word) = (differs ^ *word, *sum & waiting | differs & *word);
            }
            waiting.clear();
        }
        self.levels.push([std::mem::take(words), Vec::new()]);
    }

    fn count(&self, word: usize, bit: usize) -> u64 {
        let ones = |level: &[Vec<u64>; 2]| {
            level.iter().filter_map(|words| words.get(word)).map(|word| word >> bit & 1).sum::<u64>()
        };
        self.levels.iter().rev().fold(0, |higher, level| 2 * higher + ones(level))
    }
}

/// The counts of one block.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    unit: usize,
    /// By position.
    sites: Vec<usize>,
    slot_words: usize,
    nets: usize,
    edges: u64,
    last: Vec<u64>,
    spare: Vec<u64>,
    toggles: Counter,
    highs: Counter,
}

impl Tally {
    pub(super) fn new(Block { kind, instances, .. }: &Block) -> Self {
        let sites = instances.iter().map(|instance| instance.0).collect();
        Self { unit: kind.index, sites, slot_words: kind.words, nets: kind.boundary.watched.len(), ..Self::default() }
    }

    /// Takes the watched slots as they were just before an edge.
    pub(super) fn add(&mut self, slots: &[u64]) {
        let last = if self.edges == 0 { slots } else { &self.last };
        self.spare.clear();
        self.spare.extend(slots.iter().zip(last).map(|(now, last)| now ^ last));
        self.toggles.add(&mut self.spare);
        slots.clone_into(&mut self.spare);
        self.highs.add(&mut self.spare);
        slots.clone_into(&mut self.last);
        self.edges += 1;
    }
}

#[derive(Clone, Debug, Default)]
pub struct Tallies(pub(super) Vec<Tally>);

/// What the nets did while a run was measured.
#[derive(Clone, Debug, Default)]
pub struct Activity {
    /// Of `clk`.
    pub cycles: f64,
    before: Tallies,
    after: Tallies,
}

impl Activity {
    pub fn between(before: &Tallies, after: &Tallies, cycles: f64) -> Self {
        Self { cycles, before: before.clone(), after: after.clone() }
    }

    /// By net, how often it changed at one of a unit's sites.
    pub fn toggles(&self, unit: usize, site: usize) -> Vec<u64> {
        self.counts(unit, site, |tally| &tally.toggles)
    }

    /// By net, the number of the site's `edges` before which it was one.
    pub fn highs(&self, unit: usize, site: usize) -> Vec<u64> {
        self.counts(unit, site, |tally| &tally.highs)
    }

    /// The instants at which any of a site's clocks rose.
    pub fn edges(&self, unit: usize, site: usize) -> u64 {
        self.find(unit, site).map_or(0, |(before, after, _)| after.edges - before.edges)
    }

    fn find(&self, unit: usize, site: usize) -> Option<(&Tally, &Tally, usize)> {
        let mut blocks = self.before.0.iter().zip(&self.after.0).filter(|(before, _)| before.unit == unit);
        blocks.find_map(|(before, after)| Some((before, after, before.sites.binary_search(&site).ok()?)))
    }

    fn counts(&self, unit: usize, site: usize, counter: fn(&Tally) -> &Counter) -> Vec<u64> {
        let Some((before, after, position)) = self.find(unit, site) else { return Vec::new() };
        let count = |tally, net: usize| counter(tally).count(net * before.slot_words + position / 64, position % 64);
        (0..before.nets).map(|net| count(after, net) - count(before, net)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_every_bit_apart() {
        let (mut random, mut counter, mut expected) = (fastrand::Rng::with_seed(1), Counter::default(), [0; 128]);
        for _ in 0..300 {
            let mut words = vec![random.u64(..), random.u64(..) & random.u64(..)];
            (0..128).for_each(|bit| expected[bit] += words[bit / 64] >> (bit % 64) & 1);
            counter.add(&mut words);
            assert_eq!(std::array::from_fn(|bit| counter.count(bit / 64, bit % 64)), expected);
        }
    }
}
