//! Fifth stage: the hardware to build, with every width and port worked out.

mod signals;
mod tile_kind;
mod timing;

pub use signals::{Direction, Signal};
pub use tile_kind::{Pin, TileKind};

use crate::analysis::{Analysis, Verified};
use crate::bits::index_width;

/// A flit on a link is `{last, header, source, user, keep, data}`.
#[derive(Clone, Copy, Debug)]
pub struct Widths {
    /// An endpoint's id.
    pub id: usize,
    pub header: usize,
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
        let widths = Widths { id, header, payload, beat: id + payload, flit: 1 + header + id + payload, random };
        Self { kinds: TileKind::group(&analysis), analysis, widths }
    }

    pub fn name(&self) -> &str {
        &self.analysis.spec.name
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
        TileKind::new(&self.analysis, vec![router])
    }
}
