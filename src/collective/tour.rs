//! Lays a ring of endpoints into the network: along neighbours where it can, and else on a short tour.

use std::collections::{BTreeMap, HashMap};

use super::routes::Routes;

const ATTEMPTS: u64 = 8;
const ROTATIONS_PER_STOP: usize = 200;
/// Shortening takes time as the square of this.
const MOST_SHORTENED: usize = 256;

/// The ranks, in the order of the ring.
pub fn tour(routes: &Routes, members: &[usize]) -> Vec<usize> {
    let mut by_router: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    members.iter().enumerate().for_each(|(rank, &id)| by_router.entry(routes.router_of(id)).or_default().push(rank));
    let (routers, stops): (Vec<_>, Vec<_>) = by_router.into_iter().unzip();
    let neighbours: Vec<Vec<usize>> = (routers.iter())
        .map(|&router| {
            let two_way =
                routes.next_routers(router).iter().filter(|&&next| routes.next_routers(next).contains(&router));
            two_way.filter_map(|next| routers.binary_search(next).ok()).collect()
        })
        .collect();
    let ranks_along = |order: &[usize]| order.iter().flat_map(|&stop| stops[stop].clone()).collect::<Vec<_>>();
    let scored = |ranks: Vec<usize>| (cost(routes, members, &ranks), ranks);
    let mut best = scored(ranks_along(&(0..stops.len()).collect::<Vec<_>>()));
    for attempt in 0..ATTEMPTS {
        if best.0 <= (1, stops.len()) {
            break;
        }
        let mut order = path_of_neighbours(&neighbours, attempt);
        if order.len() <= MOST_SHORTENED {
            let id = |stop: usize| members[stops[stop][0]];
            shorten(&mut order, |a, b| routes.hops(id(a), id(b)) + routes.hops(id(b), id(a)));
        }
        for _ in 0..2 {
            best = std::cmp::min_by_key(best, scored(ranks_along(&order)), |candidate| candidate.0);
            order.reverse();
        }
    }
    best.1
}

/// The most steps of the ring that share a link, and the hops of all its steps.
fn cost(routes: &Routes, members: &[usize], ring: &[usize]) -> (usize, usize) {
    let mut uses: HashMap<usize, usize> = HashMap::new();
    for (place, &rank) in ring.iter().enumerate() {
        let links = routes.links(members[rank], members[ring[(place + 1) % ring.len()]]);
        links.for_each(|link| *uses.entry(link).or_default() += 1);
    }
    (uses.values().copied().max().unwrap_or(0), uses.values().sum())
}

/// Pósa's search for a Hamiltonian cycle: extends a path, and when stuck turns its end around.
/// Stops that it does not reach come last.
fn path_of_neighbours(neighbours: &[Vec<usize>], seed: u64) -> Vec<usize> {
    let (count, mut random) = (neighbours.len(), fastrand::Rng::with_seed(seed));
    let (mut path, mut is_free) = (vec![0], vec![true; count]);
    is_free[0] = false;
    for _ in 0..ROTATIONS_PER_STOP * count {
        let around = &neighbours[path[path.len() - 1]];
        let ways_on = |&stop: &usize| neighbours[stop].iter().filter(|&&next| is_free[next]).count();
        if let Some(next) = around.iter().copied().filter(|&next| is_free[next]).min_by_key(ways_on) {
            is_free[next] = false;
            path.push(next);
        } else if around.is_empty() || (path.len() == count && around.contains(&path[0])) {
            break;
        } else if random.u8(..8) == 0 {
            path.reverse();
        } else {
            let pivot = around[random.usize(..around.len())];
            let place = path.iter().position(|&stop| stop == pivot).unwrap_or(0);
            path[place + 1..].reverse();
        }
    }
    path.extend((0..count).filter(|&stop| is_free[stop]));
    path
}

/// Reverses stretches of a tour for as long as that shortens it.
fn shorten(tour: &mut [usize], distance: impl Fn(usize, usize) -> usize) {
    let count = tour.len();
    let apart: Vec<Vec<_>> = (0..count).map(|a| (0..count).map(|b| distance(a, b)).collect()).collect();
    let mut has_improved = true;
    while std::mem::take(&mut has_improved) {
        for (first, last) in (1..count).flat_map(|first| (first + 1..count).map(move |last| (first, last))) {
            let [before, start, end, after] = [first - 1, first, last, (last + 1) % count].map(|place| tour[place]);
            if apart[before][end] + apart[start][after] < apart[before][start] + apart[end][after] {
                tour[first..=last].reverse();
                has_improved = true;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_support::design;

    #[test]
    fn rings_follow_neighbours_and_share_no_link() {
        // A mesh with an odd number of routers has no cycle through all of them.
        let shapes = [
            ("size = [8, 8]", 64),
            ("size = [16, 16]", 256),
            ("size = [4, 3, 2]", 24),
            ("size = [5, 5]", 26),
            ("size = [4, 4]\nconcentration = 2", 16),
            ("kind = \"torus\"\nsize = [3, 5]", 15),
        ];
        for (shape, hops) in shapes {
            let design = design(shape);
            let (routes, members): (_, Vec<_>) =
                (Routes::new(&design), (0..design.analysis.topology.endpoint_ids).collect());
            assert_eq!(cost(&routes, &members, &tour(&routes, &members)), (1, hops), "{shape}");
        }
    }
}
