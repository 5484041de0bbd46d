//! Where the spare buffers of a static bubble go, and the tour of a drain.

use super::Analysis;
use super::cycle::order_or_cycle;
use crate::config::{Code, Problem};
use crate::topology::Topology;

/// The tries at a placement take about this many steps together.
const EFFORT: usize = 20_000_000;
const MOST_TRIES: usize = 64;

/// By router, whether it has a spare buffer. Every cycle of waits passes one that has, and none of those can be left out.
pub fn spares(Analysis { topology, proof, .. }: &Analysis) -> Vec<bool> {
    let waits: Vec<_> = (0..topology.links.len()).map(|link| proof.dependencies.successors(topology, link)).collect();
    let end_of = |link: usize| topology.links[link].to.router;
    // Whether a cycle through this router passes no spare. Those that do not pass it have been ruled out before.
    let is_needed = |spares: &[bool], router: usize| {
        topology.routers[router].links_in().any(|start| {
            let (mut seen, mut stack) = (vec![false; waits.len()], vec![start]);
            while let Some(link) = stack.pop() {
                let open = waits[link].iter().filter(|&&next| !spares[end_of(next)]);
                stack.extend(open.filter(|&&next| !std::mem::replace(&mut seen[next], true)));
            }
            seen[start]
        })
    };
    let placed = |seed: usize| {
        let (mut spares, mut order) = (vec![true; topology.routers.len()], Vec::from_iter(0..topology.routers.len()));
        fastrand::Rng::with_seed(seed as u64).shuffle(&mut order);
        // The best connected routers are on the most cycles, so they are the last to lose theirs.
        order.sort_by_key(|&router| topology.routers[router].inputs.len());
        for router in order {
            spares[router] = false;
            spares[router] = is_needed(&spares, router);
        }
        spares
    };
    let tries = (EFFORT / waits.len().pow(2).max(1)).clamp(1, MOST_TRIES);
    let spares =
        (0..tries).map(placed).min_by_key(|spares| spares.iter().filter(|&&has| has).count()).unwrap_or_default();
    let uncovered = |link: usize| if spares[end_of(link)] { Vec::new() } else { waits[link].clone() };
    assert!(order_or_cycle(waits.len(), uncovered).is_ok(), "a cycle of waits passes no spare buffer");
    spares
}

/// By link, the next one of a closed walk that takes each link once. It turns back as seldom as it easily can.
pub fn tour(topology: &Topology) -> Result<Vec<usize>, Problem> {
    let refuse = |why: String| {
        let message = format!("a drain needs a tour that takes every link once, and {why}");
        Err(Problem::new("routing.recovery", Code::Conflict, message, "use spin or static-bubble"))
    };
    let counts = |id: usize| [topology.routers[id].links_in().count(), topology.routers[id].links_out().count()];
    if let Some(id) = (0..topology.routers.len()).find(|&id| counts(id)[0] != counts(id)[1]) {
        return refuse(format!("router {id} has {} in and {} out", counts(id)[0], counts(id)[1]));
    }
    // Hierholzer's walk: go on until stuck, and splice in what was passed by.
    let mut unused: Vec<Vec<_>> = topology.routers.iter().map(|router| router.links_out().collect()).collect();
    let first = topology.links.first().map(|link| unused[link.from.router].remove(0));
    let (mut walked, mut backward) = (Vec::from_iter(first), Vec::new());
    while let Some(&link) = walked.last() {
        let (from, exits) = (topology.links[link].from.router, &mut unused[topology.links[link].to.router]);
        let onward = exits.iter().position(|&next| topology.links[next].to.router != from);
        match exits.is_empty() {
            true => backward.extend(walked.pop()),
            false => walked.push(exits.remove(onward.unwrap_or(0))),
        }
    }
    if backward.len() < topology.links.len() {
        return refuse("these are in several parts".to_owned());
    }
    let mut next = vec![0; backward.len()];
    backward.iter().zip(backward.iter().cycle().skip(1)).for_each(|(&later, &earlier)| next[earlier] = later);
    Ok(next)
}

#[cfg(test)]
mod tests {
    use crate::analysis::Scheme;
    use crate::design::System;
    use crate::test_support::config;

    fn system(shape: &str, scheme: &str) -> System {
        let keys = format!("{shape}\n[routing]\nrecovery = '{scheme}'\n[stream]\nmax_packet_flits = 2");
        System::of(&config(&keys), false).unwrap()
    }

    #[test]
    fn a_tour_takes_every_link_once() {
        for shape in
            ["size = [4, 3]", "size = [3, 3]\n[faults]\nrouters = [4]", "kind = 'torus'\nsize = [2, 3]\none_way = true"]
        {
            let system = system(shape, "drain");
            let analysis = &system.network().analysis;
            let (Scheme::Tour(next), links) = (&analysis.scheme, &analysis.topology.links) else { panic!() };
            assert!((0..links.len()).all(|link| links[link].to.router == links[next[link]].from.router));
            let lap = std::iter::successors(Some(next[0]), |&link| (link != 0).then(|| next[link]));
            assert_eq!(lap.count(), links.len());
        }
    }

    #[test]
    fn few_routers_have_a_spare() {
        // The paper's own placement has 21 on an 8x8 mesh.
        for (shape, least, most) in [("size = 5", 0, 0), ("size = [2, 2]", 1, 1), ("size = [8, 8]", 18, 21)] {
            let system = system(shape, "static-bubble");
            let Scheme::Spares(spares) = &system.network().analysis.scheme else { panic!() };
            assert!((least..=most).contains(&spares.iter().filter(|&&has| has).count()), "{spares:?}");
        }
    }
}
