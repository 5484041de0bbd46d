//! The proof that every packet arrives: no dead end, no loop, and no cycle of waiting.

use super::cycle::order_or_cycle;
use super::dependencies::{Channel, Dependencies};
use super::rings::{order_rings, rings};
use super::walk::{Goal, Network, Paths};
use crate::config::{Lockstep, NetworkSpec};
use crate::topology::Topology;

/// A kind of packet, for messages. `origin` is an endpoint, or the waypoint of a second leg.
#[derive(Clone, Copy, Debug)]
pub struct Packet {
    pub origin: usize,
    pub goal: Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    DeadEnd,
    WrongEndpoint,
    Livelock,
}

/// A packet that may never arrive.
#[derive(Clone, Copy, Debug)]
pub struct Stray {
    pub packet: Packet,
    pub router: usize,
    pub fate: Fate,
}

/// A channel of a cycle, and a packet that holds it while waiting directly for the next.
#[derive(Clone, Copy, Debug)]
pub struct Wait {
    pub channel: Channel,
    pub packet: Option<Packet>,
}

#[derive(Debug)]
pub struct Proof {
    pub dependencies: Dependencies,
    /// The nodes of the graph in an order that all dependencies follow. Empty if there is a cycle.
    pub order: Vec<usize>,
    pub cycle: Vec<Wait>,
    /// The nodes of each ring that bubbles keep moving. Waits within one do not count.
    pub rings: Vec<Vec<usize>>,
    /// Virtual networks that each wait on the next at the endpoints, and the last on the first.
    pub network_cycle: Vec<usize>,
    /// One example for each goal that some packet misses.
    pub strays: Vec<Stray>,
    /// Some packet is offered more than one output.
    pub adaptive: bool,
    /// The routers set a cycle going again, so it is no fault.
    pub recovers: bool,
}

impl Proof {
    pub fn attempt(network: &Network, spec: &NetworkSpec) -> Self {
        let dependencies = Dependencies::new(network);
        let findings = network.map_walks(&network.goals(), |goal, paths| {
            dependencies.record(paths);
            let adaptive = (0..paths.decisions.len()).any(|decision| paths.steps(decision).len() > 1);
            (find_stray(network, goal, paths), adaptive)
        });
        let never_waits = spec.lockstep().is_some_and(Lockstep::never_waits);
        let successors = |node| if never_waits { Vec::new() } else { dependencies.successors(network.topology, node) };
        let rings = if spec.routing.uses_bubbles { rings(network.topology, &dependencies) } else { Vec::new() };
        let outcome = match rings.is_empty() {
            true => order_or_cycle(dependencies.node_count(), successors),
            false => order_rings(&rings, successors),
        };
        // Networks share no buffer, so a wait leads from one to another only at an endpoint.
        let awaited = |network| spec.stream.waits.iter().filter(|wait| wait.0 == network).map(|wait| wait.1).collect();
        let (order, cycle) = match outcome {
            Ok(order) => (order, vec![]),
            Err(nodes) => {
                (vec![], witnessed(network, nodes.into_iter().map(|node| dependencies.channel(node)).collect()))
            }
        };
        Self {
            dependencies,
            order,
            cycle,
            rings,
            network_cycle: order_or_cycle(spec.classes(), awaited).err().unwrap_or_default(),
            strays: findings.iter().filter_map(|finding| finding.0).collect(),
            adaptive: findings.iter().any(|finding| finding.1),
            recovers: spec.routing.recovery.is_some(),
        }
    }

    pub fn is_deadlock_free(&self) -> bool {
        self.cycle.is_empty() && self.network_cycle.is_empty()
    }

    pub fn holds(&self) -> bool {
        (self.recovers || self.cycle.is_empty()) && self.network_cycle.is_empty() && self.strays.is_empty()
    }
}

fn find_stray(network: &Network, goal: Goal, paths: &Paths) -> Option<Stray> {
    let stray = |decision: usize, fate| {
        let decision = &paths.decisions[decision];
        Stray { packet: Packet { origin: decision.origin, goal }, router: decision.router, fate }
    };
    let topology: &Topology = network.topology;
    for (index, decision) in paths.decisions.iter().enumerate() {
        let steps = paths.steps(index);
        let has_escape = steps.iter().any(|step| step.onward.is_none() || step.vcs & !network.program.shared_vcs != 0);
        if !has_escape && goal != Goal::Waypoint(decision.router) {
            return Some(stray(index, Fate::DeadEnd));
        }
        let receiver = |output: usize| topology.routers[decision.router].outputs[output].endpoint().map(Goal::Endpoint);
        if steps.iter().any(|step| step.onward.is_none() && receiver(step.output) != Some(goal)) {
            return Some(stray(index, Fate::WrongEndpoint));
        }
    }
    if paths.order.len() == paths.decisions.len() {
        return None;
    }
    let onward = |index| paths.steps(index).iter().filter_map(|step| Some(step.onward?.1.decision)).collect();
    Some(stray(order_or_cycle(paths.decisions.len(), onward).err()?[0], Fate::Livelock))
}

/// Walks again to find a packet for each link of the cycle, so that the first walk need keep none.
fn witnessed(network: &Network, cycle: Vec<Channel>) -> Vec<Wait> {
    let mut waits: Vec<_> = cycle.iter().map(|&channel| Wait { channel, packet: None }).collect();
    let mut places = vec![Vec::new(); network.topology.links.len()];
    cycle.iter().enumerate().for_each(|(place, channel)| places[channel.link].push(place));
    let mut walker = network.walker();
    for goal in network.goals() {
        let paths = walker.walk(goal);
        for (index, decision) in paths.decisions.iter().enumerate() {
            for (link, arrival) in paths.steps(index).iter().filter_map(|step| step.onward) {
                for &place in places[link].iter().filter(|&&place| arrival.vcs >> cycle[place].vc & 1 == 1) {
                    let next = cycle[(place + 1) % cycle.len()];
                    let mut onward = paths.steps(arrival.decision).iter().filter_map(|step| step.onward);
                    if onward.any(|(link, then)| link == next.link && then.vcs >> next.vc & 1 == 1) {
                        waits[place].packet.get_or_insert(Packet { origin: decision.origin, goal });
                    }
                }
            }
        }
        if waits.iter().all(|wait| wait.packet.is_some()) {
            break;
        }
    }
    waits
}
