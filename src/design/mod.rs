//! Fifth stage: the hardware to build, with every width and port worked out.

mod bespoke;
#[cfg(test)]
mod key_effect_tests;
mod known_bits;
pub mod luts;
mod sharing;
mod signals;
mod system;
mod tile_kind;
mod timing;
mod turn_weights;
mod warnings;

use std::sync::Arc;

pub use known_bits::KnownBit;
pub use signals::{Direction, Signal};
pub use system::System;
pub use tile_kind::{Pin, PortBuffers, TileKind, WEIGHT_WIDTH};
pub use turn_weights::KindWeights;

pub use crate::analysis::Widths;
use crate::analysis::{Analysis, LinkShape, TurnWeights, Verified};
use crate::config::Priority;

/// One network's hardware.
#[derive(Debug)]
pub struct Design {
    pub analysis: Arc<Analysis>,
    pub widths: Widths,
    /// The best connected first.
    pub kinds: Vec<TileKind>,
    /// Where the arbiters go by the senders behind each input.
    turn_weights: Option<Arc<TurnWeights>>,
}

impl Design {
    pub fn new(verified: Verified) -> Self {
        let analysis = verified.into_analysis();
        let turn_weights = analysis.spec.router.is_elastic().then(|| Arc::new(TurnWeights::of(&analysis)));
        let mut kinds = TileKind::group(&analysis);
        kinds.iter_mut().for_each(|kind| kind.weigh(turn_weights.as_ref()));
        kinds.iter_mut().filter(|_| analysis.spec.is_bespoke).for_each(|kind| kind.build_in(&analysis.topology));
        Self { kinds, turn_weights, widths: analysis.widths, analysis }
    }

    /// How often the fabric is built.
    pub fn copies(&self) -> usize {
        self.analysis.spec.copies
    }

    pub fn networks(&self) -> usize {
        self.analysis.spec.stream.virtual_networks
    }

    /// The VCs of a port, all virtual networks together.
    pub fn vcs(&self) -> usize {
        self.networks() * self.analysis.program.vcs
    }

    /// The stream lanes each way. Virtual network `k` of endpoint `n` has lane `k * endpoint_ids + n`.
    pub fn lanes(&self) -> usize {
        self.networks() * self.analysis.topology.endpoint_ids
    }

    /// The lanes of some endpoints, network by network.
    pub fn lanes_of(&self, endpoints: impl Iterator<Item = usize>) -> Vec<usize> {
        let (endpoints, ids): (Vec<_>, _) = (endpoints.collect(), self.analysis.topology.endpoint_ids);
        (0..self.networks()).flat_map(|network| endpoints.iter().map(move |id| network * ids + id)).collect()
    }

    /// Each shape of link that is more than wires, with the links that have it.
    pub fn link_kinds(&self) -> Vec<(LinkShape, Vec<usize>)> {
        let mut kinds = std::collections::BTreeMap::<_, Vec<_>>::new();
        for (link, shape) in self.analysis.links.shapes.iter().enumerate().filter(|link| !link.1.is_plain()) {
            kinds.entry(*shape).or_default().push(link);
        }
        kinds.into_iter().collect()
    }

    /// Whether flits wait in a link, and so need the routers' precedence or ages applied there too.
    pub fn schedules(&self, shape: &LinkShape) -> bool {
        let is_ranked = self.analysis.spec.stream.priority != Priority::Equal;
        shape.queues() && self.vcs() > 1 && (is_ranked || self.widths.age > 0)
    }

    pub fn name(&self) -> &str {
        &self.analysis.spec.name
    }

    /// The module with the tiles and the packed stream ports. It is the top, unless another is built around it.
    pub fn fabric_name(&self) -> String {
        self.analysis.spec.module.clone()
    }

    /// It starts the names of the modules of its links and dies.
    pub fn stem(&self) -> &str {
        let spec = &self.analysis.spec;
        if spec.channel.is_some() { &spec.module } else { &spec.name }
    }

    /// Every router that is built, by rising id, with the index of its kind.
    pub fn tiles(&self) -> Vec<(usize, usize)> {
        let of_kind = |(index, kind): (usize, &TileKind)| kind.routers.iter().map(|&r| (r, index)).collect::<Vec<_>>();
        let mut tiles: Vec<_> = self.kinds.iter().enumerate().flat_map(of_kind).collect();
        tiles.sort_unstable();
        tiles
    }

    /// The best-connected router, as a kind of its own.
    pub fn single_router(&self) -> TileKind {
        let kind = &self.kinds[0];
        let topology = &self.analysis.topology;
        let next_routers = topology.next_routers();
        let turns = |router: usize| TileKind::turns_of(&self.analysis, &[router]).iter().filter(|&&used| used).count();
        let most = kind.routers.iter().map(|&router| turns(router)).max();
        let busiest: Vec<_> = kind.routers.iter().copied().filter(|&router| Some(turns(router)) == most).collect();
        // Of equals the most central, where no comparison with the position is trivial.
        let remoteness = |&router: &usize| {
            let hops = crate::topology::hops_from(&next_routers, router).into_iter();
            hops.filter(|&hops| hops != usize::MAX).sum::<usize>()
        };
        let router = busiest.into_iter().min_by_key(remoteness).unwrap_or(kind.routers[0]);
        let mut alone = TileKind::new(&self.analysis, vec![router]);
        alone.weigh(self.turn_weights.as_ref());
        // What holds for the whole kind holds wherever the user moves the router.
        alone.known_bits = kind.known_bits.iter().filter(|known| alone.reads(&known.position)).cloned().collect();
        alone
    }
}
