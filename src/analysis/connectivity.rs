//! Whether the graph joins all its endpoints, and which single failures would part them.

use std::collections::BTreeSet;

use petgraph::algo::dominators::simple_fast;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::Reversed;
use rayon::prelude::*;

use crate::config::TopologyKind;
use crate::error::{Error, Result};
use crate::topology::{Endpoint, Topology, hops_from};

const MOST_NAMED: usize = 64;

pub fn refuse_split(topology: &Topology) -> Result<()> {
    if topology.spec.kind != TopologyKind::Custom && topology.spec.faults.is_empty() {
        return Ok(());
    }
    let (next_routers, endpoints) = (topology.next_routers(), &topology.endpoints);
    let reached = |router| hops_from(&next_routers, router).into_iter().map(|hops| hops != usize::MAX).collect();
    let reach: Vec<Vec<bool>> = (0..next_routers.len()).into_par_iter().map(reached).collect();
    let reaches = |a: &Endpoint, b: &Endpoint| reach[a.injects.router][b.ejects.router];
    let Some(stranded) = endpoints.iter().find(|a| !endpoints.iter().all(|b| reaches(a, b))) else { return Ok(()) };

    // The endpoints outside the largest group; in a staged network there may be none, and yet a pair apart.
    let apart_from =
        |a: &Endpoint| endpoints.iter().filter(|b| !(reaches(a, b) && reaches(b, a))).map(|b| b.id).collect::<Vec<_>>();
    let cut_off = endpoints.iter().map(apart_from).min_by_key(Vec::len).unwrap_or_default();
    let what = if cut_off.is_empty() {
        let lost = endpoints.iter().filter(|b| !reaches(stranded, b)).map(|b| b.id).collect();
        format!("endpoint {} is cut off from {}", stranded.id, listed(lost))
    } else {
        let verb = if cut_off.len() == 1 { "is" } else { "are" };
        format!("{} {verb} cut off from the rest", listed(cut_off))
    };
    Err(Error::design(format!(
        "the network is split, so endpoints are unreachable: {what}\nhelp: add links, or take their routers out with `faults.routers`"
    )))
}

fn listed(ids: Vec<usize>) -> String {
    let named: Vec<_> = ids.iter().take(MOST_NAMED).map(usize::to_string).collect();
    let rest = if ids.len() > MOST_NAMED { format!(" and {} more", ids.len() - MOST_NAMED) } else { String::new() };
    format!("endpoint{} {}{rest}", if ids.len() == 1 { "" } else { "s" }, named.join(", "))
}

/// The routers, and the pairs of routers with one link between, whose loss would part endpoints that remain.
#[derive(Debug, Default, PartialEq)]
pub struct WeakPoints {
    pub routers: BTreeSet<usize>,
    pub links: BTreeSet<(usize, usize)>,
}

/// Such a router or link lies on every path between two others: it dominates one, seen from the other.
pub fn weak_points(topology: &Topology) -> WeakPoints {
    let routers = topology.routers.len();
    let halves = topology
        .links
        .iter()
        .zip(routers..)
        .flat_map(|(link, node)| [(link.from.router, node), (node, link.to.router)]);
    let mut graph = DiGraph::<(), (), usize>::from_edges(halves);
    while graph.node_count() < routers {
        graph.add_node(());
    }
    let senders: BTreeSet<_> = topology.endpoints.iter().map(|endpoint| endpoint.injects.router).collect();
    let receivers: BTreeSet<_> = topology.endpoints.iter().map(|endpoint| endpoint.ejects.router).collect();
    // Where every router both sends and receives, a split parts something from one of any two of them.
    let views: Vec<_> = match senders == receivers {
        true => senders.iter().take(2).flat_map(|&root| [(root, false), (root, true)]).collect(),
        false => senders.iter().map(|&root| (root, false)).collect(),
    };
    let on_every_path = |&(root, is_reversed): &(usize, bool)| {
        let start = NodeIndex::new(root);
        let dominators = if is_reversed { simple_fast(Reversed(&graph), start) } else { simple_fast(&graph, start) };
        let mut found = BTreeSet::new();
        for &receiver in &receivers {
            let above = dominators.strict_dominators(NodeIndex::new(receiver)).into_iter().flatten();
            above.take_while(|&node| node != start && found.insert(node.index())).count();
        }
        found
    };
    let mut weak = WeakPoints::default();
    for node in views.par_iter().map(on_every_path).reduce(BTreeSet::new, |a, b| &a | &b) {
        match node.checked_sub(routers).map(|link| (topology.links[link].from.router, topology.links[link].to.router)) {
            Some((from, to)) => weak.links.insert((from.min(to), from.max(to))),
            None => weak.routers.insert(node),
        };
    }
    weak
}
