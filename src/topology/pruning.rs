//! A graph without the ports and links that no packet uses.

use super::{Endpoint, Link, Peer, Port, PortId, Router, Topology};

const NO_PORT: usize = usize::MAX;

impl Topology {
    /// Keeps the ports that have a turn from an input to an output, and the links between those.
    pub fn pruned(&self, has_turn: impl Fn(PortId, usize) -> bool) -> Self {
        let prune = |(router, ports): (usize, &Router)| {
            let turns = |input: &Port, output: &Port| has_turn(PortId { router, port: input.number }, output.number);
            Router {
                inputs: ports.inputs.iter().filter(|i| ports.outputs.iter().any(|o| turns(i, o))).cloned().collect(),
                outputs: ports.outputs.iter().filter(|o| ports.inputs.iter().any(|i| turns(i, o))).cloned().collect(),
            }
        };
        let mut routers: Vec<_> = self.routers.iter().enumerate().map(prune).collect();
        let moved = |at: PortId, side: fn(&Router) -> &[Port]| PortId {
            port: side(&routers[at.router]).iter().position(|port| port.number == at.port).unwrap_or(NO_PORT),
            ..at
        };
        let (input, output) = (|at| moved(at, |it| &it.inputs), |at| moved(at, |it| &it.outputs));
        let links = self.links.iter().map(|link| Link { from: output(link.from), to: input(link.to), ..*link });
        let links: Vec<_> = links.filter(|link| link.from.port != NO_PORT && link.to.port != NO_PORT).collect();
        let endpoint = |end: &Endpoint| Endpoint { injects: input(end.injects), ejects: output(end.ejects), ..*end };
        let endpoints = self.endpoints.iter().map(endpoint).collect();
        for (id, link) in links.iter().enumerate() {
            routers[link.from.router].outputs[link.from.port].peer = Peer::Link(id);
            routers[link.to.router].inputs[link.to.port].peer = Peer::Link(id);
        }
        Self { spec: self.spec.clone(), routers, links, endpoints, endpoint_ids: self.endpoint_ids }
    }

    /// The id of the link that had this one before any were pruned. It must have been kept.
    pub fn link_numbered(&self, number: usize) -> usize {
        self.links.partition_point(|link| link.number < number)
    }

    pub fn sends(&self, id: usize) -> bool {
        self.endpoint(id).is_some_and(|endpoint| endpoint.injects.port != NO_PORT)
    }

    pub fn receives(&self, id: usize) -> bool {
        self.endpoint(id).is_some_and(|endpoint| endpoint.ejects.port != NO_PORT)
    }
}
