//! Power: the design is mapped to a library's cells, the traffic runs on those, and each net's toggles are priced.

mod cell;
mod circuit;
mod estimate;
mod function;
mod library;
mod logic;
mod pricing;
mod table;
#[cfg(test)]
mod tests;
mod watch;
mod wires;

pub use estimate::{Load, Request, estimate, measurable};
pub use library::check_library;
pub use wires::{Floorplan, Wires};

use crate::sim::Measurement;

/// In watts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Power {
    pub leakage: f64,
    /// Of the registers' clock pins: their charge, and what each edge costs within.
    pub clock: f64,
    /// What takes the place of `clock` if registers with an enable have their clocks gated.
    pub gated_clock: f64,
    /// What the toggles of all other pins cost within the cells, and in charging the nets.
    pub internal: f64,
    pub nets: f64,
}

impl Power {
    pub fn switching(&self) -> f64 {
        self.internal + self.nets
    }

    pub fn total(&self) -> f64 {
        self.leakage + self.clock + self.switching()
    }

    pub fn gated(&self) -> f64 {
        self.leakage + self.gated_clock + self.switching()
    }
}

impl std::ops::AddAssign for Power {
    fn add_assign(&mut self, other: Self) {
        self.leakage += other.leakage;
        self.clock += other.clock;
        self.gated_clock += other.gated_clock;
        self.internal += other.internal;
        self.nets += other.nets;
    }
}

impl std::iter::Sum for Power {
    fn sum<Powers: Iterator<Item = Self>>(powers: Powers) -> Self {
        let mut sum = Self::default();
        powers.for_each(|power| sum += power);
        sum
    }
}

/// One power, divided in two ways.
#[derive(Debug, Default)]
pub struct Breakdown {
    /// Only those that the design has, the highest first.
    pub parts: Vec<(&'static str, Power)>,
    /// By router: its tile in every network, its endpoints' ports and the links that leave it.
    pub tiles: Vec<Power>,
}

impl Breakdown {
    pub fn sum(&self) -> Power {
        self.parts.iter().map(|part| part.1).sum()
    }
}

#[derive(Debug)]
pub struct Estimate {
    /// Under the traffic, and with none.
    pub busy: Breakdown,
    pub idle: Power,
    pub hertz: f64,
    pub volts: f64,
    pub cells: usize,
    pub flip_flops: usize,
    pub gated_flip_flops: usize,
    /// The payload that was delivered, and the mean of the links on its routes.
    pub bytes_a_second: f64,
    pub mean_hops: f64,
    pub unmet_flows: usize,
    /// The modules of the design that the simulator does not have.
    pub left_out: Vec<String>,
    pub measurement: Measurement,
}
