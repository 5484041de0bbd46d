//! Traffic, defined once for both analysis and simulation.

mod demand;
mod files;
mod lengths;
mod pattern;
mod source;
mod square_matrix;
mod trace;
mod units;
mod waits;

pub use demand::Demand;
pub use files::read_matrix;
pub use lengths::{Lengths, MOST_FLITS};
pub use pattern::{Hotspot, Pattern};
pub use source::{Burst, Direction, Packet, Source, Synthetic};
pub use trace::{Trace, Traced};

/// The flits of a packet whose length nobody gave, where a packet may have at most `longest`.
pub fn usual_flits(longest: Option<usize>) -> usize {
    const FLITS: usize = 4;
    longest.map_or(FLITS, |longest| longest.min(FLITS))
}
