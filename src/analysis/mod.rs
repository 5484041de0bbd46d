//! Fourth stage: the deadlock proof, and figures that follow from the graph and the routing.

mod bisection;
mod channels;
pub mod collective_tree;
mod connectivity;
mod cuts;
mod cycle;
mod dependencies;
mod distance;
mod figures;
mod fork_proof;
mod links;
mod load;
mod proof;
mod recovery;
mod refusal;
mod rings;
mod scheme;
pub mod slots;
mod turn_weights;
mod walk;
mod waypoints;
mod ways;
mod widths;
mod worst_case;

pub use cycle::order_or_cycle;
pub use figures::{Figures, GraphFigures};
pub use links::{LinkPlan, LinkShape};
pub use load::{Load, loads, share_crossing};
pub use proof::Proof;
pub use rings::continues_ring;
pub use scheme::Scheme;
pub use turn_weights::TurnWeights;
pub use walk::{Goal, Network};
pub use ways::{Way, ways};
pub(crate) use widths::{FlitField, Holds};
pub use widths::{OPERATION_WIDTH, Widths};
pub use worst_case::{WorstCase, permutation_bound};

use std::sync::Arc;

use crate::config::{Code, Config, NetworkSpec, Problem, limits};
use crate::error::{Error, Result};
use crate::routing::{self, RouteProgram};
use crate::topology::Topology;
use collective_tree::CollectiveTree;

/// A network with its routing, and the outcome of the proof.
#[derive(Debug)]
pub struct Analysis {
    pub spec: NetworkSpec,
    pub topology: Topology,
    pub program: RouteProgram,
    pub widths: Widths,
    pub links: LinkPlan,
    pub proof: Proof,
    pub scheme: Scheme,
    /// The way of multicasts and reductions, which has a proof of its own.
    pub tree: Option<Arc<CollectiveTree>>,
    /// The networks that are built, if this is only their outline.
    pub channels: Vec<Arc<Analysis>>,
}

/// An analysis from which hardware may be built.
#[derive(Debug)]
pub struct Verified(Arc<Analysis>);

impl Analysis {
    /// `config` is only for showing what is wrong.
    pub fn of(config: &Config, spec: NetworkSpec) -> Result<Self> {
        let topology = Topology::build(&spec.topology).map_err(|problem| config.blame(problem))?;
        // In a bespoke network only the flows need a way, and the proof finds any that has none.
        if !spec.is_bespoke {
            connectivity::refuse_split(&topology)?;
        }
        let program = routing::program(config, &spec, &topology)?;
        let spec = spec.settled(&program);
        let most_inputs = topology.routers.iter().map(|router| router.inputs.len()).max().unwrap_or(0);
        (spec.router.fits(topology.endpoint_ids, most_inputs, program.vcs, spec.stream.virtual_networks))
            .and_then(|()| dependencies::check_size(&topology, &program))
            .map_err(|problem| config.blame(problem))?;
        let vcs = program.vcs * spec.stream.virtual_networks;
        let (widths, links) = sized_links(&spec, &topology, &program).map_err(|problem| config.blame(problem))?;
        let proof = Proof::attempt(&Network::new(&topology, &program, spec.talks.as_ref()), &spec);
        let tree = proved_tree(config, &spec, &topology, vcs)?.map(Arc::new);
        let whole =
            Self { spec, topology, program, widths, links, proof, scheme: Scheme::None, tree, channels: Vec::new() };
        let channels = whole.spec.channels.iter().map(|channel| whole.channel(channel).map(Arc::new));
        let channels = channels.collect::<Result<_, _>>().map_err(|problem| config.blame(problem))?;
        let built = if whole.spec.is_bespoke { whole.pruned(whole.spec.clone()) } else { Ok(whole) };
        let built = built.map_err(|problem| config.blame(problem))?;
        Ok(Self { channels, scheme: Scheme::of(config, &built)?, ..built })
    }

    pub fn network(&self) -> Network<'_> {
        Network::new(&self.topology, &self.program, self.spec.talks.as_ref())
    }

    /// A router's cycles in one of `clk`.
    pub fn speed_of(&self, router: usize) -> f64 {
        self.spec.die_speeds.get(self.links.dies[router]).copied().unwrap_or(1.0)
    }

    pub fn fastest_die(&self) -> f64 {
        self.spec.die_speeds.iter().copied().fold(1.0, f64::max)
    }

    /// The cycles of `clk` for which a flit takes up a link.
    pub fn cycles_per_flit(&self, link: usize) -> f64 {
        let ends = self.topology.links[link];
        (self.links.shapes[link].cycles_per_flit as f64 / self.speed_of(ends.from.router))
            .max(1.0 / self.speed_of(ends.to.router))
    }

    /// Why the design must not be built, if so. A lost packet is never allowed.
    pub fn refusal(&self, allow_deadlock: bool) -> Option<Error> {
        let excused = allow_deadlock && self.proof.strays.is_empty();
        let own = (!self.proof.holds() && !excused).then(|| Error::design(refusal::explain(self)));
        own.or_else(|| self.channels.iter().find_map(|channel| channel.refusal(allow_deadlock)))
    }

    pub fn verify(self, allow_deadlock: bool) -> Result<Verified> {
        self.refusal(allow_deadlock).map_or(Ok(Verified(Arc::new(self))), Err)
    }
}

impl NetworkSpec {
    /// With the kind of router that this routing leads to.
    pub fn settled(mut self, program: &RouteProgram) -> Self {
        if let Some(router) = self.router.if_no_vcs.take().filter(|_| program.needed_vcs == 1) {
            self.router = *router;
        }
        self
    }
}

pub fn sized_links(
    spec: &NetworkSpec,
    topology: &Topology,
    program: &RouteProgram,
) -> Result<(Widths, LinkPlan), Problem> {
    crate::retry::fits(spec, program)?;
    let sized = |slowest| {
        let widths = Widths::of(spec, topology, program, slowest);
        let vcs = program.vcs * spec.stream.virtual_networks;
        LinkPlan::new(spec, topology, vcs, widths.link).map(|links| (widths, links))
    };
    let (widths, links) = sized(1)?;
    // Packets wait longer behind a narrow link, so their ages need more bits.
    let slowest = links.all().map(|shape| shape.cycles_per_flit).max().unwrap_or(1);
    if widths.age > 0 { sized(slowest) } else { Ok((widths, links)) }
}

/// `vcs` are those of unicast.
fn proved_tree(
    config: &Config,
    network: &NetworkSpec,
    topology: &Topology,
    vcs: usize,
) -> Result<Option<CollectiveTree>> {
    let Some(spec) = &network.collectives else { return Ok(None) };
    if vcs >= limits::VCS {
        let message = format!("the collective tree needs a VC, and unicast has all {vcs}");
        return Err(config.blame(Problem::new(
            spec.key(),
            Code::Conflict,
            message,
            "use fewer VCs or virtual networks",
        )));
    }
    let tree = CollectiveTree::new(topology, spec).map_err(|problem| config.blame(problem))?;
    let ordered_resources = fork_proof::prove(&tree, topology).map_err(Error::design)?;
    Ok(Some(CollectiveTree { ordered_resources, ..tree }))
}

impl Verified {
    pub fn into_analysis(self) -> Arc<Analysis> {
        self.0
    }

    pub fn channels(&self) -> impl Iterator<Item = Self> {
        self.0.channels.iter().cloned().map(Self)
    }
}
