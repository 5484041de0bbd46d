//! Measures the compiled RTL: the engine clocks it, and an agent drives its ports.

mod agent;
mod engine;
mod latency;
mod measurement;
mod packet_log;
pub mod sweep;

use std::path::Path;

pub use agent::{Agent, StreamAgent, Units, mix};
pub use engine::hang::Hang;
pub use engine::standalone::{Wiring, standalone};
pub use engine::{
    Activity, Beat, Counts, Engine, Fabric, Field, Part, Place, Purpose, Role, Shell, Site, Tie, Unit, Watched,
    group_address,
};
pub use latency::Latency;
pub use measurement::{Channel, Measurement, Prediction, SourceService, Verdict};
pub use sweep::{Curve, sweep};

use crate::design::{Design, System};
use crate::error::Result;
use crate::traffic::{Demand, Synthetic, Trace};
use engine::{Members, Model, Watcher, Wrapping};
use packet_log::PacketLog;

/// How a run is conducted, whatever its traffic.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Method {
    pub warmup: u64,
    pub cycles: u64,
    pub seed: u64,
    /// The chance that a sink is ready in a cycle.
    pub sink_ready: f64,
}

impl Method {
    pub fn total_cycles(&self) -> u64 {
        self.warmup + self.cycles
    }
}

#[derive(Clone, Debug)]
pub enum Workload {
    Synthetic(Synthetic),
    Trace(Trace),
}

impl Workload {
    pub fn demand(&self) -> &Demand {
        match self {
            Self::Synthetic(traffic) => &traffic.demand,
            Self::Trace(trace) => &trace.demand,
        }
    }

    /// About how many cycles a run simulates. A trace's pauses are skipped.
    pub fn cycles(&self, method: Method) -> u64 {
        match self {
            Self::Synthetic(_) => method.total_cycles(),
            Self::Trace(trace) => trace.last_cycle.min(100 * trace.packets.len() as u64),
        }
    }

    /// The error says why this traffic cannot run on the network.
    pub fn predict(&self, system: &System, design: &Design, sink_ready: f64) -> Result<Prediction> {
        system.agent().vet(design, self).map(|()| system.agent().predict(system, design, self, sink_ready))
    }
}

/// Within `run`, a large fabric shares each cycle's work among the cores.
pub fn on_all_cores<T: Send>(run: impl FnOnce() -> T + Send) -> T {
    rayon::scope(|_| run())
}

/// One of a system's networks, with its compiled model.
pub struct Simulation<'a> {
    pub system: &'a System,
    pub design: &'a Design,
    /// What a user should know about its measurements.
    pub caveat: Option<String>,
    model: Model,
    wave: Option<&'a Path>,
    packets: Option<&'a Path>,
}

impl<'a> Simulation<'a> {
    /// Builds the model, unless it is cached. `announce` is called before a build.
    pub fn new(
        system: &'a System,
        design: &'a Design,
        purpose: Purpose<'a>,
        announce: impl Fn(Engine) + Sync,
    ) -> Result<Self> {
        Self::with_model(system, design, purpose, None, announce)
    }

    /// Runs a netlist in place of each unit's RTL, and counts what its nets do.
    pub fn watched(
        system: &'a System,
        design: &'a Design,
        netlist: impl Fn(&Unit) -> Result<Watched> + Sync,
    ) -> Result<Self> {
        Self::with_model(system, design, Purpose::new(Engine::Sliced, 0), Some(&netlist), |_| ())
    }

    fn with_model(
        system: &'a System,
        design: &'a Design,
        purpose: Purpose<'a>,
        watcher: Option<Watcher>,
        announce: impl Fn(Engine) + Sync,
    ) -> Result<Self> {
        let (shell, wave) = (system.interface().shell(system, design), purpose.wave);
        let model = Model::new(Wrapping::new(system, design, &shell), purpose, watcher, announce)?;
        Ok(Self { system, design, caveat: shell.caveat, model, wave, packets: None })
    }

    pub fn engine(&self) -> Engine {
        self.model.engine
    }

    /// Has a run write every packet's times to this file.
    pub fn logging_to(self, packets: Option<&'a Path>) -> Self {
        Self { packets, ..self }
    }

    fn packet_log(&self) -> Result<Option<PacketLog>> {
        self.packets.map(PacketLog::create).transpose()
    }

    fn members(&self) -> Members<'a> {
        Members(self.system.built_for(self.design))
    }

    /// A fabric just out of reset.
    pub fn fabric(&self) -> Result<Fabric<'_>> {
        self.model.fabric(self.wave)
    }

    /// `rate` is the offered load of synthetic traffic.
    pub fn run(&self, workload: &Workload, prediction: &Prediction, rate: f64, method: Method) -> Result<Measurement> {
        Ok(self.run_together(workload, prediction, &[(rate, method)])?.remove(0))
    }

    /// Each run is a rate and a method, and gives what it would alone.
    fn run_together(
        &self,
        workload: &Workload,
        prediction: &Prediction,
        runs: &[(f64, Method)],
    ) -> Result<Vec<Measurement>> {
        let started = std::time::Instant::now();
        let measurements = on_all_cores(|| self.system.agent().run(self, workload, prediction, runs))?;
        let seconds = started.elapsed().as_secs_f64() / runs.len() as f64;
        Ok(measurements.into_iter().map(|measurement| Measurement { seconds, ..measurement }).collect())
    }

    /// The cycles of `clk` without a beat after which the fabric has hung.
    fn patience(&self) -> u64 {
        self.system.longest_silence(self.design) as u64 * self.model.slowness()
    }

    /// A measurement that says only how busy the links, ports and watched nets were, over so many cycles.
    fn usage(&self, before: &Counts, after: &Counts, cycles: f64) -> Measurement {
        let activity = Activity::between(&before.nets, &after.nets, cycles);
        let (link_utilisation, plane_link_utilisation) =
            self.utilisation(&before.link_flits, &after.link_flits, cycles);
        let rates =
            |(before, after): (&[u64; 2], &[u64; 2])| [0, 1].map(|way| (after[way] - before[way]) as f64 / cycles);
        let beats: Vec<_> = before.lane_beats.iter().zip(&after.lane_beats).map(rates).collect();
        let port_utilisation = self.system.agent().port_shares(self, &beats);
        Measurement { link_utilisation, plane_link_utilisation, port_utilisation, activity, ..Measurement::default() }
    }

    /// From the flits that had crossed each link before and after so many cycles: the share of its time that each was
    /// busy, in the busiest of the networks. If there are several, also the shares in each.
    fn utilisation(&self, before: &[u64], after: &[u64], cycles: f64) -> (Vec<f64>, Vec<Vec<f64>>) {
        let (members, links) = (self.members(), self.design.analysis.topology.links.len());
        let mut by_member: Vec<_> = members.all().map(|_| vec![0.0; links]).collect();
        for ((member, id), (before, after)) in members.links().zip(before.iter().zip(after)) {
            let analysis = &member.design.analysis;
            let place = self.design.analysis.topology.link_numbered(analysis.topology.links[id].number);
            by_member[member.index][place] = (after - before) as f64 * analysis.cycles_per_flit(id) / cycles;
        }
        let busiest = (0..links).map(|link| by_member.iter().map(|shares| shares[link]).fold(0.0, f64::max)).collect();
        let are_several = by_member.len() > 1 && links > 0;
        (busiest, if are_several { by_member } else { Vec::new() })
    }
}
