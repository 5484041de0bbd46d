//! Balanced routes for any graph: up*/down*, and shortest paths with as few VC classes as are found to do.
//!
//! Routers are ranked, and a link goes up if it leads to a lower rank. Only a turn from down to up can
//! close a cycle. A path's *level* counts its runs of links from the end: 0 is down only, 1 is up then
//! down, 2 is down, up, down, and so on. A hop's VC class is half its level, so each such turn lowers
//! the class. Up*/down* is the paths of level 1 at most, which need one class.

use rayon::prelude::*;

use super::draft::VcSet;
use super::tables::{Hop, Routes};
use crate::config::Talks;
use crate::topology::{Topology, hops_from};

const UNREACHED: usize = usize::MAX;
/// Up to this many routers, the routes are laid a second time, when all the load is known.
const MOST_ROUTERS_TO_REFINE: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paths {
    UpDown,
    Shortest,
}

#[derive(Debug)]
pub struct Found {
    pub routes: Routes,
    pub classes: usize,
    /// Whether every sender has a route to every receiver.
    pub is_complete: bool,
}

/// Tries several rankings, and keeps the one with the fewest classes, then the lightest busiest link.
/// If only some `pairs` talk, the others need no route and count for no load.
pub fn search(topology: &Topology, paths: Paths, pairs: Option<&Talks>) -> Found {
    let targets: Vec<_> =
        topology.live_routers().filter(|&router| topology.routers[router].receivers().next().is_some()).collect();
    let rated: Vec<_> = (rankings(topology).into_par_iter())
        .map(|rank| {
            let planner = Planner::new(topology, paths, pairs, rank);
            let worst = |target: &usize| {
                let reach = planner.reach(*target);
                let sends = |id| topology.routers[*target].receivers().any(|dest| planner.talks(id, dest));
                let sources = topology.endpoints.iter().filter(|source| sends(source.id));
                sources.map(|source| reach.level[source.injects.router]).max().unwrap_or(0)
            };
            (targets.iter().map(worst).max().unwrap_or(0) / 2, planner)
        })
        .collect();
    let fewest = rated.iter().map(|rating| rating.0).min().unwrap_or(0);
    let is_complete = fewest != UNREACHED / 2;
    let classes = if is_complete { fewest + 1 } else { 1 };
    let plans = rated
        .into_par_iter()
        .filter(|rating| rating.0 == fewest)
        .map(|(_, planner)| planner.plan(&targets, 2 * classes - 1));
    let (_, hops) = plans.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    Found { routes: routes(topology, &targets, hops, classes), classes, is_complete }
}

/// By distance from the most central router, from the most remote, and by id.
fn rankings(topology: &Topology) -> Vec<Vec<usize>> {
    let mut neighbours = topology.next_routers();
    topology.links.iter().for_each(|link| neighbours[link.to.router].push(link.from.router));
    let remoteness =
        |router| (hops_from(&neighbours, router).into_iter().filter(|&hops| hops != UNREACHED).sum::<usize>(), router);
    let by_remoteness: Vec<_> = topology.live_routers().collect::<Vec<_>>().into_par_iter().map(remoteness).collect();
    let roots = by_remoteness.iter().min().into_iter().chain(by_remoteness.iter().max());
    let from_root = |&(_, root): &(usize, usize)| {
        hops_from(&neighbours, root)
            .into_iter()
            .enumerate()
            .map(|(id, hops)| hops.min(neighbours.len()) * neighbours.len() + id)
            .collect()
    };
    roots.map(from_root).chain([(0..neighbours.len()).collect()]).collect()
}

/// A link that only one class uses gives it every VC.
fn routes(topology: &Topology, targets: &[usize], hops: Vec<Vec<Hop>>, classes: usize) -> Routes {
    let mut classes_on: Vec<_> = topology.routers.iter().map(|router| vec![0u128; router.outputs.len()]).collect();
    for (router, hop) in hops.iter().flat_map(|row| row.iter().enumerate()).filter(|entry| *entry.1 != Hop::NONE) {
        classes_on[router][usize::from(hop.port)] |= 1 << hop.vc_set.min(127);
    }
    let own = (0..classes).map(|class| VcSet::Classes(class..class + 1));
    let mut routes =
        Routes::ejections(topology, own.chain((classes > 1).then_some(VcSet::Classes(0..classes))).collect());
    let everything = routes.vc_sets.len() as u8 - 1;
    for (dest, row) in targets.iter().flat_map(|&target| topology.routers[target].receivers()).zip(hops) {
        for (router, &hop) in row.iter().enumerate().filter(|entry| *entry.1 != Hop::NONE) {
            let is_alone = classes_on[router][usize::from(hop.port)].count_ones() == 1;
            routes.hops[dest][router] = Hop { vc_set: if is_alone { everything } else { hop.vc_set }, ..hop };
        }
    }
    routes
}

#[derive(Clone, Copy)]
struct Exit {
    port: u8,
    link: usize,
    to: usize,
    is_up: bool,
}

impl Exit {
    /// The level of a path that starts here and goes on at `level`.
    fn level_before(self, level: usize) -> usize {
        level + usize::from((level % 2 == 1) != self.is_up)
    }

    /// The highest level beyond this exit that keeps a path within `level`.
    fn level_after(self, level: usize) -> usize {
        level - usize::from((level % 2 == 1) != self.is_up)
    }
}

/// The hops and the lowest level from each router to one target, and the routers that reach it, nearest first.
struct Reach {
    hops: Vec<usize>,
    level: Vec<usize>,
    order: Vec<usize>,
}

struct Planner<'a> {
    topology: &'a Topology,
    paths: Paths,
    pairs: Option<&'a Talks>,
    exits: Vec<Vec<Exit>>,
    /// By router, each router that has a link to it, and that link.
    entries: Vec<Vec<(usize, Exit)>>,
}

impl<'a> Planner<'a> {
    fn new(topology: &'a Topology, paths: Paths, pairs: Option<&'a Talks>, rank: Vec<usize>) -> Self {
        let (mut exits, mut entries) = (vec![Vec::new(); rank.len()], vec![Vec::new(); rank.len()]);
        for (link, ends) in topology.links.iter().enumerate() {
            let (from, to) = (ends.from.router, ends.to.router);
            let exit = Exit { port: ends.from.port as u8, link, to, is_up: rank[to] < rank[from] };
            exits[from].push(exit);
            entries[to].push((from, exit));
        }
        Self { topology, paths, pairs, exits, entries }
    }

    fn talks(&self, from: usize, to: usize) -> bool {
        self.pairs.is_none_or(|pairs| pairs.contains(&(from, to)))
    }

    fn reach(&self, target: usize) -> Reach {
        let mut reach = Reach {
            hops: vec![UNREACHED; self.exits.len()],
            level: vec![UNREACHED; self.exits.len()],
            order: vec![target],
        };
        (reach.hops[target], reach.level[target]) = (0, 0);
        if self.paths == Paths::Shortest {
            self.spread(&mut reach, |_| true);
        } else {
            // A router with a way down takes it, so that no packet has to turn up again.
            self.spread(&mut reach, |exit| !exit.is_up);
            self.spread(&mut reach, |exit| exit.is_up);
        }
        reach
    }

    /// Extends the paths backward, breadth first, to routers that have none yet.
    fn spread(&self, reach: &mut Reach, may_take: impl Fn(Exit) -> bool) {
        let Reach { hops, level, order } = reach;
        let is_settled: Vec<_> = hops.iter().map(|&hops| hops != UNREACHED).collect();
        let (mut settled, mut queue) =
            (std::mem::take(order).into_iter().peekable(), std::collections::VecDeque::new());
        while let Some(router) = settled
            .next_if(|&r| queue.front().is_none_or(|&q: &usize| hops[r] <= hops[q]))
            .or_else(|| queue.pop_front())
        {
            order.push(router);
            for &(from, exit) in self.entries[router].iter().filter(|entry| may_take(entry.1) && !is_settled[entry.0]) {
                if hops[from] == UNREACHED {
                    hops[from] = hops[router] + 1;
                    queue.push_back(from);
                }
                if hops[from] == hops[router] + 1 {
                    level[from] = level[from].min(exit.level_before(level[router]));
                }
            }
        }
    }

    /// The load of the busiest link under uniform traffic, and by receiver and router, the hop with its class.
    /// Each receiver of a router gets routes of its own, so that parallel links and equal paths are all used.
    fn plan(&self, targets: &[usize], top_level: usize) -> (f64, Vec<Vec<Hop>>) {
        let mut load = vec![0.0; self.topology.links.len()];
        let receivers = |&target: &usize| self.topology.routers[target].receivers().map(|_| Vec::new()).collect();
        let mut hops: Vec<Vec<_>> = targets.iter().map(receivers).collect();
        for _ in 0..if self.exits.len() <= MOST_ROUTERS_TO_REFINE { 2 } else { 1 } {
            for (&target, by_receiver) in targets.iter().zip(&mut hops) {
                let reach = self.reach(target);
                for (dest, hops) in self.topology.routers[target].receivers().zip(by_receiver) {
                    self.carry(&reach, dest, hops, -1.0, &mut load);
                    *hops = self.lay(&reach, top_level, &load);
                    self.carry(&reach, dest, hops, 1.0, &mut load);
                }
            }
        }
        (load.into_iter().fold(0.0, f64::max), hops.into_iter().flatten().collect())
    }

    /// Adds the traffic to one receiver to the links' loads, or takes it off.
    fn carry(&self, reach: &Reach, dest: usize, hops: &[Hop], sign: f64, load: &mut [f64]) {
        let routers = &self.topology.routers;
        let mut flow = vec![0.0; hops.len()];
        for &router in reach.order.iter().rev() {
            if let Some(link) =
                hops.get(router).and_then(|hop| routers[router].outputs.get(usize::from(hop.port))?.link())
            {
                flow[router] += sign * routers[router].senders().filter(|&id| self.talks(id, dest)).count() as f64;
                flow[self.topology.links[link].to.router] += flow[router];
                load[link] += flow[router];
            }
        }
    }

    /// Sends each router's packets by its least loaded way that stays within the levels.
    fn lay(&self, reach: &Reach, top_level: usize, load: &[f64]) -> Vec<Hop> {
        let Reach { hops, level, order } = reach;
        let ways = |router: usize, budget: usize| {
            let is_way =
                move |exit: &&Exit| hops[exit.to] == hops[router] - 1 && exit.level_before(level[exit.to]) <= budget;
            self.exits[router].iter().filter(is_way).copied()
        };
        let price = |exit: Exit, cost: &[f64]| load[exit.link].powi(4) + cost[exit.to];
        let mut cost = vec![0.0; hops.len()];
        let mut budget: Vec<_> =
            level.iter().map(|&own| if self.paths == Paths::UpDown { own } else { own.max(top_level) }).collect();
        for &router in &order[1..] {
            cost[router] = ways(router, budget[router]).map(|exit| price(exit, &cost)).fold(f64::INFINITY, f64::min);
        }
        let mut chosen = vec![None; hops.len()];
        for &router in order[1..].iter().rev() {
            chosen[router] = ways(router, budget[router]).min_by(|&a, &b| price(a, &cost).total_cmp(&price(b, &cost)));
            if let Some(exit) = chosen[router] {
                budget[exit.to] = budget[exit.to].min(exit.level_after(budget[router]));
            }
        }
        let (mut levels, mut laid) = (vec![0; hops.len()], vec![Hop::NONE; hops.len()]);
        for (router, exit) in order.iter().filter_map(|&router| Some((router, chosen[router]?))) {
            levels[router] = exit.level_before(levels[exit.to]);
            laid[router] = Hop { port: exit.port, vc_set: (levels[router].min(top_level) / 2) as u8 };
        }
        laid
    }
}
