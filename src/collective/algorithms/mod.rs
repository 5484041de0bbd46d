//! The algorithms that endpoints run. Each is rounds of moves between ranks, and knows nothing of bytes or time.

mod doubling;
mod patterns;
mod row_column;

use super::request::{Request, Source};
use super::routes::Routes;
use super::tour::tour;
use crate::config::collectives::{Operation, Strategy};
use patterns::{Tree, relay, ring_gather, ring_reduce};

/// One message. The receiver combines the slots with its own if it `merges`, and else replaces them.
#[derive(Clone, Debug)]
pub struct Move {
    pub from: usize,
    pub to: usize,
    pub slots: Vec<usize>,
    pub merges: bool,
}

/// A move sends what its rank held before the round. Ranks do not wait for a round to end.
pub type Rounds = Vec<Vec<Move>>;

#[derive(Clone, Debug)]
pub struct Recipe {
    /// The buffer is cut into this many.
    pub blocks: usize,
    pub rounds: Rounds,
}

/// About how many slots an algorithm moves, to refuse a huge one before it is built.
pub fn size(strategy: Strategy, request: &Request) -> usize {
    let ranks = request.ranks();
    match (strategy, request.operation) {
        (Strategy::Ring, Operation::AllToAll) => ranks.pow(3) / 2,
        (Strategy::RecursiveDoubling, Operation::AllToAll) => ranks.pow(2) * (ranks.ilog2() as usize).max(2) / 2,
        (_, Operation::Broadcast | Operation::Reduce) | (Strategy::DoubleTree, _) => 4 * ranks,
        (Strategy::InNetwork | Strategy::ParameterServer, Operation::AllReduce | Operation::Barrier) => 2 * ranks,
        _ => 2 * ranks.pow(2),
    }
}

/// The forms that an algorithm can take. It must apply to the operation.
pub fn recipes(strategy: Strategy, request: &Request, routes: &Routes) -> Vec<Recipe> {
    match strategy {
        Strategy::Ring => vec![ring(request, tour(routes, &request.members))],
        Strategy::RecursiveDoubling => doubling::recipes(request),
        Strategy::DoubleTree => vec![double_tree(request, tour(routes, &request.members))],
        Strategy::RowColumn => vec![row_column::recipe(request, routes)],
        Strategy::ParameterServer => vec![parameter_server(request)],
        Strategy::Direct => vec![direct(request)],
        Strategy::InNetwork => Vec::new(),
    }
}

/// For an operation that only moves blocks: sends each to where it is wanted, by way of `next(round, at, goal)`.
fn forwarded(request: &Request, next: impl Fn(usize, usize, usize) -> usize) -> Recipe {
    let blocks = request.ranks();
    let errands = request.goals(blocks).into_iter().filter_map(|goal| match goal.source {
        Source::Rank(from) => Some((goal.slot, from, goal.rank)),
        Source::Reduction => None,
    });
    Recipe { blocks, rounds: relay(errands.collect(), next) }
}

/// For an operation on whole buffers: one block goes along each tree.
fn along(request: &Request, trees: &[Tree]) -> Recipe {
    let of_tree = |(block, tree): (usize, &Tree)| match request.operation {
        Operation::Broadcast => tree.down(&[block]),
        Operation::Reduce => tree.up(&[block]),
        _ => [tree.up(&[block]), tree.down(&[block])].concat(),
    };
    Recipe { blocks: trees.len(), rounds: trees.iter().enumerate().flat_map(of_tree).collect() }
}

/// Reduce-scatter, all-gather, or one after the other, with a block for each rank.
fn in_two_halves(request: &Request, reduce: impl FnOnce() -> Rounds, gather: impl FnOnce() -> Rounds) -> Recipe {
    let rounds = match request.operation {
        Operation::ReduceScatter => reduce(),
        Operation::AllGather => gather(),
        _ => reduce().into_iter().chain(gather()).collect(),
    };
    Recipe { blocks: request.ranks(), rounds }
}

fn starting_at(mut ring: Vec<usize>, first: usize) -> Vec<usize> {
    let place = ring.iter().position(|&rank| rank == first).unwrap_or(0);
    ring.rotate_left(place);
    ring
}

fn ring(request: &Request, mut order: Vec<usize>) -> Recipe {
    match request.operation {
        Operation::Broadcast | Operation::Reduce => {
            // A reduction runs toward the root, and must still follow the ring's direction.
            if request.operation == Operation::Reduce {
                order.reverse();
            }
            along(request, &[Tree::over(&starting_at(order, request.root), |place| place - 1)])
        }
        Operation::Scatter | Operation::Gather | Operation::AllToAll => {
            let mut next = vec![0; order.len()];
            (0..order.len()).for_each(|place| next[order[place]] = order[(place + 1) % order.len()]);
            forwarded(request, |_, at, _| next[at])
        }
        _ => {
            in_two_halves(request, || ring_reduce(&order, |rank| vec![rank]), || ring_gather(&order, |rank| vec![rank]))
        }
    }
}

/// Two binary trees, each for half of the buffer. A rank that has children in one is a leaf of the other.
fn double_tree(request: &Request, order: Vec<usize>) -> Recipe {
    let mut order = starting_at(order, request.root);
    let above = matches!(request.operation, Operation::Broadcast | Operation::Reduce).then(|| order.remove(0));
    let first = Tree::binary(&order, above);
    order.rotate_left(1);
    along(request, &[first, Tree::binary(&order, above)])
}

fn parameter_server(request: &Request) -> Recipe {
    let (server, all): (_, Vec<_>) = (request.root, (0..request.ranks()).collect());
    let star = Tree::over(&starting_at(all.clone(), server), |_| 0);
    let others = || all.iter().copied().filter(move |&rank| rank != server);
    match request.operation {
        Operation::Scatter | Operation::Gather | Operation::AllToAll => {
            forwarded(request, |round, _, goal| if round == 0 { server } else { goal })
        }
        Operation::ReduceScatter | Operation::AllGather => {
            let own_block = |from, to, rank| Move { from, to, slots: vec![rank], merges: false };
            let scatter = others().map(|rank| own_block(server, rank, rank)).collect();
            let gather = others().map(|rank| own_block(rank, server, rank)).collect();
            in_two_halves(
                request,
                || [star.up(&all), vec![scatter]].concat(),
                || [vec![gather], star.down(&all)].concat(),
            )
        }
        _ => along(request, &[star]),
    }
}

/// Every rank sends straight to every other, each starting with the one after itself.
fn direct(request: &Request) -> Recipe {
    let ranks = request.ranks();
    let everyone = |slot: &dyn Fn(usize, usize) -> usize, merges| {
        let pairs = (1..ranks).flat_map(|shift| (0..ranks).map(move |from| (from, (from + shift) % ranks)));
        vec![pairs.map(|(from, to)| Move { from, to, slots: vec![slot(from, to)], merges }).collect()]
    };
    match request.operation {
        Operation::AllToAll => Recipe { blocks: ranks, rounds: everyone(&|from, to| from * ranks + to, false) },
        _ => in_two_halves(request, || everyone(&|_, to| to, true), || everyone(&|from, _| from, false)),
    }
}
