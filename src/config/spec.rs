//! What the user asked for, checked. Later stages see only this.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::axi::AxiKeys;
use super::choices::*;
use super::collectives::CollectivesSpec;
use super::dual_plane::DualPlaneSpec;
use super::fit::FitSpec;
use super::flows::Flows;
use super::monitor::MonitorSpec;
use super::stream_endpoints::StreamEndpoint;

#[derive(Clone, Debug)]
pub struct Spec {
    /// What the keys of one network say. The plan makes the design's networks from it.
    pub network: NetworkSpec,
    /// Each separate physical network's name and data width. Empty if there is only one.
    pub planes: Vec<(String, usize)>,
    /// The one plane that a command works on.
    pub only_plane: Option<usize>,
    pub stream_endpoints: Vec<StreamEndpoint>,
    pub axi: Option<AxiKeys>,
    pub dual_plane: Option<DualPlaneSpec>,
    /// The rates of the clocks that have one, by name, in hertz.
    pub clock_rates: Vec<(String, f64)>,
    pub flows: Flows,
    pub fit: FitSpec,
    pub rust_hdl: bool,
}

/// One physical network of routers, with a stream port for each endpoint and virtual network.
#[derive(Clone, Debug)]
pub struct NetworkSpec {
    /// It starts the name of each of the network's modules.
    pub name: String,
    /// The module with its tiles and its packed stream ports.
    pub module: String,
    /// How often that module is built.
    pub copies: usize,
    /// Whether networks of other widths are made from the same keys.
    pub has_siblings: bool,
    pub topology: TopologySpec,
    pub routing: RoutingSpec,
    pub router: RouterSpec,
    pub link: LinkSpec,
    pub stream: StreamSpec,
    /// By rising id, the endpoints that have a width or a clock of their own.
    pub converters: Vec<Converter>,
    pub monitor: Option<MonitorSpec>,
    pub collectives: Option<CollectivesSpec>,
    /// By die, its cycles in one of `clk`. A die that is not listed runs at the rate of `clk`.
    pub die_speeds: Vec<f64>,
    /// What the deadlock proof takes for granted about the endpoints.
    pub assumptions: Vec<String>,
    /// `None` if every endpoint may send to every other.
    pub talks: Option<Talks>,
    /// Whether it is built for those pairs alone. Any other destination is then a bad one.
    pub is_bespoke: bool,
    /// What the flows ask of a table of slots. Empty for any other kind of router, and for all-to-all.
    pub needs: Vec<Need>,
    /// If there are any, this network is only their outline: the graph and the routes that they share.
    pub channels: Vec<ChannelSpec>,
    /// Its name among those.
    pub channel: Option<&'static str>,
}

/// Pairs of a sender and a receiver.
pub type Talks = BTreeSet<(usize, usize)>;

/// A flow, in the network's own units.
#[derive(Clone, Debug)]
pub struct Need {
    pub pair: (usize, usize),
    pub flits_a_cycle: f64,
    pub burst_flits: usize,
    pub most_cycles: Option<f64>,
}

/// One class of messages, on a physical network of its own that has only the links and turns that they take.
/// Its senders give a destination with every beat, and never a bad one.
#[derive(Clone, Debug)]
pub struct ChannelSpec {
    pub name: &'static str,
    pub data_width: usize,
    pub max_packet_flits: usize,
    pub talks: Talks,
}

impl NetworkSpec {
    /// The pairs that a bespoke network is built for.
    pub fn only_pairs(&self) -> Option<&Talks> {
        self.talks.as_ref().filter(|_| self.is_bespoke)
    }

    /// Whether it is built to carry packets from one endpoint to the other.
    pub fn carries(&self, from: usize, to: usize) -> bool {
        self.only_pairs().is_none_or(|pairs| pairs.contains(&(from, to)))
    }

    /// The classes of messages that do not block one another, which `stream.waits` numbers.
    pub fn classes(&self) -> usize {
        self.stream.virtual_networks.max(self.channels.len())
    }
}

#[derive(Clone, Debug)]
pub struct Converter {
    pub id: usize,
    pub data_width: usize,
    pub clock: Option<String>,
}

#[derive(Clone, Debug)]
pub struct TopologySpec {
    pub kind: TopologyKind,
    /// For a staged network, the radix once for each level. Empty for a custom one.
    pub size: Vec<usize>,
    pub concentration: usize,
    pub folded: bool,
    pub one_way: bool,
    /// The dies along each axis, if traffic that only passes through one has links of its own there.
    pub bypassed_dies: Option<Vec<usize>>,
    pub express: Option<usize>,
    /// Of a grid, only the endpoints, if they are listed.
    pub custom: Graph,
    pub faults: Faults,
    /// Endpoints that are left out, because nothing is connected to them.
    pub unused_endpoints: Vec<usize>,
}

impl TopologySpec {
    /// Whether it is a grid whose endpoints are listed, so that an id does not spell out its router.
    pub fn is_placed(&self) -> bool {
        self.kind != TopologyKind::Custom && !self.custom.endpoints.is_empty()
    }

    /// Those of a bus. Any other topology has one.
    pub fn segments(&self) -> usize {
        if let (TopologyKind::Bus, [segments, _]) = (self.kind, &self.size[..]) { *segments } else { 1 }
    }

    /// Where an endpoint of a grid is.
    pub fn router_of(&self, id: usize) -> usize {
        self.custom.endpoints.get(id).copied().unwrap_or(id / self.concentration)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub routers: usize,
    pub links: Vec<(usize, usize)>,
    pub one_way_links: Vec<(usize, usize)>,
    /// The router of each endpoint.
    pub endpoints: Vec<usize>,
    /// What an imported file says that is not built.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Faults {
    pub links: Vec<(usize, usize)>,
    pub routers: Vec<usize>,
}

impl Faults {
    pub fn is_empty(&self) -> bool {
        self.links.is_empty() && self.routers.is_empty()
    }
}

#[derive(Clone, Debug)]
pub struct RoutingSpec {
    /// `None` leaves the choice to the graph and the VCs.
    pub algorithm: Option<Algorithm>,
    pub implementation: Implementation,
    pub ordered: bool,
    pub shares_dateline_vcs: bool,
    pub uses_bubbles: bool,
    pub forbid: Vec<Turn>,
    pub file: Option<PathBuf>,
    pub seed: u64,
    /// The scheme, and its `routing.recovery_cycles`.
    pub recovery: Option<(Recovery, usize)>,
}

#[derive(Clone, Debug)]
pub struct RouterSpec {
    pub kind: RouterKindName,
    /// The router to build instead, if the routing turns out to need no VCs.
    pub if_no_vcs: Option<Box<RouterSpec>>,
    /// `None` leaves the count to the routing.
    pub vcs: Option<usize>,
    /// Whether that count is then the fewest that the routing needs.
    pub prefers_few_vcs: bool,
    /// `None` covers each link's round trip.
    pub buffer_depth: Option<usize>,
    pub buffers: Buffers,
    pub switching: Switching,
    pub pipeline: Pipeline,
    pub arbiter: Arbiter,
    pub allocator: Allocator,
    pub crossbar: Crossbar,
    pub input_speedup: usize,
    pub storage: Storage,
    /// By endpoint id. Empty unless the arbiter is weighted.
    pub weights: Vec<usize>,
    /// Those that the config gives by name, until the interface has turned them into `weights`.
    pub named_weights: Vec<(String, usize)>,
    /// So many of the highest bits of a flit's data are its rank, and an elastic router serves the highest first.
    pub rank_width: usize,
}

#[derive(Clone, Debug)]
pub struct LinkSpec {
    pub flow_control: FlowControl,
    pub check: Check,
    pub stages: usize,
    pub phit_width: Option<usize>,
    pub overrides: Vec<LinkOverride>,
    pub chiplets: Option<Chiplets>,
}

/// `None` keeps the value that the link would have had.
#[derive(Clone, Debug)]
pub struct LinkOverride {
    pub between: Vec<(usize, usize)>,
    pub stages: Option<usize>,
    pub phit_width: Option<usize>,
    pub buffer_depth: Option<Option<usize>>,
    pub flow_control: Option<FlowControl>,
}

#[derive(Clone, Debug)]
pub struct Chiplets {
    /// Along each axis of the topology.
    pub dies: Vec<usize>,
    pub stages: usize,
    pub phit_width: usize,
    pub flow_control: Option<FlowControl>,
    pub own_clocks: bool,
}

/// A width is 0 where its signal is off.
#[derive(Clone, Debug)]
pub struct StreamSpec {
    pub data_width: usize,
    pub keep_width: usize,
    pub user_width: usize,
    pub virtual_networks: usize,
    /// Pairs of virtual networks: a sink of the first may wait until it can send on the second.
    pub waits: Vec<(usize, usize)>,
    pub max_packet_flits: Option<usize>,
    pub priority: Priority,
    /// By virtual network. Empty unless the priority is weighted.
    pub weights: Vec<usize>,
}
