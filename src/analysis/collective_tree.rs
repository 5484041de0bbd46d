//! The spanning tree on which packets climb to one root, and fork on the way down.

use crate::config::collectives::CollectivesSpec;
use crate::config::{Code, Problem};
use crate::topology::{Topology, hops_from};

/// The two links between a router and its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub up: usize,
    pub down: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    Endpoint(usize),
    Child(usize),
}

/// A router's place in the tree. One with no endpoint below it has no branches, and is left out.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub parent: Option<Edge>,
    /// Hops from the root.
    pub depth: usize,
    /// Its endpoints, then its children in the order of its ports.
    pub branches: Vec<Branch>,
    /// A bit for each group that has a member at or below it.
    pub groups: u64,
}

#[derive(Clone, Debug)]
pub struct CollectiveTree {
    pub root: usize,
    /// By router.
    pub nodes: Vec<Node>,
    /// Each group's members in rising order. Group 0 is everyone.
    pub groups: Vec<Vec<usize>>,
    /// The most hops from the root to an endpoint.
    pub height: usize,
    /// The links, lanes and turn that the proof has put in order.
    pub ordered_resources: usize,
}

impl CollectiveTree {
    /// A tree of shortest paths from the most central router.
    pub fn new(topology: &Topology, spec: &CollectivesSpec) -> Result<Self, Problem> {
        let refusal = || {
            let message = format!("the {} has no tree of two-way links that joins its endpoints", topology.title());
            Problem::new(
                spec.key(),
                Code::Conflict,
                message,
                "use a topology with two-way links, or remove [collectives]",
            )
        };
        if topology.endpoints.iter().any(|endpoint| endpoint.injects.router != endpoint.ejects.router) {
            return Err(refusal());
        }
        let groups = groups(topology, spec)?;
        let edges = |router: usize| {
            topology.routers[router].links_out().filter_map(move |down| {
                let child = topology.links[down].to.router;
                let up = topology.routers[child].links_out().find(|&up| topology.links[up].to.router == router)?;
                Some((child, Edge { up, down }))
            })
        };
        let neighbours: Vec<Vec<_>> = (0..topology.routers.len()).map(|r| edges(r).map(|e| e.0).collect()).collect();
        let reach = |router: usize| {
            let hops = hops_from(&neighbours, router);
            topology.endpoints.iter().map(|endpoint| hops[endpoint.injects.router]).max().unwrap_or(0)
        };
        let centre = topology.live_routers().map(|router| (reach(router), router)).min();
        let (height, root) = centre.filter(|centre| centre.0 != usize::MAX).ok_or_else(refusal)?;

        let mut nodes = vec![Node::default(); topology.routers.len()];
        let (mut order, mut visited) = (vec![root], 0);
        while let Some(&router) = order.get(visited) {
            nodes[router].branches.extend(topology.routers[router].senders().map(Branch::Endpoint));
            for (child, edge) in edges(router) {
                if child != root && nodes[child].parent.is_none() {
                    (nodes[child].parent, nodes[child].depth) = (Some(edge), nodes[router].depth + 1);
                    nodes[router].branches.push(Branch::Child(child));
                    order.push(child);
                }
            }
            visited += 1;
        }
        let mut tree = Self { root, nodes, groups, height, ordered_resources: 0 };
        order.into_iter().rev().for_each(|router| tree.prune(router));
        Ok(tree)
    }

    /// Its children must have been pruned.
    fn prune(&mut self, router: usize) {
        let mut node = std::mem::take(&mut self.nodes[router]);
        node.branches.retain(|&branch| self.groups_of(branch) != 0);
        node.groups = node.branches.iter().fold(0, |groups, &branch| groups | self.groups_of(branch));
        if node.groups != 0 {
            self.nodes[router] = node;
        }
    }

    /// A bit for each group that has a member on a branch.
    pub fn groups_of(&self, branch: Branch) -> u64 {
        match branch {
            Branch::Child(router) => self.nodes[router].groups,
            Branch::Endpoint(id) => self
                .groups
                .iter()
                .rev()
                .fold(0, |bits, members| bits << 1 | u64::from(members.binary_search(&id).is_ok())),
        }
    }

    /// Combines the endpoints' values in the order in which the routers do.
    pub fn fold<T>(&self, of_endpoint: &impl Fn(usize) -> Option<T>, combine: &impl Fn(T, T) -> T) -> Option<T> {
        self.fold_from(self.root, 0, of_endpoint, combine)
    }

    /// A router's merges are a heap: place n has places 2n + 1 and 2n + 2 below it, and the branches come last.
    fn fold_from<T>(
        &self,
        router: usize,
        place: usize,
        of_endpoint: &impl Fn(usize) -> Option<T>,
        combine: &impl Fn(T, T) -> T,
    ) -> Option<T> {
        let branches = &self.nodes[router].branches;
        match (place + 1).checked_sub(branches.len()).map(|index| branches[index]) {
            Some(Branch::Endpoint(id)) => of_endpoint(id),
            Some(Branch::Child(child)) => self.fold_from(child, 0, of_endpoint, combine),
            None => (1..=2)
                .filter_map(|side| self.fold_from(router, 2 * place + side, of_endpoint, combine))
                .reduce(combine),
        }
    }
}

fn groups(topology: &Topology, spec: &CollectivesSpec) -> Result<Vec<Vec<usize>>, Problem> {
    for (index, members) in spec.groups.iter().enumerate() {
        if let Some(id) = members.iter().find(|&&id| topology.endpoint(id).is_none()) {
            let message = format!("the {} has no endpoint {id}", topology.title());
            let fix = format!("list attached endpoints, from 0 to {}", topology.endpoint_ids - 1);
            return Err(Problem::new("collectives.group.members", Code::OutOfRange, message, fix).in_table(index));
        }
    }
    let everyone = topology.endpoints.iter().map(|endpoint| endpoint.id).collect();
    Ok([vec![everyone], spec.groups.clone()].concat())
}
