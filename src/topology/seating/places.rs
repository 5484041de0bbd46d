//! The places of a topology where an endpoint can sit, and the hops between them.

use crate::config::{Code, Problem, excerpt};
use crate::topology::{Endpoint, Topology, hops_from};

/// A search looks at no more places than this, or than it has endpoints.
const USUAL_PLACES: usize = 1024;
const NEIGHBOURS: usize = 12;
/// The hops between places that no path joins.
pub const NO_PATH: u16 = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Places {
    /// By place, the topology's id of that endpoint, and the router where it sends.
    pub ids: Vec<usize>,
    pub routers: Vec<usize>,
    /// By sending place, then receiving place.
    hops: Vec<u16>,
    /// By place, the nearest others.
    pub(super) near: Vec<Vec<usize>>,
}

impl Places {
    /// A very large topology offers only its middle, and the `wanted` routers.
    pub fn of(topology: &Topology, endpoints: usize, wanted: &[usize]) -> Self {
        let (next_routers, mut kept) = (topology.next_routers(), topology.endpoints.clone());
        if kept.len() > USUAL_PLACES.max(endpoints) {
            let from_middle = hops_from(&next_routers, kept[kept.len() / 2].injects.router);
            kept.sort_by_key(|it| (!wanted.contains(&it.injects.router), from_middle[it.ejects.router]));
            let at_wanted = kept.iter().take_while(|it| wanted.contains(&it.injects.router)).count();
            kept.truncate(USUAL_PLACES.max(endpoints + at_wanted));
            kept.sort_by_key(|it| it.id);
        }
        let row = |from: &Endpoint| {
            let hops = hops_from(&next_routers, from.injects.router);
            kept.iter().map(move |to| hops[to.ejects.router].min(NO_PATH.into()) as u16)
        };
        let (ids, routers) = kept.iter().map(|it| (it.id, it.injects.router)).unzip();
        Self::new(ids, routers, kept.iter().flat_map(row).collect())
    }

    /// The same places, with the hops of a routing that may not take the shortest paths.
    pub fn with_hops(self, hops: impl Fn(usize, usize) -> usize) -> Self {
        let count = self.count();
        let hops = (0..count * count).map(|pair| hops(pair / count, pair % count).min(NO_PATH.into()) as u16);
        Self::new(self.ids, self.routers, hops.collect())
    }

    fn new(ids: Vec<usize>, routers: Vec<usize>, hops: Vec<u16>) -> Self {
        let nearest = |(place, row): (usize, &[u16])| {
            let mut others: Vec<_> = (0..row.len()).filter(|&other| other != place).collect();
            if others.len() > NEIGHBOURS {
                others.select_nth_unstable_by_key(NEIGHBOURS, |&other| (row[other], other));
                others.truncate(NEIGHBOURS);
                others.sort_unstable();
            }
            others.to_vec()
        };
        Self { near: hops.chunks(ids.len().max(1)).enumerate().map(nearest).collect(), ids, routers, hops }
    }

    pub fn count(&self) -> usize {
        self.ids.len()
    }

    pub fn hops(&self, from: usize, to: usize) -> f64 {
        f64::from(self.hops[from * self.ids.len() + to])
    }

    /// Why an endpoint cannot have the router that a key wishes for.
    pub fn refusal(&self, key: &'static str, name: &str, router: usize) -> Problem {
        let why = if self.routers.contains(&router) { "is full" } else { "is not there, or takes no endpoints" };
        let message = format!("`{}` cannot go on router {router}, which {why}", excerpt(name));
        Problem::new(key, Code::Conflict, message, "choose another router")
    }

    /// A place of its own for each endpoint that wishes for a router. The error is the first that finds none.
    pub fn pin(&self, wishes: &[Option<usize>]) -> Result<Vec<Option<usize>>, usize> {
        let mut is_taken = vec![false; self.count()];
        let mut take = |router| {
            let place = (0..self.count()).find(|&place| self.routers[place] == router && !is_taken[place])?;
            is_taken[place] = true;
            Some(place)
        };
        wishes.iter().enumerate().map(|(index, wish)| wish.map(|at| take(at).ok_or(index)).transpose()).collect()
    }
}
