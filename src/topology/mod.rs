//! Second stage: routers, one-way links between their ports, and endpoints.

mod all_to_all;
pub mod bus;
pub mod bypass;
mod custom;
mod faults;
mod grid;
mod placement;
mod pruning;
pub mod seating;
mod spidergon;
mod staged;
mod wiring;

pub use bypass::Bypass;
pub use grid::{Grid, axis_name, direction_name, express_name};
pub use placement::{floorplan, placement};
pub use spidergon::{ACROSS, CLOCKWISE, COUNTERCLOCKWISE};
pub use staged::Stages;

use crate::config::{Problem, TopologyKind, TopologySpec};

/// One port of one router.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PortId {
    pub router: usize,
    pub port: usize,
}

/// What a port is wired to, by id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peer {
    Endpoint(usize),
    Link(usize),
}

#[derive(Clone, Debug)]
pub struct Port {
    /// An identifier, unique among the router's inputs or outputs.
    pub name: String,
    /// What the routing program and the monitor call it. It is the port's place, unless others have been pruned.
    pub number: usize,
    pub peer: Peer,
}

/// Endpoint ports come first, in the order of their ids.
#[derive(Clone, Debug, Default)]
pub struct Router {
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
}

impl Router {
    pub fn output_named(&self, name: &str) -> Option<usize> {
        self.outputs.iter().position(|port| port.name == name)
    }

    /// The place of the output with this number.
    pub fn output_numbered(&self, number: usize) -> Option<usize> {
        let is_in_place = self.outputs.get(number).is_some_and(|port| port.number == number);
        if is_in_place { Some(number) } else { self.outputs.binary_search_by_key(&number, |port| port.number).ok() }
    }

    pub fn senders(&self) -> impl Iterator<Item = usize> {
        self.inputs.iter().filter_map(Port::endpoint)
    }

    pub fn receivers(&self) -> impl Iterator<Item = usize> {
        self.outputs.iter().filter_map(Port::endpoint)
    }

    pub fn links_in(&self) -> impl Iterator<Item = usize> {
        self.inputs.iter().filter_map(Port::link)
    }

    pub fn links_out(&self) -> impl Iterator<Item = usize> {
        self.outputs.iter().filter_map(Port::link)
    }
}

impl Port {
    pub fn endpoint(&self) -> Option<usize> {
        if let Peer::Endpoint(id) = self.peer { Some(id) } else { None }
    }

    pub fn link(&self) -> Option<usize> {
        if let Peer::Link(id) = self.peer { Some(id) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// Its id before any were pruned.
    pub number: usize,
    pub from: PortId,
    pub to: PortId,
}

/// Where an endpoint sends and receives; in a multistage network, at different routers.
/// A side that has been pruned keeps its router, and has no port.
#[derive(Clone, Copy, Debug)]
pub struct Endpoint {
    pub id: usize,
    pub injects: PortId,
    pub ejects: PortId,
}

/// A directed multigraph with numbered ports.
#[derive(Clone, Debug)]
pub struct Topology {
    pub spec: TopologySpec,
    pub routers: Vec<Router>,
    pub links: Vec<Link>,
    /// The endpoints that are attached, by rising id.
    pub endpoints: Vec<Endpoint>,
    /// The number of endpoint ids, which sets the width of the top module's ports.
    pub endpoint_ids: usize,
}

impl Topology {
    pub fn build(spec: &TopologySpec) -> Result<Self, Problem> {
        let mut wiring = match spec.kind {
            TopologyKind::Mesh | TopologyKind::Torus | TopologyKind::Ring => grid::wire(spec),
            TopologyKind::Spidergon => spidergon::wire(spec),
            TopologyKind::FullyConnected | TopologyKind::FlattenedButterfly => all_to_all::wire(spec),
            TopologyKind::Crossbar
            | TopologyKind::Butterfly
            | TopologyKind::Omega
            | TopologyKind::Benes
            | TopologyKind::FatTree => staged::wire(spec),
            TopologyKind::Bus => bus::wire(spec),
            TopologyKind::Custom => custom::wire(spec),
        };
        spec.unused_endpoints.iter().for_each(|&id| wiring.attachments[id] = None);
        wiring.remove(&spec.faults)?;
        wiring.prune();
        wiring.number_ports(spec)
    }

    /// The routers' coordinates, for a kind that has them. A ring or Spidergon has one axis.
    pub fn grid(&self) -> Grid {
        Grid::of(&self.spec)
    }

    /// By router, the routers that its links lead to.
    pub fn next_routers(&self) -> Vec<Vec<usize>> {
        let next = |router: &Router| router.links_out().map(|link| self.links[link].to.router).collect();
        self.routers.iter().map(next).collect()
    }

    /// The endpoint with this id, if it is attached.
    pub fn endpoint(&self, id: usize) -> Option<&Endpoint> {
        self.endpoints.binary_search_by_key(&id, |endpoint| endpoint.id).ok().map(|index| &self.endpoints[index])
    }

    /// The ids of the routers that are built.
    pub fn live_routers(&self) -> impl Iterator<Item = usize> {
        (0..self.routers.len()).filter(|&id| !self.routers[id].inputs.is_empty())
    }

    /// The bits of a mask of any router's outputs, by their numbers.
    pub fn most_outputs(&self) -> usize {
        self.routers.iter().filter_map(|router| Some(router.outputs.last()?.number + 1)).max().unwrap_or(0)
    }

    pub fn output_name(&self, port: PortId) -> &str {
        &self.routers[port.router].outputs[port.port].name
    }

    /// Such as `r1 east -> r2`.
    pub fn link_label(&self, link: usize) -> String {
        let Link { from, to, .. } = self.links[link];
        format!("r{} {} -> r{}", from.router, self.output_name(from), to.router)
    }

    /// Such as `4x4 mesh`.
    pub fn title(&self) -> String {
        let TopologySpec { kind, size, folded, one_way, express, faults, .. } = &self.spec;
        let axes: Vec<_> = size.iter().map(usize::to_string).collect();
        let name = format!("{}{}{kind}", if *folded { "folded " } else { "" }, if *one_way { "one-way " } else { "" });
        let shape = match axes.as_slice() {
            [] => "custom network".to_owned(),
            [radix, ..] if kind.is_staged() => format!("{radix}-ary {}-level {name}", axes.len()),
            [segments, each] if *kind == TopologyKind::Bus => format!("bus of {segments} segments of {each}"),
            [only] if kind.is_all_to_all() => format!("{name} network of {only}"),
            [only] => format!("{name} of {only}"),
            _ => format!("{} {name}", axes.join("x")),
        };
        let has_bypass = self.spec.bypassed_dies.is_some() && self.routers.len() > size.iter().product();
        let extras = [(express.is_some(), "express links"), (has_bypass, "a bypass"), (!faults.is_empty(), "faults")];
        let extras: Vec<_> = extras.into_iter().filter_map(|(is_on, words)| is_on.then_some(words)).collect();
        if extras.is_empty() { shape } else { format!("{shape} with {}", extras.join(" and ")) }
    }
}

/// Breadth-first distances in a graph of successor lists; `usize::MAX` where there is no path.
pub fn hops_from(successors: &[Vec<usize>], start: usize) -> Vec<usize> {
    let mut hops = vec![usize::MAX; successors.len()];
    hops[start] = 0;
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some(node) = queue.pop_front() {
        for &next in &successors[node] {
            if hops[next] == usize::MAX {
                hops[next] = hops[node] + 1;
                queue.push_back(next);
            }
        }
    }
    hops
}
