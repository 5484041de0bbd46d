//! The user's own graph. A port is named after the router at its far end.

use std::collections::HashMap;

use super::wiring::Wiring;
use crate::config::TopologySpec;

pub(super) fn wire(spec: &TopologySpec) -> Wiring {
    let graph = &spec.custom;
    let mut wiring = Wiring::new(graph.routers);
    graph.endpoints.iter().for_each(|&router| wiring.attach(router, router));
    let mut twins = HashMap::new();
    let both_ways = graph.links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    for (from, to) in both_ways.chain(graph.one_way_links.iter().copied()) {
        let number = *twins.entry((from, to)).and_modify(|count| *count += 1).or_insert(1);
        let port = |peer| if number == 1 { format!("peer{peer}") } else { format!("peer{peer}_{number}") };
        wiring.one_way((from, port(to)), (to, port(from)));
    }
    wiring
}
