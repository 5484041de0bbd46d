//! Where each instance of a module stands, and what its channels lead to.

use crate::sim::engine::layout::Node;
use crate::sim::engine::network::{Stepped, Wrapping};

/// What joins an outbox to an inbox, or either to the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Joint {
    Wire(usize),
    /// A lane from a part into the network, and one back.
    Entry(usize),
    Exit(usize),
    Agent(usize),
}

/// One instance of a module.
#[derive(Clone, Debug)]
pub struct Site {
    /// Which copy of which network it is in, counting through the system's networks. For a part, 0.
    pub member: usize,
    /// The router, the link, or the index among the part's places.
    pub id: usize,
    pub(super) pins: Vec<u32>,
    /// By clock, its domain.
    pub(super) domains: Vec<usize>,
    pub(super) inboxes: Vec<Joint>,
    pub(super) outboxes: Vec<Joint>,
}

/// By module, in the order of `modules`.
pub fn sites(wrapping: &Wrapping, modules: &[Stepped]) -> Vec<Vec<Site>> {
    let Wrapping { shell, domains, .. } = wrapping;
    let (parts, others) = modules.split_at(shell.parts.len());
    let places = parts.iter().map(|Stepped { part, shape, .. }| {
        let site = |(id, place): (usize, &crate::sim::Place)| {
            let lanes = |inner: fn(usize) -> Joint| {
                place.outer.iter().copied().map(Joint::Agent).chain(place.inner.iter().copied().map(inner)).collect()
            };
            let domains = place.clocks[..shape.clocks].iter().map(|clock| domains.of(clock)).collect();
            let (inboxes, outboxes) = (lanes(Joint::Exit), lanes(Joint::Entry));
            Site { member: 0, id, pins: place.pins.clone(), domains, inboxes, outboxes }
        };
        part.places.iter().enumerate().map(site).collect()
    });
    let [entry, exit]: [fn(usize) -> Joint; 2] =
        if parts.is_empty() { [Joint::Agent; 2] } else { [Joint::Entry, Joint::Exit] };
    let nodes = wrapping.layout().nodes().into_iter().zip(others).map(|(nodes, Stepped { shape, .. })| {
        let site = |Node { member, own_id, domains, lanes, wires_in, wires_out, pins, .. }| {
            let (senders, receivers) = lanes.split_at(shape.senders);
            let joints = |wires: Vec<usize>, lanes: &[usize], lane: fn(usize) -> Joint| {
                wires.into_iter().map(Joint::Wire).chain(lanes.iter().copied().map(lane)).collect()
            };
            let (inboxes, outboxes) = (joints(wires_in, senders, entry), joints(wires_out, receivers, exit));
            Site { member, id: own_id, pins, domains: domains[..shape.clocks].to_vec(), inboxes, outboxes }
        };
        nodes.into_iter().map(site).collect()
    });
    places.chain(nodes).collect()
}
