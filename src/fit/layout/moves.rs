//! The changes that the search tries. Each takes up some demands, moves endpoints or routers, and lays them again.

use fastrand::Rng;

use super::draft::Draft;
use super::paths::Bias;
use super::problem::Spot;

#[derive(Default)]
pub struct Move {
    demands: Vec<usize>,
    /// Endpoints with their new routers.
    homes: Vec<(usize, usize)>,
    spots: Vec<(usize, Spot)>,
    bias: Bias,
}

/// What a move replaced.
struct Undo {
    paths: Vec<(usize, Vec<usize>)>,
    homes: Vec<(usize, usize)>,
    spots: Vec<(usize, Spot)>,
}

pub struct Mover<'a> {
    pub draft: Draft<'a>,
    pub random: Rng,
    /// How many demands have been laid, and moves tried.
    pub work: usize,
    /// By endpoint.
    demands: Vec<Vec<usize>>,
}

impl<'a> Mover<'a> {
    /// Lays all the demands of a draft that has none.
    pub fn new(draft: Draft<'a>, random: Rng) -> Self {
        let mut demands = vec![Vec::new(); draft.problem.endpoints];
        for (index, demand) in draft.problem.demands.iter().enumerate() {
            demands[demand.from].push(index);
            demands[demand.to].extend((demand.to != demand.from).then_some(index));
        }
        let mut mover = Self { draft, random, work: 0, demands };
        mover.apply(Move { demands: (0..mover.draft.paths.len()).collect(), ..Move::default() }, i64::MAX);
        mover
    }

    /// `None` if the move that was drawn cannot be made.
    pub fn propose(&mut self) -> Option<Move> {
        self.work += 1;
        let endpoint = self.random.usize(..self.draft.homes.len());
        let demand = self.random.usize(..self.draft.paths.len());
        match self.random.u8(..100) {
            0..42 => self.tempting_router(endpoint).and_then(|router| self.rehome(vec![(endpoint, router)])),
            42..50 => self.swap(endpoint),
            50..52 => self.merge(endpoint),
            52..55 => self.split(endpoint),
            55..63 => self.close_link(demand),
            63..67 => self.open_link(demand),
            67..85 => {
                let to = self.draft.problem.demands[demand].to;
                let is_to = |it: &usize| self.draft.problem.demands[*it].to == to && self.draft.paths[*it].len() > 1;
                Some(Move { demands: self.demands[to].iter().copied().filter(is_to).collect(), ..Move::default() })
            }
            _ => self.nudge(demand),
        }
    }

    fn partner(&mut self, endpoint: usize) -> Option<usize> {
        let demand = &self.draft.problem.demands[*self.random.choice(&self.demands[endpoint])?];
        Some(if demand.from == endpoint { demand.to } else { demand.from })
    }

    fn spare_router(&self) -> Option<usize> {
        (0..self.draft.routers).find(|&router| !self.draft.is_used(router))
    }

    fn any_router(&mut self) -> Option<usize> {
        let used: Vec<_> = (0..self.draft.routers).filter(|&router| self.draft.is_used(router)).collect();
        if self.random.u8(..8) == 0 { self.spare_router() } else { self.random.choice(used) }
    }

    fn tempting_router(&mut self, endpoint: usize) -> Option<usize> {
        let router = match self.partner(endpoint).filter(|_| self.random.bool()) {
            Some(partner) => self.draft.homes[partner],
            None => self.any_router()?,
        };
        (router != self.draft.homes[endpoint]).then_some(router)
    }

    /// Each router that gains an endpoint shifts as far as it must to reach all that it then has.
    fn rehome(&self, mut homes: Vec<(usize, usize)>) -> Option<Move> {
        let twins: Vec<_> = homes.iter().filter_map(|home| Some((self.draft.problem.twin(home.0)?, home.1))).collect();
        homes.extend(twins);
        let mut spots: Vec<(usize, Spot)> = Vec::new();
        for &(endpoint, router) in &homes {
            let Some(floor) = self.draft.problem.floor.as_ref().filter(|_| spots.iter().all(|it| it.0 != router))
            else {
                continue;
            };
            let staying = self.draft.residents(router).filter(|&it| homes.iter().all(|home| home.0 != it));
            let coming = homes.iter().filter(|home| home.1 == router).map(|home| home.0);
            let wish = if self.draft.is_used(router) { self.draft.spots[router] } else { floor.spots[endpoint] };
            spots.push((router, floor.within_reach(staying.chain(coming), wish)?));
        }
        spots.retain(|&(router, spot)| spot != self.draft.spots[router]);
        let demands = homes.iter().flat_map(|home| &self.demands[home.0]).copied().collect();
        Some(Move { demands, homes, spots, bias: Bias::default() })
    }

    fn swap(&mut self, endpoint: usize) -> Option<Move> {
        let router = self.tempting_router(endpoint)?;
        let other = self.random.choice(self.draft.residents(router).collect::<Vec<_>>())?;
        self.rehome(vec![(endpoint, router), (other, self.draft.homes[endpoint])])
    }

    fn passing(&self, takes: impl Fn(&[usize]) -> bool) -> impl Iterator<Item = usize> {
        (0..self.draft.paths.len()).filter(move |&demand| self.draft.paths[demand].windows(2).any(&takes))
    }

    fn merge(&mut self, endpoint: usize) -> Option<Move> {
        let (from, to) = (self.draft.homes[endpoint], self.tempting_router(endpoint)?);
        let mut merged = self.rehome(self.draft.residents(from).map(|it| (it, to)).collect())?;
        merged.demands.extend(self.passing(|hop| hop[0] == from));
        Some(merged)
    }

    /// Gives a new router to some neighbours of an endpoint: those nearest, those lightest, or those that it talks to.
    fn split(&mut self, endpoint: usize) -> Option<Move> {
        let (home, router, problem) = (self.draft.homes[endpoint], self.spare_router()?, self.draft.problem);
        let mut leaving: Vec<_> = self.draft.residents(home).collect();
        let count = self.random.usize(1..=leaving.len().div_ceil(2) + leaving.len() / 4);
        let load = |it: usize| self.demands[it].iter().flat_map(|&demand| problem.demands[demand].claims).sum::<i64>();
        match (self.random.u8(..3), &problem.floor) {
            (0, Some(floor)) => leaving.sort_by_key(|&it| floor.spots[it].distance(floor.spots[endpoint])),
            (1, _) => leaving.sort_by_cached_key(|&it| load(it)),
            _ => {
                leaving = vec![endpoint];
                for _ in 0..4 * count {
                    let known = leaving[self.random.usize(..leaving.len())];
                    let found = self.partner(known).filter(|it| self.draft.homes[*it] == home && !leaving.contains(it));
                    leaving.extend(found);
                }
            }
        }
        self.rehome(leaving.into_iter().take(count).map(|it| (it, router)).collect())
    }

    fn hop_of(&mut self, demand: usize) -> Option<(usize, usize)> {
        self.random.choice(self.draft.paths[demand].windows(2)).map(|hop| (hop[0], hop[1]))
    }

    fn close_link(&mut self, demand: usize) -> Option<Move> {
        let link = self.hop_of(demand)?;
        let demands = self.passing(|hop| (hop[0], hop[1]) == link).collect();
        Some(Move { demands, bias: Bias { closed_link: Some(link), free_link: None }, ..Move::default() })
    }

    /// No demand would pay for a link that only several together make worth having, so one is offered for nothing.
    fn open_link(&mut self, demand: usize) -> Option<Move> {
        let ((from, to), other, side) = (self.hop_of(demand)?, self.any_router()?, self.random.usize(..2));
        let (own, link) = if side == 0 { (from, (from, other)) } else { (to, (other, to)) };
        let between = Spot([0, 1].map(|axis| (self.draft.spots[from].0[axis] + self.draft.spots[to].0[axis]) / 2));
        (other != own).then(|| Move {
            demands: self.passing(|hop| hop[side] == own).collect(),
            homes: Vec::new(),
            spots: Vec::from_iter((!self.draft.is_used(other)).then_some((other, between))),
            bias: Bias { free_link: Some(link), closed_link: None },
        })
    }

    /// Shifts a router of a demand's path toward what is before it or after it there.
    fn nudge(&mut self, demand: usize) -> Option<Move> {
        let (floor, path) = (self.draft.problem.floor.as_ref()?, &self.draft.paths[demand]);
        let (ends, at) = (&self.draft.problem.demands[demand], self.random.usize(..path.len()));
        let (next, end) = if self.random.bool() { (at + 1, ends.to) } else { (at.wrapping_sub(1), ends.from) };
        let (x, y) = self.draft.spots[path[at]].millimetres();
        let target = path.get(next).map_or(floor.spots[end], |&router| self.draft.spots[router]).millimetres();
        let mut share = || [0.0, 0.0, 1.0, self.random.f64(), self.random.f64().powi(3)][self.random.usize(..5)];
        let wish = Spot::at((x + share() * (target.0 - x), y + share() * (target.1 - y)));
        let spot = floor.within_reach(self.draft.residents(path[at]), wish)?;
        Some(Move { spots: vec![(path[at], spot)], ..Move::default() })
    }

    /// Makes the move, unless the cost would then be more than `most`.
    pub fn apply(&mut self, Move { mut demands, homes, spots, bias }: Move, most: i64) {
        demands.sort_unstable();
        demands.dedup();
        self.random.shuffle(&mut demands);
        self.work += demands.len();
        let draft = &mut self.draft;
        let undo = Undo {
            homes: homes.iter().map(|home| (home.0, draft.homes[home.0])).collect(),
            spots: spots.iter().map(|spot| (spot.0, draft.spots[spot.0])).collect(),
            paths: demands.iter().map(|&demand| (demand, draft.take_up(demand))).collect(),
        };
        homes.into_iter().for_each(|(endpoint, router)| draft.set_home(endpoint, router));
        spots.into_iter().for_each(|(router, spot)| draft.set_spot(router, spot));
        let is_offered = |router| bias.free_link.is_some_and(|link| link.0 == router || link.1 == router);
        let routers: Vec<_> = (0..draft.routers).filter(|&it| draft.is_used(it) || is_offered(it)).collect();
        for demand in demands {
            if draft.cost <= most {
                draft.route(demand, &routers, bias);
            }
        }
        if draft.cost > most {
            self.undo(undo);
        }
    }

    fn undo(&mut self, Undo { paths, homes, spots }: Undo) {
        paths.iter().for_each(|path| drop(self.draft.take_up(path.0)));
        homes.into_iter().for_each(|(endpoint, router)| self.draft.set_home(endpoint, router));
        spots.into_iter().for_each(|(router, spot)| self.draft.set_spot(router, spot));
        paths.into_iter().for_each(|(demand, path)| _ = self.draft.lay(demand, path));
    }
}
