//! The fewest links that part the endpoints into two halves, as even as the routers allow.
//! A two-way link counts once.

use std::collections::{BTreeMap, BinaryHeap};

use crate::config::TopologyKind;
use crate::topology::Topology;

const MOST_NODES_TO_ENUMERATE: usize = 22;
const RANDOM_STARTS: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bisection {
    pub links: usize,
    /// Otherwise it is the best cut that a search found, an upper bound.
    pub exact: bool,
}

pub fn bisection(topology: &Topology) -> Bisection {
    if let Some(links) = by_formula(topology) {
        return Bisection { links, exact: true };
    }
    let graph = Graph::of(topology);
    let exact = graph.weights.len() <= MOST_NODES_TO_ENUMERATE;
    let (_, links) = if exact { graph.enumerate() } else { graph.search() };
    Bisection { links: links as usize, exact }
}

fn by_formula(topology: &Topology) -> Option<usize> {
    let spec = &topology.spec;
    let routers = topology.routers.len();
    let longest = spec.size.iter().copied().max()?;
    let shortest = spec.size.iter().copied().filter(|&size| size > 1).min().unwrap_or(1);
    let across = routers / longest;
    let axes = spec.size.iter().filter(|&&size| size > 1).count();
    match spec.kind {
        _ if routers == 1 => Some(0),
        _ if !spec.faults.is_empty() || spec.is_placed() || spec.express.is_some() => None,
        _ if spec.one_way || spec.bypassed_dies.is_some() || spec.segments() > 1 => None,
        TopologyKind::Bus => Some(1),
        TopologyKind::Butterfly | TopologyKind::Omega | TopologyKind::FatTree if longest % 2 == 0 => {
            Some(topology.endpoint_ids / 2)
        }
        TopologyKind::Benes if longest % 2 == 0 => Some(topology.endpoint_ids),
        kind if kind.is_all_to_all() && axes == 1 => Some(longest / 2 * longest.div_ceil(2)),
        TopologyKind::FlattenedButterfly if shortest % 2 == 0 => Some(routers * shortest / 4),
        TopologyKind::Mesh if longest % 2 == 0 || axes == 1 => Some(across),
        TopologyKind::Mesh if axes == 2 => Some(across + 1),
        TopologyKind::Torus | TopologyKind::Ring if longest % 2 == 0 || axes == 1 => Some(2 * across),
        TopologyKind::Spidergon => Some(4 + routers / 2 % 2),
        _ => None,
    }
}

/// An undirected graph whose node weights are endpoint counts.
struct Graph {
    weights: Vec<i64>,
    edges: Vec<Vec<(usize, i64)>>,
}

/// A split into two sides, with its figures kept up to date.
struct Split<'a> {
    graph: &'a Graph,
    side: Vec<bool>,
    lean: i64,
    cut: i64,
}

impl Split<'_> {
    fn gain(&self, node: usize) -> i64 {
        let edges = self.graph.edges[node].iter();
        edges.map(|&(other, links)| if self.side[other] == self.side[node] { -links } else { links }).sum()
    }

    fn lean_after(&self, node: usize) -> i64 {
        self.lean + self.graph.weights[node] * if self.side[node] { 2 } else { -2 }
    }

    fn flip(&mut self, node: usize) {
        self.cut -= self.gain(node);
        self.lean = self.lean_after(node);
        self.side[node] = !self.side[node];
    }

    /// Lower is better: first evenness, then the cut.
    fn score(&self) -> (i64, i64) {
        (self.lean.abs(), self.cut)
    }

    /// One Fiduccia-Mattheyses pass: move every node once, then keep the best moment.
    fn improve(&mut self) -> bool {
        let nodes = self.side.len();
        let slack = 2 * self.graph.weights.iter().max().unwrap_or(&0) + self.lean.abs();
        let mut moved = vec![false; nodes];
        let mut queues = [BinaryHeap::new(), BinaryHeap::new()];
        (0..nodes).for_each(|node| queues[usize::from(self.side[node])].push((self.gain(node), node)));
        let (mut moves, mut best) = (Vec::new(), (self.score(), 0));
        loop {
            for queue in &mut queues {
                while queue.peek().is_some_and(|&(gain, node)| moved[node] || gain != self.gain(node)) {
                    queue.pop();
                }
            }
            let fronts = queues.iter().filter_map(|queue| queue.peek());
            let Some(&(_, node)) = fronts.filter(|front| self.lean_after(front.1).abs() <= slack).max() else { break };
            self.flip(node);
            moved[node] = true;
            moves.push(node);
            best = best.min((self.score(), moves.len()));
            for &(other, _) in &self.graph.edges[node] {
                queues[usize::from(self.side[other])].push((self.gain(other), other));
            }
        }
        moves[best.1..].iter().for_each(|&node| self.flip(node));
        best.1 > 0
    }
}

impl Graph {
    /// The two routers of an endpoint become one node, since it cannot be on both sides.
    fn of(topology: &Topology) -> Self {
        let mut leader: Vec<_> = (0..topology.routers.len()).collect();
        topology.endpoints.iter().for_each(|endpoint| leader[endpoint.ejects.router] = endpoint.injects.router);
        let mut nodes = leader.clone();
        nodes.sort_unstable();
        nodes.dedup();
        let node_of = |router: usize| nodes.partition_point(|&node| node < leader[router]);

        let mut graph = Self { weights: vec![0; nodes.len()], edges: vec![Vec::new(); nodes.len()] };
        topology.endpoints.iter().for_each(|endpoint| graph.weights[node_of(endpoint.injects.router)] += 1);
        let mut each_way: BTreeMap<_, [i64; 2]> = BTreeMap::new();
        for (from, to) in topology.links.iter().map(|link| (link.from.router, link.to.router)) {
            each_way.entry((from.min(to), from.max(to))).or_default()[usize::from(from < to)] += 1;
        }
        for ((a, b), [back, forth]) in each_way {
            let (a, b) = (node_of(a), node_of(b));
            if a != b {
                graph.edges[a].push((b, back.max(forth)));
                graph.edges[b].push((a, back.max(forth)));
            }
        }
        graph
    }

    fn unsplit(&self) -> Split<'_> {
        Split { graph: self, side: vec![false; self.weights.len()], lean: self.weights.iter().sum(), cut: 0 }
    }

    /// Every split, in Gray code order, with the last node fixed.
    fn enumerate(&self) -> (i64, i64) {
        let mut split = self.unsplit();
        let mut best = split.score();
        for step in 1..1usize << (self.weights.len() - 1) {
            split.flip(step.trailing_zeros() as usize);
            best = best.min(split.score());
        }
        best
    }

    /// Refines the split by ids, and splits grown from random nodes.
    fn search(&self) -> (i64, i64) {
        let nodes = self.weights.len();
        let neighbours: Vec<Vec<_>> =
            self.edges.iter().map(|edges| edges.iter().map(|edge| edge.0).collect()).collect();
        let refine = |order: Vec<usize>| {
            let mut split = self.unsplit();
            for node in order {
                if split.lean > 0 && split.lean_after(node).abs() <= split.lean {
                    split.flip(node);
                }
            }
            while split.improve() {}
            split.score()
        };
        let grown = (0..RANDOM_STARTS).map(|seed| {
            let hops = crate::topology::hops_from(&neighbours, fastrand::Rng::with_seed(seed).usize(..nodes));
            let mut order: Vec<_> = (0..nodes).collect();
            order.sort_by_key(|&node| hops[node]);
            refine(order)
        });
        grown.fold(refine((0..nodes).collect()), Ord::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_support::topology;

    #[test]
    fn formulas_and_search_agree_with_enumeration() {
        let shapes = [
            "kind='mesh'\nsize=[4,4]",
            "kind='mesh'\nsize=[5,3]",
            "kind='mesh'\nsize=[5,4]",
            "kind='mesh'\nsize=[3,3]",
            "kind='mesh'\nsize=[1,7]",
            "kind='mesh'\nsize=[2,2,4]",
            "kind='torus'\nsize=[4,3]",
            "kind='torus'\nsize=[2,2]",
            "kind='ring'\nsize=7",
            "kind='spidergon'\nsize=4",
            "kind='spidergon'\nsize=10",
            "kind='spidergon'\nsize=12",
            "kind='fully-connected'\nsize=7",
            "kind='flattened-butterfly'\nsize=[4,5]",
            "kind='fat-tree'\nradix=2\nlevels=3",
            "kind='butterfly'\nradix=2\nlevels=3",
            "kind='benes'\nradix=2\nlevels=3",
        ];
        for shape in shapes {
            let topology = topology(shape);
            let graph = Graph::of(&topology);
            let (lean, cut) = graph.enumerate();
            assert_eq!(by_formula(&topology), Some(cut as usize), "{shape}");
            assert_eq!(graph.search(), (lean, cut), "{shape}");
        }
    }
}
