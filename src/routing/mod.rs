//! Third stage: each algorithm is written once, as a program over bit vectors.

mod circuit;
mod dateline;
mod dimension_order;
mod draft;
mod expr;
mod grid_address;
mod lanes;
mod program;
mod spidergon;

pub use circuit::{Circuit, Interpreter, Op};
pub use expr::{Binary, Strap, Table};
pub use program::*;

use crate::config::{Algorithm, Problem, Spec};
use crate::topology::Topology;
use draft::Draft;

pub fn program(spec: &Spec, topology: &Topology) -> Result<RouteProgram, Problem> {
    let mut draft = Draft::new(topology);
    let algorithm = spec.routing.algorithm;
    match algorithm {
        Algorithm::DimensionOrder | Algorithm::Xy => dimension_order::lowest_first(&mut draft),
        Algorithm::Yx => dimension_order::highest_first(&mut draft),
        Algorithm::AcrossFirst => spidergon::across_first(&mut draft),
    }
    Ok(lanes::finish(draft, algorithm, spec))
}
