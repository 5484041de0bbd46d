//! Fifth stage: the hardware to build, with every width and port worked out.

pub mod axi;
mod known_bits;
mod monitor;
mod signals;
mod tile_kind;
mod timing;

pub use known_bits::KnownBit;
pub use signals::{Direction, Signal};
pub use tile_kind::{Pin, TileKind, WEIGHT_WIDTH};

use crate::analysis::{Analysis, Verified};
use crate::bits::index_width;
use crate::config::Config;
use crate::error::Result;

/// Ages then do not saturate while all endpoints take turns at one link, with packets of a few dozen flits.
const SPARE_AGE_BITS: usize = 9;

/// A flit on a link is `{last, age, header, source, user, keep, data}`.
#[derive(Clone, Copy, Debug)]
pub struct Widths {
    /// An endpoint's id.
    pub id: usize,
    pub header: usize,
    /// Zero unless the arbiters go by age.
    pub age: usize,
    /// `{user, keep, data}`.
    pub payload: usize,
    /// `{source, user, keep, data}`.
    pub beat: usize,
    pub flit: usize,
    /// The random bits that each packet draws at injection.
    pub random: usize,
}

#[derive(Debug)]
pub struct Design {
    pub analysis: Analysis,
    pub widths: Widths,
    /// The best connected first.
    pub kinds: Vec<TileKind>,
}

impl Design {
    pub fn new(verified: Verified) -> Self {
        let analysis = verified.into_analysis();
        let (stream, program) = (&analysis.spec.stream, &analysis.program);
        let id = index_width(analysis.topology.endpoint_ids) as usize;
        let header = program.header.iter().map(|field| field.value.width() as usize).sum();
        let payload = stream.data_width + stream.keep_width + stream.user_width;
        let random = program.random_widths.iter().sum::<u32>() as usize;
        let router = &analysis.spec.router;
        let heaviest = router.weights.iter().max().map_or(0, |weight| weight.next_power_of_two().ilog2() as usize);
        let age = if router.arbiter.is_by_age() { id + heaviest + SPARE_AGE_BITS } else { 0 };
        let (beat, flit) = (id + payload, 1 + age + header + id + payload);
        let widths = Widths { id, header, age, payload, beat, flit, random };
        Self { kinds: TileKind::group(&analysis), analysis, widths }
    }

    /// Analyses a config, and builds the design if its proof holds or is excused.
    pub fn of(config: &Config, allow_deadlock: bool) -> Result<Self> {
        Ok(Self::new(Analysis::of(config)?.verify(allow_deadlock)?))
    }

    pub fn name(&self) -> &str {
        &self.analysis.spec.name
    }

    /// The module with the tiles and the packed stream ports. It is the top, unless another is built around it.
    pub fn fabric_name(&self) -> String {
        let spec = &self.analysis.spec;
        if spec.axi.is_some() || spec.dual_plane.is_some() {
            format!("{}_fabric", spec.name)
        } else {
            spec.name.clone()
        }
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
        // What holds for the whole kind holds wherever the user moves the router.
        alone.known_bits = kind.known_bits.iter().filter(|known| alone.reads(&known.position)).cloned().collect();
        alone
    }
}
