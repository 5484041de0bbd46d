//! What each kind of topology describes: who is joined to whom, before ports are numbered.

use super::{Endpoint, Link, Peer, Port, PortId, Router, Topology};
use crate::config::{Code, Problem, TopologySpec, limits};

/// A router, and the name of its port.
pub type End = (usize, String);

#[derive(Debug, Default)]
pub struct Wiring {
    pub(super) routers: usize,
    pub(super) links: Vec<(End, End)>,
    /// By endpoint id, the routers where it injects and ejects; `None` once removed.
    pub(super) attachments: Vec<Option<(usize, usize)>>,
}

impl Wiring {
    pub fn new(routers: usize) -> Self {
        Self { routers, ..Self::default() }
    }

    /// Gives every router `concentration` endpoints.
    pub fn direct(routers: usize, concentration: usize) -> Self {
        let mut wiring = Self::new(routers);
        (0..routers * concentration).for_each(|id| wiring.attach(id / concentration, id / concentration));
        wiring
    }

    /// Adds the next endpoint.
    pub fn attach(&mut self, injects: usize, ejects: usize) {
        self.attachments.push(Some((injects, ejects)));
    }

    pub fn one_way(&mut self, from: End, to: End) {
        self.links.push((from, to));
    }

    pub fn two_way(&mut self, a: End, b: End) {
        self.links.extend([(a.clone(), b.clone()), (b, a)]);
    }

    pub fn number_ports(self, spec: &TopologySpec) -> Result<Topology, Problem> {
        let mut routers = vec![Router::default(); self.routers];
        let mut endpoints = Vec::new();
        let local = |ports: &[Port]| format!("local{}", ports.len());
        for (id, (injects, ejects)) in self.attachments.iter().enumerate().filter_map(|(id, ends)| Some((id, (*ends)?)))
        {
            let (name_in, name_out) = (local(&routers[injects].inputs), local(&routers[ejects].outputs));
            endpoints.push(Endpoint {
                id,
                injects: add_port(&mut routers[injects].inputs, (injects, name_in), Peer::Endpoint(id)),
                ejects: add_port(&mut routers[ejects].outputs, (ejects, name_out), Peer::Endpoint(id)),
            });
        }

        // Inputs follow the order of the outputs with the same names, so port n faces one way.
        let mut sources = Vec::new();
        let mut arrivals = Vec::new();
        for (id, (from, to)) in self.links.into_iter().enumerate() {
            sources.push(add_port(&mut routers[from.0].outputs, from, Peer::Link(id)));
            arrivals.push((id, to));
        }
        check_port_count(&routers, spec, |router| router.outputs.len())?;
        arrivals.sort_by_cached_key(|(_, to)| routers[to.0].output_named(&to.1));
        let mut links: Vec<_> =
            sources.into_iter().enumerate().map(|(number, from)| Link { number, from, to: from }).collect();
        for (id, to) in arrivals {
            links[id].to = add_port(&mut routers[to.0].inputs, to, Peer::Link(id));
        }
        check_port_count(&routers, spec, |router| router.inputs.len())?;
        Ok(Topology { spec: spec.clone(), routers, links, endpoints, endpoint_ids: self.attachments.len() })
    }
}

fn add_port(ports: &mut Vec<Port>, (router, name): End, peer: Peer) -> PortId {
    ports.push(Port { name, number: ports.len(), peer });
    PortId { router, port: ports.len() - 1 }
}

fn check_port_count(routers: &[Router], spec: &TopologySpec, ports: fn(&Router) -> usize) -> Result<(), Problem> {
    let Some(id) = routers.iter().position(|router| ports(router) > limits::PORTS) else {
        return Ok(());
    };
    Err(Problem::new(
        match spec.concentration {
            _ if spec.is_placed() => "topology.endpoints",
            1 => "topology.links",
            _ => "topology.concentration",
        },
        Code::OutOfRange,
        format!("router {id} would have {} ports, beyond the limit of {}", ports(&routers[id]), limits::PORTS),
        "give it fewer endpoints or links",
    ))
}
