//! A network in the making, with its cost kept up to date. A link or a turn exists while some demand takes it.

use super::problem::{FULL, Problem, Spot, Way};

/// Penalties, in prices of a link: for a port too many, a link that is twice full, and a cycle too late.
const PORT_PENALTY: i64 = 40;
const LOAD_PENALTY: i64 = 40;
const CYCLE_PENALTY: i64 = 20;

/// In one class, a link, or the way into or out of an endpoint.
#[derive(Clone, Debug, Default)]
pub struct Channel {
    pub users: u32,
    claims: [i64; 2],
    /// How many channels lead into it.
    feeders: usize,
    /// The channels that it leads to, each with the demands that take the turn.
    onward: Vec<(usize, u32)>,
    price: i64,
}

#[derive(Clone)]
pub struct Draft<'a> {
    pub problem: &'a Problem,
    /// The most that it may have.
    pub routers: usize,
    /// By endpoint, its router.
    pub homes: Vec<usize>,
    pub spots: Vec<Spot>,
    /// By demand, its routers. Empty while it is taken up.
    pub paths: Vec<Vec<usize>>,
    pub cost: i64,
    link_price: i64,
    channels: Vec<Channel>,
    /// By destination and router, the next router and the demands that go there. A routing table holds only one.
    tables: Vec<(usize, u32)>,
    /// By router, its inputs and its outputs.
    ports: Vec<[usize; 2]>,
    /// The demands that have a bound on their cycles.
    hurried: Vec<usize>,
}

impl<'a> Draft<'a> {
    pub fn new(problem: &'a Problem, routers: usize, homes: Vec<usize>, mut spots: Vec<Spot>) -> Self {
        spots.resize(routers, Spot::default());
        let ways = 2 * problem.endpoints + routers * routers;
        let mut draft = Self {
            problem,
            routers,
            homes,
            spots,
            paths: vec![Vec::new(); problem.demands.len()],
            cost: 0,
            link_price: problem.link_price(),
            channels: vec![Channel::default(); ways * problem.classes.len()],
            tables: vec![(0, 0); problem.endpoints * routers],
            ports: vec![[0; 2]; routers],
            hurried: (0..problem.demands.len()).filter(|&it| problem.demands[it].spare_cycles.is_some()).collect(),
        };
        (0..problem.endpoints).for_each(|endpoint| draft.add_ports([draft.homes[endpoint]; 2], 1));
        draft
    }

    fn number(&self, way: Way) -> usize {
        match way {
            Way::Link(from, to) => from * self.routers + to,
            Way::From(endpoint) => self.routers * self.routers + 2 * endpoint,
            Way::To(endpoint) => self.routers * self.routers + 2 * endpoint + 1,
        }
    }

    fn index(&self, way: Way, class: usize) -> usize {
        self.number(way) * self.problem.classes.len() + class
    }

    pub fn channel(&self, way: Way, class: usize) -> &Channel {
        &self.channels[self.index(way, class)]
    }

    fn has_link(&self, from: usize, to: usize) -> bool {
        (0..self.problem.classes.len()).any(|class| self.channel(Way::Link(from, to), class).users > 0)
    }

    pub fn is_used(&self, router: usize) -> bool {
        self.ports[router] != [0; 2]
    }

    pub fn keeps_port_limit(&self) -> bool {
        self.ports.iter().flatten().all(|&ports| ports <= self.problem.most_ports)
    }

    pub fn residents(&self, router: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.homes.len()).filter(move |&endpoint| self.homes[endpoint] == router)
    }

    /// Where the table of a router sends packets for an endpoint, if any pass.
    pub fn next_router(&self, router: usize, to: usize) -> Option<usize> {
        let (next, users) = self.tables[to * self.routers + router];
        (users > 0).then_some(next)
    }

    fn length(&self, way: Way) -> i64 {
        way.length(self.problem.floor.as_ref(), &self.spots, &self.homes)
    }

    pub fn stages(&self, from: usize, to: usize) -> usize {
        self.problem.floor.as_ref().map_or(0, |floor| floor.stages(self.length(Way::Link(from, to))))
    }

    /// Of a channel with so many turns into it and out of it.
    fn price(&self, way: Way, class: usize, [feeders, onward]: [usize; 2], claims: [i64; 2]) -> i64 {
        let prices = &self.problem.classes[class];
        let look_up = |list: &[i64], index: usize| list[index.min(list.len() - 1)];
        let wire = |price: i64| price * self.length(way) / 1000;
        match way {
            Way::From(_) => look_up(&prices.inputs[0], onward) + wire(prices.endpoint_wire),
            Way::To(_) => look_up(&prices.outputs[0], feeders) + wire(prices.endpoint_wire),
            Way::Link(from, to) => {
                let ports = look_up(&prices.outputs[1], feeders) + look_up(&prices.inputs[1], onward);
                ports + look_up(&prices.stages, self.stages(from, to)) + wire(prices.link_wire) + self.overload(claims)
            }
        }
    }

    fn overload(&self, claims: [i64; 2]) -> i64 {
        let excess = claims[0].max(claims[1]) - FULL;
        if excess > 0 { self.link_price * (2 + LOAD_PENALTY * excess / FULL) } else { 0 }
    }

    fn reprice(&mut self, way: Way, class: usize) {
        let index = self.index(way, class);
        let Channel { users, claims, feeders, ref onward, price: before } = self.channels[index];
        let price = if users == 0 { 0 } else { self.price(way, class, [feeders, onward.len()], claims) };
        self.channels[index].price = price;
        self.cost += price - before;
    }

    /// About what it would cost for a demand to go on from one way to the next, and to use the next.
    pub fn step_cost(&self, demand: usize, before: Way, way: Way) -> i64 {
        let demand = &self.problem.demands[demand];
        let prices = &self.problem.classes[demand.class];
        let (first, second) = (self.channel(before, demand.class), self.channel(way, demand.class));
        let is_new = first.onward.iter().all(|turn| turn.0 != self.number(way));
        let (inputs, turns) = (&prices.inputs[usize::from(before.is_link())], first.onward.len());
        let grows = is_new && turns > 0 && turns + 1 < inputs.len();
        let claims = [0, 1].map(|network| second.claims[network] + demand.claims[network]);
        let turns_of_second = [second.feeders + usize::from(is_new), second.onward.len().max(1)];
        let crowding = match way {
            Way::Link(from, to) if !self.has_link(from, to) => {
                let full = [self.ports[to][0], self.ports[from][1]].map(|ports| ports >= self.problem.most_ports);
                (i64::from(full[0]) + i64::from(full[1])) * PORT_PENALTY * self.link_price
            }
            _ => 0,
        };
        let at_input = if grows { inputs[turns + 1] - inputs[turns] } else { 0 };
        (self.price(way, demand.class, turns_of_second, claims) - second.price + at_input).max(0) + crowding
    }

    /// A quick lower bound of that, for a link.
    pub fn least_step_cost(&self, demand: usize, (from, to): (usize, usize)) -> i64 {
        let (class, way) = (self.problem.demands[demand].class, Way::Link(from, to));
        let prices = &self.problem.classes[class];
        let bare = || prices.inputs[1][1] + prices.link_wire * self.length(way) / 1000;
        if self.channel(way, class).users > 0 { 0 } else { bare() }
    }

    pub fn link_cycles(&self, from: usize, to: usize) -> usize {
        self.problem.cycles_per_hop + self.stages(from, to)
    }

    /// The penalty of a demand whose links take this long.
    pub fn lateness(&self, demand: usize, cycles: usize) -> i64 {
        let late = self.problem.demands[demand].spare_cycles.map_or(0, |spare| cycles.saturating_sub(spare));
        late as i64 * CYCLE_PENALTY * self.link_price
    }

    fn lateness_of_path(&self, demand: usize) -> i64 {
        self.lateness(demand, self.paths[demand].windows(2).map(|hop| self.link_cycles(hop[0], hop[1])).sum())
    }

    /// Changes the inputs of one router and the outputs of another.
    fn add_ports(&mut self, routers: [usize; 2], change: isize) {
        for (side, router) in routers.into_iter().enumerate() {
            let excess = |ports: usize| ports.saturating_sub(self.problem.most_ports) as i64;
            let before = self.ports[router][side];
            self.ports[router][side] = before.wrapping_add_signed(change);
            self.cost += (excess(self.ports[router][side]) - excess(before)) * PORT_PENALTY * self.link_price;
        }
    }

    /// The endpoint's demands must have been taken up.
    pub fn set_home(&mut self, endpoint: usize, router: usize) {
        self.add_ports([self.homes[endpoint]; 2], -1);
        self.homes[endpoint] = router;
        self.add_ports([router; 2], 1);
    }

    pub fn set_spot(&mut self, router: usize, spot: Spot) {
        let lateness = |draft: &Self| draft.hurried.iter().map(|&it| draft.lateness_of_path(it)).sum::<i64>();
        self.cost -= lateness(self);
        self.spots[router] = spot;
        self.cost += lateness(self);
        let links = (0..self.routers).flat_map(|other| [Way::Link(router, other), Way::Link(other, router)]);
        let ways: Vec<_> = self.residents(router).flat_map(|it| [Way::From(it), Way::To(it)]).chain(links).collect();
        for class in 0..self.problem.classes.len() {
            ways.iter().for_each(|&way| self.reprice(way, class));
        }
    }

    /// Gives whether it made a new turn between two links, which could close a cycle of waiting.
    pub fn lay(&mut self, demand: usize, path: Vec<usize>) -> bool {
        self.paths[demand] = path;
        self.count(demand, 1)
    }

    pub fn take_up(&mut self, demand: usize) -> Vec<usize> {
        if !self.paths[demand].is_empty() {
            self.count(demand, -1);
        }
        std::mem::take(&mut self.paths[demand])
    }

    fn count(&mut self, index: usize, sign: i32) -> bool {
        let (demand, routers) = (&self.problem.demands[index], self.paths[index].len());
        let (mut before, mut joins_links) = (None, false);
        self.cost += i64::from(sign) * demand.spare_cycles.map_or(0, |_| self.lateness_of_path(index));
        for step in 0..=routers {
            let way = match step {
                0 => Way::From(demand.from),
                _ if step == routers => Way::To(demand.to),
                _ => Way::Link(self.paths[index][step - 1], self.paths[index][step]),
            };
            let (own, number) = (self.index(way, demand.class), self.number(way));
            let had_link = matches!(way, Way::Link(from, to) if self.has_link(from, to));
            let channel = &mut self.channels[own];
            channel.users = channel.users.wrapping_add_signed(sign);
            (0..2).for_each(|network| channel.claims[network] += i64::from(sign) * demand.claims[network]);
            if let Way::Link(from, to) = way {
                let entry = &mut self.tables[demand.to * self.routers + from];
                *entry = (to, entry.1.wrapping_add_signed(sign));
                if had_link != self.has_link(from, to) {
                    self.add_ports([to, from], sign as isize);
                }
            }
            if let Some(before) = before.replace(way) {
                let at = self.index(before, demand.class);
                let change = count_turn(&mut self.channels[at].onward, number, sign);
                self.channels[own].feeders = self.channels[own].feeders.wrapping_add_signed(change);
                joins_links |= change > 0 && step > 1 && step < routers;
                self.reprice(before, demand.class);
            }
        }
        self.reprice(Way::To(demand.to), demand.class);
        joins_links
    }

    /// Whether a link of this path can come to wait for itself. The proof takes all classes together, so this does too.
    pub fn is_in_cycle(&self, path: &[usize]) -> bool {
        let (links, classes) = (self.routers * self.routers, self.problem.classes.len());
        let waits_for_itself = |hop: &[usize]| {
            let (start, mut done) = (self.number(Way::Link(hop[0], hop[1])), 0);
            let mut reached = vec![start];
            while let Some(&link) = reached.get(done) {
                for &(next, _) in self.channels[link * classes..][..classes].iter().flat_map(|it| &it.onward) {
                    if next == start {
                        return true;
                    }
                    reached.extend((next < links && !reached.contains(&next)).then_some(next));
                }
                done += 1;
            }
            false
        };
        path.windows(2).skip(1).any(waits_for_itself)
    }
}

/// Gives the change in the number of turns.
fn count_turn(onward: &mut Vec<(usize, u32)>, next: usize, sign: i32) -> isize {
    let Some(at) = onward.iter().position(|turn| turn.0 == next) else {
        onward.push((next, 1));
        return 1;
    };
    onward[at].1 = onward[at].1.wrapping_add_signed(sign);
    if onward[at].1 > 0 {
        return 0;
    }
    onward.swap_remove(at);
    -1
}
