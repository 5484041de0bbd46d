//! Searches for the cheapest routers, links and routes that carry some demands, by simulated annealing.

mod draft;
mod moves;
mod paths;
mod problem;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use fastrand::Rng;
use rayon::prelude::*;

use draft::Draft;
use moves::Mover;
pub use problem::{Demand, FULL, Floor, Prices, Problem, Spot, Way};

/// The first temperature and the last, in prices of a link.
const HOTTEST: f64 = 0.35;
const COLDEST: f64 = 0.01;
/// The endpoints of a router at each start.
const FIRST_SIZES: [usize; 4] = [usize::MAX, 16, 8, 4];
const WORK_PER_DEMAND: usize = 3000;
const MOST_WORK: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// By router. All are at the origin without a floorplan.
    pub spots: Vec<Spot>,
    /// By endpoint, its router.
    pub homes: Vec<usize>,
    /// By demand, its routers.
    pub paths: Vec<Vec<usize>>,
    /// Each one-way link, with its stages.
    pub links: BTreeMap<(usize, usize), usize>,
    /// Penalties included.
    pub cost: i64,
}

/// `None` if nothing was found that keeps to the most ports of a router.
pub fn search(problem: &Problem, seed: u64) -> Option<Layout> {
    let work = (WORK_PER_DEMAND * problem.demands.len()).min(MOST_WORK);
    let run = |(start, &size): (usize, &usize)| {
        let mut random = Rng::with_seed(seed.wrapping_mul(1 << 20).wrapping_add(start as u64));
        let draft = clustered(problem, size, &mut random);
        anneal(Mover::new(draft, random), work)
    };
    let found: Vec<_> = FIRST_SIZES.par_iter().enumerate().filter_map(run).collect();
    found.into_iter().min_by_key(|layout| layout.cost)
}

fn anneal(mut mover: Mover, work: usize) -> Option<Layout> {
    let (scale, mut best) = (mover.draft.problem.link_price() as f64, None::<Layout>);
    loop {
        let draft = &mover.draft;
        if best.as_ref().is_none_or(|best| draft.cost < best.cost) && draft.keeps_port_limit() {
            best = Some(Layout::of(draft));
        }
        if mover.work >= work {
            return best;
        }
        let (before, progress) = (draft.cost, mover.work as f64 / work as f64);
        let Some(change) = mover.propose() else { continue };
        let temperature = if progress < 0.95 { scale * HOTTEST * (COLDEST / HOTTEST).powf(progress) } else { 0.0 };
        let allowed = -temperature * (1.0 - mover.random.f64()).ln();
        mover.apply(change, before + allowed as i64);
    }
}

/// Grows each router's endpoints from a random one, by adding the nearest, or else the one with most demands there.
fn clustered<'a>(problem: &'a Problem, size: usize, random: &mut Rng) -> Draft<'a> {
    let room = if problem.endpoints <= problem.most_ports { usize::MAX } else { (problem.most_ports / 2).max(1) };
    let (mut waiting, mut homes, mut spots) =
        (Vec::from_iter(0..problem.endpoints), vec![0; problem.endpoints], vec![]);
    random.shuffle(&mut waiting);
    while let Some(first) = waiting.pop() {
        let (mut members, mut ties) = (vec![first], vec![0i64; problem.endpoints]);
        let mut spot = problem.floor.as_ref().map_or(Spot::default(), |floor| floor.spots[first]);
        while members.len() < size.min(room) {
            for demand in problem.demands.iter().filter(|it| [it.from, it.to].contains(&members[members.len() - 1])) {
                ties[demand.from] += 1;
                ties[demand.to] += 1;
            }
            let remoteness = |it: usize| problem.floor.as_ref().map_or(-ties[it], |on| on.spots[it].distance(spot));
            let Some(next) = (0..waiting.len()).min_by_key(|&at| remoteness(waiting[at])) else { break };
            let all = members.iter().copied().chain([waiting[next]]);
            let Some(shifted) = problem.floor.as_ref().map_or(Some(spot), |on| on.within_reach(all, spot)) else {
                break;
            };
            spot = shifted;
            members.push(waiting.remove(next));
        }
        members.into_iter().for_each(|member| homes[member] = spots.len());
        spots.push(spot);
    }
    problem.twins.iter().for_each(|&[first, second]| homes[first] = homes[second]);
    let routers = (spots.len() + problem.endpoints / 4 + 8).min(2 * problem.endpoints);
    Draft::new(problem, routers, homes, spots)
}

impl Layout {
    /// Numbers the routers in the order of their endpoints, and then those that have none.
    fn of(draft: &Draft) -> Self {
        let (mut numbers, mut spots) = (vec![None; draft.routers], Vec::new());
        let mut number = |&router: &usize| {
            *numbers[router].get_or_insert_with(|| {
                spots.push(draft.spots[router]);
                spots.len() - 1
            })
        };
        let homes = draft.homes.iter().map(&mut number).collect();
        let paths = draft.paths.iter().map(|path| path.iter().map(&mut number).collect()).collect();
        let hops = draft.paths.iter().flat_map(|path| path.windows(2));
        let links = hops.map(|hop| ((number(&hop[0]), number(&hop[1])), draft.stages(hop[0], hop[1]))).collect();
        Self { spots, homes, paths, links, cost: draft.cost }
    }
}
