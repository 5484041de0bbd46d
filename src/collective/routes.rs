//! The way that a message takes, and what it costs in an empty network.

use std::sync::OnceLock;

use crate::analysis::collective_tree::CollectiveTree;
use crate::analysis::{Goal, Network};
use crate::design::Design;
use crate::topology::hops_from;

/// The bits that number a packet where packets may overtake one another.
pub const TAG_BITS: usize = 16;

/// The routes toward one endpoint, as the first choice at each router.
struct Toward {
    /// By sending endpoint, its first decision.
    starts: Vec<usize>,
    /// By decision, its link and the next decision.
    onward: Vec<Option<(u32, u32)>>,
}

pub struct Routes<'a> {
    pub design: &'a Design,
    network: Network<'a>,
    toward: Vec<OnceLock<Toward>>,
    next_routers: Vec<Vec<usize>>,
    distances: Vec<OnceLock<Vec<usize>>>,
}

impl<'a> Routes<'a> {
    pub fn new(design: &'a Design) -> Self {
        let topology = &design.analysis.topology;
        Self {
            design,
            network: design.analysis.network(),
            toward: (0..topology.endpoint_ids).map(|_| OnceLock::new()).collect(),
            next_routers: topology.next_routers(),
            distances: vec![OnceLock::new(); topology.routers.len()],
        }
    }

    /// Whether `links` is the only way that a packet can take.
    pub fn are_fixed(&self) -> bool {
        let analysis = &self.design.analysis;
        !analysis.proof.adaptive && analysis.program.random_widths.is_empty()
    }

    pub fn links(&self, from: usize, to: usize) -> impl Iterator<Item = usize> {
        let toward = self.toward[to].get_or_init(|| self.walk(to));
        let first = toward.onward.get(toward.starts[from]).copied().flatten();
        std::iter::successors(first, |&(_, next)| toward.onward[next as usize]).map(|(link, _)| link as usize)
    }

    fn walk(&self, to: usize) -> Toward {
        let (topology, mut walker) = (self.network.topology, self.network.walker());
        let paths = walker.walk(Goal::Endpoint(to));
        let mut by_origin = vec![usize::MAX; topology.endpoint_ids.max(topology.routers.len())];
        paths.starts.iter().rev().for_each(|start| by_origin[start.origin] = start.arrival.decision);
        // The second leg of a detour starts at a router, and stands in for the whole of it.
        let origin = |id: usize| if self.network.program.detour.is_some() { self.router_of(id) } else { id };
        let onward =
            |decision| paths.steps(decision).first()?.onward.map(|(link, at)| (link as u32, at.decision as u32));
        Toward {
            starts: (0..topology.endpoint_ids).map(|id| by_origin[origin(id)]).collect(),
            onward: (0..paths.decisions.len()).map(onward).collect(),
        }
    }

    /// The router into which an endpoint sends.
    pub fn router_of(&self, id: usize) -> usize {
        self.network.topology.endpoint(id).map_or(0, |endpoint| endpoint.injects.router)
    }

    pub fn next_routers(&self, router: usize) -> &[usize] {
        &self.next_routers[router]
    }

    /// The fewest hops that a packet can take.
    pub fn hops(&self, from: usize, to: usize) -> usize {
        if self.are_fixed() {
            return self.links(from, to).count();
        }
        let (start, end) = (self.router_of(from), self.network.topology.endpoint(to).map_or(0, |e| e.ejects.router));
        self.distances[start].get_or_init(|| hops_from(&self.next_routers, start))[end]
    }

    pub fn data_width(&self) -> usize {
        self.design.analysis.spec.stream.data_width
    }

    /// Zero unless a flit holds whole bytes.
    pub fn flit_bytes(&self) -> usize {
        if self.data_width().is_multiple_of(8) { self.data_width() / 8 } else { 0 }
    }

    pub fn data_flits(&self, bytes: usize) -> usize {
        (8 * bytes).div_ceil(self.data_width())
    }

    /// The flits before the data of each packet.
    pub fn tag_flits(&self) -> usize {
        if self.design.analysis.program.ordered { 0 } else { TAG_BITS.div_ceil(self.data_width()) }
    }

    /// The most flits of data in a packet.
    pub fn packet_room(&self) -> usize {
        self.design.analysis.spec.stream.max_packet_flits.unwrap_or(usize::MAX).saturating_sub(self.tag_flits())
    }

    /// All the flits of a message to an endpoint.
    pub fn flits(&self, bytes: usize) -> usize {
        let data = self.data_flits(bytes);
        data + self.tag_flits() * data.div_ceil(self.packet_room())
    }

    /// The cycles for which a message keeps a link from others.
    pub fn busy_cycles(&self, from: usize, to: usize, bytes: usize) -> u64 {
        self.design.serialisation_cycles(self.links(from, to), self.flits(bytes)) as u64 + 1
    }

    pub fn head_latency(&self, from: usize, to: usize) -> u64 {
        let certain = self.links(from, to).filter(|_| self.are_fixed());
        let delays: usize = certain.map(|link| self.design.analysis.links.shapes[link].delay()).sum();
        self.design.head_latency(self.hops(from, to) as f64) as u64 + delays as u64
    }

    pub fn tree(&self) -> Option<&CollectiveTree> {
        self.design.analysis.tree.as_deref()
    }

    /// About the cycles from an endpoint up to the root and down to the farthest.
    pub fn tree_crossing_cycles(&self) -> u64 {
        // A merge that can reduce takes three cycles.
        let reduces = self.design.analysis.spec.collectives.as_ref().is_some_and(|spec| spec.reduction);
        self.tree().map_or(0, |tree| (2 + 3 * u64::from(reduces)) * (tree.height as u64 + 1) + 1)
    }

    /// An endpoint's collective lane comes after the lanes of all virtual networks.
    pub fn group_lane(&self, id: usize) -> usize {
        self.design.lanes() + id
    }

    pub fn is_group_lane(&self, lane: usize) -> bool {
        lane >= self.group_lane(0)
    }

    /// Ports and links are numbered together: the links, then the senders, then the receivers.
    pub fn resource_count(&self) -> usize {
        self.network.topology.links.len() + 2 * self.network.topology.endpoint_ids
    }

    pub fn resources(&self, from: usize, to: usize) -> impl Iterator<Item = usize> {
        let (links, ids) = (self.network.topology.links.len(), self.network.topology.endpoint_ids);
        self.links(from, to).chain([links + from, links + ids + to])
    }

    pub fn is_link(&self, resource: usize) -> bool {
        resource < self.network.topology.links.len()
    }

    pub fn cycles_per_flit(&self, resource: usize) -> usize {
        self.design.analysis.links.shapes.get(resource).map_or(1, |shape| shape.cycles_per_flit)
    }

    /// Such as `endpoint 3 sends`.
    pub fn resource_phrase(&self, resource: usize) -> String {
        let topology = self.network.topology;
        match resource.checked_sub(topology.links.len()) {
            None => format!("link {} carries", topology.link_label(resource)),
            Some(id) if id < topology.endpoint_ids => format!("endpoint {id} sends"),
            Some(id) => format!("endpoint {} receives", id - topology.endpoint_ids),
        }
    }
}
