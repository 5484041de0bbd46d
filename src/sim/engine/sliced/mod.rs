//! The engine that steps all the instances of a module at once: bit n of a machine word belongs to instance n.
//!
//! Yosys flattens each module (`elaboration`), and `kernel` makes C++ of it, which `library` compiles. `wiring` packs
//! the instances into blocks, and `board` steps those.

mod activity;
mod board;
mod builder;
mod elaboration;
mod kernel;
mod library;
mod sites;
mod wiring;

pub use activity::{Activity, Tallies, Unit, Watched, Watcher};
pub use builder::Builder;
pub use sites::Site;

use super::network::Role;
use board::Seat;
use kernel::Boundary;
use library::Library;

/// With more instances than this among all copies, the words are full and more would only crowd the cache.
const MOST_SHARING: usize = 640;

/// A module, compiled, with its instances.
struct Kind {
    index: usize,
    role: Role,
    library: Library,
    boundary: Boundary,
    /// The 64-bit words of a slot.
    words: usize,
    sites: Vec<Site>,
}

pub struct Sliced {
    kinds: Vec<Kind>,
    /// By outer lane, its domain.
    lane_domains: Vec<usize>,
    links: usize,
    beat_words: usize,
}

impl Sliced {
    /// So many fabrics just out of reset, which share their words and so are stepped together.
    pub fn start(&self, copies: usize) -> Vec<Seat<'_>> {
        board::seats(self, copies)
    }

    /// The most copies that are worth stepping together. Parts share a word, which copies cannot.
    pub fn most_copies(&self) -> usize {
        if self.kinds.iter().any(|kind| kind.role == Role::Part) {
            1
        } else {
            (MOST_SHARING / self.instances().max(1)).max(1)
        }
    }

    fn instances(&self) -> usize {
        self.kinds.iter().map(|kind| kind.sites.len()).sum()
    }
}
