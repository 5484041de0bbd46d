//! Recursive halving and doubling, binomial trees, and Bruck's all-to-all.

use super::patterns::Tree;
use super::{Move, Recipe, Rounds, along, forwarded, in_two_halves, starting_at};
use crate::collective::request::Request;
use crate::config::collectives::Operation;

pub fn recipes(request: &Request) -> Vec<Recipe> {
    let ranks = request.ranks();
    let cube = Cube { ranks, corners: 1 << ranks.ilog2() };
    let halves = || in_two_halves(request, || cube.halve(request.operation), || cube.double(request.operation));
    match request.operation {
        Operation::Broadcast | Operation::Reduce => {
            let order = starting_at((0..ranks).collect(), request.root);
            vec![along(request, &[Tree::over(&order, |place| place - (1 << place.ilog2()))])]
        }
        Operation::Scatter | Operation::Gather | Operation::AllToAll => {
            vec![forwarded(request, |round, at, goal| (at + (((goal + ranks - at) % ranks) & (1 << round))) % ranks)]
        }
        Operation::ReduceScatter | Operation::AllGather => vec![halves()],
        Operation::AllReduce => vec![halves(), cube.whole_buffers()],
        Operation::Barrier => vec![cube.whole_buffers()],
    }
}

/// A hypercube of the first ranks. Each rank beyond it is served by the corner `corners` below it.
struct Cube {
    ranks: usize,
    corners: usize,
}

impl Cube {
    fn bits(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.corners.ilog2()).map(|dimension| 1 << dimension)
    }

    fn exchange(&self, bit: usize, merges: bool, slots: impl Fn(usize) -> Vec<usize>) -> Vec<Move> {
        (0..self.corners).map(|from| Move { from, to: from ^ bit, slots: slots(from), merges }).collect()
    }

    fn fold_in(&self, merges: bool, slots: impl Fn(usize) -> Vec<usize>) -> Vec<Move> {
        let inward = |from| Move { from, to: from - self.corners, slots: slots(from), merges };
        (self.corners..self.ranks).map(inward).collect()
    }

    fn fold_out(&self, slots: impl Fn(usize) -> Vec<usize>) -> Vec<Move> {
        self.fold_in(false, slots)
            .into_iter()
            .map(|inward| Move { from: inward.to, to: inward.from, ..inward })
            .collect()
    }

    /// The blocks of the ranks that agree with `corner` up to and including `bit`.
    fn share(&self, corner: usize, bit: usize) -> Vec<usize> {
        (corner % (2 * bit)..self.ranks).step_by(2 * bit).collect()
    }

    /// The nearest ranks exchange first, while the messages are largest.
    fn halve(&self, operation: Operation) -> Rounds {
        let mut rounds = vec![self.fold_in(true, |_| (0..self.ranks).collect())];
        rounds.extend(self.bits().map(|bit| self.exchange(bit, true, |from| self.share(from ^ bit, bit))));
        rounds.extend((operation == Operation::ReduceScatter).then(|| self.fold_out(|rank| vec![rank])));
        rounds
    }

    fn double(&self, operation: Operation) -> Rounds {
        let mut rounds =
            Rounds::from_iter((operation == Operation::AllGather).then(|| self.fold_in(false, |r| vec![r])));
        rounds.extend(self.bits().rev().map(|bit| self.exchange(bit, false, |from| self.share(from, bit))));
        rounds.push(self.fold_out(|_| (0..self.ranks).collect()));
        rounds
    }

    /// Half as many rounds as halving and doubling, which suits small buffers.
    fn whole_buffers(&self) -> Recipe {
        let mut rounds = vec![self.fold_in(true, |_| vec![0])];
        rounds.extend(self.bits().map(|bit| self.exchange(bit, true, |_| vec![0])));
        rounds.push(self.fold_out(|_| vec![0]));
        Recipe { blocks: 1, rounds }
    }
}
