//! The proof rule of bubble flow control.
//!
//! A packet enters a ring only where two fit, so one place in each ring is always free, and the packets
//! in it can always move on. A ring, on each of its VCs, therefore counts as a single channel.

use super::dependencies::Dependencies;
use crate::topology::Topology;

/// Whether a packet that leaves link `from` by link `to` stays in its ring. The routers are built from this too.
pub fn continues_ring(topology: &Topology, from: usize, to: usize) -> bool {
    topology.output_name(topology.links[from].from) == topology.output_name(topology.links[to].from)
}

/// The nodes of the dependency graph, ring by ring.
pub fn rings(topology: &Topology, dependencies: &Dependencies) -> Vec<Vec<usize>> {
    let vcs = dependencies.node_count() / topology.links.len().max(1);
    let next = |&link: &usize| {
        topology.routers[topology.links[link].to.router].links_out().find(|&to| continues_ring(topology, link, to))
    };
    let (mut rings, mut is_placed) = (Vec::new(), vec![false; topology.links.len()]);
    for first in 0..topology.links.len() {
        let is_new = |&link: &usize| !std::mem::replace(&mut is_placed[link], true);
        let links: Vec<_> = std::iter::successors(Some(first), next).take_while(is_new).collect();
        rings.extend(
            (0..vcs).filter(|_| !links.is_empty()).map(|vc| links.iter().map(|link| link * vcs + vc).collect()),
        );
    }
    rings
}

/// Orders the nodes so that each wait between rings points forward, or gives a node of each ring of a cycle.
pub fn order_rings(rings: &[Vec<usize>], successors: impl Fn(usize) -> Vec<usize>) -> Result<Vec<usize>, Vec<usize>> {
    let mut ring_of = vec![0; rings.iter().map(Vec::len).sum()];
    rings.iter().enumerate().for_each(|(ring, nodes)| nodes.iter().for_each(|&node| ring_of[node] = ring));
    let waits = |ring: usize| {
        let onward = rings[ring].iter().flat_map(|&node| successors(node)).map(|node| ring_of[node]);
        onward.filter(|&other| other != ring).collect()
    };
    match super::order_or_cycle(rings.len(), waits) {
        Ok(order) => Ok(order.into_iter().flat_map(|ring| rings[ring].clone()).collect()),
        Err(cycle) => Err(cycle.into_iter().map(|ring| rings[ring][0]).collect()),
    }
}

#[cfg(test)]
mod tests {
    use super::order_rings;

    #[test]
    fn a_cycle_within_a_ring_is_excused_and_one_between_rings_is_not() {
        let rings = [vec![0, 1], vec![2, 3]];
        let waits = [vec![1], vec![0], vec![3, 0], vec![2]];
        assert_eq!(order_rings(&rings, |node| waits[node].clone()), Ok(vec![2, 3, 0, 1]));
        let waits = [vec![1], vec![0, 3], vec![3, 0], vec![2]];
        assert_eq!(order_rings(&rings, |node| waits[node].clone()), Err(vec![0, 2]));
    }
}
