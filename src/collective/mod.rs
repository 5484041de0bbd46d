//! Runs collectives and training steps on the compiled RTL, with real data.
//!
//! A request becomes a schedule, schedules become a job's tasks, and the driver plays those at the stream ports.

mod algorithms;
mod driver;
mod element;
mod estimate;
mod graph;
mod job;
mod pacing;
mod packing;
mod planner;
mod request;
mod routes;
#[cfg(test)]
mod tests;
mod tour;
mod training;
mod values;

pub use driver::{Failure, Run};
pub use element::{Element, Reducer};
pub use estimate::Bound;
pub use planner::{Field, MOST_BYTES, Schedule, candidates, plan};
pub use request::Request;
pub use routes::Routes;
pub use training::{Activity, Step};

use crate::config::collectives::Operation;
use crate::design::{Design, System};
use crate::error::{Error, Result};
use crate::sim::{Simulation, on_all_cores};
use job::Job;

/// One collective, as it went on the RTL.
#[derive(Debug)]
pub struct Measured {
    pub request: Request,
    pub schedule: Schedule,
    pub bound: Bound,
    pub run: Run,
}

impl Measured {
    /// Bytes a cycle.
    pub fn algorithm_bandwidth(&self) -> f64 {
        self.request.payload_bytes() as f64 / self.run.cycles.max(1) as f64
    }

    pub fn bus_bandwidth(&self) -> f64 {
        self.algorithm_bandwidth() * self.request.bus_factor()
    }
}

/// About how long a study of a collective runs, for the choice of an engine.
pub const USUAL_CYCLES: u64 = 50_000;

/// Collectives need the stream ports of a single network.
pub fn network_of(system: &System) -> Result<&Design> {
    let is_bespoke = system.network().analysis.spec.is_bespoke;
    (system.interface().bars_collectives())
        .or(is_bespoke.then_some("collectives send between any endpoints, and `flows.only` has left ways out"))
        .map_or_else(|| system.sole_network("a collective"), |why| Err(Error::usage(why)))
}

pub fn measure(
    simulation: &Simulation,
    routes: &Routes,
    request: &Request,
    schedule: &Schedule,
    seed: u64,
) -> Result<Measured> {
    let job = Job::of(routes, request, schedule, seed);
    let run = on_all_cores(|| simulation.fabric().map(|fabric| driver::run(&job, fabric)))?;
    Ok(Measured { request: request.clone(), schedule: schedule.clone(), bound: estimate::lower_bound(&job), run })
}

pub fn run_step(simulation: &Simulation, step: &Step) -> Result<Run> {
    on_all_cores(|| Ok(driver::run(&step.job, simulation.fabric()?)))
}

/// The cycles of an operation among all endpoints, by the best predicted algorithm. Wrong data is an error.
pub fn cycles(simulation: &Simulation, operation: Operation, bytes: usize) -> Result<u64> {
    network_of(simulation.system)?;
    let (routes, request) = (Routes::new(simulation.design), Request::among_all(simulation.design, operation, bytes));
    let run = measure(simulation, &routes, &request, &planner::choose(&routes, &request, None)?, 1)?.run;
    run.error().map_or(Ok(run.cycles), Err)
}
