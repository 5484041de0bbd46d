//! Traffic patterns, defined once for both analysis and simulation.

mod demand;
mod pattern;

pub use demand::Demand;
pub use pattern::{Hotspot, Pattern};
