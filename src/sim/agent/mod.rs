//! What drives a design's ports and checks what comes out. Each agent is a folder, and an interface chooses one.

mod axi;
mod stream;

pub use stream::StreamAgent;

use super::{Fabric, Measurement, Method, PacketLog, Prediction, Simulation, Workload};
use crate::analysis::{Analysis, Figures};
use crate::design::{Design, System};
use crate::error::Result;
use crate::flows::{Pace, Placed, Trip};
use crate::plan::Clocks;
use crate::traffic::{Demand, Hotspot, Pattern};

/// The words for an agent's traffic.
#[derive(Clone, Copy, Debug)]
pub struct Units {
    pub packet: &'static str,
    pub flit: &'static str,
    pub load: &'static str,
    /// The same, once the clock has a rate.
    pub real_load: &'static str,
}

pub trait Agent: Sync {
    fn units(&self) -> Units;

    /// The virtual networks that endpoints send packets on, if the ports are streams.
    fn packet_networks(&self) -> Option<usize> {
        None
    }

    /// The bytes of a beat that this endpoint sends or asks for.
    fn beat_bytes(&self, design: &Design, endpoint: usize) -> f64;

    /// Who sends to whom under a pattern. The error says why that is undefined here.
    fn demand(
        &self,
        analysis: &Analysis,
        pattern: Pattern,
        hotspot: Option<Hotspot>,
        seed: u64,
    ) -> Result<Demand, String>;

    /// What `check` shows. `demands` are by the names of their patterns.
    fn figures(&self, clocks: &Clocks, analysis: &Analysis, demands: Vec<(String, Demand)>) -> Figures;

    /// Refuses traffic that it cannot play.
    fn vet(&self, design: &Design, workload: &Workload) -> Result<()>;

    fn predict(&self, system: &System, design: &Design, workload: &Workload, sink_ready: f64) -> Prediction;

    /// Each run has the offered load of synthetic traffic. An agent may have them go together.
    fn run(
        &self,
        simulation: &Simulation,
        workload: &Workload,
        prediction: &Prediction,
        runs: &[(f64, Method)],
    ) -> Result<Vec<Measurement>>;

    /// For each direction of a flow, the bytes of a burst. The directions share its bandwidth equally.
    fn bursts(&self, system: &System, flow: &Placed) -> Vec<f64>;

    fn trips(&self, system: &System, flow: &Placed) -> Vec<Trip>;

    /// Runs the plan's flows, each direction of each at its pace.
    fn run_flows(&self, simulation: &Simulation, paces: &mut [Vec<Pace>], method: Method) -> Result<Measurement>;

    /// From each lane's beats a cycle into the fabric and out of it, the same for each endpoint, as shares of its time.
    fn port_shares(&self, simulation: &Simulation, beats: &[[f64; 2]]) -> Vec<[f64; 2]>;
}

/// Why a run ended early.
enum Failure {
    Hang,
    Corrupt(String),
}

impl Failure {
    fn verdict(self, simulation: &Simulation, fabric: Fabric) -> super::Verdict {
        match self {
            Self::Corrupt(what) => super::Verdict::Corrupt(what),
            Self::Hang => {
                super::Verdict::Deadlock(super::engine::hang::explain(simulation.members(), &fabric.into_waits()))
            }
        }
    }
}

/// Whether a file of the run cannot be written, so that the run is not worth finishing.
fn has_lost_output(fabric: &Fabric, log: &Option<PacketLog>) -> bool {
    fabric.has_lost_wave || log.as_ref().is_some_and(PacketLog::has_failed)
}

/// Writes the rest of the run's files.
fn finish_output(fabric: &mut Fabric, log: &mut Option<PacketLog>) -> Result<()> {
    fabric.flush_wave().and_then(|()| log.take().map_or(Ok(()), PacketLog::finish))
}

/// Whether the sink of a lane is ready in a cycle, as a function of the lane.
fn readiness(seed: u64, cycle: u64, chance: f64) -> impl Fn(usize) -> bool {
    let (key, threshold) = (mix(mix(seed) ^ cycle), (chance * u64::MAX as f64) as u64);
    move |lane| mix(key ^ lane as u64) <= threshold
}

/// Spreads every bit of `value` over the result.
pub fn mix(value: u64) -> u64 {
    let product = u128::from(value ^ 0x2d35_8dcc_aa6c_78a5) * u128::from(value ^ 0x8bb8_4b93_962e_acc9);
    product as u64 ^ (product >> 64) as u64
}
