//! Follows every path that the routing program allows toward one goal.
//!
//! Packets with the same header at the same router are routed alike wherever they came from,
//! so a walk costs about one run of the program per router, not one per source and hop.

use crate::bits::{ones, set_bits};
use crate::config::Talks;
use crate::routing::{Circuit, HOP_HEADER, HOP_IN_PORT, INJECT_DEST, INJECT_RANDOM, Interpreter, RouteProgram};
use crate::topology::{Peer, PortId, Topology};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Endpoint(usize),
    /// The router where the first leg of a detour ends.
    Waypoint(usize),
}

/// A packet at a router's input.
#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub input: usize,
    pub vcs: u16,
    pub decision: usize,
}

/// Where a walk begins: an injection, or the second leg of a detour.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub arrival: Arrival,
    /// The sending endpoint, or the waypoint.
    pub origin: usize,
    /// The share of the origin's packets that start this way.
    pub share: f64,
}

/// A way out of a router.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub output: usize,
    pub vcs: u16,
    /// The link and what happens at its far end; `None` at an endpoint.
    pub onward: Option<(usize, Arrival)>,
}

/// One run of the program: a header at a router.
#[derive(Clone, Debug)]
pub struct Decision {
    pub router: usize,
    /// The origin of one packet that gets here.
    pub origin: usize,
    steps: std::ops::Range<usize>,
    /// The previous decision at the same router.
    sibling: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Paths {
    pub starts: Vec<Start>,
    pub decisions: Vec<Decision>,
    /// Decisions, each before all that it leads to. Those on or after a loop are left out.
    pub order: Vec<usize>,
    steps: Vec<Step>,
}

impl Paths {
    pub fn steps(&self, decision: usize) -> &[Step] {
        &self.steps[self.decisions[decision].steps.clone()]
    }

    /// Every arrival over a link, with that link.
    pub fn hops(&self) -> impl Iterator<Item = (usize, Arrival)> {
        self.steps.iter().filter_map(|step| step.onward)
    }

    pub fn arrivals(&self) -> impl Iterator<Item = Arrival> {
        self.starts.iter().map(|start| start.arrival).chain(self.hops().map(|hop| hop.1))
    }

    fn sort(&mut self, waiting: &mut Vec<u32>) {
        waiting.clear();
        waiting.resize(self.decisions.len(), 0);
        self.hops().for_each(|(_, arrival)| waiting[arrival.decision] += 1);
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend((0..waiting.len()).filter(|&decision| waiting[decision] == 0));
        let mut done = 0;
        while let Some(&decision) = order.get(done) {
            for (_, arrival) in self.steps(decision).iter().filter_map(|step| step.onward) {
                waiting[arrival.decision] -= 1;
                if waiting[arrival.decision] == 0 {
                    order.push(arrival.decision);
                }
            }
            done += 1;
        }
        self.order = order;
    }
}

/// A topology with its compiled program, shared by the walkers of all threads.
pub struct Network<'a> {
    pub topology: &'a Topology,
    pub program: &'a RouteProgram,
    talks: Option<&'a Talks>,
    injection: Circuit,
    hop: Circuit,
    /// By router, the inputs and VCs on which a first leg can end there.
    joins: Vec<Vec<(usize, u16)>>,
}

impl<'a> Network<'a> {
    pub fn new(topology: &'a Topology, program: &'a RouteProgram, talks: Option<&'a Talks>) -> Self {
        let routers: Vec<_> = (0..topology.routers.len()).collect();
        let thresholds = program.coins.iter().map(|coin| coin.threshold.clone());
        let mut network = Self {
            topology,
            program,
            talks,
            injection: program.injection_circuit(&routers, thresholds),
            hop: program.hop_circuit(&routers, topology.most_outputs()),
            joins: Vec::new(),
        };
        let waypoints: Vec<_> = network.goals().into_iter().filter(|goal| matches!(goal, Goal::Waypoint(_))).collect();
        network.joins = network.map_walks(&waypoints, |goal, paths| {
            let at_goal = |arrival: &Arrival| goal == Goal::Waypoint(paths.decisions[arrival.decision].router);
            let mut joins: Vec<_> = paths.arrivals().filter(at_goal).map(|a| (a.input, a.vcs)).collect();
            joins.sort_unstable();
            joins.dedup();
            joins
        });
        network
    }

    /// The goals whose walks together cover every path.
    pub fn goals(&self) -> Vec<Goal> {
        let waypoints = if self.program.detour.is_some() { self.topology.routers.len() } else { 0 };
        let endpoints = self.topology.endpoints.iter().map(|endpoint| Goal::Endpoint(endpoint.id));
        (0..waypoints).map(Goal::Waypoint).chain(endpoints).collect()
    }

    /// Walks toward each goal, on all cores.
    pub fn map_walks<T: Send>(&self, goals: &[Goal], visit: impl Fn(Goal, &Paths) -> T + Sync) -> Vec<T> {
        use rayon::prelude::*;
        goals.par_iter().map_init(|| self.walker(), |walker, &goal| visit(goal, walker.walk(goal))).collect()
    }

    pub fn walker(&self) -> Walker<'_> {
        Walker {
            network: self,
            injection: self.injection.interpreter(),
            hop: self.hop.interpreter(),
            reads_in_port: self.hop.reads_input(HOP_IN_PORT),
            paths: Paths::default(),
            keys: Vec::new(),
            key: vec![0; HOP_HEADER + self.program.header.len()],
            latest_at: vec![None; self.topology.routers.len()],
            scratch: Vec::new(),
        }
    }
}

pub struct Walker<'a> {
    network: &'a Network<'a>,
    injection: Interpreter<'a>,
    hop: Interpreter<'a>,
    reads_in_port: bool,
    paths: Paths,
    /// The program's inputs for each decision, end to end, and for the packet in hand.
    keys: Vec<u64>,
    key: Vec<u64>,
    latest_at: Vec<Option<usize>>,
    scratch: Vec<u32>,
}

impl Walker<'_> {
    pub fn walk(&mut self, goal: Goal) -> &Paths {
        self.paths.starts.clear();
        self.paths.decisions.clear();
        self.paths.steps.clear();
        self.keys.clear();
        self.latest_at.fill(None);
        match goal {
            Goal::Endpoint(dest) if self.network.program.detour.is_some() => self.start_second_legs(dest),
            _ => self.start_injections(goal),
        }
        let mut next = 0;
        while next < self.paths.decisions.len() {
            if goal != Goal::Waypoint(self.paths.decisions[next].router) {
                self.decide(next);
            }
            next += 1;
        }
        self.paths.sort(&mut self.scratch);
        &self.paths
    }

    fn start_injections(&mut self, goal: Goal) {
        let Network { topology, program, injection, talks, .. } = self.network;
        let fields = program.header.len();
        let mut inputs = vec![0; INJECT_RANDOM + program.random_widths.len()];
        if let Goal::Endpoint(dest) = goal {
            inputs[INJECT_DEST] = dest as u64;
        }
        let varies = injection.depends_on_router();
        for flips in 0..1u64 << program.coins.len() {
            let is_heads = |coin: usize| flips >> coin & 1 == 1;
            for (index, coin) in program.coins.iter().enumerate() {
                inputs[coin.input] = if is_heads(index) { 0 } else { ones(coin.width) };
            }
            for (index, source) in topology.endpoints.iter().enumerate() {
                if varies || index == 0 {
                    self.inject(source.injects.router, &inputs);
                    if let Goal::Waypoint(waypoint) = goal {
                        self.aim_at(waypoint);
                    }
                }
                let share: f64 = (program.coins.iter().enumerate())
                    .map(|(index, coin)| {
                        let heads = self.injection.output(fields + 2 + index) as f64 / (1u64 << coin.width) as f64;
                        if is_heads(index) { heads } else { 1.0 - heads }
                    })
                    .product();
                let is_sent = match (talks, goal) {
                    (Some(talks), Goal::Endpoint(dest)) => talks.contains(&(source.id, dest)),
                    (Some(talks), Goal::Waypoint(_)) => {
                        talks.range((source.id, 0)..(source.id + 1, 0)).next().is_some()
                    }
                    (None, _) => true,
                };
                if share > 0.0 && is_sent {
                    let arrival = self.arrive(source.injects, self.injection.output(fields) as u16, source.id);
                    self.paths.starts.push(Start { arrival, origin: source.id, share });
                }
            }
        }
    }

    fn start_second_legs(&mut self, dest: usize) {
        if self.network.talks.is_some_and(|talks| talks.iter().all(|pair| pair.1 != dest)) {
            return;
        }
        let mut inputs = vec![0; INJECT_RANDOM + self.network.program.random_widths.len()];
        inputs[INJECT_DEST] = dest as u64;
        for (router, joins) in self.network.joins.iter().enumerate() {
            self.inject(router, &inputs);
            self.aim_at(router);
            for &(port, vcs) in joins {
                let arrival = self.arrive(PortId { router, port }, vcs, router);
                self.paths.starts.push(Start { arrival, origin: router, share: 1.0 / joins.len() as f64 });
            }
        }
    }

    fn inject(&mut self, router: usize, inputs: &[u64]) {
        self.injection.run(router, inputs);
        for (field, value) in self.key[HOP_HEADER..].iter_mut().enumerate() {
            *value = self.injection.output(field);
        }
    }

    fn aim_at(&mut self, waypoint: usize) {
        let grid = self.network.topology.grid();
        for axis in self.network.program.detour.iter().flat_map(|detour| &detour.axes) {
            self.key[HOP_HEADER + axis.field] = grid.coordinate(waypoint, axis.axis) as u64;
        }
    }

    /// Brings the packet in hand to an input, and finds or adds its decision.
    fn arrive(&mut self, at: PortId, vcs: u16, origin: usize) -> Arrival {
        let number = || self.network.topology.routers[at.router].inputs[at.port].number as u64;
        self.key[HOP_IN_PORT] = if self.reads_in_port { number() } else { 0 };
        let length = self.key.len();
        let mut candidate = self.latest_at[at.router];
        while let Some(decision) = candidate {
            if self.keys[decision * length..][..length].iter().eq(&self.key) {
                return Arrival { input: at.port, vcs, decision };
            }
            candidate = self.paths.decisions[decision].sibling;
        }
        let decision = self.paths.decisions.len();
        let sibling = self.latest_at[at.router].replace(decision);
        self.paths.decisions.push(Decision { router: at.router, origin, steps: 0..0, sibling });
        self.keys.extend_from_slice(&self.key);
        Arrival { input: at.port, vcs, decision }
    }

    fn decide(&mut self, decision: usize) {
        let Network { topology, program, .. } = self.network;
        let Decision { router, origin, .. } = self.paths.decisions[decision];
        let (length, fields) = (self.key.len(), program.header.len());
        self.hop.run(router, &self.keys[decision * length..][..length]);
        for (field, value) in self.key[HOP_HEADER..].iter_mut().enumerate() {
            *value = self.hop.output(field);
        }
        let (here, outputs) = (&topology.routers[router], &topology.routers[router].outputs);
        let first = self.paths.steps.len();
        for choice in 0..program.choices.len() {
            let ports = self.hop.output(fields + 2 * choice);
            let vcs = self.hop.output(fields + 2 * choice + 1) as u16;
            for output in set_bits(ports).filter(|_| vcs != 0).filter_map(|number| here.output_numbered(number)) {
                let onward = match outputs[output].peer {
                    Peer::Link(link) => Some((link, self.arrive(topology.links[link].to, vcs, origin))),
                    Peer::Endpoint(_) => None,
                };
                self.paths.steps.push(Step { output, vcs, onward });
            }
        }
        self.paths.decisions[decision].steps = first..self.paths.steps.len();
    }
}
