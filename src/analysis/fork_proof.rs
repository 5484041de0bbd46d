//! The proof that packets which fork cannot deadlock, and reach exactly their group.
//!
//! A forked packet moves no faster than its slowest branch. So while it holds one branch it may wait for any
//! other, though no cycle of links joins them. It waits there for good only if another packet can get in ahead
//! of it, at a link or an ejection port that has a second feeder.

use std::collections::{BTreeMap, BTreeSet};

use super::collective_tree::{Branch, CollectiveTree};
use super::order_or_cycle;
use crate::topology::Topology;

/// What a packet holds from its first flit to its last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Resource {
    Sender(usize),
    Link(usize),
    /// The buffer in which a root turns packets around.
    Turn(usize),
    Receiver(usize),
}

/// For one group, what each resource feeds.
type Flow = BTreeMap<Resource, Vec<Resource>>;

fn flow(tree: &CollectiveTree, group: usize) -> Flow {
    let mut flow = Flow::new();
    for (router, node) in tree.nodes.iter().enumerate() {
        let [up, down] =
            node.parent.map_or([Resource::Turn(router); 2], |edge| [edge.up, edge.down].map(Resource::Link));
        for &branch in &node.branches {
            let [from, to] = match branch {
                Branch::Endpoint(id) => [Resource::Sender(id), Resource::Receiver(id)],
                Branch::Child(child) => {
                    tree.nodes[child].parent.map_or([up, down], |edge| [edge.up, edge.down].map(Resource::Link))
                }
            };
            flow.entry(from).or_default().push(up);
            flow.entry(down).or_default().extend((tree.groups_of(branch) >> group & 1 == 1).then_some(to));
        }
    }
    flow
}

/// All that a packet in `start` goes on to, itself included. Nothing is followed twice.
fn beyond(flow: &Flow, start: Resource) -> BTreeSet<Resource> {
    let (mut found, mut open) = (BTreeSet::new(), vec![start]);
    while let Some(resource) = open.pop() {
        open.extend(flow.get(&resource).filter(|_| !found.contains(&resource)).into_iter().flatten());
        found.insert(resource);
    }
    found
}

/// The number of resources, if no cycle of waiting joins them; otherwise such a cycle.
fn order(flows: &[Flow]) -> Result<usize, Vec<Resource>> {
    let (mut waits, mut feeders) = (BTreeMap::<_, BTreeSet<_>>::new(), BTreeMap::<_, BTreeSet<_>>::new());
    for (&from, &to) in flows.iter().flatten().flat_map(|(from, fed)| fed.iter().map(move |to| (from, to))) {
        waits.entry(from).or_default().insert(to);
        waits.entry(to).or_default();
        feeders.entry(to).or_default().insert(from);
    }
    for flow in flows {
        for branches in flow.values().filter(|fed| fed.len() > 1) {
            let contested = |&branch: &Resource| beyond(flow, branch).into_iter().find(|next| feeders[next].len() > 1);
            let contested: Vec<_> = branches.iter().filter_map(contested).collect();
            for &held in &contested {
                waits.entry(held).or_default().extend(contested.iter().filter(|&&wanted| wanted != held));
            }
        }
    }
    let resources: Vec<_> = waits.keys().copied().collect();
    let successors =
        |n: usize| waits[&resources[n]].iter().filter_map(|next| resources.binary_search(next).ok()).collect();
    match order_or_cycle(resources.len(), successors) {
        Ok(order) => Ok(order.len()),
        Err(cycle) => Err(cycle.into_iter().map(|n| resources[n]).collect()),
    }
}

/// Gives the number of resources that it has put in order, or says what is wrong.
pub fn prove(tree: &CollectiveTree, topology: &Topology) -> Result<usize, String> {
    let flows: Vec<_> = (0..tree.groups.len()).map(|group| flow(tree, group)).collect();
    let name = |resource: &Resource| match *resource {
        Resource::Sender(id) => format!("the lane from endpoint {id}"),
        Resource::Link(link) => topology.link_label(link),
        Resource::Turn(router) => format!("the root at r{router}"),
        Resource::Receiver(id) => format!("the lane to endpoint {id}"),
    };
    let ordered = order(&flows).map_err(|cycle| {
        format!(
            "multicasts can deadlock, each holding one of {}",
            cycle.iter().map(name).collect::<Vec<_>>().join(", ")
        )
    })?;
    let root = Resource::Turn(tree.root);
    for &id in &tree.groups[0] {
        let mut climb = std::iter::successors(Some(Resource::Sender(id)), |at| flows[0].get(at)?.first().copied());
        if !climb.any(|resource| resource == root) {
            return Err(format!("endpoint {id} cannot reach the root of the collective tree"));
        }
    }
    for (group, (flow, members)) in flows.iter().zip(&tree.groups).enumerate() {
        let reached = beyond(flow, root).into_iter().filter(|resource| matches!(resource, Resource::Receiver(_)));
        if !reached.eq(members.iter().map(|&id| Resource::Receiver(id))) {
            return Err(format!("the collective tree does not lead to exactly the members of group {group}"));
        }
    }
    Ok(ordered)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_support::analysis;

    #[test]
    fn two_multicasts_that_fork_toward_the_same_receivers_are_refused() {
        // No link is shared, and no cycle of links exists.
        let fork = |root: usize| {
            let branches = [0, 1].map(|receiver| Resource::Link(2 * root + receiver));
            let ends = [0, 1].map(|receiver| (branches[receiver], vec![Resource::Receiver(receiver)]));
            Flow::from_iter(ends.into_iter().chain([(Resource::Turn(root), branches.to_vec())]))
        };
        assert_eq!(order(&[fork(0), fork(0)]), Ok(5));
        let mut cycle = order(&[fork(0), fork(1)]).unwrap_err();
        cycle.sort();
        assert_eq!(cycle, [Resource::Receiver(0), Resource::Receiver(1)]);
    }

    #[test]
    fn a_tree_that_misses_a_member_is_refused() {
        let analysis =
            analysis("size = [3, 3]\n[collectives]\nmulticast = true\n[[collectives.group]]\nmembers = [0, 8]");
        let mut tree = analysis.tree.unwrap().as_ref().clone();
        // A sender and a receiver at each router, two links above each but the root, and the root's turn.
        assert_eq!(prove(&tree, &analysis.topology), Ok(2 * 9 + 2 * 8 + 1));
        tree.nodes[8].groups = 1;
        assert!(prove(&tree, &analysis.topology).unwrap_err().contains("group 1"));
    }
}
