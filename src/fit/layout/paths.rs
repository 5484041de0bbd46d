//! Lays a demand on the path that adds least to the cost.

use super::draft::Draft;
use super::problem::Way;

/// What a move wants to try, whatever the prices say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bias {
    pub free_link: Option<(usize, usize)>,
    pub closed_link: Option<(usize, usize)>,
}

#[derive(Clone, Copy)]
struct Label {
    cost: i64,
    cycles: usize,
    /// The way in, and the label before.
    way: Way,
    before: usize,
    is_settled: bool,
}

impl Draft<'_> {
    /// The path may pass any of `routers`, which include its two ends. It never closes a cycle of waiting.
    pub fn route(&mut self, demand: usize, routers: &[usize], bias: Bias) {
        let path = self.cheapest_path(demand, routers, bias);
        if self.lay(demand, path) && self.is_in_cycle(&self.paths[demand]) {
            // A link of its own has no turn to or from another link.
            let path = self.take_up(demand);
            self.lay(demand, vec![path[0], path[path.len() - 1]]);
        }
    }

    /// Dijkstra's search, which ends at a router whose table has the destination already.
    fn cheapest_path(&self, demand: usize, routers: &[usize], bias: Bias) -> Vec<usize> {
        let (from, to) = (self.problem.demands[demand].from, self.problem.demands[demand].to);
        let (start, goal) = (self.homes[from], self.homes[to]);
        let onward = |router| std::iter::successors(Some(router), move |&at| self.next_router(at, to));
        let is_decided = |router| router == goal || self.next_router(router, to).is_some();
        if is_decided(start) {
            return onward(start).collect();
        }
        let step = |Label { cost, cycles, way: before, .. }: Label, (from, to): (usize, usize)| {
            let way = Way::Link(from, to);
            let price = match self.step_cost(demand, before, way) {
                _ if bias.closed_link == Some((from, to)) => i64::MAX >> 16,
                _ if bias.free_link == Some((from, to)) && self.is_idle(way, demand) => 0,
                price => price,
            };
            (cost + price + 1, cycles + self.link_cycles(from, to), way)
        };
        let origin = Label { cost: 0, cycles: 0, way: Way::From(from), before: 0, is_settled: false };
        let mut labels: Vec<_> =
            routers.iter().map(|&it| Label { cost: if it == start { 0 } else { i64::MAX }, ..origin }).collect();
        // The cost, the last label that had a choice, and the router after it.
        let mut best = (i64::MAX, 0, 0);
        // A direct link is tried first, so that its cost rules out most others.
        let first = routers.iter().position(|&router| router == goal).unwrap_or(0);
        while let Some(at) = (0..labels.len())
            .filter(|&at| !labels[at].is_settled && labels[at].cost < best.0)
            .min_by_key(|&at| labels[at].cost)
        {
            labels[at].is_settled = true;
            for (next, router) in (first..routers.len()).chain(0..first).map(|next| (next, routers[next])) {
                let link = (routers[at], router);
                let least = if bias.free_link == Some(link) { 0 } else { self.least_step_cost(demand, link) };
                if labels[next].is_settled || labels[at].cost + least >= best.0.min(labels[next].cost) {
                    continue;
                }
                let (cost, cycles, way) = step(labels[at], link);
                let mut label = Label { cost, cycles, way, before: at, is_settled: false };
                if cost >= best.0 {
                    continue;
                } else if !is_decided(router) {
                    labels[next] = if cost < labels[next].cost { label } else { labels[next] };
                    continue;
                }
                for hop in onward(router).zip(onward(router).skip(1)) {
                    (label.cost, label.cycles, label.way) = step(label, hop);
                }
                let last = self.step_cost(demand, label.way, Way::To(to));
                best = best.min((label.cost + last + self.lateness(demand, label.cycles), at, router));
            }
        }
        let back = std::iter::successors(Some(best.1), |&at| (routers[at] != start).then(|| labels[at].before));
        let mut path: Vec<_> = back.map(|at| routers[at]).collect();
        path.reverse();
        path.extend(onward(best.2));
        path
    }

    fn is_idle(&self, way: Way, demand: usize) -> bool {
        self.channel(way, self.problem.demands[demand].class).users == 0
    }
}
